from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.store.engines import engine
from bot.store.schema import metadata


async def test_the_migrations_match_the_tables(url):
    inspected = engine(url)
    async with inspected.connect() as connection:
        differences = await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
    await inspected.dispose()
    assert differences == []
