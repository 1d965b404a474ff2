from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store.engines import engine
from bot.store.migrate import migrations_folder, revisions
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
