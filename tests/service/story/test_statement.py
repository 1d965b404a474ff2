"""What the statement counts, and which figures it knows that a log cannot give."""

import pytest

from bot.rules.actions.debt import ReduceDebt, SetDebt
from bot.rules.state.crew import Crew
from bot.rules.state.events import Checked, Paid, Remarked
from bot.service.story.statement import Statement
from bot.store import ledger
from tests.helpers.logs import SECOND, SIX_HOURS, START, change, debt, entry
from tests.helpers.steps import CRIME, DEBT
from tests.helpers.written_logs import evening_on_the_wiki_page, moving_debt

PASSED = Checked(track="debt", score=3, faces=(20,), kept=20)


def figures(*entries, **crew):
    statement = Statement()
    for standing in entries:
        statement.count(standing)
    statement.close(Crew(name="Tin Widow", **crew))
    return statement


@pytest.mark.parametrize(
    ("keys", "is_whole"),
    [(["register", "payday"], True), (["payday"], False), (["register", None, "payday"], False)],
)
def test_a_log_is_whole_if_it_starts_at_registration_and_every_entry_says_what_it_was(keys, is_whole):
    assert figures(*map(entry, keys)).is_whole == is_whole


@pytest.mark.parametrize(("bare", "is_known"), [("payday", False), ("pay_job", False), ("register", True)])
def test_paydays_are_unknown_only_if_an_entry_that_paid_one_kept_no_events(bare, is_known):
    statement = figures(entry(bare), entry("payday", Paid(source="payday", faces=(3, 4), total=7000)))
    assert (statement.paydays, statement.knows_every_payday) == (7000, is_known)


@pytest.mark.parametrize(("gap", "evenings"), [(SIX_HOURS - SECOND, 1), (SIX_HOURS, 2)])
def test_a_gap_of_six_hours_starts_another_evening(gap, evenings):
    assert figures(entry("payday"), entry("payday", at=START + gap)).evenings == evenings


def test_a_passed_check_makes_an_evening_and_registering_does_not():
    statement = figures(entry("register"))
    assert (statement.evenings, statement.jobs, statement.checks) == (0, 0, 0)
    statement = figures(entry("check", PASSED))
    assert (statement.evenings, statement.checks, statement.failed_checks) == (1, 1, 0)


def test_the_creditors_are_those_of_the_log_and_then_the_crews_own():
    taken_over = entry("name_creditor", change("creditor", "Acme", "Bank"))
    assert figures(taken_over, creditor="Cartel").creditors == ["Acme", "Bank", "Cartel"]


def test_a_crew_that_stands_higher_than_its_log_says_has_that_peak_and_has_not_paid():
    paid = debt("reduce_debt", 2, 0, Remarked(remark="paid_in_full"))
    assert figures(paid).paid_on_evening == 1
    statement = figures(paid, debt=5, outlaw=7)
    assert (statement.peaks, statement.paid_on_evening) == ({"debt": 5, "outlaw": 7}, None)


@pytest.mark.parametrize(("after", "peak"), [(15, 15), (20, 20), (21, 7)])
async def test_a_score_that_only_a_change_gives_counts_towards_the_peak_if_it_is_in_range(books, after, peak):
    assert f"Debt peaked at {peak}" in await evening_on_the_wiki_page(books, moving_debt(3, after))


@pytest.mark.parametrize(
    ("before_the_correction", "peak"), [([], 7), ([(DEBT, 20)], 17), ([ReduceDebt(amount=1)], 17), ([CRIME], 7)]
)
async def test_a_score_that_was_corrected_before_play_used_it_is_no_peak(books, before_the_correction, peak):
    await books.open(debt=17)
    await books.play(*before_the_correction, SetDebt(value=7))
    log = await ledger.between(books.services.db, (await books.record()).id, 1, await books.last())
    assert figures(*(logged.entry for logged in log), debt=7).peaks["debt"] == peak
