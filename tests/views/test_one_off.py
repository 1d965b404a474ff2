import pytest

from bot.rules.actions.checks import Check
from bot.rules.refusal import Refusal
from bot.views import one_off


@pytest.mark.parametrize(("edge", "secret", "faces"), [(None, False, ()), ("advantage", True, (20,) * 15)])
def test_a_one_off_roll_remembers_what_was_asked_for(edge, secret, faces):
    check = Check(track="outlaw", edge=edge)
    custom_id = one_off.button(check, secret=secret, faces=faces).custom_id
    asked, entered = one_off.read_custom_id(custom_id.split(":")[2:])
    assert (asked.check, asked.secret, entered) == (check, secret, faces) and len(custom_id) <= 100


def test_a_one_off_roll_cannot_remember_sixteen_faces():
    with pytest.raises(Refusal, match="more than 15 faces"):
        one_off.button(Check(track="debt"), secret=False, faces=(1,) * 16)
