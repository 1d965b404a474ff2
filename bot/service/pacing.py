"""Sharing the database's one writer between long work and everyone's ordinary changes."""

import asyncio
from collections.abc import Awaitable

_REST_FACTOR = 2  # resting twice as long as the work took leaves the writer free for two thirds of the time
_LONGEST_REST = 0.25  # seconds


async def paced(work: Awaitable[None]) -> None:
    """Do one step of a long job, and then rest so that other changes can be written."""
    loop = asyncio.get_running_loop()
    start = loop.time()
    await work
    took = loop.time() - start
    await asyncio.sleep(min(took * _REST_FACTOR, _LONGEST_REST))
