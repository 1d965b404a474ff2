"""Bringing a database up to this release's schema.

Alembic is imported only when there is something to migrate, since it would take 8 MB for as long as the bot runs.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, inspect, text

from bot.errors import HostError
from bot.store.engines import engine, sqlite_path
from bot.store.files import beside, is_empty, snapshot

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_ADVISORY_LOCK = 0x64656274  # "debt" in ASCII. Any number would do, if every process uses the same


def migrations_folder() -> Path:
    """Return where the migrations are, in an installed package or in a checkout."""
    shipped = _PACKAGE / "_migrations"  # where the wheel keeps them
    return shipped if shipped.exists() else _PACKAGE.parent / "migrations"


def revisions() -> list[str]:
    """Return the schemas that this release knows, newest first. Each migration's file is named after its schema."""
    files = (migrations_folder() / "versions").glob("[0-9][0-9][0-9][0-9]_*.py")
    return sorted((file.name[:4] for file in files), reverse=True)


def need_known(revision: str | None) -> None:
    if revision is not None and revision not in revisions():
        raise HostError(
            f"The database was written by a newer release (schema {revision}), and was left untouched. "
            "Update the bot, or restore an older backup."
        )


async def stored_revision(url: URL) -> str | None:
    """Return the schema that the database has, or None if it is new."""
    path = sqlite_path(url)
    if path and is_empty(path):  # connecting would create the file
        return None
    async with engine(url, poolclass=NullPool).connect() as connection:
        return await connection.run_sync(_revision)


async def migrate(url: URL) -> str | None:
    """Migrate the database if it needs it. Return the schema that it had before, or None if it was new."""
    path = sqlite_path(url)
    # Foreign keys stay off here: rebuilding a SQLite table with them on would cascade into its children.
    async with engine(url, "secure_delete=ON", poolclass=NullPool).connect() as connection:
        return await connection.run_sync(_upgrade, path)


def migrate_without_committing(connection: Connection) -> None:
    """Migrate the database as part of the caller's transaction, so that a rollback leaves no empty books behind."""
    _known_revision(connection)
    _run_alembic(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT max(version_num) FROM alembic_version"))
    return revision


def _upgrade(connection: Connection, path: Path | None) -> str | None:
    """Do the work of `migrate`. `path` is the database's file, or None for PostgreSQL."""
    head = revisions()[0]
    found = _known_revision(connection)
    if found == head:
        return found

    # Processes that start together queue here, and all but the first then find nothing left to do.
    is_sqlite = path is not None
    if is_sqlite:
        connection.execute(text("BEGIN IMMEDIATE"))
    else:
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
    found = _known_revision(connection)
    if found == head:
        return found

    with _copy_kept(path, found):
        log.info("Migrating the database from schema %s to %s", found or "none", head)
        _run_alembic(connection)
        if is_sqlite and connection.execute(text("PRAGMA foreign_key_check")).first():
            raise HostError("The database has rows that refer to nothing, so it was not migrated. Restore a backup.")
        connection.commit()
    return found


def _run_alembic(connection: Connection) -> None:
    """Apply the migrations that the database lacks, inside the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    settings = Config()
    settings.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")


def _known_revision(connection: Connection) -> str | None:
    revision = _revision(connection)
    need_known(revision)
    return revision


@contextmanager
def _copy_kept(path: Path | None, revision: str | None) -> Iterator[None]:
    """Copy an existing SQLite database before it is migrated, and keep the copy if the migration succeeds."""
    if path is None or revision is None:
        yield
        return
    copy = beside(path, f"schema-{revision}")
    snapshot(path, copy)
    try:
        yield
    except Exception:
        copy.unlink()  # the migration rolls back, and a bot that restarts in a loop must not fill the disk
        raise
    log.info("The database as it was is kept at %s, for six weeks of daily backups", copy)
