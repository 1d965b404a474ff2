"""An aiosqlite connection that runs each statement in one trip to its thread.

The stock one takes four (open a cursor, execute, fetch, close), and each one wakes two threads.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any, Self

import aiosqlite


class OneTripConnection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._thread.daemon = True  # as SQLAlchemy sets it, so that a leaked connection cannot block the exit

    def cursor(self) -> Any:
        return _Cursor(self)

    async def with_cursor(self, work: Callable[[sqlite3.Cursor], None]) -> None:
        def trip() -> None:
            with closing(self._conn.cursor()) as cursor:
                work(cursor)

        await self._execute(trip)  # type: ignore[no-untyped-call]


class _Cursor:
    """What SQLAlchemy's aiosqlite dialect asks of a cursor."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: OneTripConnection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.with_cursor(lambda cursor: self._keep(cursor.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.with_cursor(lambda cursor: self._keep(cursor.executemany(sql, parameters)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
