import pytest

from bot.rules.actions.debt import Borrow
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.jobs import ShadowJob
from bot.rules.actions.lasting import Repossess
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.actions.purse import AddCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import EditCharacter
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.service.requests import AddPlayers
from bot.views.words.events import story
from tests.helpers.rewinds import back_and_again, lines_of_a_take_back, paid_on_paper, taken_back
from tests.helpers.steps import A_LEAVE, ANXIETY, BRANN_IS_AWAY, DEBT, FINAL_NOTICE, LEE_JOINS, UNTRACKED
from tests.helpers.without_discord import KIM, LEE, SAM

ANXIETY_DRAWN = ev.Drawn(track="debt", name="Anxiety", text="Pay.", effect="anxiety")
BRANN_AWAY = ev.LeftOut(name="Brann")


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
    await books.play(UNTRACKED, SpendCredits(amount=500, target="Ada"))
    assert await back_and_again(books) == (
        ["Ada puts 500cr back on their sheet."],
        ["Ada takes 500cr off their sheet."],
    )


async def test_of_an_older_bill_only_what_the_purse_did_not_cover_goes_back_on_the_sheets(books):
    await books.aboard()
    await books.play(AddCredits(amount=200), SetAway(target="Brann", away=True))
    await books.do(SpendCredits(amount=500, from_sheets=True, characters_untouched=True))
    left_out = "Brann was away, and is left out."
    assert await back_and_again(books) == (
        ["Whoever paid part of the 300cr puts it back on their sheet.", left_out],
        ["Between you, take the other 300cr off your sheets.", left_out],
    )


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
    assert again.orders == ["Take what was repossessed off the sheets."] and "*the loader*" in again


async def test_a_lost_stat_is_restored_once_to_a_character_who_has_been_renamed_since(books):
    await books.aboard(stress=20, debt=5)
    anxiety = await books.entry(DEBT, 3)
    await books.do(EditCharacter(target="Ada", new_name="Ida"))
    assert sorted((await books.take_back(anxiety)).orders) == [
        "Brann restores 1 to the lowered Stat or Save.",
        "Ida restores 1 to the lowered Stat or Save.",
    ]


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        ([], "**Everyone takes that 1 Stress back off their sheet.**"),
        ([ev.Changed(subject="Ada", field="stress", before=3, after=2)], "**Ada takes 1 Stress off.**"),
    ],
)
def test_an_old_undo_speaks_to_everyone_only_if_it_changed_no_character(changes, order):
    rewound = ev.Rewound(direction="undo", number=1, sheets=[ANXIETY_DRAWN])
    assert list(story(Entry(events=[rewound, *changes]), {})) == [order]


def test_someone_who_was_away_is_not_mentioned_if_no_order_could_seem_to_include_them():
    split = ev.Split(total=500, into="sheets")
    assert lines_of_a_take_back(split, ev.OnPaper(amount=-500), BRANN_AWAY) == [], "later entries cancel the split"
    assert lines_of_a_take_back(ev.Billed(amount=500), ev.OnPaper(amount=70), BRANN_AWAY) == [
        "Between you, take 70cr off your sheets."
    ], "the books paid the bill"


def test_someone_with_no_share_is_not_said_to_be_left_out_of_a_row():
    assert lines_of_a_take_back(ANXIETY_DRAWN, ev.LeftOut(person="lee", away=False)) == [
        "Everyone takes that 1 Stress back off their sheet."
    ]


@pytest.mark.parametrize(
    ("other", "order"),
    [
        (ev.OnPaper(person="lee", amount=70), "Lee takes 70cr off."),
        (
            ev.Unsure(character="Ada", field="stress", amount=1),
            "If their sheet followed this before they joined the roster, Ada takes 1 Stress off.",
        ),
    ],
)
def test_a_bill_goes_back_in_its_own_words_beside_an_order_that_has_no_part_in_it(other, order):
    assert lines_of_a_take_back(paid_on_paper(500), other) == [
        "Whoever paid part of the 500cr puts it back on their sheet.",
        order,
    ]


def test_a_share_that_no_total_includes_is_still_taken_off():
    unnamed_player = ev.Split(total=1000, each=500, characters=["Ada"], others=1, into="characters")
    assert lines_of_a_take_back(unnamed_player, ev.OnPaper(amount=70)) == [
        "Any player who shared it with no character takes 500cr off.",
        "Between you, take 70cr off your sheets.",
    ]


@pytest.mark.parametrize(
    ("later", "order"),
    [(499, "Between you, put 1cr on your sheets."), (501, "Between you, take 1cr off your sheets.")],
)
def test_a_single_credit_moves_the_right_way_between_the_crew(later, order):
    assert lines_of_a_take_back(paid_on_paper(500), ev.OnPaper(amount=later)) == [order]


def test_a_stat_that_a_later_entry_would_have_lowered_anyway_gets_no_order():
    assert lines_of_a_take_back(ev.Overstressed(name="Ada"), ev.Overstressed(name="Ada", points=-1)) == []


def test_orders_are_reversed_last_first():
    assert lines_of_a_take_back(ev.Rested(floor=4), ANXIETY_DRAWN) == [
        "Everyone takes that 1 Stress back off their sheet.",
        "Everyone takes off the Health that the leave restored.",
        "Everyone puts back the Stress that the leave took off.",
    ]


@pytest.mark.parametrize(
    ("table", "later", "order"),
    [
        ([UNTRACKED], (Borrow(loan="cash"), 3, 3, 16), "Brann works out their credits again, without #5."),
        ([], FINAL_NOTICE, "Brann takes 500cr off."),
        ([UNTRACKED], ANXIETY, "Brann gains 1 Stress."),
    ],
)
async def test_someone_who_was_not_away_after_all_gets_one_order_for_a_later_row(books, table, later, order):
    assert (await taken_back(books, table, BRANN_IS_AWAY, [later])).orders == [order]


@pytest.mark.parametrize(("table", "orders"), [([], 1), ([LEE_JOINS], 2)])
async def test_a_leave_that_is_taken_back_orders_stress_only_for_those_off_the_roster(books, table, orders):
    await books.aboard()
    await books.play(*table, *A_LEAVE)
    said = [await books.take_back(await books.last()), await books.undo()]
    assert [len(reply.orders) for reply in said] == [orders, orders]
    assert all(order.startswith("Anyone not on the roster") for reply in said for order in reply.orders[1:])
