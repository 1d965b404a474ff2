"""A SQLite database as a file: copying it whole, and knowing when it is in use."""

import glob
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.errors import HostError
from bot.store.engines import RESTORE_HELP

_STAMP = "%Y%m%dT%H%M%S.%f"  # the time in the name of a copy


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Open the database for reading, in a `with` statement that closes it."""
    if not path.is_file():
        raise HostError(f"There is no database at {path}. Check the path, DATABASE_URL and the working folder.")
    if not os.access(path, os.R_OK):
        raise HostError(f"The bot's user has no permission to read {path}. Make that user its owner, with chown.")
    return closing(sqlite3.connect(f"{_as_uri(path.resolve())}?mode=ro", uri=True))


def _as_uri(path: PurePath) -> str:
    """`Path.as_uri` would give a network share as file://nas/..., and SQLite refuses a URI that names a host."""
    return f"file:{quote(bytes(path), safe='')}"


def is_empty(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def need_intact(path: Path) -> None:
    with read_only(path) as connection:
        _need_intact(connection, path)


def has_crews(path: Path) -> bool:
    with read_only(path) as connection:
        return connection.execute("SELECT 1 FROM crews WHERE NOT hidden").fetchone() is not None


def applications_in(path: Path) -> set[int]:
    """Return the ids of the Discord applications that have used the database. An old or damaged one gives none."""
    with suppress(sqlite3.Error, HostError), read_only(path) as connection:
        rows = connection.execute("SELECT application_id FROM servers")
        return {application_id for (application_id,) in rows if application_id}
    return set()


def snapshot(source: Path, target: Path) -> None:
    """Make a consistent, checked copy in one file, even while others write. It appears whole or not at all."""
    if target.exists():
        raise HostError(f"{target} already exists, and a backup never overwrites. Give another name.")
    if not target.parent.is_dir():
        raise HostError(f"There is no folder {target.parent}. Create it, or give another.")
    partial = target.with_name(f".{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with read_only(source) as original:
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                _need_intact(copy, source)
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def mark_boards_stale(path: Path) -> None:
    """Have every board redrawn. After a restore, the boards on Discord show a later state than the database has."""
    with closing(sqlite3.connect(path)) as connection, connection:
        has_the_table = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'boards'").fetchone()
        if has_the_table:
            connection.execute("UPDATE boards SET revision = 0")


def _need_intact(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise HostError(f"{path} is damaged. {RESTORE_HELP}")


def beside(path: Path, label: str) -> Path:
    """Return a path for a copy in the same folder, such as `debtbot.before-restore-<time>.db`."""
    stamp = datetime.now(UTC).strftime(_STAMP)
    return path.with_name(f"{path.stem}.{label}-{stamp}{path.suffix}")


def kept_at_upgrades(database: Path) -> dict[Path, datetime]:
    """Return the copies that were made before migrating, each with its time."""
    found = {}
    for copy in database.parent.glob(f"{glob.escape(database.stem)}.schema-[0-9][0-9][0-9][0-9]-*"):
        stamp = copy.name.split("-")[-1].removesuffix(database.suffix)
        with suppress(ValueError):  # a name with no such time is a file of the host's own, which is never touched
            found[copy] = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    return found


def make_database_private(path: Path) -> None:
    """Make the database, its journals and the copies beside it private to their owner.

    A missing database is created first, since SQLite gives each new journal the mode of its database.
    """
    if not path.exists():
        path.touch(mode=0o600)
    name = glob.escape(path.name)
    stem = glob.escape(path.stem)
    for pattern in (name, f"{name}-*", f"{stem}.before-restore-*", f"{stem}.schema-*"):
        for file in path.parent.glob(pattern):
            make_private(file)


def make_private(file: Path) -> None:
    """Take away every permission on the file but its owner's, where that is possible."""
    with suppress(OSError):  # the file is another user's, or its disk has no modes, as on a network share
        file.chmod(file.stat().st_mode & 0o700)


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Let only one bot, restore or move use the database at a time.

    The lock is a SQLite transaction on a file beside it, so it works on any system and ends with its process.
    """
    with closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise HostError(f"Another debtbot is already running on {path}. Stop it first.") from None
        yield
