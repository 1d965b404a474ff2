import pytest

from bot.rules.actions.debt import AddDebt, Borrow, CountAsReduced, ReduceDebt, SetDebt
from bot.rules.actions.jobs import PayJob
from bot.rules.actions.outlaw import ReduceOutlaw
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import Changed, Forced, LeftOver, Remarked
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import CONDITIONS, Fine
from tests.helpers.rules import PLAYER, after, asked, character, crew, do, drawn, each, events_of, kinds
from tests.helpers.steps import DEBT


def test_one_gain_makes_one_check_against_the_new_debt():
    outcome = do(crew(debt=9), AddDebt(amount=3), 12)
    assert drawn(outcome) == ["Frozen"]
    assert Changed(field="debt", before=9, after=12) in outcome.events


def test_a_gain_past_the_cap_is_refused_whole_with_an_offer_of_what_fits():
    with pytest.raises(Question) as refused:
        do(crew(debt=18), AddDebt(amount=5, force=True))
    assert [offer.request for offer in refused.value.offers] == [AddDebt(amount=2, force=True)]
    with pytest.raises(Refusal, match="never passes 20") as refused:
        do(crew(debt=20), AddDebt(amount=1))
    assert not isinstance(refused.value, Question)


def test_credit_limit_blocks_a_gain_unless_forced():
    with pytest.raises(Refusal, match="Credit Limit"):
        do(crew("credit_limit", debt=5), AddDebt(amount=1))
    outcome = do(crew("credit_limit", debt=5), AddDebt(amount=1, force=True), 20)
    assert (outcome.crew.debt, outcome.events.count(Forced(condition="credit_limit"))) == (6, 1)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        (ReduceDebt(amount=1), ["chaperone", "lockout"]),
        (ReduceDebt(amount=5), ["chaperone"]),
        (SetDebt(value=1), list(CONDITIONS)),
        (SetDebt(value=20), list(CONDITIONS)),
        (SetDebt(value=0), ["chaperone"]),
    ],
)
def test_what_ends_each_condition(action, left):
    assert kinds(after(crew(*CONDITIONS, debt=5), action).conditions) == left


def test_scores_stop_at_zero_and_say_what_was_left_over():
    assert LeftOver(track="debt", amount=3) in do(crew(debt=2), ReduceDebt(amount=5)).events
    assert after(crew(outlaw=2), ReduceOutlaw(amount=5)).outlaw == 0


def test_credit_limit_is_met_before_any_offer_to_add_what_fits():
    assert list(asked(crew("credit_limit", debt=19), AddDebt(amount=3))) == ["Force it"]


def test_an_older_count_as_reduced_that_names_no_debt_still_lifts_its_conditions():
    assert after(crew("frozen", debt=4), CountAsReduced(conditions=("c0",))).conditions == ()


def test_with_no_room_left_a_loan_is_refused_before_its_cash_is_rolled():
    with pytest.raises(Refusal, match="at most 200 things open"):
        do(crew(fines=[Fine(id=f"f{n}", amount=5) for n in range(200)]), Borrow(loan="cash"))


def test_borrowed_cash_arrives_before_the_check():
    outcome = do(crew(debt=15, characters=[character("A")]), Borrow(loan="cash"), 5, 5, 16, by=PLAYER)
    assert (outcome.crew.debt, each(outcome.crew, "credits"), drawn(outcome)) == (16, [0], ["Final Notice"])


@pytest.mark.parametrize("loan", ["upgrade", "repair", "cybermods"])
def test_other_loans_cost_one_debt_and_a_check(loan):
    assert after(crew(), Borrow(loan=loan), 20) == crew(debt=1)


@pytest.mark.parametrize(
    ("borrower", "cause"),
    [
        (crew(debt=20), "never passes"),
        (crew("credit_limit", debt=4), "Credit Limit"),
        (crew(house_rules=HouseRules(borrowing=False)), "without borrowing"),
    ],
)
def test_loans_that_are_refused(borrower, cause):
    with pytest.raises(Refusal, match=cause):
        do(borrower, Borrow(loan="cash"))


def test_a_correction_can_count_for_the_conditions_that_stood_then():
    corrected = do(crew("frozen", "lockout", debt=12), SetDebt(value=10))
    (offer,) = corrected.offers
    assert kinds(after(after(corrected.crew, DEBT, 4), offer.request).conditions) == ["lockout", "credit_limit"]
    assert (
        do(crew("frozen", debt=12), SetDebt(value=13)).offers
        == do(crew("lockout", debt=9), SetDebt(value=1)).offers
        == []
    )


@pytest.mark.parametrize(
    ("action", "faces", "paid"),
    [
        (ReduceDebt(amount=2), [], True),
        (PayJob(worth=3), [1, 1], True),
        (ReduceDebt(amount=1), [], False),
        (SetDebt(value=0), [], False),
    ],
)
def test_working_debt_down_to_zero_is_paid_in_full(action, faces, paid):
    assert (Remarked(remark="paid_in_full") in do(crew(debt=2), action, *faces).events) == paid


@pytest.mark.parametrize(("track", "reduce"), [("debt", ReduceDebt), ("outlaw", ReduceOutlaw)])
@pytest.mark.parametrize(("score", "amount", "spare"), [(1, 1, []), (2, 5, [3])])
def test_only_what_could_not_be_reduced_is_left_over(track, reduce, score, amount, spare):
    game = do(crew(**{track: score}), reduce(amount=amount))
    assert (game.crew.score(track), [event.amount for event in events_of(game, LeftOver)]) == (0, spare)


def test_a_correction_is_not_counted_once_its_conditions_have_gone():
    with pytest.raises(Stale):
        do(crew("frozen", debt=3), CountAsReduced(conditions=("gone",), debt=3))
