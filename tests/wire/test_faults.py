import asyncio
import json
import os
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.helpers.needs import need
from tests.wire.conftest import ADMIN, Wire
from tests.wire.payloads import snowflake
from tests.wire.process import until


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


async def acknowledged(w, *requests):
    """Start the requests, and wait until the bot has acknowledged them all."""
    known = len(w.discord.replies)
    answers = asyncio.gather(*requests)
    await until(lambda: sum(r.latency is not None for r in list(w.discord.replies.values())[known:]) == len(requests))
    return answers


def posted(w, words):
    return [
        message
        for message in w.discord.messages.values()
        if words in json.dumps([message["content"], message["embeds"]])
    ]


async def test_overlapping_changes_all_count_in_every_server(w):
    tables = [w, *[await Wire(w.discord, server=n).open() for n in (1, 2, 3)]]
    await asyncio.gather(*(table.say("debt reduce", amount=1) for table in tables for _ in range(15)))
    assert [await table.debt() for table in tables] == [5] * 4


async def test_a_button_pressed_by_many_at_once_acts_once(w):
    await w.say("credits add", amount="10k")
    fine = await w.say("outlawcheck", dice="2 4")
    presses = await asyncio.gather(*(w.discord.click(ADMIN, fine, "Pay now") for _ in range(8)))
    crew = (await w.export())["crew"]
    assert (sum(not press.private for press in presses), crew["purse"], crew["outlaw"]) == (1, 8000, 7)


async def test_a_redelivered_interaction_acts_once_even_after_a_restart(w):
    same = snowflake()
    copies = [asyncio.create_task(w.say("debt reduce", amount=1, interaction_id=same)) for _ in range(2)]
    await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
    await w.bot.stop()
    await w.bot.start()
    copies.append(asyncio.create_task(w.say("debt reduce", amount=1, interaction_id=same)))
    await asyncio.sleep(0)
    await w.say("outlaw add", amount=1)  # queued behind the copy
    assert (await w.debt(), sum(copy.done() for copy in copies)) == (19, 1)
    for copy in copies:
        copy.cancel()


async def test_a_locked_database_misses_no_deadline_and_keeps_refusals_private(w, database):
    await w.say("credits add", amount="1")
    fine = await w.say("outlawcheck", dice="2 4")
    with locked(database):
        answers = await acknowledged(
            w,
            w.say("debt reduce", amount=1),
            w.say("debt add", amount=15),
            w.say("debtcheck", secret=True),
            w.discord.click(ADMIN, fine, "Pay now"),
            w.discord.click(ADMIN, fine, "Take ticket"),
        )
        assert await w.debt() == 20
    reduced, refused, secret, short, ticket = await answers
    await until(lambda: refused.private)
    assert [reply.private for reply in (reduced, secret, short, ticket)] == [False, True, True, False]
    assert ("never passes" in refused.text, await w.debt()) == (True, 19)


async def test_a_result_whose_interaction_died_reaches_the_channel_and_nothing_private_does(w):
    w.discord.drop_callbacks = 3
    await w.say("debtcheck", dice=11, secret=True)
    await w.say("debt add", amount=1)
    await w.say("debtcheck", dice=12)
    await until(lambda: posted(w, "Frozen"))
    assert (len(posted(w, "Frozen")), posted(w, "Assurance"), posted(w, "never passes")) == (1, [], [])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
async def test_stopping_mid_stream_loses_nothing_announced(w, how):
    async def stream():
        while True:
            await w.say("credits add", amount=1)

    for moment in (3, 25):
        goal = len(posted(w, "Credits added")) + moment
        streams = [asyncio.create_task(stream()) for _ in range(10)]
        await until(lambda: len(posted(w, "Credits added")) >= goal)  # noqa: B023
        status = await w.bot.stop(how)
        for each in streams:
            each.cancel()
        await asyncio.gather(*streams, return_exceptions=True)
        await w.bot.start()
        announced, purse = len(posted(w, "Credits added")), (await w.export())["crew"]["purse"]
        assert purse >= announced if how == signal.SIGKILL else (status, purse) == (0, announced)


async def test_sigterm_waits_for_a_stalled_change_and_turns_new_ones_away(w, database):
    with locked(database):
        stalled = await acknowledged(w, w.say("debt reduce", amount=1))
        w.bot.child.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in w.bot.log)
        late = await w.say("debt reduce", amount=5)
    (reply,) = await stalled
    assert ("Debt 20 → 19" in reply.text, late.private, await w.bot.child.wait()) == (True, True, 0)


async def test_a_full_disk_changes_nothing_and_heals(w):
    need(sys.platform == "linux", "limiting another process's file size needs Linux")
    import resource  # Windows has no such module

    unlimited = resource.prlimit(w.bot.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(w.bot.child.pid, resource.RLIMIT_FSIZE, (8192, unlimited[1]))
    for _ in range(2):
        failed = await w.say("debt reduce", amount=1)
        assert failed.private and "nothing was changed" in failed.text
    resource.prlimit(w.bot.child.pid, resource.RLIMIT_FSIZE, unlimited)
    await w.say("debt reduce", amount=5)
    assert await w.debt() == 15


@pytest.mark.parametrize("code", [1001, 4000])
async def test_a_dropped_gateway_reconnects(w, code):
    await w.discord.sockets.pop(0).close(code=code)
    await until(lambda: 0 in w.discord.sockets)
    assert "Debt 20 → 19" in (await w.say("debt reduce", amount=1)).text
    w.bot.log_file.write_text("")  # discord.py logs the drop with a traceback


async def test_sigterm_under_a_stuck_database_still_answers_everyone(w, database):
    with locked(database):
        queued = await acknowledged(w, *(w.say("debt reduce", amount=1) for _ in range(5)))
        w.bot.child.send_signal(signal.SIGTERM)
        replies = await queued
        assert await w.bot.child.wait() == 0
    await w.bot.start()
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await w.debt() == 20


async def test_a_double_tap_on_a_cards_last_step_acts_once_even_after_a_restart(w):
    await w.say("debt set", value=0)
    await w.say("character add", name="Ada")
    console = await w.say("crew status")
    card = await w.discord.click(ADMIN, console, "Warden")
    form = await w.discord.click(ADMIN, card, "Add Outlaw")
    await w.bot.stop(signal.SIGKILL)
    await w.bot.start()
    await asyncio.gather(*(w.discord.click(ADMIN, card, "Payday") for _ in range(3)))
    await asyncio.gather(*(w.discord.submit(ADMIN, form, amount="1") for _ in range(3)))
    assert sorted(entry["title"] for entry in (await w.export())["log"][3:]) == ["Outlaw added", "Payday"]


async def test_a_question_is_answered_once_whichever_buttons_are_pressed(w):
    await w.say("job add", title="Heist", worth=4)
    question = await w.say("job pay")
    await asyncio.gather(*(w.discord.click(ADMIN, question, label) for label in ("Heist", "Another job") * 2))
    assert "already been" in (await w.discord.click(ADMIN, question, "Another job")).text
    assert [entry["title"] for entry in (await w.export())["log"]].count("Job done") == 1


async def test_changes_queued_behind_a_locked_database_share_one_wait(w, database):
    with locked(database):  # one after another, their waits would outlast the loopback's patience
        replies = await asyncio.gather(*(w.say("debt reduce", amount=1) for _ in range(8)))
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await w.debt() == 20


async def test_erasing_does_not_wait_for_an_outside_reader(w, database):
    other = await Wire(w.discord, server=1).open()
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM crews").fetchall()
        asking = await w.discord.click(ADMIN, await w.say("privacy"), "Erase")
        erased, reduced = await asyncio.gather(
            w.discord.click(ADMIN, asking, "Erase anyway"), other.say("debt reduce", amount=1)
        )
    assert "Erased" in erased.text and "Debt 20 → 19" in reduced.text


async def test_a_server_that_asks_for_too_much_at_once_is_refused_and_others_are_served(w):
    other = await Wire(w.discord, server=1).open()
    *charts, theirs = await asyncio.gather(*(w.say("crew chart") for _ in range(7)), other.say("crew chart"))
    assert sorted(bool(reply.files) for reply in charts) == [False] * 4 + [True] * 3 and theirs.files
    assert all(reply.private and "on the way" in reply.text for reply in charts if not reply.files)
    assert "matplotlib" not in Path(f"/proc/{w.bot.child.pid}/maps").read_text(encoding="utf-8")


async def test_a_killed_worker_is_replaced_and_workers_die_with_the_bot(w):
    def running(pid):
        stat = Path(f"/proc/{pid}/stat")
        return stat.exists() and ") Z " not in stat.read_text(encoding="utf-8")

    await w.export()
    os.kill(max(w.bot.family()[1:]), signal.SIGKILL)
    assert await w.debt() == 20
    workers = w.bot.family()[1:]
    await w.bot.stop(signal.SIGKILL)
    await until(lambda: not any(map(running, workers)))


async def test_a_double_tap_on_show_the_table_posts_once(w):
    await w.say("outlaw add", amount=1, reason="arson")
    recap = await w.discord.click(ADMIN, await w.say("crew status"), "Recap")
    await asyncio.gather(*(w.discord.click(ADMIN, recap, "Show the table") for _ in range(2)))
    assert len(posted(w, "Shown by")) == 1
