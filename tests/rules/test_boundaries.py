"""The last value that a rule takes, and the first that it does not."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import EditContractor, Hire, PaySalary
from bot.rules.actions.debt import AddDebt, ReduceDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.outlaw import ReduceOutlaw
from bot.rules.actions.purse import AddCredits, GiveCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.credits import read_credits
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Checked, LeftOver, Priced
from tests.helpers.rules import PLAYER, NoRolls, after, character, contractor, crew, do, each


def told(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("edge", "faces", "kept", "passed"),
    [(None, (12,), 12, False), (None, (13,), 13, True), ("advantage", (12, 3), 3, False)],
)
def test_the_score_itself_fails(edge, faces, kept, passed):
    (check,) = told(do(crew(debt=12), Check(track="debt", edge=edge), *faces), Checked)
    assert (check.kept, check.passed, check.letter is not None) == (kept, passed, passed)


@pytest.mark.parametrize(("track", "reduce"), [("debt", ReduceDebt), ("outlaw", ReduceOutlaw)])
@pytest.mark.parametrize(("score", "amount", "spare"), [(1, 1, []), (2, 5, [3])])
def test_only_what_could_not_be_reduced_is_left_over(track, reduce, score, amount, spare):
    game = do(crew(**{track: score}), reduce(amount=amount))
    assert (game.crew.score(track), [event.amount for event in told(game, LeftOver)]) == (0, spare)


def test_a_fine_is_priced_on_a_d10():
    assert told(do(crew(outlaw=5), Check(track="outlaw"), 1, 10), Priced) == [Priced(face=10, amount=5000)]
    with pytest.raises(Refusal, match="Die number 2 here is a d10"):
        do(crew(outlaw=5), Check(track="outlaw"), 1, 11)


def test_refusals_give_the_right_figures():
    with pytest.raises(Refusal, match="3 more would take it to 22"):
        do(crew(debt=19), AddDebt(amount=3))
    with pytest.raises(Refusal, match="70cr short"):
        do(crew(characters=[character("A", credits=30)]), GiveCredits(giver="a", target="purse", amount=100))
    with pytest.raises(Refusal, match="took d20, which leaves 4 left over"):
        do(crew(), Check(track="debt"), 9, 4)


def test_the_thirtieth_contractor_is_the_last_and_costs_nothing_to_hire():
    nearly = crew(purse=5, contractors=[contractor(f"C{n}") for n in range(29)])
    full = after(nearly, Hire(name="Last", salary=1, loyalty=0))
    assert (len(full.contractors), full.purse) == (30, 5)
    with pytest.raises(Refusal, match="at most 30 contractors"):
        do(full, Hire(name="More", salary=1, loyalty=1))


def test_salaries_are_paid_to_the_credit():
    owing = after(crew(debt=10, purse=3000, contractors=[contractor("Bo"), contractor("Cy")]), Check(track="debt"), 10)
    assert after(owing, PaySalary()).purse == 0


@pytest.mark.parametrize(
    ("make", "last", "past"),
    [
        (lambda n: EditContractor(target="Bo", loyalty=n), 100, 101),
        (lambda n: EditCharacter(target="A", stress=n, min_stress=0), 0, -1),
        (lambda n: AddNote(note="x" * n), 200, 201),
        (lambda n: AddCredits(amount=read_credits(str(n))), 10**12, 10**12 + 1),
    ],
)
def test_a_limit_itself_is_allowed(make, last, past):
    before = crew(characters=[character("A")], contractors=[contractor("Bo")])
    assert after(before, make(last)) != before
    with pytest.raises(Refusal):
        do(before, make(past))


def test_with_everyone_away_a_payday_waits_in_the_purse_and_nothing_is_shared_out():
    absent, warden = crew(characters=[character("A", away=True)]), Actor(warden=True)
    paid = after(absent, Payday(), 1, 2, by=warden)
    assert (paid.purse, each(paid, "credits")) == (3000, [0])
    with pytest.raises(Refusal, match="Everyone is away"):
        do(absent, ShareOut(amount=10), by=warden)


def test_players_enter_dice_only_by_house_rule():
    def enter(before):
        return perform(before, Check(track="debt"), Dice(NoRolls(), entered=[20]), PLAYER)

    with pytest.raises(WardenOnly):
        enter(crew())
    assert told(enter(after(crew(), SetHouseRules(changes={"players_enter_dice": True}))), Checked)[0].kept == 20
