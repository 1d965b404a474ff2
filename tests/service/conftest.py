from contextlib import aclosing

import pytest

from bot.service.context import Services
from bot.service.requests import Register
from bot.service.use_cases import registry
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.helpers.relay import Relay
from tests.helpers.service import context
from tests.helpers.table import Clock


@pytest.fixture
async def relayed(postgres_url):
    """The relay, and services that reach PostgreSQL through it. They have a crew at Debt 20."""
    await migrate(postgres_url)
    async with Relay(postgres_url) as relay, aclosing(Database(relay.url)) as db:
        services = Services(db)
        await registry.register(context(services), Register(name="Crew", debt=20))
        yield relay, services


@pytest.fixture
async def services(db, workers):
    """With a crew at Debt 20, and a clock to wind."""
    made = Services(db, clock=Clock(), workers=workers)
    await registry.register(context(made), Register(name="Crew", debt=20))
    return made
