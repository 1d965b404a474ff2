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
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MAX_PER_SERVER = 3  # one at work and two waiting
_MAX_IN_ALL = 60  # tasks of all servers together
REPORT_LIMIT = 30  # seconds
FILE_LIMIT = 300  # seconds
_IDLE = 45  # seconds until a worker with nothing to do exits, and gives its memory back


class Worker:
    """One process, which is started when it is needed, and replaced if a task takes more than `limit` seconds."""

    def __init__(self, limit: float, before_starting: Callable[[], None]) -> None:
        self.limit = limit
        self._before_starting = before_starting
        self.idle_limit: float = _IDLE
        self.closed = False
        self.turn = asyncio.Lock()  # so that a task's time does not run while it waits for another
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the task in the process, once the tasks before it are done."""
        async with self.turn:
            if self._idle_timer:
                self._idle_timer.cancel()
            try:
                async with asyncio.timeout(self.limit):
                    return await self._submit_with_one_retry(partial(task, *args, **kwargs))
            except TimeoutError:
                log.error("%s took more than %d s, so its worker was replaced", task.__name__, self.limit)
                self.stop()
                raise Refusal(f"That took over {self.limit:g} seconds, so it was stopped. Try again later.") from None
            except BrokenExecutor:
                if not self.closed:
                    log.error("Two workers in a row died during %s. The computer may be short of memory", task.__name__)
                self.stop()
                raise Refusal("That was cut off on the bot's side, and nothing changed. Try again later.") from None
            finally:
                self._idle_timer = asyncio.get_running_loop().call_later(self.idle_limit, self.stop)

    async def _submit_with_one_retry(self, task: Callable[[], T]) -> T:
        try:
            return await self._submit(task)
        except BrokenExecutor:
            self.stop()  # the process may have died long before this task, so a new one gets a try
        return await self._submit(task)

    def _submit(self, task: Callable[[], T]) -> asyncio.Future[T]:
        if self.closed:
            raise BrokenExecutor
        if self._pool is None:
            self._before_starting()
            self._pool = ProcessPoolExecutor(
                max_workers=1, mp_context=multiprocessing.get_context("spawn"), initializer=_prepare_worker
            )
        # The pool does not say which process is its own, so note whichever appears when it is given a task.
        others = set(multiprocessing.active_children())
        running = asyncio.get_running_loop().run_in_executor(self._pool, task)
        self._processes |= set(multiprocessing.active_children()) - others
        return running

    def stop(self) -> None:
        """Kill the process. Workers only read, so this is safe even in the middle of a task."""
        while self._processes:
            self._processes.pop().kill()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Workers:
    """Two workers, so that a long import or export never holds up a chart."""

    def __init__(self) -> None:
        self.reports = Worker(REPORT_LIMIT, before_starting=self._stop_idle)
        self.files = Worker(FILE_LIMIT, before_starting=self._stop_idle)
        self._admitted: Counter[int] = Counter()  # how many tasks each server has running or waiting
        self._queues: WeakValueDictionary[tuple[int, Worker], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admit(self, guild_id: int, worker: Worker) -> AsyncIterator[None]:
        """Wait until this server may give the worker a task, or refuse if too many are waiting.

        A server gives a worker one task at a time, so servers take turns however much one of them asks.
        """
        if self._admitted[guild_id] >= MAX_PER_SERVER:
            raise Refusal(
                f"This server already has {MAX_PER_SERVER} charts, files or long take backs on the way. "
                "Try again when they have arrived."
            )
        if self._admitted.total() >= _MAX_IN_ALL:
            raise Refusal("The bot is busy with other charts and files. Try again in a minute.")
        self._admitted[guild_id] += 1
        try:
            async with self._queues.setdefault((guild_id, worker), asyncio.Lock()):
                yield
        finally:
            self._admitted[guild_id] -= 1
            if self._admitted[guild_id] == 0:
                del self._admitted[guild_id]

    def _stop_idle(self) -> None:
        """Stop any worker that has no task, so that two processes are in memory only while both have work."""
        for worker in (self.reports, self.files):
            if not worker.turn.locked():
                worker.stop()

    def abort(self) -> None:
        """Kill both workers for good, as the bot shuts down."""
        for worker in (self.reports, self.files):
            worker.closed = True
            worker.stop()


def _prepare_worker() -> None:
    # A signal to the whole process group is meant for the bot, which finishes its answers and then ends its workers.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    """End this worker when the bot's process ends, even if the bot was killed and could not stop it."""
    parent = multiprocessing.parent_process()
    assert parent, "this runs in a worker"
    parent.join()
    os._exit(1)
