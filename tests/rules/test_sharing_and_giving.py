"""Giving, sharing out, answering for every contractor, and the quiet taps."""

from dataclasses import replace

import pytest

from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import PaySalary, RollForAll
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.purse import GiveCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, StepStress
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import AddCharacter
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Billed, Split
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import Reward
from tests.helpers.rules import PLAYER, WARDEN, after, asked, character, contractor, crew, do, each, seated

TRIO = crew(purse=100, characters=[character("A", credits=50), character("B"), character("C")])
FROZEN = replace(TRIO, conditions=crew("frozen").conditions)
ON_PAPER = replace(TRIO, house_rules=HouseRules(track_credits=False))
PLAYS_A = Actor(own=frozenset("a"), others=frozenset("b"))


def money(subject):
    return subject.purse, each(subject, "credits")


@pytest.mark.parametrize(("to", "left"), [("B", (100, [0, 50, 0])), ("the purse", (150, [0, 0, 0]))])
def test_giving(to, left):
    assert money(after(TRIO, GiveCredits(giver="a", target=to, amount=50), by=PLAYS_A)) == left


@pytest.mark.parametrize(
    ("before", "gift", "cause"),
    [
        (TRIO, GiveCredits(giver="a", target="B", amount=51), "1cr short"),
        (TRIO, GiveCredits(giver="a", target="A", amount=1), "already has"),
        (TRIO, GiveCredits(giver="b", target="A", amount=1), "Only the Warden"),
        (FROZEN, GiveCredits(giver="a", target="B", amount=1), "Frozen"),
        (ON_PAPER, GiveCredits(giver="a", target="B", amount=1), "on its sheets"),
    ],
)
def test_gifts_that_are_refused(before, gift, cause):
    with pytest.raises(Refusal, match=cause):
        do(before, gift, by=PLAYS_A)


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


def test_with_no_roster_and_no_purse_a_bill_goes_on_the_sheets_at_once():
    assert do(crew(), SpendCredits(amount=5), by=PLAYER).events == [Billed(amount=5, from_sheets=True)]
    assert list(asked(crew(purse=1), SpendCredits(amount=5))) == ["Paid from sheets"]


def test_starting_credits_are_for_a_player_who_plays_nobody():
    game = do(TRIO, AddCharacter(name="D", credits=70), by=PLAYER)
    assert (game.crew.characters[-1].credits, game.claimed) == (70, game.crew.characters[-1].id)
    with pytest.raises(WardenOnly):
        do(TRIO, AddCharacter(name="D", credits=70), by=PLAYS_A)


@pytest.mark.parametrize(
    ("who", "theirs"),
    [(WARDEN, False), (PLAYS_A, True), (Actor(warden=True), True), (Actor(warden=True, own=frozenset("a")), False)],
)
def test_whose_a_new_character_is(who, theirs):
    assert bool(do(TRIO, AddCharacter(name="D"), by=who).claimed) == theirs


def test_every_contractor_at_once():
    staffed = crew(debt=10, purse=3500, contractors=[contractor("Bo"), contractor("Cy", salary=2000)])
    issue = after(staffed, Check(track="debt"), 10)
    assert after(issue, PaySalary(), by=PLAYER) == replace(staffed, purse=0)
    assert after(issue, RollForAll(), 30, 29, by=PLAYER) == replace(staffed, contractors=staffed.contractors[1:])


@pytest.mark.parametrize(("kind", "offered"), [("cargo", [Payday(cargo="r")]), ("drugs", [])])
def test_cargo_can_be_swapped_for_a_payday(kind, offered):
    game = do(crew(rewards=[Reward(id="r", kind=kind)]), UseReward(target=kind), by=PLAYER)
    assert [offer.request for offer in game.offers] == offered


def test_stress_steps_between_its_minimum_and_twenty():
    assert each(after(TRIO, StepStress(target="a", by=1), by=PLAYS_A), "stress") == [3, 2, 2]
    frayed = crew(characters=[character("A", stress=20, min_stress=19)])
    assert each(after(after(frayed, StepStress(target="a", by=-1)), StepStress(target="a", by=1)), "stress") == [20]
    for before, by, cause in ((TRIO, -1, "never below"), (frayed, 1, "Stat or Save")):
        with pytest.raises(Refusal, match=cause):
            do(before, StepStress(target="a", by=by))


@pytest.mark.parametrize("tap", [StepStress(target="b", by=1), SetAway(target="c", away=True)])
def test_quiet_taps_are_for_ones_own_character(tap):
    with pytest.raises(WardenOnly):
        do(TRIO, tap, by=PLAYS_A)


def test_attendance():
    assert each(after(TRIO, TakeAttendance(here=("b", "C"))), "away") == [True, False, False]
    assert each(after(TRIO, SetAway(target="a", away=True), by=PLAYS_A), "away") == [True, False, False]
