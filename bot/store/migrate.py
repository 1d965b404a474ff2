"""Bringing a database up to this release's schema."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, text

from bot.errors import HostError
from bot.store.engines import engine, sqlite_path
from bot.store.files import beside, snapshot

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_ADVISORY_LOCK = 0x64656274


def config() -> Config:
    shipped = _PACKAGE / "_migrations"  # where the wheel keeps them
    folder = shipped if shipped.exists() else _PACKAGE.parent / "migrations"
    settings = Config()
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    return settings


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(config()).walk_revisions()]


def need_known(revision: str | None) -> None:
    if revision is not None and revision not in revisions():
        raise HostError(
            f"The database was written by a newer release (schema {revision}), and was left untouched. "
            "Update the bot, or restore an older backup."
        )


async def stored_revision(url: URL) -> str | None:
    async with engine(url, poolclass=NullPool).connect() as connection:
        return await connection.run_sync(_revision)


async def migrate(url: URL) -> str | None:
    """Returns the schema that it found, which is none in a new database."""
    path = sqlite_path(url)
    # Foreign keys stay off here: rebuilding a SQLite table with them on would cascade into its children.
    async with engine(url, "secure_delete=ON", poolclass=NullPool).connect() as connection:
        return await connection.run_sync(_upgrade, path)


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection, path: Path | None) -> str | None:
    head = revisions()[0]
    need_known(was := _revision(connection))
    if was != head:
        # Processes that start together queue here, and all but the first find nothing left to do.
        connection.execute(text("BEGIN IMMEDIATE" if path else f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
        need_known(was := _revision(connection))
    if was != head:
        with _copy_kept(path, was):
            log.info("Migrating the database from schema %s to %s", was or "none", head)
            settings = config()
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")
            if path and connection.execute(text("PRAGMA foreign_key_check")).first():
                raise HostError(
                    "The database has rows that refer to nothing, so it was not migrated. Restore a backup."
                )
            connection.commit()
    return was


@contextmanager
def _copy_kept(path: Path | None, revision: str | None) -> Iterator[None]:
    if path is None or revision is None:
        yield
        return
    snapshot(path, copy := beside(path, f"schema-{revision}"))
    try:
        yield
    except Exception:
        copy.unlink()  # the migration rolls back, and a bot that restarts in a loop must not fill the disk
        raise
    log.info("The database as it was is kept at %s, for six weeks of daily backups", copy)
