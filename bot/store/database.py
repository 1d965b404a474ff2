"""Reading, and committing writes durably. Writes that wait together are committed together.

`greenlet_spawn` is how SQLAlchemy's async API reaches an async driver. Entering it once for each read or
transaction, and not once for each step of one, takes a fifth off the time that a check spends here.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import URL, Executable, RowMapping
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.util import greenlet_spawn

from bot.store.engines import engine

_READERS = 4
_CHUNK = 500  # rows prepared at a time, so that a long import never holds up the event loop


class Conflict(Exception):
    """Another writer got there first. Read again and start over."""


class Unavailable(Exception):
    """The database is locked, full or out of reach."""


class InDoubt(Unavailable):
    """The connection was lost during the commit, which may or may not have happened."""


class Write(NamedTuple):
    statement: Executable
    rows: Sequence[Mapping[str, object]] = ({},)


class _Waiting(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


@contextmanager
def _translated(failure: type[Unavailable] = Unavailable) -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except (DataError, ProgrammingError):
        raise
    except (DBAPIError, OSError, PoolTimeout) as error:
        raise failure(repr(getattr(error, "orig", error))) from error


class Database:
    def __init__(self, url: URL) -> None:
        pragmas = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
        self._writer = engine(url, *pragmas, pool_size=1, max_overflow=0, pool_reset_on_return=None)
        self._reader = engine(
            url,
            "query_only=ON",
            pool_size=_READERS,
            max_overflow=0,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
        )
        self._waiting: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, statement: Executable, **parameters: object) -> Sequence[RowMapping]:
        def fetch() -> Sequence[RowMapping]:
            with _translated(), self._reader.sync_engine.connect() as connection:
                return connection.execute(statement, parameters).mappings().all()

        return await greenlet_spawn(fetch)

    async def scalars(self, statement: Executable, **parameters: object) -> list[Any]:
        return [next(iter(row.values())) for row in await self.read(statement, **parameters)]

    async def commit(self, *writes: Write) -> None:
        """Apply all of the writes in order, or none. Returns once they are on disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting([write for write in writes if write.rows], done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await done

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the old pages of whatever was just erased."""
        if self._writer.dialect.name == "sqlite":
            with suppress(Unavailable), _translated():  # failing that, later writes overwrite them
                async with self._writer.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def aclose(self) -> None:
        if self._flushing:
            await asyncio.wait([self._flushing])
        await self._reader.dispose()
        await self._writer.dispose()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Waiting]) -> None:
        try:
            await greenlet_spawn(self._transact, _merged(batch))
        except Exception as error:
            for waiting in batch:
                if len(batch) > 1 and not isinstance(error, Unavailable):
                    await self._settle([waiting])  # one action's fault must not fail its neighbours
                elif not waiting.done.cancelled():
                    waiting.done.set_exception(error)
        else:
            for waiting in batch:
                if not waiting.done.cancelled():
                    waiting.done.set_result(None)

    def _transact(self, writes: Iterator[Write]) -> None:
        with _translated(), self._writer.sync_engine.connect() as connection:
            for statement, rows in writes:
                for start in range(0, len(rows), _CHUNK):
                    connection.execute(statement, rows[start : start + _CHUNK])
            try:
                with _translated(InDoubt):
                    connection.commit()
            except Exception:
                connection.invalidate()  # its transaction may still be open, and must not join the next
                raise


def _merged(batch: list[_Waiting]) -> Iterator[Write]:
    """Actions that run the same statements share one trip to the database for each."""
    alike: dict[tuple[Executable, ...], list[Sequence[Write]]] = defaultdict(list)
    for writes, _ in batch:
        alike[tuple(write.statement for write in writes)].append(writes)
    for statements, group in alike.items():
        for position, statement in enumerate(statements):
            yield Write(statement, [row for writes in group for row in writes[position].rows])
