import asyncio
from collections import Counter
from contextlib import aclosing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.errors import HostError
from bot.store.database import Database, Write
from bot.store.engines import engine
from bot.store.migrate import migrate, migrations_folder, revisions
from bot.store.schema import metadata


async def test_the_migrations_match_the_tables(url):
    inspected = engine(url)
    async with inspected.connect() as connection:
        differences = await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
    await inspected.dispose()
    assert differences == []


def test_the_names_of_the_files_give_the_same_schemas_as_alembic_finds_in_them():
    scripts = ScriptDirectory(migrations_folder()).walk_revisions()
    assert revisions() == [script.revision for script in scripts]


async def test_a_database_of_a_newer_release_is_left_untouched(url):
    async with aclosing(Database(url)) as db:
        await db.commit(Write(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(HostError, match=r"newer release \(schema 9999\), and was left untouched"):
        await migrate(url)


async def test_of_processes_that_start_together_on_postgres_one_migrates(postgres_url):
    found = await asyncio.gather(*(migrate(postgres_url) for _ in range(3)))
    assert Counter(found) == {None: 1, revisions()[0]: 2}
