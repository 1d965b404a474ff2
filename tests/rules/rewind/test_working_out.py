"""The wording and the cases. `tests/properties/test_paper_twin.py` shows that no other order is wrong."""

import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.quiet import SetSheetAway
from bot.rules.actions.roster import AddCharacter
from bot.rules.state import events as ev
from tests.helpers.rewinds import lines_of_a_take_back, taken_back
from tests.helpers.steps import A_LEAVE, ANXIETY, BRANN_IS_AWAY, CRIME, FINAL_NOTICE, LEE_JOINS, LOCKDOWN, UNTRACKED
from tests.helpers.without_discord import LEE


@pytest.mark.parametrize(
    ("table", "mistake", "later", "is_worked_out"),
    [
        ([LEE_JOINS], ANXIETY, A_LEAVE, True),
        ([LEE_JOINS], ANXIETY, [LOCKDOWN], True),
        ([LEE_JOINS], LOCKDOWN, [ANXIETY], False),
        ([LEE_JOINS], CRIME, A_LEAVE, False),
        ([], ANXIETY, A_LEAVE, False),
    ],
)
async def test_stress_on_paper_is_worked_out_only_under_a_later_reset(books, table, mistake, later, is_worked_out):
    assert ("works out their Stress" in await taken_back(books, table, mistake, later)) == is_worked_out


async def test_minimum_stress_keeps_its_step_when_stress_is_worked_out(books):
    await books.open(debt=17)
    await books.play(LOCKDOWN, CRIME, LOCKDOWN, ANXIETY)
    assert (await books.take_back(2)).lines[:2] == [
        "**Everyone lowers Minimum Stress by 1.**",
        "**Everyone works out their Stress again, without #2.** #4 and #5 still count.",
    ]
    assert (await books.undo()).orders == [
        "Everyone raises Minimum Stress by 1.",
        "Everyone works out their Stress again, with #2.",
    ]


async def test_what_was_taken_back_from_under_a_final_notice_is_named_as_not_counting(books):
    await books.open(debt=17)
    await books.play((Payday(), 5, 5), CRIME, FINAL_NOTICE, (Payday(), 1, 1))
    await books.take_back(2)
    assert (await books.take_back(4)).lines == [
        "**Everyone works out their credits again, without #4.** "
        "#5 still counts. #2 was taken back, and does not count."
    ]


async def test_a_share_that_the_table_split_is_worked_out_if_someone_missed_the_final_notice(books):
    await books.open(LEE, debt=17, role_id=7)
    payday = await books.entry(Payday(), 5, 5)
    await books.do(SetSheetAway(away=True), by=LEE)
    await books.do(*FINAL_NOTICE)
    assert (await books.take_back(payday)).orders == [f"Everyone works out their credits again, without #{payday}."]


async def test_only_the_character_whom_a_final_notice_now_reaches_works_out_their_credits(books):
    said = await taken_back(books, [UNTRACKED], BRANN_IS_AWAY, [FINAL_NOTICE])
    assert said.lines[0] == "**Brann works out their credits again, without #5.** #6 still counts."
    assert (await books.undo()).orders == ["Brann works out their credits again, with #5."]


def test_a_seizure_that_format_4_stored_is_given_the_same_order():
    seized = ev.Seized(character="Brann", number=6, after_all=True)
    assert lines_of_a_take_back(seized) == ["Brann works out their credits again, without #1. #6 still counts."]


async def test_a_final_notice_that_an_earlier_take_back_made_reach_someone_else_is_worked_out(books):
    await taken_back(books, [UNTRACKED], BRANN_IS_AWAY, [FINAL_NOTICE])
    assert (await books.take_back(6)).orders == ["Everyone works out their credits again, without #6."]


@pytest.mark.parametrize(
    ("steps", "taken_back_first", "figure"),
    [
        ([ANXIETY, LOCKDOWN], None, "Stress"),
        ([LOCKDOWN, ANXIETY], None, "Stress"),
        ([(Payday(), 5, 5), FINAL_NOTICE], 3, "credits"),
    ],
)
async def test_a_player_who_has_joined_the_roster_since_works_it_out_too(books, steps, taken_back_first, figure):
    await books.open(LEE, debt=17)
    await books.play(*steps)
    await books.do(AddCharacter(name="Kit", stress=4, credits=0), by=LEE)
    if taken_back_first:
        await books.take_back(taken_back_first)
    orders = [
        order
        for order in (await books.take_back(4 if taken_back_first else 3)).orders
        if "Kit" in order and "Minimum" not in order
    ]
    assert len(orders) == 1 and orders[0].startswith(f"Kit works out their {figure} again")
