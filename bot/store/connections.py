"""Lending out an engine's connections."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine


class Connections:
    """Lends up to `size` connections at a time.

    SQLite connections are kept here between uses, which takes a third off a statement's time. PostgreSQL connections
    go back to the engine's pool, which replaces them all once any of them turns out to have been dropped.
    """

    def __init__(self, engine: AsyncEngine, size: int) -> None:
        self.engine = engine
        self._free = asyncio.Semaphore(size)
        self._kept: list[AsyncConnection] = []

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[AsyncConnection]:
        async with self._free:
            if self._kept:
                connection = self._kept.pop()
            else:
                connection = await self.engine.connect()
            try:
                yield connection
            except BaseException:
                await connection.close()  # which rolls back
                raise
            if self.engine.dialect.name == "sqlite":
                self._kept.append(connection)
            else:
                await connection.close()

    async def aclose(self) -> None:
        while self._kept:
            await self._kept.pop().close()
        await self.engine.dispose()
