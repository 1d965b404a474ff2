from dataclasses import replace

import pytest

from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.warden import AddReward, Dismiss
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal, Stale, WardenOnly
from bot.rules.state.events import Remarked, Reminded
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import Condition, Reward
from tests.helpers.rules import PLAYER, after, character, crew, do, drawn, each, lockout

LIE_LOW = Reward(id="r", kind="lie_low")
TETHYS = Condition(id="t", kind="lockout", note="Tethys")


@pytest.mark.parametrize(("port_class", "floor"), [("S", 2), ("A", 3), ("B", 4), ("C", 5), ("X", 6)])
def test_leave_lowers_stress_to_the_ports_floor(port_class, floor):
    roster = [
        character("A", stress=12),
        character("B", stress=12, min_stress=8),
        character("C"),
        character("D", stress=9, away=True),
    ]
    ashore = after(crew(debt=10, characters=roster), StartLeave(port_class=port_class), by=PLAYER)
    back = after(ashore, FinishLeave(), 20, by=PLAYER)
    assert (back.debt, back.leave, each(back, "stress")) == (11, None, [floor, 8, 2, 9])


def test_leave_can_always_be_finished_and_rolls_nothing_at_debt_zero():
    ashore = after(crew(), StartLeave(port_class="S"))
    assert (
        after(replace(ashore, debt=0, conditions=crew("credit_limit", "lockout").conditions), FinishLeave()).leave
        is None
    )


def test_the_button_of_an_earlier_leave_does_not_finish_this_one():
    with pytest.raises(Stale):
        do(after(crew(), StartLeave(port_class="S")), FinishLeave(target=ById(id="earlier")))


@pytest.mark.parametrize(
    ("before", "options", "cause"),
    [
        (crew("credit_limit", debt=4), {}, "Credit Limit"),
        (crew("credit_limit", debt=4, house_rules=HouseRules(leave_cost=0)), {}, "Credit Limit"),
        (crew(debt=20), {"force": True}, "never passes"),
        (crew(conditions=[TETHYS]), {}, "must name its port"),
        (crew(conditions=[TETHYS]), {"port": "tethys"}, "barred"),
        (crew(conditions=[TETHYS], rewards=[LIE_LOW]), {"port": "Tethys", "lie_low": True}, "barred"),
        (crew(), {"lie_low": True}, "no chance"),
        (after(crew(), StartLeave(port_class="S")), {}, "already on leave"),
    ],
)
def test_leave_that_is_refused(before, options, cause):
    with pytest.raises(Refusal, match=cause):
        do(before, StartLeave(port_class="B", **options))


def test_only_the_warden_forces_a_leave():
    barred, forced = crew(conditions=[TETHYS]), StartLeave(port_class="B", port="Tethys", force=True)
    assert after(barred, forced).leave.port == "Tethys"
    with pytest.raises(WardenOnly):
        do(barred, forced, by=PLAYER)


def test_lying_low_is_free_ignores_credit_limit_and_ends_with_the_check():
    ashore = after(crew("credit_limit", debt=20, outlaw=9, rewards=[LIE_LOW]), StartLeave(port_class="X", lie_low=True))
    outcome = do(ashore, FinishLeave(), 5)
    assert (ashore.outlaw, outcome.crew.outlaw, outcome.crew.rewards, drawn(outcome)) == (9, 7, (), ["Wear and Tear"])


def test_house_rules_for_leave():
    house = HouseRules(leave_cost=2, leave_checks_twice=True, stress_floors=(3, 3, 9, 9, 9))
    start = do(crew(debt=3, house_rules=house, characters=[character("A", stress=12)]), StartLeave(port_class="B"), 5)
    assert (start.crew.debt, drawn(start)) == (5, ["Wear and Tear"])
    assert each(after(start.crew, FinishLeave(), 20), "stress") == [9]


def test_conditions_of_the_fiction_are_mentioned_not_enforced():
    outcome = do(crew("lockdown", "assurance", "chaperone", debt=5), StartLeave(port_class="A"))
    assert [e.condition for e in outcome.events if isinstance(e, Reminded)] == ["lockdown", "assurance", "chaperone"]


@pytest.mark.parametrize(("target", "left"), [(None, "b"), (ById(id="b"), "a")])
def test_lying_low_spends_the_chance_that_was_pressed_or_else_the_oldest(target, left):
    before = crew(rewards=[Reward(id=name, kind="lie_low", note=name) for name in "ab"])
    lying_low = after(before, StartLeave(port_class="S", lie_low=True, target=target))
    assert [reward.id for reward in lying_low.rewards] == [left]


def test_the_note_of_another_condition_bars_no_port():
    before = crew(conditions=[lockout("Tyr"), Condition(id="c", kind="chaperone", note="Vesta")])
    assert after(before, StartLeave(port_class="S", port="Vesta")).leave.port == "Vesta"


@pytest.mark.parametrize(("target", "cause"), [(None, "not on leave"), (ById(id="earlier"), "already settled")])
def test_finishing_no_leave_is_told_apart_from_pressing_an_old_button(target, cause):
    with pytest.raises(Refusal, match=cause):
        do(crew(), FinishLeave(target=target))


@pytest.mark.parametrize(("debt", "lie_low", "rolled"), [(5, False, ["Anxiety"]), (0, False, []), (5, True, [])])
def test_the_check_at_the_start_of_a_free_leave(debt, lie_low, rolled):
    house = HouseRules(leave_cost=0, leave_checks_twice=True)
    before = crew(debt=debt, house_rules=house, rewards=[Reward(id="r", kind="lie_low")])
    assert drawn(do(before, StartLeave(port_class="S", lie_low=lie_low), *[3] * len(rolled))) == rolled


def test_a_port_is_barred_however_it_is_spelled():
    barred = crew(conditions=[Condition(id="c", kind="lockout", note="São Brás")])
    with pytest.raises(Refusal, match="São Brás"):
        do(barred, StartLeave(port_class="B", port="sao bras"), by=PLAYER)
    assert after(barred, Dismiss(target="Lockout (Sao Bras)")).conditions == ()


@pytest.mark.parametrize(("chances", "lie_low", "said"), [(0, False, False), (1, False, True), (2, True, False)])
def test_only_a_paid_leave_mentions_a_chance_to_lie_low(chances, lie_low, said):
    before = crew()
    for _ in range(chances):
        before = after(before, AddReward(kind="lie_low"))
    assert (Remarked(remark="could_lie_low") in do(before, StartLeave(port_class="B", lie_low=lie_low)).events) is said
