import pytest

from bot.store import crews
from tests.helpers.rows import SERVERS, record


@pytest.fixture
async def three_crews(db):
    await db.commit(*(write for crew_id in SERVERS for write in crews.save(None, record(crew_id))))
