"""Jobs, Payday, borrowing, shadow work and Shore Leave."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.debt import Borrow
from bot.rules.actions.jobs import AddJob, DropJob, EditJob, PayJob, ShadowJob
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.rewards import UseReward
from bot.rules.engine.game import Actor
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale, WardenOnly
from bot.rules.state.events import LeftOver, Reminded
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import REWARDS, Condition, Fine, Job, Reward
from tests.helpers.rules import PLAYER, after, character, crew, do, drawn, each, kinds

LIE_LOW = Reward(id="r", kind="lie_low")
TETHYS = Condition(id="t", kind="lockout", note="Tethys")


def test_a_job_lowers_debt_by_its_worth_and_pays_once():
    listed = after(crew("frozen", "chaperone", debt=2, characters=[character("A")]), AddJob(title="Heist", worth=5))
    outcome = do(listed, PayJob(target="heist"), 7, 3)
    assert (outcome.crew.debt, each(outcome.crew, "credits"), outcome.crew.open_things) == (0, [10_000], [])
    assert LeftOver(track="debt", amount=3) in outcome.events


def test_a_job_worth_nothing_only_sends_the_chaperone_home():
    done = after(crew("frozen", "chaperone", debt=5), PayJob(worth=0))
    assert (done.debt, done.purse, kinds(done.conditions)) == (5, 0, ["frozen"])


def test_jobs_of_one_title_are_told_apart_only_when_they_differ():
    twins = crew(debt=5, jobs=[Job(id="a", title="Behest"), Job(id="b", title="Behest")])
    assert [job.id for job in after(twins, DropJob(target="behest")).jobs] == ["b"]
    with pytest.raises(Question, match="Which open job"):
        do(after(twins, EditJob(target="b", worth=3)), PayJob(target="behest"))


@pytest.mark.parametrize(("for_creditor", "offered"), [(True, [Check(track="debt", again=True)]), (False, [])])
def test_dropping_the_creditors_job_offers_a_check(for_creditor, offered):
    outcome = do(crew(jobs=[Job(id="j", title="Job", for_creditor=for_creditor)]), DropJob(target="job"))
    assert [offer.request for offer in outcome.offers] == offered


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


@pytest.mark.parametrize("kind", REWARDS)
def test_held_rewards(kind):
    done = after(crew("chaperone", "frozen", debt=12), ShadowJob(reward=kind, note="Crates"))
    assert (done.debt, kinds(done.conditions)) == (12, ["frozen"])
    assert [(reward.kind, reward.note) for reward in done.rewards] == [(kind, "Crates")]


@pytest.mark.parametrize(
    ("outlaw", "work", "left"),
    [
        (9, ShadowJob(reward="bribes", worth=3), 6),
        (9, ShadowJob(reward="bribes", worth=3, amount=5), 4),
        (9, ShadowJob(reward="new_identity"), 5),
        (3, ShadowJob(reward="new_identity"), 3),
    ],
)
def test_rewards_that_lower_outlaw(outlaw, work, left):
    assert after(crew(outlaw=outlaw), work) == crew(outlaw=left)


def test_a_bargained_payday():
    assert each(after(crew(characters=[character("A")]), ShadowJob(reward="cargo", payday=True), 2, 2), "credits") == [
        4000
    ]


def test_using_rewards_and_vouchers():
    holders = [character("A", vouchers=1), character("B", vouchers=1)]
    stocked = crew(characters=holders, rewards=[LIE_LOW, Reward(id="s", kind="ship_work")])
    plays_b = Actor(own=frozenset("b"), others=frozenset("a"))
    assert after(stocked, UseReward(target="Ship work"), by=PLAYER).rewards == (LIE_LOW,)
    assert each(after(stocked, UseReward(target="voucher"), by=plays_b), "vouchers") == [1, 0]
    with pytest.raises(WardenOnly):
        do(stocked, UseReward(target="A"), by=plays_b)
    with pytest.raises(Refusal, match="Lie low"):
        do(stocked, UseReward(target="lie low"))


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


@pytest.mark.parametrize(
    ("action", "faces"),
    [
        (Check(track="outlaw"), [20]),
        (PayJob(worth=0), []),
        (ShadowJob(reward="drugs"), []),
        (StartLeave(port_class="S"), []),
    ],
)
def test_what_lapses_pay_now(action, faces):
    fined = crew(fines=[Fine(id="f", amount=500, pay_now=True)])
    assert after(fined, action, *faces).fines == (Fine(id="f", amount=500),)
    assert after(fined, Check(track="debt"), 20) == fined
