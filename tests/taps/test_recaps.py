import pytest

from bot.views import recap
from tests.helpers.table import WEEK

pytestmark = pytest.mark.sqlite_only


async def test_an_earlier_recap_opens_at_its_first_page(table, monkeypatch):
    monkeypatch.setattr(recap, "_ROWS_ON_A_SCREEN", 1)
    await table.open()
    for _ in range(2):
        table.services.clock.now += WEEK
        for number in range(4):
            await table.do("outlaw add", amount=1, reason=f"crime {number}")
    assert "Page 1 of" in await table.tap("Recap", "Earlier")
