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
from bot.store.engines import (
    PATIENCE,
    driver_error,
    end_abandoned_transactions,
    engine,
    is_damage,
    sqlite_code,
    sqlite_path,
)

DatabaseUrl = URL

_READERS = 4  # connections
_BUSY_TIMEOUT = 0.25  # seconds. It is short, so that each waiting write can give up at its own deadline
_SCRUB_RETRY = 60  # seconds
_WRITER_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Write(NamedTuple):
    """A statement to run once for each of `rows`. By default it runs once with no parameters, and with `[]` never."""

    statement: Executable
    rows: Sequence[Mapping[str, object]] = ({},)


class _PendingCommit(NamedTuple):
    """One call to `Database.commit`, which is waiting for the writer."""

    writes: Sequence[Write]
    deadline: float
    done: asyncio.Future[None]


class _Busy(Unavailable):
    """Someone else holds a lock. Nothing was written, so it can be tried again."""


class _Dropped(Unavailable):
    """The server had closed the connection, as it does when it restarts. Nothing was written.

    The work is tried once more, on a new connection. Testing a connection before each use would cost a round trip.
    """


@contextmanager
def _translating_errors() -> Iterator[None]:
    """Turn the driver's errors into those of `bot.errors`, which say whether trying again can help."""
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except (DataError, ProgrammingError):
        raise  # these are bugs, and must not pass for an outage
    except (DBAPIError, OSError, PoolTimeout) as error:
        cause = repr(driver_error(error))
        if is_damage(error):
            raise Damaged(cause) from error
        if isinstance(error, TimeoutError) or sqlite_code(error) == sqlite3.SQLITE_BUSY:
            raise _Busy(cause) from error
        if isinstance(error, DBAPIError) and error.connection_invalidated:
            raise _Dropped(cause) from error
        raise Unavailable(cause) from error


class Database:
    """A few connections that only read, and one that all commits go through."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self._deadline: float | None = None
        self._writer = _Writer(url)
        autocommit: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
        read_only = engine(url, "query_only=ON", pool_size=_READERS, **autocommit)
        self._readers = Connections(read_only, _READERS)

    def until(self, deadline: float) -> Self:
        """Return the same database, but giving up at that time on the event loop's clock."""
        limited = copy.copy(self)
        limited._deadline = deadline
        return limited

    async def read(self, statement: Executable, **parameters: object) -> Sequence[RowMapping]:
        deadline = self._give_up_at()
        try:
            return await self._read_once(statement, parameters, deadline)
        except _Dropped:
            return await self._read_once(statement, parameters, deadline)

    async def scalars(self, statement: Executable, **parameters: object) -> list[Any]:
        """Return the first column of each row."""
        values = []
        for row in await self.read(statement, **parameters):
            first, *_ = row.values()
            values.append(first)
        return values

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

    async def _read_once(
        self, statement: Executable, parameters: Mapping[str, object], deadline: float
    ) -> Sequence[RowMapping]:
        with _translating_errors():
            async with asyncio.timeout_at(deadline), self._readers.lend() as connection:
                result = await connection.execute(statement, parameters)
                return result.mappings().all()

    def _give_up_at(self) -> float:
        return self._deadline or asyncio.get_running_loop().time() + PATIENCE


class _Writer:
    """Commits in batches: whatever arrives during one transaction goes together into the next."""

    def __init__(self, url: URL) -> None:
        durable = engine(url, *_WRITER_PRAGMAS, busy_timeout=_BUSY_TIMEOUT, pool_size=1, pool_reset_on_return=None)
        self.connections = Connections(durable, 1)
        self._is_sqlite = sqlite_path(url) is not None
        if not self._is_sqlite:
            end_abandoned_transactions(durable)
        self._queue: list[_PendingCommit] = []
        self._flushing: asyncio.Task[None] | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    def submit(self, writes: Sequence[Write], deadline: float) -> asyncio.Future[None]:
        """Queue the writes. The future is done when they are on disk, or has the error that kept them off it."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_PendingCommit(writes, deadline, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def scrub(self) -> None:
        """Empty the write-ahead log. If a reader such as a backup prevents that, keep trying in the background."""
        if await self._checkpoint():
            return
        if self._scrubbing is None or self._scrubbing.done():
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
        """Try once to empty the write-ahead log, and return whether that worked."""
        with suppress(Unavailable), _translating_errors():
            async with self.connections.lend() as connection:
                result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                was_blocked = result.scalar()
                return not was_blocked
        return False

    async def _flush(self) -> None:
        while self._queue:
            batch = self._queue
            self._queue = []
            await self._commit_batch(batch)

    async def _commit_batch(self, batch: list[_PendingCommit]) -> None:
        """Commit the batch, and tell each caller how it went. If the database is busy, those with time left requeue."""
        try:
            await self._transact(batch)
        except _Busy as error:
            now = asyncio.get_running_loop().time()
            with_time_left = [pending for pending in batch if pending.deadline > now]
            out_of_time = [pending for pending in batch if pending.deadline <= now]
            self._queue = with_time_left + self._queue
            _finish(out_of_time, error)
        except Exception as error:
            affects_all = isinstance(error, Unavailable) and not isinstance(error, Damaged)
            if affects_all or len(batch) == 1:
                _finish(batch, error)
                return
            for pending in batch:  # each is tried alone, so that one action's fault does not fail the others
                await self._commit_batch([pending])
        else:
            _finish(batch)

    async def _transact(self, batch: list[_PendingCommit]) -> None:
        """Run the whole batch in one transaction."""
        try:
            await self._transact_once(batch)
        except _Dropped:  # a connection that drops during the commit itself raises `InDoubt` instead
            await self._transact_once(batch)

    async def _transact_once(self, batch: list[_PendingCommit]) -> None:
        # SQLite gives up by itself, after its busy timeout.
        deadline = None if self._is_sqlite else min(pending.deadline for pending in batch)
        with _translating_errors():
            async with asyncio.timeout_at(deadline) as limit, self.connections.lend() as connection:
                await connection.run_sync(_execute, batch)
                # The deadline stops here. A commit that runs out of time is in doubt, and must not be requeued.
                limit.reschedule(None)
                try:
                    async with asyncio.timeout(None if self._is_sqlite else PATIENCE):
                        await connection.commit()
                except (DBAPIError, OSError) as error:
                    await connection.invalidate()  # its transaction may still be open, and must not join the next
                    raise InDoubt(repr(driver_error(error)), may_still_finish=not self._is_sqlite) from error


def _execute(connection: Connection, batch: list[_PendingCommit]) -> None:
    for statement, rows in _merged(batch):
        connection.execute(statement, rows)


def _finish(batch: list[_PendingCommit], error: Exception | None = None) -> None:
    """Wake each caller that is still waiting, with the error if there is one."""
    for pending in batch:
        if pending.done.cancelled():
            continue
        if error:
            pending.done.set_exception(error)
        else:
            pending.done.set_result(None)


def _merged(batch: list[_PendingCommit]) -> Iterator[Write]:
    """Merge the commits that run the same statements in the same order, to save trips to the database.

    Ten checks that each update a crew and add an entry become one update with ten rows, and one insert with ten.
    """
    alike: dict[tuple[Executable, ...], list[_PendingCommit]] = defaultdict(list)
    for pending in batch:
        statements = tuple(write.statement for write in pending.writes)
        alike[statements].append(pending)
    for statements, group in alike.items():
        for position, statement in enumerate(statements):
            rows: list[Mapping[str, object]] = []
            for pending in group:
                rows += pending.writes[position].rows
            yield Write(statement, rows)
