import pytest

from bot.rules.actions.debt import SetDebt
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.credits import Adjustment
from bot.service.requests import AddPlayers
from tests.helpers.rewinds import taken_back
from tests.helpers.steps import A_LEAVE, ANXIETY, DEBT, DIVIDEND, FINAL_NOTICE, LEE_JOINS, LOCKDOWN, UNTRACKED
from tests.helpers.without_discord import LEE, SAM

OLDER_BILL = SpendCredits(amount=900, from_sheets=True, characters_untouched=True)  # as format 4 has it


def ifs(said):
    return [order for order in said.orders if order.startswith("If ")]


@pytest.mark.parametrize(
    ("mistake", "copied", "order", "voided_by"),
    [
        (ANXIETY, {"stress": 12}, "Ada takes 1 Stress off", "a leave"),
        (LOCKDOWN, {"min_stress": 4}, "Ada takes 1 Minimum Stress off", None),
        ((AddCredits(amount=500, target="Ada"),), {"credits": 70}, "Ada takes 500cr off", "a Final Notice"),
    ],
)
@pytest.mark.parametrize("then", ["a leave", "a Final Notice"])
async def test_an_if_is_void_once_its_own_figure_has_been_reset(books, mistake, copied, order, voided_by, then):
    await books.aboard(debt=17, stress=8)
    number = await books.entry(*mistake)
    copy = await books.entry(EditCharacter(target="Ada", **copied))
    await books.play(*(A_LEAVE if then == "a leave" else [FINAL_NOTICE]))
    expected = [] if then == voided_by else [f"If the figure copied in #{copy} included this, {order}."]
    assert ifs(await books.take_back(number)) == expected


@pytest.mark.parametrize(("copied", "is_void"), [(6, False), (7, True)])
async def test_a_leave_voids_an_if_only_where_it_lowered_stress(books, copied, is_void):
    await books.aboard(debt=5, stress=8)
    number = await books.entry(*ANXIETY)
    await books.play(EditCharacter(target="Ada", stress=copied), StartLeave(port_class="X"), (FinishLeave(), 20))
    assert len(ifs(await books.take_back(number))) == (0 if is_void else 1)


async def test_a_final_notice_voids_an_if_about_the_purse_but_not_about_someone_who_was_away(books):
    await books.aboard(debt=17)
    to_purse, to_ada = [await books.entry(AddCredits(amount=500, target=who)) for who in (None, "Ada")]
    await books.play(SetCredits(amount=70), SetCredits(amount=80, target="Ada"), SetAway(target="Ada", away=True))
    await books.do(*FINAL_NOTICE)
    assert ifs(await books.take_back(to_purse)) == []
    assert ifs(await books.take_back(to_ada)) == [
        f"If the figure copied in #{to_ada + 2} included this, Ada takes 500cr off."
    ]


async def test_a_copy_of_another_figure_or_an_adjustment_brings_no_if(books):
    await books.aboard()
    number = await books.entry(AddCredits(amount=500, target="Ada"))
    await books.play(SetCredits(amount=1, target="Brann"), SetCredits(amount=2), EditCharacter(target="Ada", stress=5))
    await books.play(
        SetCredits(amount=Adjustment(by=7), target="Ada"), EditCharacter(target="Ada", credits=Adjustment(by=1))
    )
    assert (await books.take_back(number)).orders == ["Ada takes 500cr off."]


async def test_a_copy_that_is_taken_back_under_a_later_one_brings_no_if(books):
    await books.aboard()
    number = await books.entry(SetCredits(amount=500, target="Ada"))
    await books.do(SetCredits(amount=70, target="Ada"))
    assert (await books.take_back(number)).lines == [
        "Because of #5 (Credits corrected), Ada's credits in the books stay as they are."
    ]


async def test_an_if_explains_only_its_own_figure(books):
    await books.aboard(debt=9)
    number = await books.entry(*LOCKDOWN)
    await books.play(EditCharacter(target="Ada", new_name="Adah", stress=9), SetDebt(value=0))
    taken = await books.take_back(number)
    assert ifs(taken) == ["If the figure copied in #5 included this, Adah takes 1 Stress off."]
    assert [line for line in taken.lines if line.startswith("Because")] == [
        "Because of #6 (Debt corrected), Lockdown stays off the books."
    ]


@pytest.mark.parametrize(
    ("mistake", "order"),
    [
        ([DIVIDEND], "Cole takes 1 travel voucher off"),
        ([ANXIETY], "Cole takes 1 Stress off"),
        ([FINAL_NOTICE], "Cole puts back the credits they lost"),
        (A_LEAVE, "Cole puts back the Stress that the leave took off"),
        ([(DEBT, 12)], None),
        ([UNTRACKED, FINAL_NOTICE], None),
    ],
)
async def test_someone_who_has_joined_the_roster_since_may_have_followed_it_on_paper(books, mistake, order):
    await books.open(LEE, debt=17)
    await books.play(*mistake)
    number = await books.last()
    await books.do(AddCharacter(name="Cole"), by=LEE)
    expected = [f"If their sheet followed this before they joined the roster, {order}."] if order else []
    assert ifs(await books.take_back(number)) == expected


async def test_a_newcomer_whose_stress_a_leave_has_lowered_since_needs_no_if(books):
    await books.open(LEE, debt=9)
    number = await books.entry(*ANXIETY)
    await books.do(AddCharacter(name="Cole", stress=9), by=LEE)
    await books.play(*A_LEAVE)
    assert ifs(await books.take_back(number)) == []


@pytest.mark.parametrize(
    ("who", "has_an_if"),
    [
        ("a spare", False),
        ("a spare, while Lee has no character", True),
        ("a spare, while a role lets people in", True),
        ("Sam's second", False),
        ("Lee's first", True),
        ("Lee's first, though Lee was away", False),
    ],
)
async def test_a_newcomer_gets_an_if_only_if_someone_could_have_been_playing_them(books, who, has_an_if):
    await books.aboard(debt=9, role_id=9 if "role" in who else None)
    if "Lee" in who:
        await books.do(AddPlayers(users=(LEE,)))
    if "away" in who:
        await books.do(SetSheetAway(away=True), by=LEE)
    number = await books.entry(*ANXIETY)
    player = {"Sam": {"by": SAM}, "Lee": {"by": LEE}}.get(who[:3], {})
    await books.do(AddCharacter(name="Cole"), **player)
    assert len(ifs(await books.take_back(number))) == has_an_if


@pytest.mark.parametrize(("copied", "is_plain"), [("Ada", False), ("Brann", True)])
async def test_what_a_character_paid_on_paper_has_an_if_once_their_own_balance_is_copied(books, copied, is_plain):
    await books.aboard()
    await books.answer(SpendCredits(amount=500, target="Ada"), "Paid from sheets")
    number = await books.last()
    await books.do(SetCredits(amount=70, target=copied))
    plain, unsure = "Ada gains 500cr.", "If the figure copied in #5 included this, Ada gains 500cr."
    assert (await books.take_back(number)).orders == [plain if is_plain else unsure]


async def test_a_bill_on_paper_goes_back_with_an_if_for_whoever_was_there_and_has_been_copied(books):
    await books.aboard()
    await books.play(AddCharacter(name="Cole"), SetAway(target="Brann", away=True))
    await books.do(OLDER_BILL)
    number = await books.last()
    await books.play(SetCredits(amount=70, target="Ada"), SetCredits(amount=70, target="Brann"))
    assert (await books.take_back(number)).orders == [
        "Anyone with a part in the 900cr who is not named below puts it on their sheet.",
        f"If the figure copied in #{number + 1} included this, Ada gains their part of the 900cr.",
        "Brann was away, and is left out.",
    ]


async def test_a_crew_bill_on_paper_has_no_plain_order_once_every_balance_is_copied(books):
    copies = [SetCredits(amount=70, target=name) for name in ("Ada", "Brann")]
    assert (await taken_back(books, [], OLDER_BILL, copies)).orders == [
        "If the figures copied in #5 and #6 included this, Ada and Brann each gain their part of the 900cr."
    ]


async def test_a_copied_balance_brings_no_if_for_a_payment_that_stands(books):
    later = [SpendCredits(amount=900, target="Ada", from_sheets=True), SetCredits(amount=70, target="Ada")]
    assert (await taken_back(books, [], AddOutlaw(amount=1), later)).lines == ["Outlaw 1 → 0"]


async def test_copying_an_unclaimed_characters_balance_does_not_touch_what_another_paid(books):
    mistake = SpendCredits(amount=900, target="Ada", from_sheets=True)
    said = await taken_back(books, [AddCharacter(name="Cole")], mistake, [SetCredits(amount=70, target="Cole")])
    assert said.orders == ["Ada gains 900cr."]


@pytest.mark.parametrize("joins_later", [True, False])
async def test_with_credits_untracked_only_a_newcomer_gets_an_if_about_stress(books, joins_later):
    table, cole = [UNTRACKED, LEE_JOINS], [AddCharacter(name="Cole")]
    said = await (
        taken_back(books, table, ANXIETY, cole) if joins_later else taken_back(books, table + cole, ANXIETY, [])
    )
    assert ("before they joined the roster, Cole takes 1 Stress off." in said) == joins_later


async def test_a_part_that_came_from_both_the_books_and_the_sheet_has_one_if(books):
    mistake = SpendCredits(amount=900, target="Ada", from_sheets=True)
    said = await taken_back(books, [], mistake, [SetCredits(amount=70, target="Ada")])
    assert said.orders == ["If the figure copied in #5 included this, Ada gains 900cr."]


async def test_taking_back_a_copy_orders_nothing_off_the_sheet_that_it_was_copied_from(books):
    later = [SpendCredits(amount=900, target="Ada", from_sheets=True)]
    assert (await taken_back(books, [], SetCredits(amount=900, target="Ada"), later)).orders == []
