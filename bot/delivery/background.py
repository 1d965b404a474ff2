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

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # how a request fails, timeouts included


def safe_to_log(error: BaseException) -> str:
    """Describes an error. A network error gives only its type, since its URL can hold an interaction's token."""
    if isinstance(error, aiohttp.ClientError | OSError):
        return type(error).__name__
    return str(error)


def discord_code(error: BaseException) -> int | None:
    """Returns Discord's number for the error, such as 10008 for an unknown message, if the error came from Discord."""
    return error.code if isinstance(error, discord.HTTPException) else None


def is_rejection(error: BaseException) -> bool:
    """Whether Discord answered with a 4xx status. A 5xx or a network error, by contrast, is likely to pass."""
    return isinstance(error, discord.HTTPException) and error.status < 500


class Background:
    """Runs tasks that nobody awaits, logs their failures, and cancels them when the bot closes."""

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
        if task.cancelled():
            return
        error = task.exception()
        if isinstance(error, (Unavailable, Conflict, *UNDELIVERED)):
            log.warning("%s did not finish: %s", task.get_name(), safe_to_log(error))
        elif error:
            log.error("%s failed", task.get_name(), exc_info=error)
