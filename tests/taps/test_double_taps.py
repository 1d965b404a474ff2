from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.taps import double_taps
from tests.helpers.table import components


@pytest.fixture
def thumb(table, monkeypatch):
    """Presses a button so soon after every earlier tap that it is the second half of any that it can be."""

    async def press(seen, label, by):
        message = getattr(seen, "message", seen)
        (button,) = (part for part in components(message) if part.get("label") == label)
        with monkeypatch.context() as patch:
            patch.setattr(double_taps, "WINDOW", 3600)
            assert (await by.click(message, custom_id=button["custom_id"])).acknowledged

    return press


def tap(taps, made_at, custom_id="debt_check:a", kind="button"):
    interaction = SimpleNamespace(
        id=9,
        user=SimpleNamespace(id=1),
        message=SimpleNamespace(id=2),
        data={"custom_id": custom_id, "component_type": discord.ComponentType[kind].value},
        created_at=datetime.fromtimestamp(1000 + made_at, UTC),
    )
    return taps.is_a_second_half(interaction)


async def test_a_second_tap_on_the_redrawn_message_changes_nothing(table, thumb):
    await table.aboard(outlaw=8)
    page = await table.press(await table.do("outlawcheck", dice="6 4"), "Console", by=table.player)
    redrawn, entries = (await table.press(page, "Refuse", by=table.player)).source, await table.entries()
    await thumb(redrawn, "Resist arrest", table.player)
    assert await table.entries() == entries
    assert "Arrest resisted" in await table.press(redrawn, "Resist arrest", by=table.player)


async def test_a_second_tap_on_the_same_button_or_on_the_result_changes_nothing(table, thumb):
    await table.aboard(outlaw=15)
    console = await table.say("crew status")
    table.will_roll(12)
    arrest, entries = await table.press(console, "Outlaw Check"), await table.entries()
    await thumb(console, "Outlaw Check", table.warden)
    await thumb(arrest, "Surrender", table.warden)
    assert await table.entries() == entries


async def test_another_person_and_an_older_message_are_not_held_up(table, thumb):
    await table.aboard()
    older, newer, entries = await table.say("crew status"), await table.say("crew status"), await table.entries()
    await table.press(newer, "Debt Check")
    await thumb(newer, "Outlaw Check", table.player)
    await thumb(older, "Debt Check", table.warden)
    assert await table.entries() == entries + 3


async def test_only_stress_counts_twice(table, thumb):
    await table.aboard()
    me = await table.tap("Me", by=table.player)
    table.env.bot.get_cog("Router").double_taps = double_taps.DoubleTaps()  # they have had time to read the card
    for label in ("Stress +1", "Stress +1", "Stress \u22121", "Away"):
        await thumb(me, label, table.player)
    assert (await table.each("stress"), await table.each("away")) == ([4, 2], [False, False])


async def test_a_tap_is_forgotten_in_time(table, thumb):
    await table.open()
    table.env.bot.get_cog("Router").double_taps.seconds_remembered = 0
    console, entries = await table.say("crew status"), await table.entries()
    for _ in range(2):
        await thumb(console, "Debt Check", table.warden)
    assert await table.entries() == entries + 2


@pytest.mark.parametrize(("apart", "is_dropped"), [(0.699, True), (-0.699, True), (0.75, False), (-0.75, False)])
def test_two_taps_are_one_gesture_by_discords_clock_in_either_order(apart, is_dropped):
    assert [tap(taps := double_taps.DoubleTaps(), 0), tap(taps, apart)] == [False, is_dropped]


def test_each_tap_is_forgotten_in_its_own_time(monkeypatch):
    now, taps = SimpleNamespace(seconds=100), double_taps.DoubleTaps()
    monkeypatch.setattr(double_taps, "time", SimpleNamespace(perf_counter=lambda: now.seconds))
    tap(taps, 0)
    now.seconds += 20
    tap(taps, 20)
    now.seconds += 10
    assert [tap(taps, 0), tap(taps, 20)] == [False, True], "both second halves were held up on the way"


@pytest.mark.parametrize(("kind", "is_dropped"), [("button", True), ("select", False)])
def test_a_page_is_turned_once_by_a_double_tap_but_a_quick_pick_from_a_menu_counts(kind, is_dropped):
    taps = double_taps.DoubleTaps()
    assert [tap(taps, 0, "log:a:2", kind) for _ in range(2)] == [False, is_dropped]
