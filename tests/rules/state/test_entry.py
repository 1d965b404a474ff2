import pytest

from bot.rules.actions.debt import ReduceDebt
from bot.rules.state.changes import changes
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed
from tests.helpers.rules import as_entry, crew, do


def test_an_entry_shows_the_scores_that_it_found():
    entry = as_entry(do(crew(debt=5, outlaw=2), ReduceDebt(amount=3)))
    assert (entry.score_before("debt"), entry.score_before("outlaw")) == (5, 2)
    assert Entry().score_before("debt") == 0, "a log written by hand may have no scores"


@pytest.mark.parametrize(("before", "after"), [(None, 5), (5, None), ("five", "six")])
def test_a_change_written_by_hand_moves_a_score_only_between_two_numbers(before, after):
    assert Entry(events=[Changed(field="debt", before=before, after=after)]).moved("debt") == 0


def test_a_characters_new_name_is_neither_the_crews_nor_another_characters():
    renamed = Changed(subject="Ada", field="name", before="Ada", after="Adah")
    stressed = Changed(subject="Brann", field="stress", before=2, after=3)
    entry = Entry(events=[renamed, stressed])
    assert (entry.change_to("name"), entry.name_after(renamed), entry.name_after(stressed)) == (None, "Adah", "Brann")


def test_how_far_an_entry_moved_each_score():
    entry = Entry(events=changes(crew(debt=9, outlaw=4, purse=1), crew(debt=7, outlaw=4, purse=50)))
    assert (entry.moved("debt"), entry.moved("outlaw")) == (-2, 0)
