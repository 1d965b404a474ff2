"""Reading, and committing writes durably. Writes that wait together are committed together."""

import asyncio
import copy
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Self

from sqlalchemy import URL, Connection, Executable, RowMapping
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.errors import Conflict, Damaged, InDoubt, Unavailable
from bot.store.connections import Connections
from bot.store.engines import PATIENCE, engine, is_damage, sqlite_code, sqlite_path

DatabaseUrl = URL

_READERS = 4
_BUSY_TIMEOUT = 0.25  # short, so that each waiting write can give up at its own deadline
_SCRUB_RETRY = 60
_DURABLE = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Write(NamedTuple):
    statement: Executable
    rows: Sequence[Mapping[str, object]] = ({},)


class _Waiting(NamedTuple):
    writes: Sequence[Write]
    deadline: float
    done: asyncio.Future[None]


class _Busy(Unavailable):
    """Someone else holds a lock. Nothing was written, so it can be tried again."""


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except (DataError, ProgrammingError):
        raise
    except (DBAPIError, OSError, PoolTimeout) as error:
        cause = repr(getattr(error, "orig", error))
        if is_damage(error):
            raise Damaged(cause) from error
        if isinstance(error, TimeoutError) or sqlite_code(error) == sqlite3.SQLITE_BUSY:
            raise _Busy(cause) from error
        raise Unavailable(cause) from error


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._deadline: float | None = None
        self._writer = _Writer(url)
        autocommit: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
        self._readers = Connections(engine(url, "query_only=ON", pool_size=_READERS, **autocommit), _READERS)

    def until(self, deadline: float) -> Self:
        """The same database, giving up at that time on the event loop's clock."""
        limited = copy.copy(self)
        limited._deadline = deadline
        return limited

    async def read(self, statement: Executable, **parameters: object) -> Sequence[RowMapping]:
        with _translated():
            async with asyncio.timeout_at(self._give_up_at()), self._readers.lend() as connection:
                return (await connection.execute(statement, parameters)).mappings().all()

    async def scalars(self, statement: Executable, **parameters: object) -> list[Any]:
        return [next(iter(row.values())) for row in await self.read(statement, **parameters)]

    async def commit(self, *writes: Write) -> None:
        """Apply all of the writes in order, or none. Returns once they are on disk."""
        await self._writer.submit([write for write in writes if write.rows], self._give_up_at())

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the old pages of whatever was just erased."""
        if sqlite_path(self.url):
            await self._writer.scrub()

    async def aclose(self) -> None:
        await self._writer.aclose()
        await self._readers.aclose()

    def _give_up_at(self) -> float:
        return self._deadline or asyncio.get_running_loop().time() + PATIENCE


class _Writer:
    def __init__(self, url: URL) -> None:
        durable = engine(url, *_DURABLE, busy_timeout=_BUSY_TIMEOUT, pool_size=1, pool_reset_on_return=None)
        self.connections = Connections(durable, 1)
        self._is_sqlite = sqlite_path(url) is not None
        self._waiting: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    def submit(self, writes: Sequence[Write], deadline: float) -> asyncio.Future[None]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(writes, deadline, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def scrub(self) -> None:
        """A reader, such as a backup, keeps the log from being emptied. Nobody waits for that: it is tried later."""
        if not await self._checkpoint() and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._scrub_later())

    async def aclose(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
        if self._flushing:
            await asyncio.wait([self._flushing])
        await self.connections.aclose()

    async def _scrub_later(self) -> None:
        await asyncio.sleep(_SCRUB_RETRY)
        while not await self._checkpoint():  # noqa: ASYNC110
            await asyncio.sleep(_SCRUB_RETRY)

    async def _checkpoint(self) -> bool:
        with suppress(Unavailable), _translated():
            async with self.connections.lend() as connection:
                return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
        return False

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Waiting]) -> None:
        try:
            await self._transact(batch)
        except _Busy as error:
            now = asyncio.get_running_loop().time()
            self._waiting[:0] = [waiting for waiting in batch if waiting.deadline > now]
            _finish([waiting for waiting in batch if waiting.deadline <= now], error)
        except Exception as error:
            affects_all = isinstance(error, Unavailable) and not isinstance(error, Damaged)
            if affects_all or len(batch) == 1:
                _finish(batch, error)
                return
            for waiting in batch:  # one action's fault must not fail its neighbours
                await self._settle([waiting])
        else:
            _finish(batch)

    async def _transact(self, batch: list[_Waiting]) -> None:
        # SQLite gives up by itself, after its busy timeout.
        deadline = None if self._is_sqlite else min(waiting.deadline for waiting in batch)
        with _translated():
            async with asyncio.timeout_at(deadline) as limit, self.connections.lend() as connection:
                await connection.run_sync(_execute, batch)
                limit.reschedule(None)  # a commit that runs out of time is in doubt, and cannot just be tried again
                try:
                    async with asyncio.timeout(None if self._is_sqlite else PATIENCE):
                        await connection.commit()
                except (DBAPIError, OSError) as error:
                    await connection.invalidate()  # its transaction may still be open, and must not join the next
                    raise InDoubt(repr(getattr(error, "orig", error))) from error


def _execute(connection: Connection, batch: list[_Waiting]) -> None:
    for statement, rows in _merged(batch):
        connection.execute(statement, rows)


def _finish(batch: list[_Waiting], error: Exception | None = None) -> None:
    for waiting in batch:
        if waiting.done.cancelled():
            continue
        if error:
            waiting.done.set_exception(error)
        else:
            waiting.done.set_result(None)


def _merged(batch: list[_Waiting]) -> Iterator[Write]:
    """Actions that run the same statements share one trip to the database for each."""
    alike: dict[tuple[Executable, ...], list[Sequence[Write]]] = defaultdict(list)
    for waiting in batch:
        alike[tuple(write.statement for write in waiting.writes)].append(waiting.writes)
    for statements, group in alike.items():
        for position, statement in enumerate(statements):
            yield Write(statement, [row for writes in group for row in writes[position].rows])
