"""Taking back one entry by replaying the rest, and undo around quiet taps."""

import re
from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, LoyaltySave
from bot.rules.actions.debt import AddDebt, ReduceDebt, SetDebt
from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, EditJob, PayJob, ShadowJob
from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.law import PayAtOffice, PayBribe, PayNow
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw, SetOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, StepStress
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.actions.warden import AddFine, AddReward, Dismiss, EditCrew, LiftCondition
from bot.rules.credits import Adjustment
from bot.rules.rewind.take_back import InTheWay, Log, take_back
from bot.rules.rewind.undo import restored
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added
from bot.rules.state.seating import Seating
from bot.rules.state.things import Fine
from tests.helpers.rules import after, character, contractor, crew, do, each, kinds

START = crew(debt=17, outlaw=16, characters=[character("A", stress=9, credits=900), character("B")])
DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")


def played(before, action, *faces):
    game = do(before, action, *faces)
    return game.crew, Entry(action=game.action.logged(), dice=faces, sides=game.dice.sides, events=game.events)


def without(number, start, entries):
    return take_back(number, Log(start, entries), Seating()).without_it


def take_back_the_first(*steps, start=START):
    """Each step is an action, or an action with its dice."""
    return without(1, start, log_of(start, *steps)).crew


def log_of(state, *steps):
    log = {}
    for number, step in enumerate(steps, 1):
        state, log[number] = played(state, *(step if isinstance(step, tuple) else [step]))
    return log


def test_numbers_move_back_what_was_closed_returns_and_later_dice_stand():
    frozen = after(after(START, DEBT, 12), AddJob(title="Heist", worth=4))
    left = take_back_the_first(
        (PayJob(target="Heist"), 5, 5), AddCredits(amount=100, target="B"), (AddDebt(amount=1), 3), start=frozen
    )
    assert (left.debt, each(left, "credits"), each(left, "stress")) == (18, [900, 100], [10, 3])
    assert (left.conditions, left.jobs) == (frozen.conditions, frozen.jobs)


@pytest.mark.parametrize(
    "mistake",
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
def test_a_slip_under_something_unrelated_leaves_no_trace(mistake):
    assert take_back_the_first(mistake, AddOutlaw(amount=1)) == replace(START, outlaw=17)


@pytest.mark.parametrize(
    ("steps", "number", "cause"),
    [
        ([AddJob(title="T", worth=1), (PayJob(target="T"), 1, 1)], 2, "Job: T .* would not have been there"),
        ([AddJob(title="T", worth=1), EditJob(target="T", worth=2)], 2, "would not have been there"),
        ([AddCharacter(name="C"), AddOutlaw(amount=1), AddCredits(amount=5, target="C")], 3, "nothing to act on"),
        ([(Payday(), 1, 1), SpendCredits(amount=600, target="B")], 2, "600cr short"),
        ([ReduceDebt(amount=5), (AddDebt(amount=4), 20)], 2, "never passes 20"),
        ([(DEBT, 3), StepStress(target="B", by=-1)], 2, "never below Minimum"),
        ([RemoveCharacter(target="B", fate="left"), AddCharacter(name="b")], 2, "already has someone"),
        ([ReduceOutlaw(amount=3), AddOutlaw(amount=5)], 2, "other dice"),
        ([AddOutlaw(amount=3), (AddOutlaw(amount=2), 20)], 2, "other dice"),
        ([(OUTLAW, 1, 1), PayNow()], 2, "Fine of 500cr.* would not"),
    ],
)
def test_it_is_refused_when_something_later_would_not_have_been_allowed(steps, number, cause):
    with pytest.raises(InTheWay) as blocked:
        take_back_the_first(*steps)
    assert blocked.value.number == number and re.search(cause, str(blocked.value.refusal))


@pytest.mark.parametrize(
    ("steps", "field", "value"),
    [
        ([(AddDebt(amount=1), 20), SetDebt(value=5)], "debt", 5),
        ([ReduceDebt(amount=2), (PayJob(worth=17), 1, 1)], "debt", 0),
        ([AddOutlaw(amount=1), SetOutlaw(value=5)], "outlaw", 5),
        ([ReduceOutlaw(amount=12), ShadowJob(reward="new_identity")], "outlaw", 5),
        ([AddOutlaw(amount=4), (AddOutlaw(amount=5), 20)], "outlaw", 20),
        ([AddCredits(amount=5), SetCredits(amount=50)], "purse", 50),
        ([AddCredits(amount=5), (DEBT, 16)], "purse", 0),
        ([EditCrew(creditor="One"), EditCrew(creditor="Two")], "creditor", "Two"),
    ],
)
def test_a_later_rule_has_the_last_word(steps, field, value):
    assert getattr(take_back_the_first(*steps), field) == value


def test_a_later_roll_keeps_its_verdict_and_row_whatever_it_would_have_been_against():
    assert kinds(take_back_the_first(SetDebt(value=12), (DEBT, 12), start=crew(debt=3)).conditions) == ["frozen"]
    assert take_back_the_first(SetDebt(value=3), (DEBT, 12)).conditions == ()
    tempted = after(replace(START, contractors=(contractor("Bo", loyalty=10),)), DEBT, 15)
    left = take_back_the_first(EditContractor(target="Bo", loyalty=80), (LoyaltySave(target="Bo"), 50), start=tempted)
    assert left.contractors == tempted.contractors and not left.matters


def test_what_later_entries_opened_keeps_its_id():
    log = log_of(START, (DEBT, 12), (DEBT, 12), (DEBT, 2), LiftCondition(), (DEBT, 12))
    opened = {event.thing.id for number in (3, 5) for event in log[number].all(Added)}
    for mistake in (1, 4):
        assert {thing.id for thing in without(mistake, START, log).crew.open_things} == opened


def test_of_two_equal_things_the_other_stands_in():
    assert take_back_the_first(AddFine(amount=5), AddFine(amount=5), (PayAtOffice(), 20)).fines == ()
    assert take_back_the_first((DEBT, 5), (DEBT, 9), ReplaceGear()).matters == ()


def test_what_only_a_replay_opens_has_the_same_id_each_time():
    hired = replace(START, contractors=(contractor("Bo"),))
    log = log_of(hired, DismissContractor(target="Bo"), (DEBT, 10))
    assert kinds(without(1, hired, log).crew.matters) == ["payroll"]
    assert without(1, hired, log).crew == without(1, hired, log).crew


def test_a_players_check_cannot_come_to_replace_a_bribe():
    stopped = after(START, OUTLAW, 6, 1)
    log = log_of(stopped, PayBribe(), (OUTLAW, 20))
    assert without(1, stopped, log).crew.matters == ()
    with pytest.raises(InTheWay):
        without(1, stopped, log | {2: replace(log[2], by="player")})


def test_a_tap_on_a_character_whose_adding_was_undone_is_passed_over():
    log = log_of(START, AddOutlaw(amount=1), AddCharacter(name="C"), StepStress(target="C", by=1))
    del log[2]
    assert without(1, START, log).crew == START


def test_an_adjustment_is_no_set():
    left = take_back_the_first(AddCredits(amount=5), SetCredits(amount=Adjustment(by=50)))
    assert left.purse == 50


def test_a_condition_that_came_up_again_does_not_stack_on_its_return():
    left = take_back_the_first(LiftCondition(), (DEBT, 12), start=after(START, DEBT, 12))
    assert kinds(left.conditions) == ["frozen"]


def test_reaching_zero_by_taking_back_ends_the_conditions_on_debt():
    start = crew("chaperone")
    left = take_back_the_first((AddDebt(amount=12), 20), (DEBT, 12), start=start)
    assert left == start


def test_a_fine_that_has_only_lapsed_can_still_be_taken_back():
    assert take_back_the_first((OUTLAW, 1, 1), (OUTLAW, 20)) == START
    fined = replace(START, fines=(Fine(id="f", amount=5, pay_now=True),))
    assert take_back_the_first((OUTLAW, 20), (PayAtOffice(), 20), start=fined).fines == ()
    assert take_back_the_first(PayNow(), (OUTLAW, 20), start=fined).fines == (Fine(id="f", amount=5),)


def test_undo_keeps_the_taps_that_came_after():
    anxious, entry = played(START, DEBT, 3)
    tapped = after(after(anxious, StepStress(target="A", by=1)), SetAway(target="B", away=True))
    left = restored(tapped, START, entry)
    assert (each(left, "stress"), each(left, "away")) == ([10, 2], [False, True])


def test_undo_keeps_stress_in_its_range():
    anxious, entry = played(START, DEBT, 3)
    assert each(restored(after(anxious, StepStress(target="B", by=-1)), START, entry), "stress") == [9, 2]
    calmed, entry = played(crew(characters=[character("A", stress=20)]), EditCharacter(target="A", stress=5))
    before = replace(calmed, characters=(character("A", stress=20),))
    assert each(restored(after(calmed, StepStress(target="A", by=1)), before, entry), "stress") == [20]


def test_undo_leaves_table_edits_and_house_rules_as_they_are_now():
    anxious, entry = played(START, DEBT, 3)
    edited = after(anxious, EditRow(table="debt", roll=1, name="Mine", text="Text"))
    edited = after(edited, SetHouseRules(changes={"borrowing": False}))
    assert restored(edited, START, entry) == replace(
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
    with pytest.raises(InTheWay, match="at most 30"):
        take_back_the_first(leaving, joining, start=full)


def test_a_condition_that_stood_at_zero_before_stays_when_debt_returns_there():
    start = crew("lockdown")
    assert take_back_the_first((AddDebt(amount=3), 20), start=start) == start


def test_a_set_of_another_number_or_another_row_is_no_obstacle():
    assert take_back_the_first((DEBT, 12), (DEBT, 5)).conditions == ()
    assert each(take_back_the_first((DEBT, 3), EditCharacter(target="A", credits=1)), "stress") == [9, 2]


def test_something_returns_only_within_the_limit_of_open_things():
    full = crew(fines=[Fine(id=f"f{n}", amount=5) for n in range(200)])
    with pytest.raises(InTheWay, match="at most 200"):
        take_back_the_first(Dismiss(target="f0"), AddJob(title="T", worth=1), start=full)


def test_a_hire_is_not_asked_about_a_nepotism_that_a_take_back_reopens():
    left = take_back_the_first(Dismiss(), Hire(name="Bo", salary=1, loyalty=1), start=after(START, DEBT, 6))
    assert (kinds(left.matters), len(left.contractors)) == (["nepotism"], 1)


def test_a_job_that_returns_is_not_taken_for_an_unlisted_one_that_was_paid_since():
    posted = after(START, AddJob(title="Heist", worth=4))
    left = take_back_the_first(Dismiss(), (PayJob(), 1, 1), start=posted)
    assert (left.jobs, left.debt) == (posted.jobs, 16)


def test_a_chaperone_stays_though_the_debt_that_brought_them_is_taken_back():
    left = take_back_the_first((AddDebt(amount=14), 20), (DEBT, 14), start=crew())
    assert (left.debt, kinds(left.conditions)) == (0, ["chaperone"])


def test_both_things_that_one_later_check_opened_stay_open():
    left = take_back_the_first(AddOutlaw(amount=1), (DEBT, 18, 6), start=crew(debt=18))
    assert kinds(left.matters) == ["consolidation", "nepotism"]


def test_a_condition_that_came_up_again_keeps_its_place_on_the_console():
    start = crew("frozen", "assurance", debt=12)
    assert take_back_the_first(AddOutlaw(amount=1), (DEBT, 12), start=start) == start


@pytest.mark.parametrize(
    "steps",
    [
        [Hire(name="A", salary=1, loyalty=1), DismissContractor()],
        [AddJob(title="T", worth=1), StartLeave(port_class="S"), Dismiss(target="T")],
    ],
)
def test_a_thing_of_another_kind_never_stands_in(steps):
    with pytest.raises(InTheWay, match="would not have been there"):
        take_back_the_first(*steps)


def test_a_player_may_do_again_what_they_did_with_their_own_character():
    log = log_of(START, AddOutlaw(amount=1), SpendCredits(amount=100, target="A"))
    assert each(without(1, START, log | {2: replace(log[2], by="player")}).crew, "credits") == [800, 0]


def test_of_the_things_that_a_later_entry_acted_on_only_the_missing_one_is_named():
    start = replace(START, fines=(Fine(id="f", amount=500, pay_now=True),))
    lie_low = StartLeave(port_class="S", lie_low=True, target="lie low")
    with pytest.raises(InTheWay, match=r"(?i)lie low.* would not have been there"):
        take_back_the_first(AddReward(kind="lie_low"), lie_low, start=start)


def test_what_one_later_check_opened_twice_keeps_its_id():
    start = crew(debt=18)
    log = log_of(start, AddOutlaw(amount=1), (DEBT, 18, 18, 3))
    (added,) = log[2].all(Added)
    assert without(1, start, log).crew.matters == (added.thing,)
