import pytest

from bot.rules.actions.house import SetHouseRules
from bot.service.requests import AddPlayers, Undo
from bot.service.use_cases import cooldown
from tests.helpers.steps import DEBT, OUTLAW
from tests.helpers.table import DAY
from tests.helpers.without_discord import SAM

BY_POST = SetHouseRules(changes={"pings": True})


async def test_undoing_a_check_lets_the_next_one_be_rolled_at_once(books):
    await books.open(SAM)
    await books.play((DEBT, 20), (DEBT, 20), Undo())
    assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_by_post_a_second_check_is_held_for_a_day_after_the_last_of_its_kind_that_stands(books):
    await books.open(SAM)
    await books.play(BY_POST, (DEBT, 20))
    rolled_at = books.services.clock.now
    books.services.clock.now += 60
    await books.play((OUTLAW, 20), (DEBT, 20), Undo())

    books.services.clock.now = rolled_at + DAY - 1
    assert f"last Debt Check was <t:{rolled_at}:R>" in await books.refused(DEBT, by=SAM)
    books.services.clock.now += 1
    assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_by_post_a_check_is_held_however_many_entries_have_followed_the_last(books, monkeypatch):
    monkeypatch.setattr(cooldown, "_ENTRIES_IN_A_DAY_BY_POST", 1)
    await books.open(SAM)
    await books.play((DEBT, 20), BY_POST)
    assert "so this one was not rolled" in await books.refused(DEBT, by=SAM)


async def test_by_post_an_imported_check_with_no_time_holds_nothing_back(books):
    check = {"type": "checked", "track": "debt", "score": 0, "faces": [3], "kept": 3}
    await books.bring_in([{"events": [check]}], house_rules={"pings": True})
    await books.do(AddPlayers(users=(SAM,)))
    assert "passed" in await books.do(DEBT, 20, by=SAM)


@pytest.mark.parametrize(("waited", "asks"), [(-1, False), (0, True), (29, True), (30, False)])
async def test_a_second_check_is_asked_about_for_half_a_minute(books, waited, asks):
    await books.open(SAM)
    await books.do(DEBT, 20)
    books.services.clock.now += waited
    assert "moments ago" in await books.refused(DEBT, by=SAM) if asks else "passed" in await books.do(DEBT, by=SAM)
