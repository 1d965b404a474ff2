"""Both ends of every range that the books store, as the rules and the manual give them."""

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.rules.state import model


@pytest.mark.parametrize(
    ("kind", "lowest", "highest"),
    [
        (model.Score, 0, 20),
        (model.D20, 1, 20),
        (model.Face, 0, 99),
        (model.Stress, 0, 20),
        (model.Loyalty, 0, 100),
    ],
)
def test_a_range_holds_its_ends_and_nothing_past_them(kind, lowest, highest):
    read = TypeAdapter(kind).validate_python
    assert (read(lowest), read(highest)) == (lowest, highest)
    for outside in (lowest - 1, highest + 1):
        with pytest.raises(ValidationError):
            read(outside)
