"""`debtbot backup`, `restore` and `move`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.errors import HostError
from bot.host import folders
from bot.host.account import application
from bot.host.daily_backups import DailyBackups, age, cut_off_restores
from bot.settings import Settings
from bot.store.engines import describe, explained, sqlite_path
from bot.store.files import (
    beside,
    close_to_others,
    exclusively,
    is_empty,
    mark_boards_stale,
    need_intact,
    read_only,
    snapshot,
)
from bot.store.migrate import migrate, need_known
from bot.store.move import copy_tables


def backup(url: URL, file: Path) -> str:
    path = _sqlite_only(url, "pg_dump")
    with explained(f"Could not copy {path} to {file}"):
        if is_empty(path):
            raise HostError(f"There is no database at {path}. Check DATABASE_URL and the working folder.")
        if file.parent.resolve() == folders.usual_backup_folder(path):
            file.parent.mkdir(exist_ok=True)
        snapshot(path, file)
    return f"Copied {path} to {file}."


async def listing(settings: Settings) -> str:
    backups = DailyBackups.of(_sqlite_only(settings.database_url, "pg_restore"), settings)
    folders.need_backup_folder(backups.folder, backups.database)
    if backups.may_be_shared:
        with suppress(HostError):  # the books must be restorable with no token, and with no network
            backups = replace(backups, application_id=(await application(settings)).id)
        backups.need_own_folder()
    lines = [f"  {copy.path}  ({age(copy)} old, {copy.path.stat().st_size / 1e6:.1f} MB)" for copy in backups.copies()]
    if not lines:
        raise HostError(f"There are no daily backups in {backups.folder}. Give `debtbot restore` the file to put back.")
    return "\n".join(["Backups, newest first:", *lines, "To put one back, stop the bot and run: debtbot restore FILE"])


def restore(url: URL, file: Path) -> str:
    path = _sqlite_only(url, "pg_restore")
    _need_sound(file)
    with explained(f"Could not restore {path}"):
        folders.need_database_folder(path, create=True)
    with explained(f"Could not restore {path}"), exclusively(path):
        incoming, kept, replacing = beside(path, "incoming"), beside(path, "before-restore"), path.exists()
        snapshot(file, incoming)
        mark_boards_stale(incoming)
        # Moved and not copied, since a damaged database is the usual reason to restore. Its journal goes with it.
        for suffix in ("", "-wal", "-shm", "-journal"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        incoming.rename(path)
        close_to_others(path)
        for left_over in cut_off_restores(path):
            left_over.unlink()
    return f"Restored {path} from {file}." + (f" The database it replaced is kept as {kept}." if replacing else "")


async def move(file: Path, url: URL) -> str:
    if sqlite_path(url):
        raise HostError(
            "Set DATABASE_URL to the PostgreSQL database to move to, like postgres://user:password@host/db."
        )
    _need_sound(file)
    with (
        explained(f"Could not move to {describe(url)}"),
        exclusively(file),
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
    with explained(f"{file} is not a sound database of this bot"), read_only(file) as connection:
        need_intact(file)
        connection.execute("SELECT document FROM crews LIMIT 1")
        need_known(*connection.execute("SELECT max(version_num) FROM alembic_version").fetchone())


def _sqlite_only(url: URL, tool: str) -> Path:
    if (path := sqlite_path(url)) is None:
        raise HostError(f"This command is for SQLite. For PostgreSQL, use {tool}.")
    return path
