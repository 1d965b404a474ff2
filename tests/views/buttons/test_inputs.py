import pytest

from bot.rules.refusal import Refusal
from bot.service.requests import AddPlayers
from bot.views.buttons.inputs import ButtonArgs, Inputs, read_reason
from bot.views.message import ChoiceField, TextField
from tests.helpers.without_discord import people


def typed(text):
    return Inputs(ButtonArgs(), {"field": [text]})


@pytest.mark.parametrize(("count", "kind"), [(24, ChoiceField), (25, TextField)])
async def test_a_list_that_discord_cannot_hold_becomes_a_box(books, count, kind):
    await books.bring_in(jobs=[{"title": f"Job {number}"} for number in range(count)])
    await books.do(AddPlayers(users=people(count + 1)))
    assert type((await books.form("end_job"))["job"]) is type((await books.form("here"))["here"]) is kind


@pytest.mark.parametrize(
    ("text", "read"),
    [("1", 1), ("20", 20), ("0", "at least 1"), ("21", "at most 20"), ("Worth: +2 debt.", 2), ("2x", "whole number")],
)
def test_a_typed_number_is_held_to_its_range(text, read):
    if isinstance(read, int):
        assert typed(text).number("field", "Worth", 1, 20) == read
    else:
        with pytest.raises(Refusal, match=read):
            typed(text).number("field", "Worth", 1, 20)


def test_zero_is_an_answer_and_a_blank_is_none():
    assert [typed(text).optional_number("field", "Debt", 20) for text in ("0", " ")] == [0, None]


def test_a_reason_has_a_limit_and_must_be_visible():
    assert (read_reason("x" * 200), read_reason("\u2800")) == ("x" * 200, None)
    with pytest.raises(Refusal, match="at most 200 characters, and this is 201"):
        read_reason("x" * 201)
