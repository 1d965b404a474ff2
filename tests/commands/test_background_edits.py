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

EDIT = "PATCH", "/channels/*/messages/*"


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(boards, "GAP", 0)


def live(channel):
    """The Debt that each pinned console in the channel shows."""
    texts = [text_of(message) for message in channel.history()]
    return [int(text.partition("**Debt ")[2].partition("*")[0]) for text in texts if "Live, as of" in text]


def count(t, method):
    return sum(request.method == method and "/channels/" in request.path for request in t.env.http_requests)


async def in_a_further_channel(t):
    await t.open(debt=12)
    further = t.guild.create_text_channel("dice")
    await t.press(await t.say("outlaw add", amount=1, where=further), "Play here too")
    await t.say("crew board", where=further)
    return further


@pytest.mark.parametrize("outage", ["unavailable", "not listed"])
async def test_a_board_in_a_further_channel_outlasts_an_outage_of_its_server(t, monkeypatch, warned, outage):
    monkeypatch.setattr(boards, "_RETRY_PAUSES", (600,))
    further = await in_a_further_channel(t)
    with monkeypatch.context() as patch:
        if outage == "unavailable":
            patch.setattr(t.env.bot.get_guild(t.guild.id), "unavailable", True)
        else:
            patch.setattr(t.env.bot, "get_guild", lambda _: None)
        await t.do("debt reduce", amount=1)
    assert live(further) == [12] and "in an outage" in warned()
    await t.env.advance_time(600)
    assert live(further) == [11]


async def test_a_board_in_a_thread_that_is_not_cached_is_still_the_crews(t, monkeypatch):
    await t.open(debt=12)
    await t.env.bot.get_channel(t.channel.id).create_thread(name="books", type=discord.ChannelType.public_thread)
    await t.env.settle()
    (thread,) = t.channel.threads
    await t.say("crew board", where=thread)
    monkeypatch.setattr(t.env.bot, "get_channel", lambda _: None)
    await t.do("debt reduce", amount=1)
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


async def test_failed_edits_are_tried_again_until_the_board_is_current(t, monkeypatch, warned):
    monkeypatch.setattr(boards, "_RETRY_PAUSES", (100, 300))
    await t.open(debt=12)
    await t.say("crew board")
    t.env.inject_error(*EDIT, status=400, times=3)
    await t.do("debt reduce", amount=1)
    tries = []
    for _ in range(7):
        await t.env.advance_time(101)
        tries.append(count(t, "PATCH"))
    assert tries == [2, 2, 2, 3, 3, 3, 4] and live(t.channel) == [11]
    assert warned().count("Could not update the board") == 3


async def test_an_edit_that_is_forbidden_waits_for_the_next_change(t, warned):
    await t.open(debt=12)
    await t.say("crew board")
    t.env.inject_error(*EDIT, status=403, code=50001)
    await t.do("debt reduce", amount=1)
    assert live(t.channel) == [12] and "403" in warned()
    await t.do("debt reduce", amount=1)
    assert live(t.channel) == [10]


async def test_a_board_that_is_current_is_left_alone_by_a_restart(t):
    await t.open(debt=12)
    await t.say("crew board")
    await t.do("debt reduce", amount=1)
    await t.restart()
    assert count(t, "PATCH") == 1


@pytest.mark.parametrize(("status", "is_tried_again"), [(400, True), (403, False), (404, False)])
async def test_an_old_board_that_could_not_be_deleted_is_tried_again_only_if_that_can_help(t, status, is_tried_again):
    await t.open(debt=12)
    await t.say("crew board")
    t.env.inject_error("DELETE", "/channels/*/messages/*", status=status)
    await t.say("crew board")
    abroad = Table(t.env, t.services)
    await abroad.open()
    await abroad.say("crew board")
    assert count(t, "DELETE") == 1, "another server's pin is no reason to try"
    await t.env.advance_time(3600)
    assert len(live(t.channel)) == 2 - is_tried_again
    await t.env.advance_time(3600)
    assert count(t, "DELETE") == 1 + is_tried_again


async def test_a_board_waits_for_its_own_thread_to_reopen(t):
    await t.open(debt=12)
    parent = t.env.bot.get_channel(t.channel.id)
    own, other = [await parent.create_thread(name=name, type=discord.ChannelType.public_thread) for name in "ab"]
    await t.env.settle()
    await t.say("crew board", where=t.channel.threads[0])
    t.env.inject_error(*EDIT, status=400, code=50083)
    await t.do("debt reduce", amount=1)
    for thread, archived, debt in ((other, False, 12), (own, True, 12), (own, False, 11)):
        await thread.edit(archived=archived)
        await t.env.settle()
        assert live(t.channel.threads[0]) == [debt]


async def test_a_console_that_cannot_be_saved_as_the_board_is_taken_down(t, monkeypatch, warned):
    async def fail(*_):
        raise Unavailable("locked")

    await t.open()
    monkeypatch.setattr(posted, "save_board", fail)
    assert "out of reach" in await t.say("crew board") and live(t.channel) == [] and "locked" in warned()


async def test_a_change_while_the_board_is_on_its_way_reaches_it(t, monkeypatch):
    save_board = posted.save_board

    async def save_an_older_one(ctx, board):
        await save_board(ctx, board._replace(revision=board.revision - 1))

    await t.open()
    monkeypatch.setattr(posted, "save_board", save_an_older_one)
    await t.say("crew board")
    assert count(t, "PATCH") == 1


@pytest.mark.parametrize(
    ("from_home", "status", "words"),
    [
        (True, 400, "would not take the console just now"),
        (False, 400, "Pin it from a channel or post that the crew plays in"),
        (False, 500, "would not take the console just now"),
        (False, 403, "a voice channel needs Connect.$"),
    ],
)
async def test_a_board_that_cannot_be_posted_says_what_to_do(t, from_home, status, words):
    await t.open()
    where = t.channel if from_home else t.guild.create_text_channel("lobby")
    t.env.inject_error("POST", "/channels/*/messages", status=status)
    assert words in (await t.say("crew board", where=where, crew="Tin Widow")).text + "$"


async def test_a_home_that_the_bot_cannot_see_may_be_a_private_thread(t, monkeypatch):
    await t.open()
    monkeypatch.setattr(t.env.bot, "get_channel", lambda _: None)
    t.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=2)
    assert (await t.say("crew board")).text.endswith("needs Connect."), "from here it is plainly no thread"
    assert "add me to it" in await t.say("crew board", where=t.guild.create_text_channel("lobby"), crew="Tin Widow")
    t.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert "Pin Messages and Read Message History" in await t.say("crew board")


async def test_a_voice_channel_is_said_to_have_no_pins(t):
    await t.open()
    t.env.inject_error("PUT", "/channels/*", status=400, code=50024)
    assert "a voice channel has no pins" in await t.say("crew board")


async def test_a_process_edits_only_the_boards_of_its_own_shards(t, monkeypatch):
    await t.open(debt=12)
    await t.say("crew board")
    t.env.inject_error(*EDIT, status=400, code=50083)
    await t.do("debt reduce", amount=1)
    with monkeypatch.context() as patch:
        patch.setattr(DebtBot, "serves", lambda *_: False)
        await t.restart()
    assert live(t.channel) == [12]


def test_a_process_serves_the_servers_of_its_shards():
    bot = DebtBot(services=None, shard_count=4, shard_ids=[1, 2])
    assert [bot.serves(number << 22 | 3) for number in range(6)] == [False, True, True, False, False, True]


@pytest.mark.parametrize(("status", "is_tried_again"), [(500, True), (403, False)])
async def test_an_answered_button_that_could_not_be_removed_goes_later_if_that_can_help(t, status, is_tried_again):
    await t.open()
    first, second = [await t.do("fine add", amount=amount) for amount in ("5", "6")]
    t.env.inject_error(*EDIT, status=status)
    await t.do("fine pay", fine="5")
    assert "Pay at office" in first.labels
    await t.do("fine pay", fine="6")
    assert (first.answers == [], second.answers) == (is_tried_again, [])


async def test_only_the_newest_messages_are_watched(t, monkeypatch):
    monkeypatch.setattr(stale_buttons, "_MAX_WATCHED", 2)
    await t.open()
    fines = [await t.do("fine add", amount=amount) for amount in "567"]
    for amount in "765":
        await t.do("fine pay", fine=amount)
    assert [bool(fine.answers) for fine in fines] == [True, False, False]
    await t.press(fines[0], "Pay at office")
    assert fines[0].answers == [], "a tap still takes it off"


async def test_a_message_is_edited_only_when_one_of_its_own_buttons_goes(t):
    await t.open(outlaw=8)
    other = await t.do("job add", title="Heist", worth=1)
    await t.do("job add", title="Raid", worth=1)
    await t.do("outlawcheck", dice="1 1")
    console = await t.do("crew status")
    await t.do("job drop", job="Raid")
    assert count(t, "PATCH") == 2 and other.answers == ["Job done (Warden)"] and "Raid" not in text_of(console.message)
    await t.do("shoreleave start", **{"class": "S"})
    assert count(t, "PATCH") == 4 and "Pay at office" in labels_of(console.message)


async def test_a_button_that_was_answered_while_its_message_was_on_the_way_goes_too(t, monkeypatch):
    remember = posted.remember_message

    async def late(services, message):
        await asyncio.sleep(600)
        await remember(services, message)

    await t.open()
    monkeypatch.setattr(posted, "remember_message", late)
    fine = await t.do("fine add", amount="5")
    await t.do("fine pay")
    assert fine.answers == ["Pay at office"]
    await t.env.advance_time(600)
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
