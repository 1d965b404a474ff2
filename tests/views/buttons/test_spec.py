import pytest

from bot.views.buttons.catalog import BUTTONS
from tests.helpers.views import card_data_with


@pytest.mark.parametrize(("verb", "acts_once"), [("away", True), ("stress_up", False), ("spend", False)])
def test_a_cards_button_acts_once_unless_it_repeats_or_opens_a_form(verb, acts_once):
    assert BUTTONS[verb].on_card(card_data_with()).custom_id.endswith(":key") == acts_once
