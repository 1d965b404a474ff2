"""A tap does only what its person saw and meant."""

import pytest

from bot.taps import bounce
from tests.commands.table import components


@pytest.fixture
def all_at_once(t, monkeypatch):
    monkeypatch.setattr(bounce, "WINDOW", 3600)


async def test_the_second_half_of_a_double_tap_changes_nothing(t, all_at_once, monkeypatch):
    await t.aboard(outlaw=8)
    page = await t.press(await t.do("outlawcheck", dice="6 4"), "Console", by=t.player)
    redrawn, entries = (await t.press(page, "Refuse", by=t.player)).source, await t.entries()
    (resist,) = (part for part in components(redrawn) if part.get("label") == "Resist arrest")
    bounced = await t.player.click(redrawn, custom_id=resist["custom_id"])
    assert bounced.acknowledged and not bounced.followups and await t.entries() == entries
    monkeypatch.setattr(bounce, "WINDOW", 0)
    assert "Arrest resisted" in await t.press(redrawn, "Resist arrest", by=t.player)


async def test_the_same_button_counts_twice_and_another_person_is_not_held_up(t, all_at_once):
    await t.aboard(outlaw=8)
    me = await t.tap("Me", by=t.player)
    await t.press(await t.press(me, "Stress +1", by=t.player), "Stress +1", by=t.player)
    assert await t.each("stress") == [4, 2]
    stop = await t.do("outlawcheck", dice="6 4")
    await t.press(stop, "Console", by=t.player)
    assert "Bribe refused" in await t.press(stop, "Refuse", by=t.second)
