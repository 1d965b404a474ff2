"""A SQLite database as a file: copying it whole, and knowing when it is in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.trouble import Trouble


def read_only(path: Path) -> closing[sqlite3.Connection]:
    if not path.is_file():
        raise Trouble(f"There is no database at {path}. Check the path, DATABASE_URL and the working folder.")
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def need_intact(path: Path) -> None:
    with read_only(path) as connection:
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise Trouble(f"{path} is damaged. Use `debtbot restore` with an earlier backup.")


def snapshot(source: Path, target: Path) -> None:
    """A consistent copy in one file, also while others write. It appears whole or not at all."""
    if target.exists():
        raise Trouble(f"{target} already exists, and a backup never overwrites. Give another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with read_only(source) as original, TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder) / target.name
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.rename(target)


def beside(path: Path, label: str) -> Path:
    return path.with_name(f"{path.stem}.{label}-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}{path.suffix}")


@contextmanager
def in_use(path: Path, *, alone: bool = False) -> Iterator[None]:
    """Bots share this lock, and a restore takes it alone. Being SQLite's, it is portable and dies with its holder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            cause = f"The bot is running on {path}. Stop it first." if alone else f"{path} is being restored or moved."
            raise Trouble(cause) from None
        yield
