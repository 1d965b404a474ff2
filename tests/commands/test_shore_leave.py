"""Shore Leave, and lying low."""

import pytest


@pytest.mark.parametrize("changed", [{"leave_cost": 4}, {"leave_checks_twice": True}])
async def test_leave_shows_and_holds_to_the_house_price(table, changed):
    await table.open(debt=5)
    await table.do("houserules", leave_cost=3)
    form = await table.tap("Crew", "Shore Leave")
    assert "Debt 5 → 8" in form
    await table.do("houserules", **changed)
    assert "price of leave has changed" in await table.submit(form, **{"class": "B"})


async def test_lying_low_and_forced_leave_take_no_typing(table):
    await table.aboard(debt=3, outlaw=5)
    await table.do("reward add", kind="lie_low")
    await table.do("condition add", kind="credit_limit")
    assert "forced" in await table.tap("Warden", "Force leave", {"class": "B"})
    assert "Lie low" not in (await table.do("crew status")).labels + (await table.tap("Crew")).labels
    await table.refused("shoreleave start", "**Finish leave**", **{"class": "B"})
    await table.do("shoreleave finish", dice="20")
    await table.tap("Crew", "Lie low", {"class": "X"}, by=table.player)
    crew = await table.crew()
    assert (crew["debt"], crew["rewards"], crew["leave"]["lie_low"]) == (4, [], True)


async def test_leave_at_another_port_is_reminded_of_the_lockout(table):
    await table.open(debt=9)
    await table.do("condition add", kind="lockout", note="Karst Dock")
    assert "Barred from Karst Dock until Debt is 0." in await table.do(
        "shoreleave start", port="Karst", **{"class": "X"}
    )
