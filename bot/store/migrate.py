"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, text

from bot.store.engines import describe, engine, sqlite_path
from bot.trouble import Trouble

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


def known_revision(connection: Connection) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in revisions():
        raise Trouble(
            f"The database was written by a newer release (schema {revision}), and was left untouched. "
            "Update the bot, or restore an older backup."
        )
    return revision


async def migrate(url: URL) -> None:
    path = sqlite_path(url)
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    # Foreign keys stay off here: rebuilding a SQLite table with them on would cascade into its children.
    migrating = engine(url, patience=None, poolclass=NullPool)
    try:
        async with migrating.connect() as connection:
            was = await connection.run_sync(_upgrade, path)
            await connection.commit()
    finally:
        await migrating.dispose()
    log.info("Using the %s database at %s", "existing" if was else "new", describe(url))


def _upgrade(connection: Connection, path: Path | None) -> str | None:
    head = revisions()[0]
    if known_revision(connection) == head:
        return head
    # Processes that start together queue here, and all but the first find nothing left to do.
    connection.execute(text("BEGIN IMMEDIATE" if path else f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
    was = known_revision(connection)
    if was == head:
        return head
    log.info("Migrating the database from schema %s to %s", was or "none", head)
    settings = config()
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")
    if path and connection.execute(text("PRAGMA foreign_key_check")).first():
        raise Trouble("The database has rows that refer to nothing, so it was not migrated. Restore a backup.")
    return was
