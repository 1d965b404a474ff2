import pytest

from bot.rules.actions.warden import AddCondition, AddFine, LiftCondition, NamePort
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.state.things import Condition, Fine
from tests.helpers.rules import after, character, crew, do, each, kinds, lockout


@pytest.mark.parametrize("action", [NamePort(target="c", port="tyr"), AddCondition(kind="lockout", note="tyr")])
def test_each_lockout_bars_another_port(action):
    with pytest.raises(Refusal, match=r"already barred from \*\*Tyr"):
        do(crew(conditions=[lockout("Tyr"), Condition(id="c", kind="lockout")]), action)


def test_a_lockout_can_be_added_before_its_port_is_known():
    assert kinds(after(crew(conditions=[lockout("Tyr")]), AddCondition(kind="lockout")).conditions) == ["lockout"] * 2


def test_conditions_that_cannot_stack_take_no_room_among_the_two_hundred():
    nearly = crew("frozen", "lockdown", fines=[Fine(id=f"f{n}", amount=5) for n in range(199)])
    full = after(nearly, AddFine(amount=5))
    with pytest.raises(Refusal, match="at most 200 things open"):
        do(full, AddFine(amount=5))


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


def test_only_a_lockouts_note_is_a_port():
    barred = after(crew(), AddCondition(kind="lockout", note="Io"))
    assert after(barred, AddCondition(kind="lockdown", note="Io")).under("lockdown")
