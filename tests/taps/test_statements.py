import pytest

pytestmark = pytest.mark.sqlite_only


async def test_a_statement_that_could_not_be_shown_can_be_shown_later(table, monkeypatch):
    await table.open(debt=4)
    mine = await table.tap("Crew", "Statement")
    with monkeypatch.context() as patch:
        patch.setattr(table.services.workers.reports, "closed", True)
        assert "Try again later" in await table.press(mine, "Show the table")
    assert not (await table.press(mine, "Show the table")).private
