import zlib

import pytest

from bot.decks.suggestions import SuggestedAgent, all_suggestions
from bot.views.buttons import suggested
from bot.views.buttons.suggested import Shown
from tests.helpers.views import filled


@pytest.mark.parametrize(
    ("deck", "answers", "trait"), [("creditors", {"policy": ""}, "policy"), ("agents", {"habit": ""}, "habit")]
)
def test_a_suggested_policy_or_habit_can_be_cleared(deck, answers, trait):
    suggestion = next(one for one in all_suggestions().values() if one.deck == deck)
    asked = suggested.EDIT.request(filled("abc", Shown.of(suggestion, 0).detail, name="Voss", **answers))
    assert (asked.name, getattr(asked, trait)) == ("Voss", None)


def test_a_suggestions_button_keeps_the_checksum_that_posted_cards_carry():
    agent = SuggestedAgent(key="voss", deck="agents", name="Voss", habit="Hums.")
    words = b"{'name': ['Voss'], 'habit': ['Hums.']}"
    assert Shown.of(agent, 7).detail == f"voss.{zlib.crc32(words) >> 16:04x}.7"
