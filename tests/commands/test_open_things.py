"""Ending or dismissing what stays on the console, such as broken gear or a foreclosure."""

import json

import pytest


async def test_the_warden_dismisses_what_a_result_opened(table):
    await table.open(outlaw=10)
    await table.do("outlawcheck", dice="6 4")
    assert not (await table.choose(await table.tap("Warden", "Dismiss"), "Bribe of 2,000cr")).private
    assert (await table.crew())["matters"] == []


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["Fought off"], "The crew fought off the repossession squad."),
        (["Repossessed", {"taken": "the loader"}], "The repossession went ahead: *the loader*."),
        (["Settled"], "The repossession was settled."),
    ],
)
async def test_a_foreclosure_ends_in_three_ways(table, steps, told):
    await table.open(debt=20)
    await table.do("debtcheck", dice="20")
    result = await table.tap(*steps)
    assert (await table.crew())["matters"] == [] and told in await table.tap("Recap")
    took_something = len(steps) == 2
    assert ("**Take what was repossessed off the sheets.**" in result) == took_something
    assert (
        "**Put what was repossessed back on the sheets.**\n*the loader*" in await table.do("undo")
    ) == took_something


@pytest.mark.parametrize("stored_together", [False, True])
async def test_each_piece_of_gear_is_replaced_by_its_own_button(table, stored_together):
    if stored_together:
        crew = {"name": "Tin Widow", "matters": [{"kind": "replacements", "gear": ["armor", "items"]}]}
        await table.do("crew import", by=table.admin, file=("a.json", json.dumps({"crew": crew}).encode()))
        first = await table.do("crew status")
    else:
        await table.open(debt=12)
        first = await table.do("debtcheck", dice="5")
        await table.do("debtcheck", dice="9")
    assert (await table.do("crew status")).labels[:2] == ["Replaced · best armor", "Replaced · most-used items"]
    assert "Gear replaced: best armor" in await table.press(first, "Replaced", by=table.admin)
    assert (await table.crew())["matters"][0]["gear"] == ["items"]
    await table.do("undo", by=table.admin)
    assert (await table.crew())["matters"][0]["gear"] == ["armor", "items"]


async def test_replaced_says_that_it_clears_everyones_items(table):
    await table.open(debt=9)
    assert "clears everyone's items" in await table.do("debtcheck", dice="9")
    assert "clears everyone's items" in await table.tap()
