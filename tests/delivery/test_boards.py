"""Pinned consoles and answered buttons, when Discord or the database is in the way."""

import asyncio
import logging
import weakref
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.client import DebtBot
from bot.delivery import boards, stale_buttons
from bot.delivery.background import Background
from bot.errors import Unavailable
from bot.service.use_cases import posted
from tests.helpers.table import Table, labels_of, text_of

pytestmark = pytest.mark.sqlite_only

EDIT = "PATCH", "/channels/*/messages/*"


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(boards, "GAP", 0)


def live(channel):
    """The Debt that each pinned console in the channel shows."""
    texts = [text_of(message) for message in channel.history()]
    return [int(text.partition("**Debt ")[2].partition("*")[0]) for text in texts if "Live, as of" in text]


def count(table, method):
    return sum(request.method == method and "/channels/" in request.path for request in table.env.http_requests)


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
        tries.append(count(table, "PATCH"))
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
    assert count(table, "PATCH") == 1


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
    assert count(table, "DELETE") == 1, "another server's pin is no reason to try"
    await table.env.advance_time(3600)
    assert len(live(table.channel)) == 2 - is_tried_again
    await table.env.advance_time(3600)
    assert count(table, "DELETE") == 1 + is_tried_again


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
    assert count(table, "PATCH") == 1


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


def test_a_process_serves_the_servers_of_its_shards():
    bot = DebtBot(services=None, shard_count=4, shard_ids=[1, 2])
    assert [bot.serves(number << 22 | 3) for number in range(6)] == [False, True, True, False, False, True]


@pytest.mark.parametrize(("status", "is_tried_again"), [(500, True), (403, False)])
async def test_an_answered_button_that_could_not_be_removed_goes_later_if_that_can_help(table, status, is_tried_again):
    await table.open()
    first, second = [await table.do("fine add", amount=amount) for amount in ("5", "6")]
    table.env.inject_error(*EDIT, status=status)
    await table.do("fine pay", fine="5")
    assert "Pay at office" in first.labels
    await table.do("fine pay", fine="6")
    assert (first.answers == [], second.answers) == (is_tried_again, [])


async def test_only_the_newest_messages_are_watched(table, monkeypatch):
    monkeypatch.setattr(stale_buttons, "_MAX_WATCHED", 2)
    await table.open()
    fines = [await table.do("fine add", amount=amount) for amount in "567"]
    for amount in "765":
        await table.do("fine pay", fine=amount)
    assert [bool(fine.answers) for fine in fines] == [True, False, False]
    await table.press(fines[0], "Pay at office")
    assert fines[0].answers == [], "a tap still takes it off"


async def test_a_message_is_edited_only_when_one_of_its_own_buttons_goes(table):
    await table.open(outlaw=8)
    other = await table.do("job add", title="Heist", worth=1)
    await table.do("job add", title="Raid", worth=1)
    await table.do("outlawcheck", dice="1 1")
    console = await table.do("crew status")
    await table.do("job drop", job="Raid")
    assert (
        count(table, "PATCH") == 2 and other.answers == ["Job done (Warden)"] and "Raid" not in text_of(console.message)
    )
    await table.do("shoreleave start", **{"class": "S"})
    assert count(table, "PATCH") == 4 and "Pay at office" in labels_of(console.message)


async def test_a_button_that_was_answered_while_its_message_was_on_the_way_goes_too(table, monkeypatch):
    remember = posted.remember_message

    async def late(services, message):
        await asyncio.sleep(600)
        await remember(services, message)

    await table.open()
    monkeypatch.setattr(posted, "remember_message", late)
    fine = await table.do("fine add", amount="5")
    await table.do("fine pay")
    assert fine.answers == ["Pay at office"]
    await table.env.advance_time(600)
    assert fine.answers == []


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (None, []),
        (asyncio.CancelledError(), []),
        (Unavailable("locked"), [(logging.WARNING, "locked")]),
        (aiohttp.ClientError("a token"), [(logging.WARNING, "ClientError")]),
        (ValueError(), [(logging.ERROR, "failed")]),
    ],
)
async def test_background_work_that_fails_is_logged_without_its_address(caplog, error, logged):
    async def chore():
        if error:
            raise error

    await asyncio.wait([Background().start(chore())])
    assert [(record.levelno, record.message.split()[-1]) for record in caplog.records] == logged


async def test_stopping_waits_for_background_work_to_wind_up_and_keeps_none_of_it():
    background, wound_up = Background(), []

    async def chore():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            wound_up.append(True)

    task = weakref.ref(background.start(chore()))
    await asyncio.sleep(0)
    await background.stop()
    assert wound_up
    await asyncio.sleep(0)
    assert task() is None
