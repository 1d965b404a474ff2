"""Too much heavy work, and a worker that is killed."""

import asyncio
import os
import signal
from pathlib import Path

from tests.wire.crew import Wire
from tests.wire.process import until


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
