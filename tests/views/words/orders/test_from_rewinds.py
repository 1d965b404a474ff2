"""What an undo and its redo tell the players to do with what they keep only on paper."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.debt import Borrow
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.jobs import EditJob, ShadowJob
from bot.rules.actions.lasting import Repossess
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.actions.purse import AddCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.actions.unnamed import NameJob
from bot.rules.actions.warden import EditCrew, NamePort
from bot.service.requests import AddPlayers
from tests.helpers.without_discord import KIM, LEE, SAM

DEBT = Check(track="debt")
UNTRACKED = SetHouseRules(changes={"track_credits": False})


async def back_and_again(books):
    return (await books.undo()).orders, (await books.redo()).orders


@pytest.mark.parametrize(
    ("action", "back"),
    [
        ((Borrow(loan="upgrade"), 20), "Take the ship upgrade off the ship's sheet."),
        ((Borrow(loan="repair"), 20), "The major repair was not made."),
        ((Borrow(loan="cybermods"), 20), "Take the cybermods off your sheets."),
        (TakeOutlaw(favor="contact"), "The crew does not have that lead."),
        (TakeOutlaw(favor="fuel"), "Take that fuel, or those warp cores, off the ship's sheet."),
        (ShadowJob(reward="new_identity"), "The crew has its old credentials again."),
        ((DEBT, 1), "Everyone gives the travel voucher back."),
        ((DEBT, 3), "Everyone takes that 1 Stress back off their sheet."),
        ((DEBT, 16), "Everyone puts the credits they lost back on their sheet."),
        ((Payday(), 1, 2), "Take your shares of the 3,000cr back off your sheets."),
        (SpendCredits(amount=700), "Whoever paid part of the 700cr puts it back on their sheet."),
    ],
)
async def test_with_no_roster_a_redo_repeats_the_order_that_the_undo_reversed(books, action, back):
    await books.open(debt=16)
    (first,) = (order for order in (await books.play(action)).orders if not order.isdigit())  # a die is bold too
    assert await back_and_again(books) == ([back], [first])


async def test_a_row_is_reversed_for_the_roster_by_name_and_for_anyone_else_who_was_there(books):
    await books.aboard(debt=9)
    await books.play(AddPlayers(users=(LEE,)), SetAway(target="Brann", away=True))
    await books.do(SetSheetAway(away=True), by=LEE)
    await books.do(DEBT, 3)
    assert await back_and_again(books) == (
        [
            "Ada takes 1 Stress off.",
            "Anyone not on the roster takes that 1 Stress back off their sheet.",
            "Lee was away, and is left out.",
        ],
        ["Ada gains 1 Stress.", "Anyone not on the roster gains 1 Stress.", "Lee was away, and is left out."],
    )


@pytest.mark.parametrize("face", [3, 5])
async def test_nobody_is_said_to_be_left_out_of_an_order_that_names_its_people(books, face):
    await books.aboard(debt=9)
    await books.play(SetAway(target="Brann", away=True), (DEBT, face))
    assert "Brann" not in await books.undo()


async def test_with_credits_untracked_a_final_notice_is_reversed_for_everyone_who_was_there(books):
    await books.aboard(debt=16)
    await books.play(UNTRACKED, SetAway(target="Brann", away=True), (DEBT, 16))
    assert (await books.undo()).orders == [
        "Everyone puts the credits they lost back on their sheet.",
        "Brann was away, and is left out.",
    ]


async def test_seized_credits_return_before_a_loan_comes_off(books):
    await books.open(debt=16)
    await books.do(Borrow(loan="cash"), 1, 2, 16)
    assert (await books.undo()).orders == [
        "Everyone puts the credits they lost back on their sheet.",
        "Take your shares of the 3,000cr back off your sheets.",
    ]


async def test_the_end_of_a_leave_is_reversed_for_health_and_for_stress_on_paper(books):
    await books.open()
    await books.play(StartLeave(port_class="B"), (FinishLeave(), 20))
    assert await back_and_again(books) == (
        ["Everyone puts Health back as it was.", "Everyone puts Stress back as it was before the leave ended."],
        [
            "Everyone returns to full Health.",
            "Everyone with Stress above 4 lowers it to 4, or to Minimum Stress if that is higher.",
        ],
    )


async def test_shares_on_paper_are_reversed_for_characters_and_players_alike(books):
    await books.aboard()
    await books.play(UNTRACKED, AddPlayers(users=(LEE,)))
    paid = await books.answer(ShareOut(amount=901), "Split 3 ways")
    assert paid.lines[-1] == "Lee has a share. **Who's here** changes that."
    assert "**Ada, Brann and Lee each gain 300cr.** Write it on your sheets. 1cr is left over." in paid.lines
    assert await back_and_again(books) == (
        ["Ada and Brann each take 300cr back off their sheet.", "Lee takes 300cr off."],
        ["Ada and Brann each gain 300cr.", "Lee gains 300cr."],
    )


async def test_players_whom_the_books_can_only_count_are_given_their_share_by_number(books):
    await books.open(SAM, KIM)
    assert (await books.do(ShareOut(amount=900))).orders == ["Each of the 2 players gains 450cr."]
    assert await back_and_again(books) == (
        ["Each of the 2 players takes 450cr back off their sheet."],
        ["Each of the 2 players gains 450cr."],
    )


async def test_a_bill_that_one_character_paid_on_paper_goes_back_to_them(books):
    await books.aboard()
    await books.answer(SpendCredits(amount=500, target="Ada"), "Paid from sheets")
    assert await back_and_again(books) == (
        ["Ada puts 500cr back on their sheet."],
        ["Ada takes 500cr off their sheet."],
    )


async def test_only_what_the_purse_did_not_cover_goes_back_on_the_sheets(books):
    await books.aboard()
    await books.play(AddCredits(amount=200), SetAway(target="Brann", away=True))
    await books.answer(SpendCredits(amount=500), "Paid from sheets")
    left_out = "Brann was away, and is left out."
    assert await back_and_again(books) == (
        ["Whoever paid part of the 300cr puts it back on their sheet.", left_out],
        ["Between you, take the other 300cr off your sheets.", left_out],
    )


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [
        ([], "2 Stress, 2 Minimum Stress, 0cr and 1 travel voucher"),
        ([UNTRACKED], "2 Stress, 2 Minimum Stress and 1 travel voucher"),
    ],
)
async def test_a_character_who_returns_is_given_their_whole_sheet(books, rules, sheet):
    await books.open(debt=5)
    await books.play(*rules, AddCharacter(name="Ada"), (DEBT, 1), RemoveCharacter(fate="left"))
    assert (await books.undo()).orders == [f"Ada is back, with {sheet}."]


async def test_having_no_share_lapses_with_the_roster(books):
    await books.open(SAM, KIM, LEE)
    await books.do(AddCharacter(name="Spare"))
    await books.answer(Payday(), "Roster only", 1, 1)
    await books.undo()
    await books.undo()
    assert (await books.do(Payday(), 1, 2)).orders == ["Split 3,000cr between you, on your sheets."], (
        "the answer lapsed with the character that it was about"
    )


async def test_undoing_the_naming_of_a_port_says_that_it_is_unnamed(books):
    await books.open(debt=17)
    await books.play((DEBT, 17), NamePort(port="Tyr"))
    assert (await books.undo()).lines[0] == "The Lockout's port is unnamed again."


async def test_an_undo_says_what_it_leaves_and_what_another_would_reach(books):
    await books.open(debt=5)
    await books.play((DEBT, 4), EditCrew(name="Gannet", creditor="Halcyon"))
    assert (await books.undo()).lines[-1] == (
        "Only the change of name stays. Another undo would reverse #2: Debt Check (Credit Limit)."
    )
    assert (await books.undo()).lines[-1] == "There is nothing more to undo."
    assert (await books.redo()).lines[-1] == "Another redo would put back #3: Crew edited."
    assert (await books.redo()).lines[-1] == "There is nothing more to redo."


@pytest.mark.parametrize(
    ("direction", "order"),
    [
        ("undo", "Any player who shared it with no character takes 500cr off."),
        ("redo", "Any player who shared it with no character gains 500cr."),
    ],
)
async def test_an_old_split_that_did_not_name_its_players_is_reversed_for_any_of_them(books, direction, order):
    split = {"type": "split", "total": 1000, "each": 500, "characters": ["Ada"], "others": 1, "into": "characters"}
    await books.bring_in(
        [{}, {"events": [{"type": "rewound", "direction": direction, "number": 1, "sheets": [split]}]}]
    )
    assert (await books.opened(2)).orders == [order]


@pytest.mark.parametrize(("each", "order"), [(None, "It is the crew's to split."), (500, "Everyone gains 500cr.")])
async def test_an_old_split_that_did_not_say_where_it_went(books, each, order):
    await books.bring_in([{"events": [{"type": "split", "total": 1000, "each": each}]}])
    assert (await books.opened(1)).orders == [order]


async def test_those_who_are_left_out_are_listed_by_why(books):
    away = [{"type": "spared", "name": name} for name in ("Ada", "Brann", "Ada")]
    await books.bring_in([{"events": [*away, {"type": "spared", "person": "erased", "away": False}]}])
    assert (await books.opened(1)).orders == [
        "Ada and Brann are away, and are left out.",
        "Someone has no share, and is left out.",
    ]


async def test_the_end_of_a_leave_is_redone_with_no_order_about_stress_if_the_roster_has_everyone(books):
    await books.aboard(stress=9)
    await books.play(StartLeave(port_class="B"), FinishLeave())
    await books.undo()
    assert [order for order in (await books.redo()).orders if order.startswith(("Every", "Any"))] == [
        "Everyone returns to full Health."
    ]


async def test_undoing_the_take_back_of_a_repossession_orders_it_again(books):
    await books.open(debt=20)
    await books.do(DEBT, 20)
    taken_back = await books.take_back(await books.entry(Repossess(taken="the loader")))
    assert taken_back.lines[:2] == ["**Put what was repossessed back on the sheets.**", "*the loader*"]
    again = await books.undo()
    assert again.orders == ["Take what was repossessed off the sheets."] and "None" not in again


async def test_a_lost_stat_is_restored_once_to_a_character_who_has_been_renamed_since(books):
    await books.aboard(stress=20, debt=5)
    anxiety = await books.entry(DEBT, 3)
    await books.do(EditCharacter(target="Ada", new_name="Ida"))
    assert sorted((await books.take_back(anxiety)).orders) == [
        "Brann restores 1 to the lowered Stat or Save.",
        "Ida restores 1 to the lowered Stat or Save.",
    ]


async def test_a_job_is_said_to_be_unnamed_again_only_when_its_naming_is_undone(books):
    await books.open(debt=8)
    await books.play((DEBT, 8), NameJob(title="Haul ice", brief="Go."))
    assert (await books.undo()).lines[:-1] == ["Haul ice is an unnamed Behest again."]
    assert (await books.redo()).lines[0] == "Behest is now called Haul ice."
    await books.do(EditJob(title="Haul ore"))
    assert (await books.undo()).lines[0] == "Haul ore is now called Haul ice."


async def test_undoing_a_figure_that_was_copied_from_a_sheet_orders_its_old_value(books):
    await books.aboard(stress=3)
    await books.do(EditCharacter(target="Ada", stress=9))
    assert await back_and_again(books) == (["Ada has 3 Stress."], ["Ada has 9 Stress."])


async def test_undoing_a_row_lists_each_thing_that_goes_once(books):
    await books.open(debt=12)
    await books.do(DEBT, 12)
    assert (await books.undo()).lines[:-1] == ["✅ **Frozen** is lifted."]
    await books.do(DEBT, 8)
    assert (await books.undo()).lines[:-1] == ["Off the books: Behest (worth 1)"]
