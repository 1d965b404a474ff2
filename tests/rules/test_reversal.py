"""Taking back one entry on today's books, and undo around quiet taps."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, Hire, RollForAll
from bot.rules.actions.debt import AddDebt, ReduceDebt, SetDebt
from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, EditJob, PayJob, ShadowJob
from bot.rules.actions.law import PayAtOffice, PayNow, Surrender
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw, SetOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter, SetAway, StepStress
from bot.rules.actions.warden import AddCondition, EditCrew, LiftCondition
from bot.rules.credits import Adjustment
from bot.rules.refusal import Refusal
from bot.rules.reversal import taken_back, undone
from bot.rules.state.entry import Entry
from bot.rules.state.things import Fine
from tests.rules.helpers import after, character, contractor, crew, do, each, kinds

START = crew(debt=17, outlaw=16, characters=[character("A", stress=9, credits=900), character("B")])
DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")


def played(before, action, *faces):
    game = do(before, action, *faces)
    return game.crew, Entry(action=game.action.logged(), events=game.events)


def take_back_the_first(*steps, start=START):
    """Each step is an action, or an action with its dice."""
    states, entries = [start], []
    for step in steps:
        state, entry = played(states[-1], *(step if isinstance(step, tuple) else [step]))
        states.append(state)
        entries.append(entry)
    return taken_back(states[-1], start, entries[0], states[1], dict(enumerate(entries[1:], 2)))


def test_numbers_move_back_what_was_closed_returns_and_later_dice_stand():
    frozen = after(after(START, DEBT, 12), AddJob(title="Heist", worth=4))
    left = take_back_the_first(
        (PayJob(target="Heist"), 5, 5), AddCredits(amount=100, target="B"), (AddDebt(amount=1), 3), start=frozen
    )
    assert (left.debt, each(left, "credits"), each(left, "stress")) == (18, [900, 100], [10, 3])
    assert (left.conditions, left.jobs) == (frozen.conditions, frozen.jobs)


@pytest.mark.parametrize(
    "slip",
    [
        (DEBT, 7),
        (DEBT, 1),
        (DEBT, 16),
        (OUTLAW, 3, 7),
        (Payday(), 3, 4),
        StartLeave(port_class="B"),
        AddCharacter(name="C"),
        RemoveCharacter(target="B", fate="died"),
        EditCharacter(target="A", new_name="Ada", away=True),
        EditCrew(creditor="Halcyon"),
    ],
)
def test_a_slip_under_something_unrelated_leaves_no_trace(slip):
    assert take_back_the_first(slip, AddOutlaw(amount=1)) == replace(START, outlaw=17)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([AddJob(title="T", worth=1), (PayJob(target="T"), 1, 1)], "no longer in the books"),
        ([AddJob(title="T", worth=1), EditJob(target="T", worth=2)], "has changed since"),
        ([(DEBT, 12), (DEBT, 12)], "#2 depends on .*Frozen"),
        ([(DEBT, 5), (DEBT, 5)], "#2 depends on"),
        ([AddCharacter(name="C"), AddCredits(amount=5, target="C"), SpendCredits(amount=5, target="C")], "#2 depends"),
        ([Hire(name="Bo", salary=1, loyalty=1), (DEBT, 10)], "contractor who is not on the books"),
        ([(AddDebt(amount=1), 20), SetDebt(value=5)], "#2 has since set Debt"),
        ([AddOutlaw(amount=1), SetOutlaw(value=5)], "#2 has since set Outlaw"),
        ([AddOutlaw(amount=1), ShadowJob(reward="new_identity")], "#2 has since set Outlaw"),
        ([AddCredits(amount=5), SetCredits(amount=50)], "#2 has since set the purse"),
        ([SpendCredits(amount=5, target="A"), (DEBT, 16)], "#2 has since set credits"),
        ([(DEBT, 3), EditCharacter(target="A", stress=15)], "#2 has since set Stress"),
        ([(DEBT, 3), StartLeave(port_class="X"), (FinishLeave(), 20)], "#3 has since set Stress"),
        ([(Payday(), 1, 1), SpendCredits(amount=600, target="B")], "credits would be -600"),
        ([ReduceDebt(amount=5), (AddDebt(amount=4), 20)], "Debt would be 21"),
        ([(DEBT, 3), StepStress(target="B", by=-1)], "below the minimum"),
        ([RemoveCharacter(target="B", fate="left"), AddCharacter(name="b")], "already has someone"),
        ([AddCredits(amount=5, target="B"), RemoveCharacter(target="B", fate="left", credits="lost")], "no longer"),
        ([EditCrew(creditor="One"), EditCrew(creditor="Two")], "The creditor.* has changed"),
    ],
)
def test_it_is_refused_when_something_later_depends_on_it(steps, cause):
    with pytest.raises(Refusal, match=cause):
        take_back_the_first(*steps)


@pytest.mark.parametrize(
    ("opening", "steps", "cause"),
    [
        ([StartLeave(port_class="S")], [(FinishLeave(), 20), StartLeave(port_class="S")], "another leave"),
        ([OUTLAW, 11], [(OUTLAW, 16), (OUTLAW, 11)], "no longer in the books"),
        ([OUTLAW, 11], [Surrender(), (OUTLAW, 11)], "has another by now"),
        ([DEBT, 15], [(RollForAll(), 0), DismissContractor(target="Bo")], "contractor who is not"),
    ],
)
def test_what_was_closed_cannot_always_return(opening, steps, cause):
    start = after(replace(START, contractors=(contractor("Bo"),)), *opening)
    with pytest.raises(Refusal, match=cause):
        take_back_the_first(*steps, start=start)


def test_an_adjustment_is_no_set():
    left = take_back_the_first(AddCredits(amount=5), SetCredits(amount=Adjustment(by=50)))
    assert left.purse == 50


@pytest.mark.parametrize("held", [AddCondition(kind="frozen"), AddCondition(kind="lockout", note="Io")])
def test_a_condition_that_came_up_again_does_not_stack_on_its_return(held):
    left = take_back_the_first(LiftCondition(), held, start=after(START, held))
    assert kinds(left.conditions) == [held.kind]


def test_reaching_zero_by_taking_back_ends_the_conditions_on_debt():
    start = crew("chaperone")
    left = take_back_the_first((AddDebt(amount=12), 20), (DEBT, 12), start=start)
    assert left == start


def test_a_fine_that_has_only_lapsed_can_still_be_taken_back():
    assert take_back_the_first((OUTLAW, 1, 1), (OUTLAW, 20)) == START
    fined = replace(START, fines=(Fine(id="f", amount=5, pay_now=True),))
    assert take_back_the_first((OUTLAW, 20), (PayAtOffice(), 20), start=fined).fines == ()
    with pytest.raises(Refusal, match="no longer"):
        take_back_the_first((OUTLAW, 1, 1), PayNow())


def test_undo_keeps_the_taps_that_came_after():
    anxious, entry = played(START, DEBT, 3)
    tapped = after(after(anxious, StepStress(target="A", by=1)), SetAway(target="B", away=True))
    left = undone(tapped, START, entry)
    assert (each(left, "stress"), each(left, "away")) == ([10, 2], [False, True])


def test_undo_keeps_stress_in_its_range():
    anxious, entry = played(START, DEBT, 3)
    assert each(undone(after(anxious, StepStress(target="B", by=-1)), START, entry), "stress") == [9, 2]
    calmed, entry = played(crew(characters=[character("A", stress=20)]), EditCharacter(target="A", stress=5))
    before = replace(calmed, characters=(character("A", stress=20),))
    assert each(undone(after(calmed, StepStress(target="A", by=1)), before, entry), "stress") == [20]


def test_undo_leaves_table_edits_and_house_rules_as_they_are_now():
    anxious, entry = played(START, DEBT, 3)
    edited = after(anxious, EditRow(table="debt", roll=1, name="Mine", text="Text"))
    edited = after(edited, SetHouseRules(changes={"borrowing": False}))
    assert undone(edited, START, entry) == replace(
        START, table_edits=edited.table_edits, house_rules=edited.house_rules
    )


@pytest.mark.parametrize(
    ("shelf", "make", "leaving", "joining"),
    [
        ("characters", character, RemoveCharacter(target="N0", fate="left"), AddCharacter(name="New")),
        ("contractors", contractor, DismissContractor(target="N0"), Hire(name="New", salary=1, loyalty=1)),
    ],
)
def test_someone_returns_only_if_there_is_room(shelf, make, leaving, joining):
    full = crew(**{shelf: [make(f"N{n}") for n in range(30)]})
    assert len(getattr(take_back_the_first(leaving, start=full), shelf)) == 30
    with pytest.raises(Refusal, match="no room"):
        take_back_the_first(leaving, joining, start=full)


def test_a_condition_that_stood_at_zero_before_stays_when_debt_returns_there():
    start = crew("lockdown")
    assert take_back_the_first((AddDebt(amount=3), 20), start=start) == start


def test_a_set_of_another_number_or_another_row_is_no_obstacle():
    assert take_back_the_first((DEBT, 12), (DEBT, 5)).conditions == ()
    assert each(take_back_the_first((DEBT, 3), EditCharacter(target="A", credits=1)), "stress") == [9, 2]
