"""The limits on heavy work."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from bot.rules.refusal import Refusal
from bot.service import workers as worker_module
from bot.service.workers import Workers


@pytest.fixture
async def timed(monkeypatch):
    """Workers whose tasks end when the test says so, on a clock that only the test moves."""
    loop = asyncio.get_running_loop()
    bench = SimpleNamespace(workers=Workers(), now=0, tasks=[], running=0)

    class Pool:
        def __init__(self, **_):
            bench.running += 1

        def submit(self, _):
            bench.tasks.append(Future())
            return bench.tasks[-1]

        def shutdown(self, **_):
            bench.running -= 1

    async def wait(seconds):
        for step in (0, seconds):
            bench.now += step
            for _ in range(10):
                await asyncio.sleep(0)

    bench.wait = wait
    monkeypatch.setattr("bot.service.workers.ProcessPoolExecutor", Pool)
    monkeypatch.setattr(loop, "time", lambda: bench.now)
    return bench


class Pool(ThreadPoolExecutor):
    """A thread in place of a process, which takes a second to start. `breaks` of them in a row are dead."""

    breaks, started = 0, 0

    def __init__(self, **_):
        super().__init__(1)
        Pool.started += 1
        self.is_dead = Pool.started <= Pool.breaks

    def submit(self, task):
        if self.is_dead:
            raise BrokenExecutor
        return super().submit(task)


@pytest.fixture
def pools(monkeypatch):
    monkeypatch.setattr("bot.service.workers.ProcessPoolExecutor", Pool)
    monkeypatch.setattr(Pool, "started", 0)
    made = Workers()
    yield made
    made.abort()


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


async def test_a_worker_that_dies_twice_is_logged(caplog):
    workers = Workers()
    with pytest.raises(Refusal, match="cut off"):
        await workers.reports.run(os._exit, 1)
    workers.abort()
    assert "Two workers in a row died during _exit" in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="it has no niceness")
async def test_a_worker_has_the_bots_own_priority(workers):
    assert await workers.reports.run(os.nice, 0) == os.nice(0)


async def test_a_servers_chart_does_not_hold_up_its_export():
    workers = Workers()
    async with asyncio.timeout(30), workers.admit(1, workers.reports), workers.admit(1, workers.files):
        assert not workers.files.turn.locked()


async def test_a_servers_tasks_go_one_at_a_time_so_that_another_server_need_not_wait_for_them_all():
    workers, order = Workers(), []

    async def task(guild_id):
        async with workers.admit(guild_id, workers.reports), workers.reports.turn:
            await asyncio.sleep(0)
            order.append(guild_id)

    await asyncio.gather(*map(task, (1, 1, 1, 2)))
    assert order == [1, 2, 1, 1]


async def test_a_task_that_fails_or_is_cancelled_in_the_queue_gives_its_place_back():
    workers = Workers()

    async def task():
        async with workers.admit(1, workers.files):
            await asyncio.sleep(0)
            raise ValueError

    for _ in range(3):
        tasks = [asyncio.create_task(task()) for _ in range(3)]
        await asyncio.sleep(0)
        tasks[-1].cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        assert [type(outcome) for outcome in outcomes] == [ValueError, ValueError, asyncio.CancelledError]


@pytest.mark.parametrize(("kind", "seconds"), [("reports", 30), ("files", 300)])
async def test_a_chart_has_thirty_seconds_and_a_file_five_minutes_not_counting_its_wait(timed, kind, seconds):
    first, second = (asyncio.create_task(getattr(timed.workers, kind).run(int)) for _ in range(2))
    await timed.wait(seconds - 0.5)
    timed.tasks[0].set_result(1)
    await timed.wait(seconds - 0.5)
    assert first.result() == 1 and not second.done()
    await timed.wait(1)
    with pytest.raises(Refusal, match=f"took over {seconds} seconds"):
        second.result()
    assert timed.running == 0


async def test_a_worker_exits_after_45_idle_seconds_and_never_in_the_middle_of_a_task(timed):
    for seconds_at_work in (0, 100):
        task = asyncio.create_task(timed.workers.files.run(int))
        await timed.wait(seconds_at_work)
        assert timed.running == 1
        timed.tasks[-1].set_exception(Refusal("That file is not a crew."))
        await timed.wait(44.5)
        assert "not a crew" in str(task.exception()) and timed.running == 1
    await timed.wait(1)
    assert timed.running == 0


async def test_a_signal_to_the_whole_process_group_is_left_to_the_bot(workers):
    for number in (signal.SIGINT, signal.SIGTERM):
        assert await workers.reports.run(signal.getsignal, number) == signal.SIG_IGN


def test_a_worker_ends_once_the_bots_process_has(monkeypatch):
    steps = []
    the_bot = SimpleNamespace(join=lambda: steps.append("the bot has ended"))

    def thread(target, daemon):
        assert daemon, "or it would keep an idle worker from exiting"
        return SimpleNamespace(start=target)

    monkeypatch.setattr(worker_module, "signal", SimpleNamespace(**vars(signal) | {"signal": lambda *_: None}))
    monkeypatch.setattr(worker_module, "threading", SimpleNamespace(Thread=thread))
    monkeypatch.setattr(worker_module, "multiprocessing", SimpleNamespace(parent_process=lambda: the_bot))
    monkeypatch.setattr(worker_module, "os", SimpleNamespace(_exit=lambda _: steps.append("exit")))
    worker_module._prepare_worker()
    assert steps == ["the bot has ended", "exit"]


async def test_a_worker_that_has_died_is_replaced_once_for_each_task(pools, monkeypatch):
    monkeypatch.setattr(Pool, "breaks", 3)
    with pytest.raises(Refusal, match="cut off on the bot's side"):
        await pools.files.run(int, "1")
    assert (await pools.files.run(int, "2"), Pool.started) == (2, 4)


async def test_no_worker_starts_after_the_bot_has_stopped(pools):
    pools.abort()
    with pytest.raises(Refusal, match="cut off"):
        await pools.reports.run(int, "1")
    assert Pool.started == 0


async def test_an_idle_worker_makes_way_for_the_other_and_a_busy_one_does_not(pools):
    for worker in (pools.files, pools.files, pools.reports, pools.files):
        await worker.run(int)
    assert Pool.started == 3
    async with pools.files.turn:
        await pools.reports.run(int)
    await pools.files.run(int)
    assert Pool.started == 4


async def test_a_server_may_have_three_tasks_on_the_way(pools):
    release = asyncio.Event()

    async def task(guild_id=1):
        async with pools.admit(guild_id, pools.files):
            await release.wait()

    for _ in range(2):
        tasks = [asyncio.create_task(task(guild_id)) for guild_id in (1, 1, 1, 1, 2)]
        await asyncio.sleep(0)
        release.set()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        release.clear()
        assert [type(outcome) for outcome in outcomes] == [*[type(None)] * 3, Refusal, type(None)]
