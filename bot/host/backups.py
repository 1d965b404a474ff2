"""`debtbot backup`, `restore` and `move`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.errors import HostError
from bot.host import folders
from bot.host.account import log_in_for_app_info
from bot.host.daily_backups import DailyBackups, age_in_words, leftovers
from bot.rules.text import counted
from bot.settings import Settings
from bot.store.engines import describe, errors_explained, sqlite_path
from bot.store.files import (
    beside,
    exclusively,
    is_empty,
    make_database_private,
    mark_boards_stale,
    need_intact,
    read_only,
    snapshot,
)
from bot.store.migrate import migrate, need_known
from bot.store.move import copy_tables


def backup(url: URL, file: Path) -> str:
    """Copies the database to the file, and returns the line to print."""
    path = _need_sqlite(url, tool_for_postgres="pg_dump")
    with errors_explained(f"Could not copy {path} to {file}"):
        if is_empty(path):
            raise HostError(f"There is no database at {path}. Check DATABASE_URL and the working folder.")
        if file.parent.resolve() == folders.usual_backup_folder(path):
            file.parent.mkdir(exist_ok=True)
        snapshot(path, file)
    return f"Copied {path} to {file}."


async def listing(settings: Settings) -> str:
    """Returns the list of daily backups that `debtbot restore` prints when it is given no file.

    It refuses if there are none. If the folder may be shared, it tries to log in, and refuses another bot's backups.
    """
    database = _need_sqlite(settings.database_url, tool_for_postgres="pg_restore")
    backups = DailyBackups.of(database, settings)
    folders.need_backup_folder(backups.folder, backups.database)
    if backups.may_be_shared:
        with suppress(HostError):  # the books must be restorable with no token, and with no network
            app = await log_in_for_app_info(settings)
            backups = replace(backups, application_id=app.id)
        backups.need_own_folder()

    copies = backups.copies()
    if not copies:
        raise HostError(f"There are no daily backups in {backups.folder}. Give `debtbot restore` the file to put back.")
    lines = ["Backups, newest first:"]
    for copy in copies:
        megabytes = copy.path.stat().st_size / 1e6
        lines.append(f"  {copy.path}  ({age_in_words(copy)} old, {megabytes:.1f} MB)")
    lines.append("To put one back, stop the bot and run: debtbot restore FILE")
    return "\n".join(lines)


def restore(url: URL, file: Path) -> str:
    """Puts a copy of the file in the database's place, keeps the old database beside it, and returns what to print."""
    path = _need_sqlite(url, tool_for_postgres="pg_restore")
    _need_undamaged_books(file)
    with errors_explained(f"Could not restore {path}"):
        folders.need_database_folder(path, create=True)
        with exclusively(path):
            incoming = beside(path, "incoming")
            old_database = beside(path, "before-restore")
            had_a_database = path.exists()

            snapshot(file, incoming)
            mark_boards_stale(incoming)
            # The old one is renamed and not copied, since a damaged database is the usual reason to restore.
            _rename_with_journals(path, old_database)
            incoming.rename(path)
            make_database_private(path)
            for left_over in leftovers(path):
                left_over.unlink()

    report = f"Restored {path} from {file}."
    if had_a_database:
        report += f" The database it replaced is kept as {old_database}."
    return report


def _rename_with_journals(database: Path, target: Path) -> None:
    """Renames whichever of SQLite's files exist, since a journal can hold the database's last changes."""
    for suffix in ("", "-wal", "-shm", "-journal"):
        file = Path(f"{database}{suffix}")
        if file.exists():
            file.rename(f"{target}{suffix}")


async def move(file: Path, url: URL) -> str:
    """Copies a SQLite file into the PostgreSQL database at the URL, and returns the line to print."""
    if sqlite_path(url):
        raise HostError(
            "Set DATABASE_URL to the PostgreSQL database to move to, like postgres://user:password@host/db."
        )
    _need_undamaged_books(file)
    with (
        errors_explained(f"Could not move to {describe(url)}"),
        exclusively(file),
        TemporaryDirectory() as folder,
    ):
        # A copy is migrated, so that the original stays as it is.
        copy = Path(folder) / "moving.db"
        snapshot(file, copy)
        source = URL.create("sqlite", database=str(copy))
        await migrate(source)
        counts = await copy_tables(source, url)
    return (
        f"Moved {counted(counts['crews'], 'crew')} and {counts['ledger']:,} log entries to {describe(url)}.\n"
        f"{file} is unchanged. It and its backups still hold people's names, and `/privacy` no longer reaches them. "
        "Delete them once you trust the new database."
    )


def _need_undamaged_books(file: Path) -> None:
    """Refuses a file that is damaged, is not this bot's database, or was written by a newer release."""
    with errors_explained(f"{file} is not a sound database of this bot"), read_only(file) as connection:
        need_intact(file)
        connection.execute("SELECT document FROM crews LIMIT 1")  # fails in another program's database
        (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
        need_known(revision)


def _need_sqlite(url: URL, *, tool_for_postgres: str) -> Path:
    """Returns the path of the SQLite file. For PostgreSQL it refuses, and names the tool to use instead."""
    path = sqlite_path(url)
    if path is None:
        raise HostError(f"This command is for SQLite. For PostgreSQL, use {tool_for_postgres}.")
    return path
