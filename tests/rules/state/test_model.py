import pytest
from pydantic import TypeAdapter, ValidationError

from bot.rules.actions.contractors import EditContractor
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.credits import read_credits
from bot.rules.refusal import Refusal
from bot.rules.state import model
from tests.helpers.rules import after, character, contractor, crew, do


@pytest.mark.parametrize(
    ("make", "last", "past"),
    [
        (lambda n: EditContractor(target="Bo", loyalty=n), 100, 101),
        (lambda n: EditCharacter(target="A", stress=n, min_stress=0), 0, -1),
        (lambda n: AddNote(note="x" * n), 200, 201),
        (lambda n: AddCredits(amount=read_credits(str(n))), 10**12, 10**12 + 1),
    ],
)
def test_a_limit_itself_is_allowed(make, last, past):
    before = crew(characters=[character("A")], contractors=[contractor("Bo")])
    assert after(before, make(last)) != before
    with pytest.raises(Refusal):
        do(before, make(past))


@pytest.mark.parametrize(
    ("kind", "lowest", "highest"),
    [
        (model.Score, 0, 20),
        (model.D20, 1, 20),
        (model.Face, 0, 99),
        (model.Stress, 0, 20),
        (model.Loyalty, 0, 100),
        (model.Credits, 0, 1_000_000_000_000),
        (model.Count, 0, 1_000_000_000_000),
        (model.Positive, 1, 1_000_000_000_000),
    ],
)
def test_a_range_holds_its_ends_and_nothing_past_them(kind, lowest, highest):
    read = TypeAdapter(kind).validate_python
    assert (read(lowest), read(highest)) == (lowest, highest)
    for outside in (lowest - 1, highest + 1):
        with pytest.raises(ValidationError):
            read(outside)
