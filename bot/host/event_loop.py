"""Running a command of `debtbot` on an event loop, and stopping it with Ctrl-C."""

import asyncio
import signal
import socket
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import URL

from bot.store.engines import runner_for

T = TypeVar("T")


def run_with_database(url: URL, work: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, for work that uses the database at that URL."""
    with runner_for(url) as runner, _woken_by_signals(runner.get_loop()):
        return runner.run(work)


def stop_signal() -> asyncio.Event:
    """Returns an event that SIGTERM or Ctrl-C sets."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no `loop.add_signal_handler`.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


@contextmanager
def _woken_by_signals(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """On Windows a selector loop sleeps through a signal, so Ctrl-C would wait for the gateway's next heartbeat."""
    if not isinstance(loop, asyncio.SelectorEventLoop):  # Windows' default loop arranges this for itself
        yield
        return
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        loop.add_reader(reader, reader.recv, 64)
        previous = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(previous)
            loop.remove_reader(reader)
