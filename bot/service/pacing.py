"""Sharing the database's one writer between long work and everyone's ordinary changes."""

import asyncio
from collections.abc import Awaitable

_REST = 2  # times as long as the work took, which leaves the writer free for two thirds of the time


async def paced(work: Awaitable[None]) -> None:
    loop = asyncio.get_running_loop()
    start = loop.time()
    await work
    await asyncio.sleep(min((loop.time() - start) * _REST, 0.25))
