"""`debtbot backup`, `restore` and `move`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.store.engines import database_trouble, describe, sqlite_path
from bot.store.files import beside, in_use, need_intact, read_only, snapshot
from bot.store.migrate import migrate, need_known
from bot.store.move import copy_tables
from bot.trouble import Trouble


def backup(url: URL, file: Path) -> str:
    path = _sqlite_only(url, "pg_dump")
    with database_trouble(f"Could not copy {path} to {file}"):
        snapshot(path, file)
    return f"Copied {path} to {file}."


def restore(url: URL, file: Path) -> str:
    path = _sqlite_only(url, "pg_restore")
    _need_sound(file)
    with database_trouble(f"Could not restore {path}"), in_use(path, alone=True):
        incoming, kept, replacing = beside(path, "incoming"), beside(path, "before-restore"), path.exists()
        snapshot(file, incoming)
        # Moved and not copied, since a damaged database is the usual reason to restore. Its journal goes with it.
        for suffix in ("", "-wal", "-shm", "-journal"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        incoming.rename(path)
    return f"Restored {path} from {file}." + (f" The database it replaced is kept as {kept}." if replacing else "")


async def move(file: Path, url: URL) -> str:
    if sqlite_path(url):
        raise Trouble("Set DATABASE_URL to the PostgreSQL database to move to, like postgres://user:password@host/db.")
    _need_sound(file)
    with (
        database_trouble(f"Could not move to {describe(url)}"),
        in_use(file, alone=True),
        TemporaryDirectory() as folder,
    ):
        snapshot(file, copy := Path(folder) / "moving.db")  # migrated in its place, so that the original stays as it is
        source = URL.create("sqlite", database=str(copy))
        await migrate(source)
        await migrate(url)
        counts = await copy_tables(source, url)
    return (
        f"Moved {counts['crews']:,} crews and {counts['ledger']:,} log entries to {describe(url)}. {file} is unchanged."
    )


def _need_sound(file: Path) -> None:
    with database_trouble(f"{file} is not a sound database of this bot"), read_only(file) as connection:
        need_intact(file)
        connection.execute("SELECT document FROM crews LIMIT 1")
        need_known(*connection.execute("SELECT max(version_num) FROM alembic_version").fetchone())


def _sqlite_only(url: URL, tool: str) -> Path:
    if (path := sqlite_path(url)) is None:
        raise Trouble(f"This command is for SQLite. For PostgreSQL, use {tool}.")
    return path
