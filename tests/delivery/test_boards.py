from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest

from bot.client import DebtBot
from bot.delivery import boards
from bot.errors import Unavailable
from bot.service.use_cases import posted
from tests.helpers.interactions import http_error
from tests.helpers.table import EDIT, Table, channel_requests, text_of

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(boards, "GAP", 0)


def live(channel):
    """The Debt that each pinned console in the channel shows."""
    texts = [text_of(message) for message in channel.history()]
    return [int(text.partition("**Debt ")[2].partition("*")[0]) for text in texts if "Live, as of" in text]


async def in_a_further_channel(table):
    await table.open(debt=12)
    further = table.guild.create_text_channel("dice")
    await table.press(await table.say("outlaw add", amount=1, where=further), "Play here too")
    await table.say("crew board", where=further)
    return further


@pytest.mark.parametrize("outage", ["unavailable", "not listed"])
async def test_a_board_in_a_further_channel_outlasts_an_outage_of_its_server(table, monkeypatch, warned, outage):
    monkeypatch.setattr(boards, "_RETRY_PAUSES", (600,))
    further = await in_a_further_channel(table)
    with monkeypatch.context() as patch:
        if outage == "unavailable":
            patch.setattr(table.env.bot.get_guild(table.guild.id), "unavailable", True)
        else:
            patch.setattr(table.env.bot, "get_guild", lambda _: None)
        await table.do("debt reduce", amount=1)
    assert live(further) == [12] and "in an outage" in warned()
    await table.env.advance_time(600)
    assert live(further) == [11]


async def test_a_board_in_a_thread_that_is_not_cached_is_still_the_crews(table, monkeypatch):
    await table.open(debt=12)
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="books", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    (thread,) = table.channel.threads
    await table.say("crew board", where=thread)
    monkeypatch.setattr(table.env.bot, "get_channel", lambda _: None)
    await table.do("debt reduce", amount=1)
    assert live(thread) == [11]


async def test_the_pause_grows_to_half_an_hour_and_starts_afresh_after_a_success(monkeypatch):
    pauses, outcomes = [], [*["fails"] * 7, "is overtaken by a change", "fails", "lands"]

    async def sleep(seconds):
        pauses.append(seconds)

    async def edit(guild_id, crew_id):
        outcome = outcomes.pop(0)
        if outcome == "fails":
            raise TimeoutError
        if outcome != "lands":
            pinned.refresh(guild_id, crew_id)

    started = []
    pinned = boards.Boards(None, None, None, SimpleNamespace(start=started.append))
    pinned._message_ids["c"] = 1
    monkeypatch.setattr(pinned, "_edit", edit)
    monkeypatch.setattr(boards, "asyncio", SimpleNamespace(sleep=sleep))
    pinned.refresh(2, "c")
    await started[0]
    assert pauses == [2, 4, 15, 60, 300, 1800, 1800, 2]


async def test_failed_edits_are_tried_again_until_the_board_is_current(table, monkeypatch, warned):
    monkeypatch.setattr(boards, "_RETRY_PAUSES", (100, 300))
    await table.open(debt=12)
    await table.say("crew board")
    table.env.inject_error(*EDIT, status=400, times=3)
    await table.do("debt reduce", amount=1)
    tries = []
    for _ in range(7):
        await table.env.advance_time(101)
        tries.append(channel_requests(table, "PATCH"))
    assert tries == [2, 2, 2, 3, 3, 3, 4] and live(table.channel) == [11]
    assert warned().count("Could not update the board") == 3


async def test_an_edit_that_is_forbidden_waits_for_the_next_change(table, warned):
    await table.open(debt=12)
    await table.say("crew board")
    table.env.inject_error(*EDIT, status=403, code=50001)
    await table.do("debt reduce", amount=1)
    assert live(table.channel) == [12] and "403" in warned()
    await table.do("debt reduce", amount=1)
    assert live(table.channel) == [10]


async def test_a_board_that_is_current_is_left_alone_by_a_restart(table):
    await table.open(debt=12)
    await table.say("crew board")
    await table.do("debt reduce", amount=1)
    await table.restart()
    assert channel_requests(table, "PATCH") == 1


@pytest.mark.parametrize(("status", "is_tried_again"), [(400, True), (403, False), (404, False)])
async def test_an_old_board_that_could_not_be_deleted_is_tried_again_only_if_that_can_help(
    table, status, is_tried_again
):
    await table.open(debt=12)
    await table.say("crew board")
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=status)
    await table.say("crew board")
    abroad = Table(table.env, table.services)
    await abroad.open()
    await abroad.say("crew board")
    assert channel_requests(table, "DELETE") == 1, "another server's pin is no reason to try"
    await table.env.advance_time(3600)
    assert len(live(table.channel)) == 2 - is_tried_again
    await table.env.advance_time(3600)
    assert channel_requests(table, "DELETE") == 1 + is_tried_again


async def test_a_board_waits_for_its_own_thread_to_reopen(table):
    await table.open(debt=12)
    parent = table.env.bot.get_channel(table.channel.id)
    own, other = [await parent.create_thread(name=name, type=discord.ChannelType.public_thread) for name in "ab"]
    await table.env.settle()
    await table.say("crew board", where=table.channel.threads[0])
    table.env.inject_error(*EDIT, status=400, code=50083)
    await table.do("debt reduce", amount=1)
    for thread, archived, debt in ((other, False, 12), (own, True, 12), (own, False, 11)):
        await thread.edit(archived=archived)
        await table.env.settle()
        assert live(table.channel.threads[0]) == [debt]


async def test_a_console_that_cannot_be_saved_as_the_board_is_taken_down(table, monkeypatch, warned):
    async def fail(*_):
        raise Unavailable("locked")

    await table.open()
    monkeypatch.setattr(posted, "save_board", fail)
    assert "out of reach" in await table.say("crew board") and live(table.channel) == [] and "locked" in warned()


async def test_a_change_while_the_board_is_on_its_way_reaches_it(table, monkeypatch):
    save_board = posted.save_board

    async def save_an_older_one(ctx, board):
        await save_board(ctx, board._replace(revision=board.revision - 1))

    await table.open()
    monkeypatch.setattr(posted, "save_board", save_an_older_one)
    await table.say("crew board")
    assert channel_requests(table, "PATCH") == 1


@pytest.mark.parametrize(
    ("from_home", "status", "words"),
    [
        (True, 400, "would not take the console just now"),
        (False, 400, "Pin it from a channel or post that the crew plays in"),
        (False, 500, "would not take the console just now"),
        (False, 403, "a voice channel needs Connect.$"),
    ],
)
async def test_a_board_that_cannot_be_posted_says_what_to_do(table, from_home, status, words):
    await table.open()
    where = table.channel if from_home else table.guild.create_text_channel("lobby")
    table.env.inject_error("POST", "/channels/*/messages", status=status)
    assert words in (await table.say("crew board", where=where, crew="Tin Widow")).text + "$"


async def test_a_home_that_the_bot_cannot_see_may_be_a_private_thread(table, monkeypatch):
    await table.open()
    monkeypatch.setattr(table.env.bot, "get_channel", lambda _: None)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=2)
    assert (await table.say("crew board")).text.endswith("needs Connect."), "from here it is plainly no thread"
    assert "add me to it" in await table.say(
        "crew board", where=table.guild.create_text_channel("lobby"), crew="Tin Widow"
    )
    table.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert "Pin Messages and Read Message History" in await table.say("crew board")


async def test_a_voice_channel_is_said_to_have_no_pins(table):
    await table.open()
    table.env.inject_error("PUT", "/channels/*", status=400, code=50024)
    assert "a voice channel has no pins" in await table.say("crew board")


async def test_a_process_edits_only_the_boards_of_its_own_shards(table, monkeypatch):
    await table.open(debt=12)
    await table.say("crew board")
    table.env.inject_error(*EDIT, status=400, code=50083)
    await table.do("debt reduce", amount=1)
    with monkeypatch.context() as patch:
        patch.setattr(DebtBot, "serves", lambda *_: False)
        await table.restart()
    assert live(table.channel) == [12]


@pytest.mark.parametrize(
    ("may_pin", "may_read", "needed"),
    [
        (True, False, "Read Message History"),
        (False, True, "Pin Messages"),
        (False, False, "Pin Messages and Read Message History"),
        (True, True, "Pin Messages and Read Message History"),
    ],
)
def test_a_refused_pin_names_one_permission_only_if_the_other_is_known_to_be_held(may_pin, may_read, needed):
    channel = Mock(discord.TextChannel)
    channel.permissions_for.return_value = discord.Permissions(pin_messages=may_pin, read_message_history=may_read)
    assert f"I need {needed}." in boards._why_not_pinned(http_error(50013), channel)
    channel.guild.me = None
    assert "I need Pin Messages and Read Message History." in boards._why_not_pinned(http_error(50013), channel)


def test_a_voice_channel_is_said_to_have_no_pins_whatever_discord_blames():
    assert "a voice channel has no pins" in boards._why_not_pinned(http_error(50013), Mock(discord.VoiceChannel))
