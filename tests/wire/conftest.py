import pytest

from tests.wire.crew import Wire
from tests.wire.person import Discord
from tests.wire.process import Process


@pytest.fixture
async def discord():
    async with Discord(guilds=4) as loopback:
        yield loopback
    assert loopback.faults == []


@pytest.fixture
async def wire(discord, tmp_path):
    async with Process(discord, tmp_path) as bot:
        yield await Wire(discord, bot).open()
        assert "Traceback" not in bot.log


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "debtbot.db"
