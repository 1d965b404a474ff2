"""Both ends of every range that the books store, as the rules and the manual give them."""

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.rules.state import model
from bot.rules.state.crew import Crew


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


def test_what_a_crews_file_leaves_out_starts_where_a_new_crews_does():
    written = {"name": "Tin Widow", "characters": [{"id": "a", "name": "Ada"}], "jobs": [{"id": "j", "title": "Haul"}]}
    crew = TypeAdapter(Crew).validate_python(written)
    (ada,) = crew.characters
    assert (crew.debt, crew.outlaw, crew.purse, ada.credits, ada.vouchers) == (0, 0, 0, 0, 0)
    assert (ada.stress, ada.min_stress, crew.jobs[0].worth) == (2, 2, 1)
