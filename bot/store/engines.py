"""How SQLite and PostgreSQL are connected to."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.one_trip import OneTripConnection
from bot.trouble import Trouble

PATIENCE = 10  # seconds to wait for a lock or a server before giving up


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database).resolve() if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    return str(sqlite_path(url) or url.set(query={}).render_as_string(hide_password=True))


@contextmanager
def database_trouble(attempt: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = " ".join(str(getattr(error, "orig", error)).split()) or type(error).__name__
        raise Trouble(
            f"{attempt}: {cause}. Check the path or DATABASE_URL, its permissions and its free space."
        ) from None


def engine(url: URL, *pragmas: str, patience: float | None = PATIENCE, **options: Any) -> AsyncEngine:
    """`pragmas` apply to SQLite, and `patience` limits one PostgreSQL statement."""
    options |= {"hide_parameters": True}  # errors are logged, and parameters hold what people typed
    if path := sqlite_path(url):
        return _sqlite(path, pragmas, options)
    if find_spec("asyncpg") is None:
        raise Trouble('PostgreSQL needs the postgres extra. In the project folder, run: pip install ".[postgres]"')
    # asyncpg reads libpq's URLs itself, sslmode included. It has no channel binding, which some hosts ask for.
    dsn = url.set(drivername="postgresql").difference_update_query(["channel_binding"])
    arguments = {"dsn": dsn.render_as_string(hide_password=False), "timeout": PATIENCE, "command_timeout": patience}
    return create_async_engine("postgresql+asyncpg://", connect_args=arguments, pool_pre_ping=True, **options)


def _sqlite(path: Path, pragmas: tuple[str, ...], options: dict[str, Any]) -> AsyncEngine:
    def connect() -> sqlite3.Connection:
        # IMMEDIATE makes the driver take the write lock with the first write, saving the trip of an explicit BEGIN.
        connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level="IMMEDIATE", check_same_thread=False)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    url = URL.create("sqlite+aiosqlite", database=str(path))
    return create_async_engine(url, async_creator=lambda: OneTripConnection(connect), **options)
