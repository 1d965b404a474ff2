"""How SQLite and PostgreSQL are connected to."""

import asyncio
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import HostError

PATIENCE = 10  # seconds to wait for a lock or a server before giving up
RESTORE_HELP = "Stop the bot and run `debtbot restore`, which lists the backups."

# A URL's own options win over these. The keepalives, in seconds, find a connection that a firewall dropped in silence.
_LIBPQ_DEFAULTS = {
    "connect_timeout": str(PATIENCE),
    "keepalives_idle": "60",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}
_ABANDONED_AFTER = 5  # seconds. It is under PATIENCE, so that a write which waits for the lock still gets it
_CORRUPT = ("XX001", "XX002")  # PostgreSQL's codes for damaged data and a damaged index


def sqlite_path(url: URL) -> Path | None:
    """Return the database's file, or None if it is not a SQLite file."""
    if url.get_backend_name() == "sqlite" and url.database:
        return Path(url.database).resolve()
    return None


def describe(url: URL) -> str:
    """Say where the database is, without its password."""
    if path := sqlite_path(url):
        return str(path)
    return url.set(query={}).render_as_string(hide_password=True)  # the query can have a password in it too


def driver_error(error: BaseException) -> BaseException:
    """Return the driver's own error if SQLAlchemy has wrapped it, and otherwise the error itself."""
    return getattr(error, "orig", error)


def sqlite_code(error: BaseException) -> int:
    """Return SQLite's result code for the error, or 0 if the error is not SQLite's."""
    code: int = getattr(driver_error(error), "sqlite_errorcode", 0)
    return code & 0xFF  # the high bits only add detail


def is_damage(error: BaseException) -> bool:
    """Whether the error says that the database is corrupt."""
    if sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return getattr(driver_error(error), "sqlstate", None) in _CORRUPT


@contextmanager
def errors_explained(attempt: str) -> Iterator[None]:
    """Turn a database's error into one line for the host."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        on_one_line = " ".join(str(driver_error(error)).split())
        cause = on_one_line or type(error).__name__
        if is_damage(error):
            raise HostError(f"{attempt}: it is damaged ({cause}). {RESTORE_HELP}") from None
        fix = "Check the path or DATABASE_URL, its permissions and its free space."
        raise HostError(f"{attempt}: {cause}. {fix}") from None


def runner_for(url: URL) -> asyncio.Runner:
    """Return a runner whose event loop suits the database's driver. psycopg cannot run on Windows' default loop."""
    if sys.platform == "win32" and not sqlite_path(url):
        return asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    return asyncio.Runner()


def engine(url: URL, *pragmas: str, busy_timeout: float = PATIENCE, **options: Any) -> AsyncEngine:
    """Return an engine for SQLite or PostgreSQL. `pragmas` and `busy_timeout` apply only to SQLite."""
    options["hide_parameters"] = True  # errors are logged, and parameters hold what people typed
    if path := sqlite_path(url):
        return _sqlite(path, pragmas, busy_timeout, options)
    if find_spec("psycopg") is None:
        raise HostError('PostgreSQL needs the postgres extra. Install the bot again with ".[postgres]".')
    # The URL's options go to libpq as they are. Prepared statements would break behind a transaction pooler.
    url = url.set(drivername="postgresql+psycopg", query={**_LIBPQ_DEFAULTS, **url.query})
    return create_async_engine(url, connect_args={"prepare_threshold": None}, **options)


def end_abandoned_transactions(postgres: AsyncEngine) -> None:
    """Have the server roll back a transaction whose client has fallen silent.

    A connection that is dropped on the way to its commit would otherwise keep a crew locked for hours.
    """

    @event.listens_for(postgres.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.cursor().execute(f"SET idle_in_transaction_session_timeout = '{_ABANDONED_AFTER}s'")
        connection.commit()


def _sqlite(path: Path, pragmas: tuple[str, ...], busy_timeout: float, options: dict[str, Any]) -> AsyncEngine:
    # IMMEDIATE makes the driver take the write lock with the first write, which saves an explicit BEGIN.
    arguments = {"timeout": busy_timeout, "isolation_level": "IMMEDIATE"}
    sqlite_engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)), connect_args=arguments, **options
    )

    @event.listens_for(sqlite_engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return sqlite_engine
