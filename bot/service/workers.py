"""Heavy work, kept out of the process that answers and bounded for each server."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MAX_PER_SERVER = 3  # one at work and two waiting
_MAX_IN_ALL = 60
_IDLE = 45  # seconds until a worker with nothing to do exits, and gives its memory back


class Worker:
    """One low-priority process, which is started when it is needed."""

    def __init__(self, before_starting: Callable[[], None]) -> None:
        self._before_starting = before_starting
        self._pool: ProcessPoolExecutor | None = None
        self.closed = False
        self.running = 0
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await self._run(partial(task, *args, **kwargs))
        except BrokenExecutor:
            pass  # it may have died long before this task, so a new one gets a try
        try:
            return await self._run(partial(task, *args, **kwargs))
        except BrokenExecutor:
            raise Refusal("That was cut off on the bot's side, and nothing changed. Try again in a minute.") from None

    async def _run(self, task: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        if self.closed:
            raise BrokenExecutor
        if self._idle:
            self._idle.cancel()
        if self._pool is None:
            self._before_starting()
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        pool = self._pool
        self.running += 1
        try:
            return await loop.run_in_executor(pool, task)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise
        finally:
            self.running -= 1
            if not self.running:
                self._idle = loop.call_later(_IDLE, self.stop)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Workers:
    """Two workers, so that a long import or export never holds up a chart, the odds or a recap."""

    def __init__(self) -> None:
        self.reports, self.files = Worker(self._stop_idle), Worker(self._stop_idle)
        self._admitted: Counter[int] = Counter()
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admit(self, guild_id: int) -> AsyncIterator[None]:
        """A server has one task with the workers at a time, so servers take turns however much one of them asks."""
        if self._admitted[guild_id] >= MAX_PER_SERVER:
            raise Refusal(
                f"This server already has {MAX_PER_SERVER} charts, odds, recaps, exports or imports on the way. "
                "Try again when they have arrived."
            )
        if self._admitted.total() >= _MAX_IN_ALL:
            raise Refusal("The bot is busy with other charts and files. Try again in a minute.")
        self._admitted[guild_id] += 1
        try:
            async with self._queues.setdefault(guild_id, asyncio.Lock()):
                yield
        finally:
            self._admitted -= Counter([guild_id])

    def _stop_idle(self) -> None:
        """Two are in memory only while both have work."""
        for worker in (self.reports, self.files):
            if not worker.running:
                worker.stop()

    def abort(self) -> None:
        """Workers only read, so one can be ended in the middle of a task."""
        self.reports.closed = self.files.closed = True
        for process in multiprocessing.active_children():
            process.kill()
        self.reports.stop()
        self.files.stop()


def _prepare_worker() -> None:
    # A signal to the whole process group is meant for the bot, which finishes its answers and then ends its workers.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
