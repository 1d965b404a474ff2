"""The board: a console that is pinned, and keeps itself current."""

from types import SimpleNamespace

import discord
import pytest

from bot.delivery import boards
from tests.helpers.table import board, edits, labels_of, text_of


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(boards, "GAP", 0)


async def test_the_board_is_pinned_follows_the_crew_across_a_restart_and_is_replaced(table):
    await table.open(debt=12)
    await table.refused("crew board", "Only the Warden", by=table.player)
    await table.say("crew board")
    await table.restart()
    await table.do("debt reduce", amount=1)
    assert board(table).pinned and "**Debt 11**" in text_of(board(table)) and "Player" not in text_of(board(table))
    first = board(table).id
    await table.say("crew board")
    assert board(table).id != first


async def test_changes_close_together_share_one_edit(table):
    table.env.bot.boards.gap = 600
    await table.open(debt=12)
    await table.say("crew board")
    for _ in range(6):
        await table.do("debt reduce", amount=1)
    assert edits(table) == 1
    await table.env.advance_time(600)
    assert edits(table) == 2 and "**Debt 6**" in text_of(board(table))


async def test_a_deleted_board_is_forgotten(table):
    await table.open(debt=12)
    await table.say("crew board")
    await board(table).delete()
    for _ in range(3):
        await table.do("debt reduce", amount=1)
    assert edits(table) == 1


@pytest.mark.parametrize("awakening", ["thread", "restart"])
async def test_a_board_in_an_archived_thread_catches_up(table, awakening):
    await table.open(debt=12)
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(
        name="books", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    parent, table.channel = table.channel, table.channel.threads[0]
    await table.say("crew board")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await table.do("debt reduce", where=parent, amount=1)
    assert "**Debt 12**" in text_of(board(table))
    await (thread.edit(archived=False) if awakening == "thread" else table.restart())
    await table.env.settle()
    assert "**Debt 11**" in text_of(board(table))


async def test_missing_permissions_are_named(table):
    await table.open(debt=12)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Send Messages" in await table.say("crew board")
    table.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert "Pin Messages" in await table.say("crew board")
    await table.do("debt reduce", amount=1)
    assert not board(table).pinned and "**Debt 11**" in text_of(board(table))


async def test_a_tap_on_the_board_leaves_the_redrawing_to_the_board(table):
    await table.open(outlaw=10)
    await table.do("outlawcheck", dice="6 1")
    await table.say("crew board")
    await table.restart()
    await table.player.click(board(table), label="Refuse")
    assert edits(table, board(table)) == 1
    assert labels_of(board(table))[:3] == ["Surrender", "Resist arrest", "Escaped (Warden)"]


async def test_a_pin_that_fails_is_blamed_on_the_limit_only_when_it_is(table):
    await table.open()
    for code, blamed in ((30003, True), (0, False)):
        table.env.inject_error("PUT", "/channels/*", status=400, code=code)
        assert ("no more pins" in await table.say("crew board")) == blamed


async def test_a_failed_edit_is_tried_again_within_seconds(table, caplog):
    await table.open(debt=12)
    await table.say("crew board")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=503, code=0)
    await table.do("debt reduce", amount=1)  # simcord waits out a pause this short
    assert "**Debt 11**" in text_of(board(table)) and "503" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("awakening", ["thread", "restart"])
async def test_a_board_replaced_while_its_thread_is_archived_is_taken_down_later(table, awakening):
    await table.open(debt=12)
    parent = table.env.bot.get_channel(table.channel.id)
    thread = await parent.create_thread(name="books", type=discord.ChannelType.public_thread)
    await table.env.settle()
    (old,) = table.channel.threads
    await table.say("crew board", where=old)
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=400, code=50083)
    await table.say("crew board")
    assert [message for message in old.history() if "Live" in text_of(message)]
    await (thread.edit(archived=False) if awakening == "thread" else table.restart())
    await table.env.settle()
    assert not [message for message in old.history() if "Live" in text_of(message)]


async def test_registration_offers_to_pin_the_console(table):
    await table.press(
        await table.do("crew register", by=table.admin, name="Tin Widow"), "Pin the console", by=table.admin
    )
    assert board(table).pinned and "Debt Check" in labels_of(board(table))


async def test_in_a_private_thread_the_advice_is_to_add_the_bot(table):
    await table.open()
    parent = table.env.bot.get_channel(table.channel.id)
    thread = await parent.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(table.warden.id))
    await table.env.settle()
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "Add me to this private thread" in await table.say("crew board", where=table.channel.threads[0])
    await table.say("crew edit", channel=table.guild.create_text_channel("bridge"))
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "give me View Channel" in await table.say("crew board", where=table.channel.threads[0], crew="Tin Widow")


@pytest.mark.parametrize(
    ("denied", "needed"),
    [({"read_message_history": False}, "need Read Message History."), ({"pin_messages": False}, "need Pin Messages.")],
)
async def test_a_pin_that_is_refused_names_the_permission_that_is_missing(table, monkeypatch, denied, needed):
    async def refuse(*_, **__):
        raise discord.Forbidden(SimpleNamespace(status=403, reason=""), {"code": 50013})

    may = discord.Permissions(read_message_history=True, pin_messages=True)
    may.update(**denied)
    await table.open()
    monkeypatch.setattr(discord.Message, "pin", refuse)
    monkeypatch.setattr(discord.TextChannel, "permissions_for", lambda *_: may)
    assert needed in await table.say("crew board")


async def test_a_console_is_pinned_at_home_and_goes_when_the_crew_moves(table, lobby):
    await table.open()
    assert f"<#{table.channel.id}>" in await table.say("crew board", where=lobby, crew="Tin Widow")

    def pinned():
        return [message for message in table.channel.history() if "Debt Check" in labels_of(message)]

    assert len(pinned()) == 1 and not lobby.history()
    table.env.bot.boards.gap = 0
    await table.do("crew edit", channel=lobby)
    assert pinned() == []
