"""Undo and redo, and their orders for the sheets."""

import pytest

from tests.helpers.table import bold


async def test_undo_walks_back_to_registration_and_redo_forward(table):
    await table.open(debt=10)
    states = [await table.crew()]
    for command, options in [
        ("debt add", {"amount": 2, "dice": "12"}),
        ("debtcheck", {"dice": "20"}),
        ("outlaw set", {"value": 4}),
    ]:
        await table.do(command, **options)
        states.append(await table.crew())
    undone = await table.do("undo")
    assert all(words in undone for words in ("#5: Outlaw corrected", "Outlaw 4 → 0", "reverse #4: Debt Check"))
    for state in (states[1], states[0]):
        await table.do("undo")
        assert await table.crew() == state
    await table.refused("undo", "nothing to undo")
    for state in states[1:]:
        await table.do("redo")
        assert await table.crew() == state
    await table.refused("redo", "nothing to redo")
    assert "#5" in await table.do("undo")
    assert len((await table.export())["log"]) == 12


async def test_a_new_action_ends_redo(table):
    await table.open(debt=10)
    await table.do("debt reduce", amount=1)
    await table.do("undo")
    await table.do("debt reduce", amount=2)
    await table.refused("redo", "nothing to redo")


async def test_undo_leaves_names_and_access_alone(table):
    await table.open("Old", debt=10, creditor="First")
    await table.do("crew edit", name="Older", creditor="Second")
    await table.do("crew edit", name="Tin Widow")
    await table.do("player remove", user=table.player)
    await table.do("undo")
    assert (await table.crew())["creditor"] == "First"
    await table.refused("debtcheck", "You are not in", by=table.player)


async def test_an_edit_that_undo_only_partly_reaches_is_not_struck_out(table):
    await table.open("Old", creditor="First")
    await table.do("crew edit", name="Tin Widow", creditor="Second")
    assert "the change of name stays" in await table.do("undo")
    log = await table.do("log")
    assert "partly undone: the change of name stays" in log and "~~Crew edited" not in log


async def test_undo_names_who_moved_and_speaks_to_players_off_the_roster_only_if_there_are_any(table):
    await table.aboard(debt=5)
    await table.do("debtcheck", dice="3")
    mistake = await table.entries()
    await table.do("character add", name="Cole")
    assert bold(await table.do("undo", entry=mistake)) == ["Ada and Brann each take 1 Stress off."]
    await table.do("player add", user=table.member("Kestrel"))
    assert bold(await table.do("undo")) == [
        "Ada and Brann each gain 1 Stress.",
        "Anyone not on the roster gains 1 Stress.",
    ]


async def test_undoing_a_correction_gives_the_value(table):
    await table.aboard(credits="700")
    assert bold(await table.do("credits set", amount="7000", character="Ada")) == []
    assert bold(await table.do("undo")) == ["Ada has 700cr in the books again."]


async def test_untracked_credits_are_ordered_back_by_name(table):
    await table.aboard()
    await table.do("houserules", track_credits=False)
    await table.do("payday", dice="1 1")
    assert bold(await table.do("undo")) == ["Ada and Brann each take 1,000cr back off their sheet."]


@pytest.mark.parametrize(
    ("command", "dice", "back", "again"),
    [
        ("debtcheck", "3", "takes that 1 Stress back off", "Everyone gains 1 Stress"),
        ("debtcheck", "17", "lowers Minimum Stress by 1", "Minimum Stress rises by 1"),
        ("payday", "2 2", "shares of the 4,000cr back off", "Split 4,000cr"),
    ],
)
async def test_undo_and_redo_say_what_to_do_on_the_sheets(table, command, dice, back, again):
    await table.open(debt=17)
    await table.do(command, dice=dice)
    assert back in await table.do("undo") and "~~ · undone" in await table.do("log")
    assert again in await table.do("redo") and "undone" not in await table.do("log")


@pytest.mark.parametrize(
    ("face", "mended", "broken"),
    [
        ("5", "That piece of armor is not broken after all", "highest AP breaks"),
        ("9", "most-used item is not broken after all", "most-used item breaks"),
        ("13", "consumables have not expired after all", "consumables expire"),
    ],
)
async def test_a_rewind_gives_a_gear_rows_order(table, face, mended, broken):
    await table.aboard(debt=13)
    await table.do("debtcheck", dice=face)
    assert mended in await table.do("undo")
    assert broken in await table.do("redo")


@pytest.mark.parametrize("change", ["houserules", "table edit", "table reset"])
async def test_a_typed_undo_asks_before_it_passes_over_a_change_of_rules(table, change):
    await table.aboard(debt=12)
    await table.submit(await table.say("table edit", table="debt", roll=1), name="Junk Mail")
    await table.do("job pay", worth=2, dice="5 5")
    job = await table.entries()
    if change == "table edit":
        await table.submit(await table.say(change, table="debt", roll=3), name="Audit")
    else:
        await table.do(change, **({"leave_cost": 9} if change == "houserules" else {"table": "debt"}))
    await table.tap("Me", "Stress +1", by=table.player)
    question = await table.refused("undo", f"Undo does not reach #{job + 1}")
    assert question.labels == [f"Undo #{job}: Job done"]
    assert "Debt 10 → 12" in await table.press(question, "Undo")
    assert "Brann" in await table.do("undo"), "the next undo does not ask again"


async def test_a_typed_undo_straight_after_retiring_one_of_two_crews_asks_which(table):
    for name in ("Tin Widow", "Gannet"):
        await table.open(name, debt=9)
    await table.do("debt reduce", amount=1, crew="Tin Widow")
    table.services.clock.now += 5
    await table.do("crew retire", crew="Gannet")
    question = await table.refused("undo", "Which crew?")
    assert question.labels == ["Gannet", "Tin Widow"] and "retired" in await table.press(question, "Gannet")
    table.services.clock.now += 5
    await table.do("debt reduce", amount=1)
    assert "Debt 7 → 8" in await table.do("undo")
