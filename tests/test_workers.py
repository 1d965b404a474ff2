"""The limits on heavy work."""

import asyncio
import multiprocessing
import os
import sys
import time
from contextlib import AsyncExitStack

import pytest

from bot.rules.refusal import Refusal
from bot.service.workers import Workers


async def test_all_servers_together_have_a_cap():
    workers = Workers()
    async with AsyncExitStack() as admitted:
        for guild_id in range(60):
            await admitted.enter_async_context(workers.admit(guild_id, workers.reports))
        with pytest.raises(Refusal, match="busy with other"):
            await admitted.enter_async_context(workers.admit(60, workers.reports))


async def test_a_task_past_its_limit_is_stopped_and_logged_and_the_next_gets_a_new_worker(caplog):
    workers = Workers()
    try:
        stuck = await workers.reports.run(os.getpid)
        workers.reports.limit = 0.2
        with pytest.raises(Refusal, match="so it was stopped"):
            await workers.reports.run(time.sleep, 600)
        workers.reports.limit = 30
        assert await workers.reports.run(os.getpid) != stuck and "sleep took more than" in caplog.text
        assert stuck not in [process.pid for process in multiprocessing.active_children()]
    finally:
        workers.abort()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no niceness")
async def test_a_worker_has_the_bots_own_priority(workers):
    assert await workers.reports.run(os.nice, 0) == os.nice(0)


async def test_a_servers_chart_does_not_hold_up_its_export():
    workers = Workers()
    async with asyncio.timeout(30), workers.admit(1, workers.reports), workers.admit(1, workers.files):
        assert not workers.files.turn.locked()
