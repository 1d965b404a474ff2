from dataclasses import replace

import pytest

from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal
from bot.rules.state.events import Split
from bot.rules.state.house_rules import HouseRules
from tests.helpers.rules import TRIO, after, character, crew, do, each, money, only, seated

NO_TRACKING = HouseRules(track_credits=False)
FROZEN = replace(TRIO, conditions=crew("frozen").conditions)
ON_PAPER = replace(TRIO, house_rules=HouseRules(track_credits=False))


@pytest.mark.parametrize("faces", [(11, 1), (1, 11)])
def test_a_payday_is_rolled_on_two_d10s(faces):
    with pytest.raises(Refusal, match="is a d10"):
        do(crew(), Payday(), *faces)


@pytest.mark.parametrize(
    ("seating", "share"),
    [
        (seated(), None),
        (seated("yes", "yes"), 450),
        (seated("yes", "undecided"), 450),
        (seated("yes", "undecided", "undecided", "no", "away"), 300),
        (replace(seated("yes", "yes"), has_role=True), None),
        (replace(seated("away"), has_role=True), None),
    ],
)
def test_with_no_roster_a_sum_is_divided_only_if_every_player_is_known(seating, share):
    split = only(do(crew(), ShareOut(amount=900), among=seating), Split)
    assert (split.into, split.each) == ("sheets", share)


def test_with_no_roster_a_payday_names_nobody_while_one_player_is_undecided():
    split = only(do(crew(), Payday(), 1, 1, among=seated("yes", "undecided")), Split)
    assert (split.each, split.players) == (None, ())


def test_with_no_roster_and_every_player_away_nothing_is_shared_out():
    with pytest.raises(Refusal, match="Everyone is away"):
        do(crew(), ShareOut(amount=900), among=seated("away", "away"))


@pytest.mark.parametrize(
    ("before", "seating", "purse"),
    [
        (crew(purse=1000), seated(), 99),
        (crew(purse=1000), seated("yes", "yes"), 100),
        (crew(purse=1000, house_rules=NO_TRACKING), seated(), 1000),
    ],
)
def test_a_tracked_purse_keeps_only_the_odd_credits_of_what_it_shares_out(before, seating, purse):
    assert after(before, ShareOut(amount=901, from_purse=True), among=seating).purse == purse


def test_sharing_out_cannot_take_a_balance_past_the_limit():
    rich = crew(characters=[character("Ada", credits=10**12 - 5)])
    assert each(after(rich, ShareOut(amount=5)), "credits") == [10**12]
    with pytest.raises(Refusal):
        do(rich, ShareOut(amount=6))


def test_sharing_out_makes_and_loses_no_credit():
    assert money(after(TRIO, ShareOut(amount=100))) == (101, [83, 33, 33])
    assert money(after(TRIO, ShareOut(amount=100, from_purse=True))) == (1, [83, 33, 33])
    assert after(crew(purse=100), ShareOut(amount=100, from_purse=True), among=seated(*["undecided"] * 3)).purse == 1


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (replace(TRIO, purse=99), "1cr short"),
        (FROZEN, "Frozen"),
        (after(TRIO, TakeAttendance(here=())), "Everyone is away"),
    ],
)
def test_sharing_out_that_is_refused(before, cause):
    with pytest.raises(Refusal, match=cause):
        do(before, ShareOut(amount=100, from_purse=True))


def test_where_the_books_hold_no_credits_sharing_out_only_says_what_each_gets():
    game = do(ON_PAPER, ShareOut(amount=100))
    assert (game.crew, game.events) == (
        ON_PAPER,
        [Split(total=100, each=33, characters=("A", "B", "C"), into="sheets")],
    )


def test_a_payday_with_everyone_away_goes_to_the_purse():
    assert money(after(after(TRIO, TakeAttendance(here=())), Payday(), 1, 1)) == (2100, [50, 0, 0])


def test_with_everyone_away_a_payday_waits_in_the_purse_and_nothing_is_shared_out():
    absent, warden = crew(characters=[character("A", away=True)]), Actor(warden=True)
    paid = after(absent, Payday(), 1, 2, by=warden)
    assert (paid.purse, each(paid, "credits")) == (3000, [0])
    with pytest.raises(Refusal, match="Everyone is away"):
        do(absent, ShareOut(amount=10), by=warden)


def test_income_is_split_evenly_among_those_present():
    roster = [character("A"), character("B"), character("C"), character("D", away=True)]
    paid = after(crew(characters=roster), Payday(), 7, 3)
    assert (each(paid, "credits"), paid.purse) == ([3333, 3333, 3333, 0], 1)


def test_the_purse_may_be_shared_out_to_its_last_credit():
    shared = after(crew(purse=9, characters=[character("A")]), ShareOut(amount=9, from_purse=True))
    assert (shared.purse, each(shared, "credits")) == (0, [9])
