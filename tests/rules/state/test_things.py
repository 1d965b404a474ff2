import pytest

from bot.rules.state.things import Matter, is_matter
from tests.helpers.rules import character


@pytest.mark.parametrize(("credits", "words"), [(0, ""), (1500, ", 1,500cr")])
def test_a_character_is_written_out_with_their_credits_if_they_have_any(credits, words):
    assert character("Ada", credits=credits).in_full == f"Ada (Stress 2, minimum 2{words})"


def test_a_matter_is_known_by_its_kind():
    note = Matter(id="n", kind="note", note="Hello")
    assert is_matter(note, "note") and not is_matter(note, "bribe")
