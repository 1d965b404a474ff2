from dataclasses import replace

import pytest

from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, LoyaltySave
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.debt import AddDebt, ReduceDebt, SetDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.jobs import AddJob, DropJob, PayJob, ShadowJob
from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw, SetOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.warden import AddCondition, AddFine, AddReward, Dismiss, LiftCondition
from bot.rules.credits import Adjustment
from bot.rules.state.events import Added
from bot.service.requests import TakeBack
from tests.helpers.rewinds import START, log_of, take_back_the_first, without
from tests.helpers.rules import after, contractor, crew, each, kinds
from tests.helpers.steps import DEBT, OUTLAW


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


def test_a_condition_that_stood_at_zero_before_stays_when_debt_returns_there():
    start = crew("lockdown")
    assert take_back_the_first((AddDebt(amount=3), 20), start=start) == start


def test_a_set_of_another_number_or_another_row_is_no_obstacle():
    assert take_back_the_first((DEBT, 12), (DEBT, 5)).conditions == ()
    assert each(take_back_the_first((DEBT, 3), EditCharacter(target="A", credits=1)), "stress") == [9, 2]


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


def test_a_player_may_do_again_what_they_did_with_their_own_character():
    log = log_of(START, AddOutlaw(amount=1), SpendCredits(amount=100, target="A"))
    assert each(without(1, START, log | {2: replace(log[2], by="player")}).crew, "credits") == [800, 0]


def test_what_one_later_check_opened_twice_keeps_its_id():
    start = crew(debt=18)
    log = log_of(start, AddOutlaw(amount=1), (DEBT, 18, 18, 3))
    (added,) = log[2].all(Added)
    assert without(1, start, log).crew.matters == (added.thing,)


async def test_a_thing_keeps_its_own_id_when_the_replay_opens_less_beside_it(books):
    await books.open(debt=15)
    await books.do(SetHouseRules(changes={"leave_checks_twice": True}))
    hired = await books.entry(Hire(name="Pike", salary=5, loyalty=5))
    await books.do(StartLeave(port_class="S"), 15)
    leave = (await books.crew()).leave
    await books.take_back(hired)
    assert (await books.crew()).open_things == [leave], "so that its Finish leave button still works"


async def test_a_condition_that_came_up_again_is_the_same_whatever_its_note(books):
    await books.open(debt=12)
    added = await books.entry(AddCondition(kind="frozen", note="By the bank"))
    await books.do(DEBT, 12)
    assert (await books.take_back(added)).lines[0] == "Because of #3 (Debt Check), Frozen (By the bank) stays as it is."


async def test_a_lockout_from_another_port_is_another_lockout(books):
    await books.open(debt=12)
    added = await books.entry(AddCondition(kind="lockout", note="Tyr"))
    await books.play(SetDebt(value=0), AddCondition(kind="lockout", note="Vesta"))
    assert (await books.take_back(added)).lines == [
        "Because of #3 (Debt corrected), Lockout (Tyr) stays off the books."
    ]


@pytest.mark.parametrize(
    ("older", "mistake", "stands_in"),
    [
        (AddFine(amount=1000), (OUTLAW, 1, 2), True),
        (AddFine(amount=999), (OUTLAW, 1, 2), False),
        ((OUTLAW, 6, 1), (OUTLAW, 6, 2), True),
        ((OUTLAW, 11), (OUTLAW, 6, 2), False),
        (AddCondition(kind="lockout", note="Tyr"), AddCondition(kind="lockout", note="Vesta"), False),
        (AddCondition(kind="chaperone"), AddCondition(kind="frozen"), False),
        (AddReward(kind="cargo", note="Ice"), AddReward(kind="cargo", note="Ore"), False),
        ((DEBT, 5), (DEBT, 13), True),
    ],
)
async def test_only_a_thing_that_is_as_good_stands_in_for_one_that_is_taken_back(books, older, mistake, stands_in):
    await books.open(debt=13, outlaw=12)
    await books.play(older)
    before = (await books.crew()).things
    await books.play(mistake)
    (new,) = (await books.crew()).things.keys() - before.keys()
    await books.do(Dismiss(target=new))
    if stands_in:
        await books.take_back(3)
        assert (await books.crew()).open_things == []
    else:
        assert "would not have been there" in await books.refused(TakeBack(entry=3))


async def test_of_two_things_that_read_alike_the_one_that_is_alike_in_all_stands_in(books):
    await books.open(debt=9)
    await books.play((DEBT, 8), AddJob(title="Behest", worth=1))
    mistake = await books.entry(AddJob(title="Behest", worth=1))
    await books.do(DropJob(target=(await books.crew()).jobs[2].id))
    await books.take_back(mistake)
    assert [job.for_creditor for job in (await books.crew()).jobs] == [True]
