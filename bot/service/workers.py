"""Heavy work, kept out of the process that answers and bounded for each server."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MAX_PER_SERVER = 3  # one at work and two waiting
_MAX_IN_ALL = 60
REPORT_LIMIT, FILE_LIMIT = 30, 300  # seconds
_IDLE = 45  # seconds until a worker with nothing to do exits, and gives its memory back


class Worker:
    """One process, which is started when it is needed, and replaced if a task takes more than `limit` seconds."""

    def __init__(self, limit: float, before_starting: Callable[[], None]) -> None:
        self.limit, self._before_starting = limit, before_starting
        self.closed = False
        self.turn = asyncio.Lock()  # so that a task's time does not run while it waits for another
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.turn:
            if self._idle:
                self._idle.cancel()
            try:
                async with asyncio.timeout(self.limit):
                    with suppress(BrokenExecutor):  # it may have died long before this task, so a new one gets a try
                        return await self._submit(partial(task, *args, **kwargs))
                    self.stop()
                    return await self._submit(partial(task, *args, **kwargs))
            except TimeoutError:
                log.error("%s took more than %d s, so its worker was replaced", task.__name__, self.limit)
                self.stop()
                raise Refusal(f"That took over {self.limit:g} seconds, so it was stopped. Try again later.") from None
            except BrokenExecutor:
                self.stop()
                raise Refusal("That was cut off on the bot's side, and nothing changed. Try again later.") from None
            finally:
                self._idle = asyncio.get_running_loop().call_later(_IDLE, self.stop)

    def _submit(self, task: Callable[[], T]) -> asyncio.Future[T]:
        if self.closed:
            raise BrokenExecutor
        if self._pool is None:
            self._before_starting()
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        others = set(multiprocessing.active_children())
        running = asyncio.get_running_loop().run_in_executor(self._pool, task)
        self._processes |= set(multiprocessing.active_children()) - others  # the pool does not say which is its own
        return running

    def stop(self) -> None:
        """Workers only read, so one can be ended in the middle of a task."""
        while self._processes:
            self._processes.pop().kill()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Workers:
    """Two workers, so that a long import or export never holds up a chart."""

    def __init__(self) -> None:
        self.reports, self.files = Worker(REPORT_LIMIT, self._stop_idle), Worker(FILE_LIMIT, self._stop_idle)
        self._admitted: Counter[int] = Counter()
        self._queues: WeakValueDictionary[tuple[int, Worker], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admit(self, guild_id: int, worker: Worker) -> AsyncIterator[None]:
        """A server has one task with a worker at a time, so servers take turns however much one of them asks."""
        if self._admitted[guild_id] >= MAX_PER_SERVER:
            raise Refusal(
                f"This server already has {MAX_PER_SERVER} charts, tallies, exports or imports on the way. "
                "Try again when they have arrived."
            )
        if self._admitted.total() >= _MAX_IN_ALL:
            raise Refusal("The bot is busy with other charts and files. Try again in a minute.")
        self._admitted[guild_id] += 1
        try:
            async with self._queues.setdefault((guild_id, worker), asyncio.Lock()):
                yield
        finally:
            self._admitted -= Counter([guild_id])

    def _stop_idle(self) -> None:
        """Two are in memory only while both have work."""
        for worker in (self.reports, self.files):
            if not worker.turn.locked():
                worker.stop()

    def abort(self) -> None:
        for worker in (self.reports, self.files):
            worker.closed = True
            worker.stop()


def _prepare_worker() -> None:
    # A signal to the whole process group is meant for the bot, which finishes its answers and then ends its workers.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
