from contextlib import aclosing

import pytest

from bot.store.database import Database
from bot.store.migrate import migrate


@pytest.fixture
async def db(sqlite_url):
    """These are rules of the game, which do not differ between databases."""
    await migrate(sqlite_url)
    async with aclosing(Database(sqlite_url)) as database:
        yield database
