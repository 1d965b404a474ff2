"""The scores and creditors that the chart, the statement and the wiki page tell, once something is taken back."""

import pytest

from bot.rules.state.events import Added, Noted, Remarked, Removed
from bot.rules.state.things import Job
from bot.service.story.what_stands import what_stands
from tests.helpers.logs import change, debt, entry, log, rewind

PAID_IN_FULL = Remarked(remark="paid_in_full")
NOTE = Noted(note="Quietly")


def last_of(*entries, undone=(1,)):
    """The last entry as it is told. Unless `undone` says otherwise, the first was taken back."""
    *_, last = what_stands(log(*entries, undone=undone))
    return last.entry


def creditor(before, after):
    return entry("edit_crew", change("creditor", before, after))


def test_a_score_starts_from_the_first_entry_that_records_it():
    told = last_of(entry(None), debt("add_debt", 3, 8), debt("add_debt", 8, 9), undone=[2])
    assert told == debt("add_debt", 3, 4)


def test_taking_back_an_entry_with_no_score_moves_no_score():
    assert last_of(entry("payday"), debt("add_debt", 3, 4)) == debt("add_debt", 3, 4)


def test_each_entry_starts_from_where_the_one_before_left_off():
    told = last_of(debt("add_debt", 3, 8), debt("add_debt", 8, 9), debt("add_debt", 9, 11))
    assert told == debt("add_debt", 4, 6)


@pytest.mark.parametrize(
    ("rewinds", "undone"),
    [
        ([rewind("undo", 1)], [1]),
        ([rewind("take_back", 1), rewind("undo", 2, had_taken_back=1)], [2]),
    ],
)
def test_once_a_rewind_is_behind_it_an_entry_is_told_as_it_was_logged(rewinds, undone):
    by_hand = entry(None, debt=12)
    assert last_of(debt("add_debt", 3, 8), *rewinds, by_hand, undone=undone) == by_hand


def test_after_a_take_back_the_ledger_is_believed_over_the_arithmetic():
    told = last_of(
        debt("add_debt", 3, 8),
        debt(None, 8, 2),
        rewind("take_back", 1, debt=2),
        debt("add_debt", 2, 7),
        debt("add_debt", 7, 8),
        undone=[1, 4],
    )
    assert told == debt("add_debt", 2, 3)


@pytest.mark.parametrize(
    ("job", "left"),
    [
        (debt("pay_job", 15, 14, given={}), 9),
        (debt("pay_job", 15, 11, given={"worth": 4}), 6),
        (debt("pay_job", 15, 12, title="Job done"), 7),
    ],
    ids=["routine", "priced", "from the first release"],
)
def test_a_job_that_was_never_listed_pays_off_what_it_did(job, left):
    assert last_of(debt("add_debt", 10, 15), job).debt == left


@pytest.mark.parametrize(("edit", "left"), [({"title": "Raid"}, 8), ({"worth": 4}, 6)])
def test_a_job_is_worth_what_the_edits_that_stand_made_it(edit, left):
    target = {"target": {"id": "j"}}
    told = last_of(
        entry("add_job", Added(thing=Job(id="j", title="Heist", worth=2)), debt=10),
        entry("edit_job", given=target | {"worth": 4}, debt=10),
        entry("edit_job", given=target | edit, debt=10),
        debt("pay_job", 10, 6, Removed(thing=Job(id="j", title="Heist", worth=4)), given=target),
        undone=[2],
    )
    assert told.debt == left


@pytest.mark.parametrize(
    ("key", "start", "fall", "is_paid_in_full"),
    [
        ("reduce_debt", 1, 1, True),
        ("pay_job", 1, 1, True),
        ("reduce_debt", 2, 1, False),
        ("reduce_debt", 0, 1, False),
        ("set_debt", 1, 6, False),
    ],
)
def test_debt_is_paid_in_full_by_the_reduction_that_would_have_cleared_it(key, start, fall, is_paid_in_full):
    higher = start + 5
    told = last_of(debt("add_debt", start, higher), debt(key, higher, higher - fall))
    assert (PAID_IN_FULL in told.events) == is_paid_in_full


@pytest.mark.parametrize(
    ("later", "events"),
    [
        (debt("reduce_debt", 5, 3), (change("debt", 0, 0),)),
        (debt("pay_job", 5, 4, NOTE), (NOTE,)),
        (entry(None, debt=5), ()),
    ],
)
def test_a_score_that_would_have_stayed_is_mentioned_only_if_moving_it_was_the_whole_entry(later, events):
    assert last_of(debt("add_debt", 0, 5), later).events == events


@pytest.mark.parametrize(
    ("later", "events"),
    [
        ([creditor("Bank", "Cartel")], (change("creditor", "Acme", "Cartel"),)),
        ([creditor("Bank", "Cartel"), creditor("Cartel", "Duke")], (change("creditor", "Cartel", "Duke"),)),
        ([creditor("Bank", "Acme")], ()),
        ([entry("name_creditor", given={"name": "Bank"})], (change("creditor", "Acme", "Bank"),)),
        ([entry("edit_crew", given={"creditor": "Bank"})], (change("creditor", "Acme", "Bank"),)),
        ([entry("edit_crew", given={"name": "Gannet"})], ()),
    ],
)
def test_a_new_creditor_takes_over_from_the_one_that_stands(later, events):
    assert last_of(creditor("Acme", "Bank"), *later).events == events


def test_naming_the_creditor_that_a_crew_has_always_had_is_no_change():
    assert last_of(entry("edit_crew", given={"creditor": "Acme"}), undone=()).events == ()


@pytest.mark.parametrize(("key", "is_paid"), [("reduce_debt", True), ("spend_credits", True), ("set_debt", False)])
def test_any_action_but_a_correction_that_comes_to_clear_the_debt_pays_it_in_full(key, is_paid):
    told = last_of(debt("add_debt", 1, 3), debt(key, 3, 0))
    assert (told.debt, PAID_IN_FULL in told.events) == (0, is_paid)
