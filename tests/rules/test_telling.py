"""What a result says, beyond the numbers."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.jobs import ShadowJob
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.actions.warden import AddCondition, AddReward
from bot.rules.state.changes import changes
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Noted, Remarked, Reminded
from bot.rules.state.things import Fine, Matter, is_matter
from tests.helpers.rules import after, character, crew, do


@pytest.mark.parametrize(("favor", "remark"), [("fuel", "took_fuel"), ("contact", "took_contact")])
def test_taking_outlaw_says_what_for(favor, remark):
    assert Remarked(remark=remark) in do(crew(), TakeOutlaw(favor=favor)).events


@pytest.mark.parametrize(("chances", "lie_low", "said"), [(0, False, False), (1, False, True), (2, True, False)])
def test_only_a_paid_leave_mentions_a_chance_to_lie_low(chances, lie_low, said):
    before = crew()
    for _ in range(chances):
        before = after(before, AddReward(kind="lie_low"))
    assert (Remarked(remark="could_lie_low") in do(before, StartLeave(port_class="B", lie_low=lie_low)).events) is said


def test_assurance_is_not_asked_about_the_creditors_own_nephew():
    reminder, before = Reminded(condition="assurance"), after(crew("assurance", debt=6), Check(track="debt"), 6)
    assert reminder in do(before, Hire(name="Bo", salary=1, loyalty=1, someone_else=True)).events
    assert reminder not in do(before, Hire(target="nepotism", name="Bo", salary=1, loyalty=1)).events


@pytest.mark.parametrize(("reward", "noted"), [("bribes", True), ("cargo", False)])
def test_a_note_with_no_reward_to_hold_it_goes_in_the_log(reward, noted):
    assert (Noted(note="Ice") in do(crew(outlaw=3), ShadowJob(reward=reward, note="Ice")).events) is noted


def test_only_a_lockouts_note_is_a_port():
    barred = after(crew(), AddCondition(kind="lockout", note="Io"))
    assert after(barred, AddCondition(kind="lockdown", note="Io")).under("lockdown")


def test_a_change_after_an_addition_is_still_reported():
    fine, before = Fine(id="f", amount=5), crew(fines=[Fine(id="f", amount=5, pay_now=True)])
    found = changes(before, crew(characters=[character("A")], fines=[fine]))
    assert [type(change) for change in found] == [Added, Changed] and not found[1].is_about_the_crew


def test_how_far_an_entry_moved_each_score():
    entry = Entry(events=changes(crew(debt=9, outlaw=4, purse=1), crew(debt=7, outlaw=4, purse=50)))
    assert (entry.moved("debt"), entry.moved("outlaw")) == (-2, 0)


def test_a_matter_is_known_by_its_kind():
    note = Matter(id="n", kind="note", note="Hello")
    assert is_matter(note, "note") and not is_matter(note, "bribe")
