from types import SimpleNamespace

import discord
import pytest

from bot.delivery import boards
from tests.helpers.table import labels_of, text_of


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(boards, "GAP", 0)


def board(t):
    (message,) = (message for message in t.channel.history() if "Live, as of" in text_of(message))
    return message


def edits(t, message=None):
    ending = str(message.id) if message else ""
    return sum(request.method == "PATCH" and request.path.endswith(ending) for request in t.env.http_requests)


async def test_the_board_is_pinned_follows_the_crew_across_a_restart_and_is_replaced(t):
    await t.open(debt=12)
    await t.refused("crew board", "Only the Warden", by=t.player)
    await t.say("crew board")
    await t.restart()
    await t.do("debt reduce", amount=1)
    assert board(t).pinned and "**Debt 11**" in text_of(board(t)) and "Player" not in text_of(board(t))
    first = board(t).id
    await t.say("crew board")
    assert board(t).id != first


async def test_changes_close_together_share_one_edit(t):
    t.env.bot.boards.gap = 600
    await t.open(debt=12)
    await t.say("crew board")
    for _ in range(6):
        await t.do("debt reduce", amount=1)
    assert edits(t) == 1
    await t.env.advance_time(600)
    assert edits(t) == 2 and "**Debt 6**" in text_of(board(t))


async def test_a_deleted_board_is_forgotten(t):
    await t.open(debt=12)
    await t.say("crew board")
    await board(t).delete()
    for _ in range(3):
        await t.do("debt reduce", amount=1)
    assert edits(t) == 1


@pytest.mark.parametrize("awakening", ["thread", "restart"])
async def test_a_board_in_an_archived_thread_catches_up(t, awakening):
    await t.open(debt=12)
    thread = await t.env.bot.get_channel(t.channel.id).create_thread(
        name="books", type=discord.ChannelType.public_thread
    )
    await t.env.settle()
    parent, t.channel = t.channel, t.channel.threads[0]
    await t.say("crew board")
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await t.do("debt reduce", where=parent, amount=1)
    assert "**Debt 12**" in text_of(board(t))
    await (thread.edit(archived=False) if awakening == "thread" else t.restart())
    await t.env.settle()
    assert "**Debt 11**" in text_of(board(t))


async def test_missing_permissions_are_named(t):
    await t.open(debt=12)
    t.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Send Messages" in await t.say("crew board")
    t.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert "Pin Messages" in await t.say("crew board")
    await t.do("debt reduce", amount=1)
    assert not board(t).pinned and "**Debt 11**" in text_of(board(t))


async def test_a_tap_on_the_board_leaves_the_redrawing_to_the_board(t):
    await t.open(outlaw=10)
    await t.do("outlawcheck", dice="6 1")
    await t.say("crew board")
    await t.restart()
    await t.player.click(board(t), label="Refuse")
    assert edits(t, board(t)) == 1
    assert labels_of(board(t))[:3] == ["Surrender", "Resist arrest", "Escaped (Warden)"]


async def test_a_pin_that_fails_is_blamed_on_the_limit_only_when_it_is(t):
    await t.open()
    for code, blamed in ((30003, True), (0, False)):
        t.env.inject_error("PUT", "/channels/*", status=400, code=code)
        assert ("no more pins" in await t.say("crew board")) == blamed


async def test_a_failed_edit_is_tried_again_within_seconds(t, caplog):
    await t.open(debt=12)
    await t.say("crew board")
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=503, code=0)
    await t.do("debt reduce", amount=1)  # simcord waits out a pause this short
    assert "**Debt 11**" in text_of(board(t)) and "503" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("awakening", ["thread", "restart"])
async def test_a_board_replaced_while_its_thread_is_archived_is_taken_down_later(t, awakening):
    await t.open(debt=12)
    parent = t.env.bot.get_channel(t.channel.id)
    thread = await parent.create_thread(name="books", type=discord.ChannelType.public_thread)
    await t.env.settle()
    (old,) = t.channel.threads
    await t.say("crew board", where=old)
    t.env.inject_error("DELETE", "/channels/*/messages/*", status=400, code=50083)
    await t.say("crew board")
    assert [message for message in old.history() if "Live" in text_of(message)]
    await (thread.edit(archived=False) if awakening == "thread" else t.restart())
    await t.env.settle()
    assert not [message for message in old.history() if "Live" in text_of(message)]


async def test_registration_offers_to_pin_the_console(t):
    await t.press(await t.do("crew register", by=t.admin, name="Tin Widow"), "Pin the console", by=t.admin)
    assert board(t).pinned and "Debt Check" in labels_of(board(t))


async def test_in_a_private_thread_the_advice_is_to_add_the_bot(t):
    await t.open()
    parent = t.env.bot.get_channel(t.channel.id)
    thread = await parent.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(t.warden.id))
    await t.env.settle()
    t.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "Add me to this private thread" in await t.say("crew board", where=t.channel.threads[0])
    await t.say("crew edit", channel=t.guild.create_text_channel("bridge"))
    t.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "give me View Channel" in await t.say("crew board", where=t.channel.threads[0], crew="Tin Widow")


@pytest.mark.parametrize(
    ("denied", "needed"),
    [({"read_message_history": False}, "need Read Message History."), ({"pin_messages": False}, "need Pin Messages.")],
)
async def test_a_pin_that_is_refused_names_the_permission_that_is_missing(t, monkeypatch, denied, needed):
    async def refuse(*_, **__):
        raise discord.Forbidden(SimpleNamespace(status=403, reason=""), {"code": 50013})

    may = discord.Permissions(read_message_history=True, pin_messages=True)
    may.update(**denied)
    await t.open()
    monkeypatch.setattr(discord.Message, "pin", refuse)
    monkeypatch.setattr(discord.TextChannel, "permissions_for", lambda *_: may)
    assert needed in await t.say("crew board")
