from dataclasses import replace

import pytest

from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.debt import AddDebt, ReduceDebt, SetDebt
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw, TakeOutlaw
from bot.rules.actions.warden import AddCondition, AddFine, Dismiss, EditCrew, LiftCondition, NamePort
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale, WardenOnly
from bot.rules.state.crew import MAX_OPEN
from bot.rules.state.events import Changed, Forced, LeftOver, Remarked
from bot.rules.state.things import CONDITIONS, Fine
from tests.helpers.rules import PLAYER, after, character, crew, do, drawn, each, kinds

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")


@pytest.mark.parametrize(
    ("debt", "face", "result"), [(12, 13, []), (12, 12, ["Frozen"]), (0, 1, []), (20, 20, ["Foreclosure"])]
)
def test_above_passes_and_equal_fails(debt, face, result):
    assert drawn(do(crew(debt=debt), DEBT, face)) == result


@pytest.mark.parametrize(
    ("edge", "faces", "kept"),
    [
        ("advantage", (3, 15), 15),
        ("advantage", (11, 3), 3),
        ("disadvantage", (3, 15), 3),
        ("disadvantage", (3, 11), 11),
        ("disadvantage", (19, 15), 15),
    ],
)
def test_edge(edge, faces, kept):
    assert do(crew(debt=12), Check(track="debt", edge=edge), *faces).events[0].kept == kept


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


def test_outlaw_makes_no_check_up_to_twenty():
    assert after(crew(outlaw=17), AddOutlaw(amount=3)).outlaw == 20


@pytest.mark.parametrize(("outlaw", "action"), [(19, AddOutlaw(amount=3)), (20, TakeOutlaw(favor="fuel"))])
def test_outlaw_past_twenty_adds_what_fits_then_checks(outlaw, action):
    outcome = do(crew(outlaw=outlaw), action, 20)
    assert (outcome.crew.outlaw, drawn(outcome)) == (20, ["Termination"])
    assert Remarked(remark="located") in outcome.events


def test_only_the_warden_rolls_past_an_open_arrest_and_that_replaces_it():
    arrested = after(crew(outlaw=15), OUTLAW, 11)
    with pytest.raises(Refusal, match="only the Warden"):
        do(arrested, OUTLAW, by=PLAYER)
    assert kinds(after(arrested, OUTLAW, 6, 1).matters) == ["bribe"]
    called = after(arrested, CallCheck(track="outlaw"))
    assert after(called, replace(OUTLAW, target=ById(id=called.matters[-1].id)), 20, by=PLAYER).matters == ()


def test_a_player_who_types_the_check_answers_the_call():
    called = after(crew(), CallCheck(track="debt"))
    with pytest.raises(Stale):
        do(after(called, DEBT, 20, by=PLAYER), replace(DEBT, target=ById(id=called.matters[0].id)))


def test_at_the_limit_of_open_things_no_die_is_rolled():
    swamped = crew(debt=5, fines=[Fine(id=str(n), amount=1) for n in range(MAX_OPEN)])
    for action in (DEBT, OUTLAW, AddDebt(amount=1), AddFine(amount=1)):
        with pytest.raises(Refusal, match="200"):
            do(swamped, action)
    assert after(replace(after(swamped, Dismiss(target=ById(id="0"))), debt=20), DEBT, 18, 17).open_count == MAX_OPEN


def test_the_warden_adds_one_condition_and_no_more():
    locked = after(crew(characters=[character("A")]), AddCondition(kind="lockdown"))
    assert (kinds(locked.conditions), each(locked, "min_stress")) == (["lockdown"], [2])
    with pytest.raises(Refusal, match="do not stack"):
        do(locked, AddCondition(kind="lockdown"))


def test_lockouts_are_told_apart_by_port():
    barred = after(
        after(crew("lockout"), NamePort(target=ById(id="c0"), port="Tethys")), AddCondition(kind="lockout", note="Io")
    )
    with pytest.raises(Question, match="Which condition"):
        do(barred, LiftCondition(target="lockout"))
    with pytest.raises(Refusal, match="already barred"):
        do(barred, AddCondition(kind="lockout", note="TETHYS"))
    assert [held.note for held in after(barred, LiftCondition(target="tethys")).conditions] == ["Io"]


def test_editing_the_creditor_answers_a_consolidation():
    assert after(after(crew(debt=18), DEBT, 18, 3), EditCrew(creditor="Orbital Trust")).matters == ()


def test_a_player_cannot_take_the_wardens_actions():
    with pytest.raises(WardenOnly):
        do(crew(debt=5), ReduceDebt(amount=1), by=PLAYER)
