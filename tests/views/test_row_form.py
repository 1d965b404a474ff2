from bot.views.row_form import row_edit
from tests.helpers.views import filled


def test_a_row_can_be_given_no_effect():
    assert row_edit("debt", 3, (), filled(name="Calm", text="Nothing happens.", effect="none")).effect is None
