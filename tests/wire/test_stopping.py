"""Stopping the bot in the middle of its work."""

import asyncio
import signal

import pytest

from tests.wire.crew import acknowledged, locked, posted
from tests.wire.process import until


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGINT"])  # by name, since Windows has no SIGKILL to collect
async def test_stopping_mid_stream_loses_nothing_announced(wire, how):
    async def stream():
        while True:
            await wire.say("credits add", amount=1)

    for moment in (3, 25):
        goal = len(posted(wire, "Credits added")) + moment
        streams = [asyncio.create_task(stream()) for _ in range(10)]
        await until(lambda: len(posted(wire, "Credits added")) >= goal)  # noqa: B023
        status = await wire.bot.stop(signal.Signals[how])
        for each in streams:
            each.cancel()
        await asyncio.gather(*streams, return_exceptions=True)
        await wire.bot.start()
        announced, purse = len(posted(wire, "Credits added")), (await wire.export())["crew"]["purse"]
        assert purse >= announced if how == "SIGKILL" else (status, purse) == (0, announced)


async def test_sigterm_waits_for_a_stalled_change_and_turns_new_ones_away(wire, database):
    with locked(database):
        stalled = await acknowledged(wire, wire.say("debt reduce", amount=1))
        wire.bot.child.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in wire.bot.log)
        late = await wire.say("debt reduce", amount=5)
    (reply,) = await stalled
    assert ("Debt 20 → 19" in reply.text, late.private, await wire.bot.child.wait()) == (True, True, 0)


async def test_sigterm_under_a_stuck_database_still_answers_everyone(wire, database):
    with locked(database):
        queued = await acknowledged(wire, *(wire.say("debt reduce", amount=1) for _ in range(5)))
        wire.bot.child.send_signal(signal.SIGTERM)
        replies = await queued
        assert await wire.bot.child.wait() == 0
    await wire.bot.start()
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await wire.debt() == 20
