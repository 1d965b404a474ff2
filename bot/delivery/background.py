"""Work that nobody waits for. Whatever it leaves unfinished is stored, and is taken up again later."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp
import discord

from bot.errors import Conflict, Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # the ways a request to Discord fails


def why(error: BaseException) -> str:
    # aiohttp's messages can hold the URL, and with it an interaction's token.
    return type(error).__name__ if isinstance(error, aiohttp.ClientError | OSError) else str(error)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, name=getattr(work, "__qualname__", None))
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, (Unavailable, Conflict, *UNDELIVERED)):
            log.warning("%s did not finish: %s", task.get_name(), why(error))
        elif error:
            log.error("%s failed", task.get_name(), exc_info=error)
