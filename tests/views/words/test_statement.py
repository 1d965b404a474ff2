"""The statement's lines, which are cut to fit a phone, and the same lines in full for the wiki page."""

import pytest

from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import Matter
from bot.service.story.statement import Statement
from bot.views.words.statement import figures, outcome
from tests.helpers.rules import crew

IN_DEBT = {"debt": 9, "outlaw": 0}


def last_line(*, shorten, **facts):
    return list(figures(crew(debt=3), Statement(peaks=IN_DEBT, **facts), shorten=shorten))[-1]


@pytest.mark.parametrize(("evenings", "line"), [(0, ""), (1, " after 1 evening")])
def test_evenings_are_counted_only_once_there_has_been_one(evenings, line):
    assert outcome(crew(debt=3), Statement(evenings=evenings, peaks=IN_DEBT)) == f"**Debt 3** still owed{line}"


@pytest.mark.parametrize(
    ("creditors", "shorten", "line"),
    [
        ("ABCD", True, "Owed to A, then B, then C, then D"),
        ("ABCDE", True, "Owed to A, then 3 others, then E"),
        ("ABCDE", False, "Owed to A, then B, then C, then D, then E"),
    ],
)
def test_past_four_creditors_a_phone_gets_the_first_and_the_last(creditors, shorten, line):
    assert last_line(creditors=list(creditors), shorten=shorten) == line


@pytest.mark.parametrize(
    ("dead", "shorten", "line"),
    [
        (list("ABCDEFGH"), True, "Died: A, B, C, D, E, F, G and H"),
        (list("ABCDEFGHI"), True, "Died: A, B, C, D, E, F, G, H and 1 more"),
        (list("ABCDEFGHI"), False, "Died: A, B, C, D, E, F, G, H and I"),
        (["x" * 28], True, f"Died: {'x' * 28}"),
        (["x" * 29], True, f"Died: {'x' * 27}…"),
        (["x" * 29], False, f"Died: {'x' * 29}"),
    ],
)
def test_a_phone_gets_eight_of_the_dead_and_28_characters_of_a_name(dead, shorten, line):
    assert last_line(dead=dead, shorten=shorten) == line


@pytest.mark.parametrize(
    ("books", "line"),
    [
        (crew(outlaw=20), "**At large** with Outlaw 20"),
        (crew(outlaw=20, matters=[Matter(id="m", kind="custody", sentence="execution")]), "**In custody**"),
        (crew(), "**Clean record**"),
    ],
)
def test_a_crew_that_never_had_debt_has_an_ending_of_its_own_and_no_figure_for_debt(books, line):
    statement = Statement(peaks={"debt": 0, "outlaw": 20}, creditors=["Halcyon"])
    assert [outcome(books, statement), *figures(books, statement, shorten=True)] == [line, "Outlaw peaked at 20"]


@pytest.mark.parametrize(
    ("pings", "paid_on", "line"),
    [(True, 40, "after 40 days"), (True, 30, "on day 30 of 40"), (False, 30, "on evening 5 of 20")],
)
def test_by_post_the_statement_counts_days(pings, paid_on, line):
    statement = Statement(peaks=IN_DEBT, evenings=20, days=40, paid_on_evening=5, paid_on_day=paid_on)
    assert outcome(crew(house_rules=HouseRules(pings=pings)), statement) == f"**Paid in full** {line}"


def test_a_crew_that_has_had_debt_is_still_said_to_be_in_custody():
    books = crew(debt=3, matters=[Matter(id="m", kind="custody", sentence="execution")])
    assert list(figures(books, Statement(peaks=IN_DEBT), shorten=True))[-1] == "In custody, awaiting execution"
