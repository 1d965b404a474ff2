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
from tests.wire.crew import ADMIN, Wire
from tests.wire.payloads import snowflake
from tests.wire.process import until


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


async def acknowledged(wire, *requests):
    """Start the requests, and wait until the bot has acknowledged them all."""
    known = len(wire.discord.replies)
    answers = asyncio.gather(*requests)
    await until(
        lambda: sum(r.latency is not None for r in list(wire.discord.replies.values())[known:]) == len(requests)
    )
    return answers


def posted(wire, words):
    return [
        message
        for message in wire.discord.messages.values()
        if words in json.dumps([message["content"], message["embeds"]])
    ]


async def test_overlapping_changes_all_count_in_every_server(wire):
    tables = [wire, *[await Wire(wire.discord, server=n).open() for n in (1, 2, 3)]]
    await asyncio.gather(*(table.say("debt reduce", amount=1) for table in tables for _ in range(15)))
    assert [await table.debt() for table in tables] == [5] * 4


async def test_a_button_pressed_by_many_at_once_acts_once(wire):
    await wire.say("credits add", amount="10k")
    fine = await wire.say("outlawcheck", dice="2 4")
    presses = await asyncio.gather(*(wire.discord.click(ADMIN, fine, "Pay now") for _ in range(8)))
    crew = (await wire.export())["crew"]
    assert (sum(not press.private for press in presses), crew["purse"], crew["outlaw"]) == (1, 8000, 7)


async def test_a_redelivered_interaction_acts_once_even_after_a_restart(wire):
    same = snowflake()
    copies = [asyncio.create_task(wire.say("debt reduce", amount=1, interaction_id=same)) for _ in range(2)]
    await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
    await wire.bot.stop()
    await wire.bot.start()
    copies.append(asyncio.create_task(wire.say("debt reduce", amount=1, interaction_id=same)))
    await asyncio.sleep(0)
    await wire.say("outlaw add", amount=1)  # queued behind the copy
    assert (await wire.debt(), sum(copy.done() for copy in copies)) == (19, 1)
    for copy in copies:
        copy.cancel()


async def test_a_locked_database_misses_no_deadline_and_keeps_refusals_private(wire, database):
    await wire.say("credits add", amount="1")
    fine = await wire.say("outlawcheck", dice="2 4")
    with locked(database):
        answers = await acknowledged(
            wire,
            wire.say("debt reduce", amount=1),
            wire.say("debt add", amount=15),
            wire.say("debtcheck", secret=True),
            wire.discord.click(ADMIN, fine, "Pay now"),
            wire.discord.click(ADMIN, fine, "Take ticket"),
        )
        assert await wire.debt() == 20
    reduced, refused, secret, short, ticket = await answers
    await until(lambda: refused.private)
    assert [reply.private for reply in (reduced, secret, short, ticket)] == [False, True, True, False]
    assert ("never passes" in refused.text, await wire.debt()) == (True, 19)


async def test_a_result_whose_interaction_died_reaches_the_channel_and_nothing_private_does(wire):
    wire.discord.drop_callbacks = 3
    await wire.say("debtcheck", dice=11, secret=True)
    await wire.say("debt add", amount=1)
    await wire.say("debtcheck", dice=12)
    await until(lambda: posted(wire, "Frozen"))
    assert (len(posted(wire, "Frozen")), posted(wire, "Assurance"), posted(wire, "never passes")) == (1, [], [])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
async def test_stopping_mid_stream_loses_nothing_announced(wire, how):
    async def stream():
        while True:
            await wire.say("credits add", amount=1)

    for moment in (3, 25):
        goal = len(posted(wire, "Credits added")) + moment
        streams = [asyncio.create_task(stream()) for _ in range(10)]
        await until(lambda: len(posted(wire, "Credits added")) >= goal)  # noqa: B023
        status = await wire.bot.stop(how)
        for each in streams:
            each.cancel()
        await asyncio.gather(*streams, return_exceptions=True)
        await wire.bot.start()
        announced, purse = len(posted(wire, "Credits added")), (await wire.export())["crew"]["purse"]
        assert purse >= announced if how == signal.SIGKILL else (status, purse) == (0, announced)


async def test_sigterm_waits_for_a_stalled_change_and_turns_new_ones_away(wire, database):
    with locked(database):
        stalled = await acknowledged(wire, wire.say("debt reduce", amount=1))
        wire.bot.child.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in wire.bot.log)
        late = await wire.say("debt reduce", amount=5)
    (reply,) = await stalled
    assert ("Debt 20 → 19" in reply.text, late.private, await wire.bot.child.wait()) == (True, True, 0)


async def test_a_full_disk_changes_nothing_and_heals(wire):
    need(sys.platform == "linux", "limiting another process's file size needs Linux")
    import resource  # Windows has no such module

    unlimited = resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE, (8192, unlimited[1]))
    for _ in range(2):
        failed = await wire.say("debt reduce", amount=1)
        assert failed.private and "nothing was changed" in failed.text
    resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE, unlimited)
    await wire.say("debt reduce", amount=5)
    assert await wire.debt() == 15


@pytest.mark.parametrize("code", [1001, 4000])
async def test_a_dropped_gateway_reconnects(wire, code):
    await wire.discord.sockets.pop(0).close(code=code)
    await until(lambda: 0 in wire.discord.sockets)
    assert "Debt 20 → 19" in (await wire.say("debt reduce", amount=1)).text
    wire.bot.log_file.write_text("")  # discord.py logs the drop with a traceback


async def test_sigterm_under_a_stuck_database_still_answers_everyone(wire, database):
    with locked(database):
        queued = await acknowledged(wire, *(wire.say("debt reduce", amount=1) for _ in range(5)))
        wire.bot.child.send_signal(signal.SIGTERM)
        replies = await queued
        assert await wire.bot.child.wait() == 0
    await wire.bot.start()
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await wire.debt() == 20


async def test_a_double_tap_on_a_cards_last_step_acts_once_even_after_a_restart(wire):
    await wire.say("debt set", value=0)
    await wire.say("character add", name="Ada")
    console = await wire.say("crew status")
    card = await wire.discord.click(ADMIN, console, "Warden")
    form = await wire.discord.click(ADMIN, card, "Add Outlaw")
    await wire.bot.stop(signal.SIGKILL)
    await wire.bot.start()
    await asyncio.gather(*(wire.discord.click(ADMIN, card, "Payday") for _ in range(3)))
    await asyncio.gather(*(wire.discord.submit(ADMIN, form, amount="1") for _ in range(3)))
    assert sorted(entry["title"] for entry in (await wire.export())["log"][3:]) == ["Outlaw added", "Payday"]


async def test_a_question_is_answered_once_whichever_buttons_are_pressed(wire):
    await wire.say("job add", title="Heist", worth=4)
    question = await wire.say("job pay")
    await asyncio.gather(*(wire.discord.click(ADMIN, question, label) for label in ("Heist", "Another job") * 2))
    assert "already been" in (await wire.discord.click(ADMIN, question, "Another job")).text
    assert [entry["title"] for entry in (await wire.export())["log"]].count("Job done") == 1


async def test_changes_queued_behind_a_locked_database_share_one_wait(wire, database):
    with locked(database):  # one after another, their waits would outlast the loopback's patience
        replies = await asyncio.gather(*(wire.say("debt reduce", amount=1) for _ in range(8)))
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await wire.debt() == 20


async def test_erasing_does_not_wait_for_an_outside_reader(wire, database):
    other = await Wire(wire.discord, server=1).open()
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM crews").fetchall()
        asking = await wire.discord.click(ADMIN, await wire.say("privacy"), "Erase")
        erased, reduced = await asyncio.gather(
            wire.discord.click(ADMIN, asking, "Erase anyway"), other.say("debt reduce", amount=1)
        )
    assert "Erased" in erased.text and "Debt 20 → 19" in reduced.text


async def test_a_server_that_asks_for_too_much_at_once_is_refused_and_others_are_served(wire):
    other = await Wire(wire.discord, server=1).open()
    *charts, theirs = await asyncio.gather(*(wire.say("crew chart") for _ in range(7)), other.say("crew chart"))
    assert sorted(bool(reply.files) for reply in charts) == [False] * 4 + [True] * 3 and theirs.files
    assert all(reply.private and "on the way" in reply.text for reply in charts if not reply.files)
    assert "matplotlib" not in Path(f"/proc/{wire.bot.child.pid}/maps").read_text(encoding="utf-8")


async def test_a_killed_worker_is_replaced_and_workers_die_with_the_bot(wire):
    def running(pid):
        stat = Path(f"/proc/{pid}/stat")
        return stat.exists() and ") Z " not in stat.read_text(encoding="utf-8")

    await wire.export()
    os.kill(max(wire.bot.family()[1:]), signal.SIGKILL)
    assert await wire.debt() == 20
    workers = wire.bot.family()[1:]
    await wire.bot.stop(signal.SIGKILL)
    await until(lambda: not any(map(running, workers)))


async def test_a_double_tap_on_show_the_table_posts_once(wire):
    await wire.say("outlaw add", amount=1, reason="arson")
    recap = await wire.discord.click(ADMIN, await wire.say("crew status"), "Recap")
    await asyncio.gather(*(wire.discord.click(ADMIN, recap, "Show the table") for _ in range(2)))
    assert len(posted(wire, "Shown by")) == 1
