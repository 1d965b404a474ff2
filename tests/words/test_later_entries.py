"""What a take back says when later entries have repeated, overwritten or copied what the mistake did."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.debt import Borrow, SetDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import PayJob
from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.service.requests import AddPlayers, TakeBack, Undo
from tests.helpers.without_discord import KIM, LEE, SAM

DEBT = Check(track="debt")
ANXIETY, ARMOR, ITEMS, FINAL_NOTICE = ((DEBT, face) for face in (3, 5, 9, 16))
A_LEAVE = StartLeave(port_class="S"), (FinishLeave(), 20)
UNTRACKED = SetHouseRules(changes={"track_credits": False})
LEE_JOINS = AddPlayers(users=(LEE,))
BRANN_IS_AWAY = EditCharacter(target="Brann", away=True)
PUTS_BACK = "Everyone puts the credits they lost back on their sheet."
NOT_BROKEN = "Everyone's most-used item is not broken after all."


async def taken_back(books, earlier, mistake, later):
    """Ada and Brann start with 500cr and 8 Stress each. The first of the steps is entry #4."""
    await books.aboard(debt=17, credits=500, stress=8)
    await books.play(*earlier, mistake)
    number = await books.last()
    await books.play(*later)
    return await books.take_back(number)


def reasons(said):
    return [line for line in said.lines if line.startswith("Because")]


@pytest.mark.parametrize(
    ("table", "mistake", "is_named"),
    [
        ([], FINAL_NOTICE, False),
        ([UNTRACKED], FINAL_NOTICE, True),
        ([LEE_JOINS], FINAL_NOTICE, True),
        ([LEE_JOINS], ANXIETY, False),
    ],
)
async def test_a_later_final_notice_is_named_if_the_mistake_touched_credits_on_paper(books, table, mistake, is_named):
    said = await taken_back(books, table, mistake, [FINAL_NOTICE])
    named = [line for line in said.lines if line.startswith("The Final Notice")]
    assert named == (["The Final Notice in #6 emptied the sheets, and that stands."] if is_named else [])
    assert PUTS_BACK not in said


@pytest.mark.parametrize(
    ("table", "mistake", "is_named"),
    [([], ANXIETY, False), ([LEE_JOINS], ANXIETY, True), ([LEE_JOINS], AddOutlaw(amount=1), False)],
)
async def test_a_later_leave_is_named_if_the_mistake_touched_stress_on_paper(books, table, mistake, is_named):
    said = await taken_back(books, table, mistake, A_LEAVE)
    assert ("lowered someone's Stress, that stands." in said) == is_named


async def test_the_end_of_a_leave_cannot_be_taken_back_under_a_later_leave(books):
    await books.open()
    await books.play(*A_LEAVE, *A_LEAVE)
    assert "already on leave" in await books.refused(TakeBack(entry=3))


@pytest.mark.parametrize(
    ("mistake", "later", "orders"),
    [
        (FINAL_NOTICE, [ANXIETY], [PUTS_BACK]),
        (FINAL_NOTICE, [BRANN_IS_AWAY, FINAL_NOTICE], [PUTS_BACK]),
        (ITEMS, [ARMOR], [NOT_BROKEN]),
        (ITEMS, [BRANN_IS_AWAY, ITEMS], []),
    ],
)
async def test_a_row_is_reversed_on_the_sheets_unless_it_has_happened_again(books, mistake, later, orders):
    assert (await taken_back(books, [UNTRACKED], mistake, later)).orders == orders


async def test_gear_that_was_broken_before_the_mistake_is_not_said_to_stay(books):
    assert reasons(await taken_back(books, [ARMOR], ITEMS, [ReplaceGear()])) == [
        "Because of #6 (Gear replaced), the need to replace the most-used items stays off the books."
    ]


async def test_an_if_about_the_purse_does_not_explain_why_debt_stays(books):
    all_away = [BRANN_IS_AWAY, EditCharacter(target="Ada", away=True)]
    said = await taken_back(books, all_away, (PayJob(), 1, 1), [SetCredits(amount=70), SetDebt(value=3)])
    assert said.orders == ["If the figure copied in #7 included this, the purse loses 2,000cr."]
    assert reasons(said) == ["Because of #8 (Debt corrected), Debt stays as it is."]


async def test_an_if_about_stress_does_not_explain_why_credits_stay(books):
    later = [EditCharacter(target="Ada", stress=5), FINAL_NOTICE]
    said = await taken_back(books, [StartLeave(port_class="S")], (FinishLeave(), 16), later)
    assert "If the figure copied in #6 included this, Ada gains 6 Stress." in said.orders
    assert reasons(said) == ["Because of #7 (Debt Check), Ada's and Brann's credits stay as they are."]


async def test_a_crew_bill_on_paper_has_no_plain_order_once_every_balance_is_copied(books):
    copies = [SetCredits(amount=70, target=name) for name in ("Ada", "Brann")]
    assert (await taken_back(books, [], SpendCredits(amount=900, from_sheets=True), copies)).orders == [
        "If the figures copied in #5 and #6 included this, Ada and Brann each gain their part of the 900cr."
    ]


async def test_a_copied_balance_brings_no_if_for_a_payment_that_stands(books):
    later = [SpendCredits(amount=900, target="Ada", from_sheets=True), SetCredits(amount=70, target="Ada")]
    assert (await taken_back(books, [], AddOutlaw(amount=1), later)).lines == ["Outlaw 1 → 0"]


async def test_copying_an_unclaimed_characters_balance_does_not_touch_what_another_paid(books):
    mistake = SpendCredits(amount=900, target="Ada", from_sheets=True)
    said = await taken_back(books, [AddCharacter(name="Cole")], mistake, [SetCredits(amount=70, target="Cole")])
    assert said.orders == ["Ada puts 900cr back on their sheet."]


@pytest.mark.parametrize("joins_later", [True, False])
async def test_with_credits_untracked_only_a_newcomer_gets_an_if_about_stress(books, joins_later):
    table, cole = [UNTRACKED, LEE_JOINS], [AddCharacter(name="Cole")]
    said = await (
        taken_back(books, table, ANXIETY, cole) if joins_later else taken_back(books, table + cole, ANXIETY, [])
    )
    assert ("before they joined the roster, Cole takes 1 Stress off." in said) == joins_later


@pytest.mark.parametrize(
    ("table", "later", "order"),
    [
        ([UNTRACKED], (Borrow(loan="cash"), 3, 3, 16), "Brann loses the credits that they had at #6."),
        ([], FINAL_NOTICE, "Brann has 0cr."),
        ([UNTRACKED], ANXIETY, "Brann has 9 Stress."),
    ],
)
async def test_someone_who_was_not_away_after_all_gets_one_order_for_a_later_row(books, table, later, order):
    assert (await taken_back(books, table, BRANN_IS_AWAY, [later])).orders == [order]


async def test_of_two_points_lost_to_stress_past_twenty_only_the_mistakes_is_restored(books):
    said = await taken_back(books, [EditCharacter(target="Ada", stress=20)], ANXIETY, [ANXIETY])
    assert said.orders == ["Brann takes 1 Stress off.", "Ada restores 1 to the lowered Stat or Save."]


async def test_what_an_entry_of_the_first_release_did_on_paper_is_reversed_once(books):
    await books.aboard()
    number = await books.entry(SpendCredits(amount=500, from_sheets=True))
    events = [{"type": "billed", "amount": 500, "from_sheets": True}, {"type": "overstressed", "name": "Ada"}]
    await books.overwrite(number, {"format": 1, "log": [{"title": "Credits spent", "events": events}]})
    said = await books.take_back(number)
    assert sum("500cr" in order for order in said.orders) == 1
    assert "Ada restores 1 to the lowered Stat or Save." in said.orders


async def test_taps_between_an_entry_and_its_undo_come_to_the_same_stress_after_a_take_back(books):
    taps = [StepStress(target="Ada", by=step) for step in (1, -1, -1)]
    later = [EditCharacter(target="Ada", stress=5), *taps, Undo()]
    said = await taken_back(books, [EditCharacter(target="Ada", stress=20)], AddOutlaw(amount=1), later)
    assert (said.lines, (await books.crew()).characters[0].stress) == (["Outlaw 1 → 0"], 19)


async def test_a_tap_after_an_undo_stands_in_the_way_like_any_other(books):
    await books.open()
    added = await books.entry(AddCharacter(name="Cole"))
    await books.play(AddCredits(amount=5, target="Cole"), Undo(), StepStress(target="Cole", by=1))
    assert "because #5 (Stress) depends on it" in await books.refused(TakeBack(entry=added))


async def test_the_only_character_does_not_return_to_a_payday_that_players_by_role_may_have_shared(books):
    await books.open(role_id=9)
    await books.do(AddCharacter(name="Ada"))
    died = await books.entry(RemoveCharacter(fate="died"))
    await books.do(Payday(), 3, 3)
    assert "left to the table" in await books.refused(TakeBack(entry=died))


async def test_the_only_character_can_return_past_a_bill_that_the_purse_paid(books):
    await books.open(SAM, KIM)
    await books.do(AddCharacter(name="Ada", credits=50), by=SAM)
    died = await books.entry(RemoveCharacter(fate="died", credits="lost"))
    await books.play(AddCredits(amount=5), SpendCredits(amount=5))
    assert "Ada is back" in await books.take_back(died)


async def test_an_undo_does_not_count_the_undecided_of_a_matter_that_it_leaves_alone(books):
    await books.open(debt=15)
    await books.play(Hire(name="Pike", salary=5, loyalty=5), (DEBT, 15), AddOutlaw(amount=1))
    assert (await books.undo()).lines == ["Outlaw 1 → 0", "Another undo would reverse #3: Debt Check (Headhunter)."]


async def test_a_player_gets_no_share_of_a_payday_that_their_taken_back_character_was_away_for(books):
    await books.aboard()
    await books.do(LEE_JOINS)
    added = await books.entry(AddCharacter(name="Cole"), by=LEE)
    await books.whos_here("Ada", "Brann")
    await books.do(Payday(), 3, 3)
    assert (await books.take_back(added)).orders == []
    assert [character.credits for character in (await books.crew()).characters] == [3000, 3000]


LEAVE_TAKEN_BACK = [
    "Everyone takes off the Health that the leave restored.",
    "Everyone puts back the Stress that the leave took off.",
]
LEAVE_PUT_BACK = [
    "Everyone regains the Health that they took off.",
    "Everyone takes off again the Stress that they put back.",
]


@pytest.mark.parametrize(
    ("up_to_the_mistake", "later", "back", "again"),
    [
        ([FINAL_NOTICE], [(Payday(), 5, 5)], [PUTS_BACK], ["Everyone takes off again the credits that they put back."]),
        (A_LEAVE, [ANXIETY], LEAVE_TAKEN_BACK, LEAVE_PUT_BACK),
        (
            [ANXIETY],
            A_LEAVE,
            ["Everyone takes that 1 Stress back off their sheet."],
            ["Everyone who took that 1 Stress off puts it back."],
        ),
    ],
)
async def test_with_no_roster_a_take_back_and_its_undo_leave_later_entries_on_the_sheets(
    books, up_to_the_mistake, later, back, again
):
    await books.open(debt=17)
    await books.play(*up_to_the_mistake)
    number = await books.last()
    await books.play(*later)
    assert (await books.take_back(number)).orders == back
    assert (await books.undo()).orders == again
    assert (await books.redo()).orders == back


@pytest.mark.parametrize(("table", "orders"), [([], 1), ([LEE_JOINS], 2)])
async def test_a_leave_that_is_taken_back_orders_stress_only_for_those_off_the_roster(books, table, orders):
    await books.aboard()
    await books.play(*table, *A_LEAVE)
    said = [await books.take_back(await books.last()), await books.undo()]
    assert [len(reply.orders) for reply in said] == [orders, orders]
    assert all(order.startswith("Anyone not on the roster") for reply in said for order in reply.orders[1:])
