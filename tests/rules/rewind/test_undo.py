from dataclasses import replace

import pytest

from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.quiet import SetAway, StepStress
from bot.rules.actions.roster import EditCharacter
from bot.rules.rewind.undo import off_roster, restored, sheet_events
from bot.rules.state.entry import Entry
from bot.rules.state.events import Split
from bot.rules.state.seating import Seating
from tests.helpers.rewinds import START, played
from tests.helpers.rules import after, character, crew, each, seated
from tests.helpers.steps import DEBT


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
    ("seating", "who"),
    [(seated(), "nobody"), (seated("no"), "nobody"), (seated("no", "yes"), "some"), (Seating(has_role=True), "some")],
)
def test_who_may_keep_a_sheet_that_the_books_do_not_know(seating, who):
    assert (off_roster(crew(characters=[character("A")]), seating), off_roster(crew(), seating)) == (who, "everyone")


@pytest.mark.parametrize("tracked", [True, False])
def test_a_split_from_the_first_release_went_on_paper_only_if_credits_are_untracked(tracked):
    old = Split(total=900, each=450)
    books = after(crew(), SetHouseRules(changes={"track_credits": tracked}))
    assert sheet_events(Entry(events=(old,)), books) == ([] if tracked else [old])
