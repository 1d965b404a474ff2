import pytest

from bot.delivery import drafts
from bot.views.message import Button, Checkbox, Form


def test_only_the_newest_drafts_are_kept(monkeypatch):
    monkeypatch.setattr(drafts, "_MAX_KEPT", 2)
    kept = drafts.Drafts()
    buttons = [kept.attach(Button("Try again", "note:a"), {"note": [text]}) for text in "xyz"]
    assert [kept.detach(button.custom_id) for button in buttons] == [
        ("note:a", {}),
        ("note:a", {"note": ["y"]}),
        ("note:a", {"note": ["z"]}),
    ]


@pytest.mark.parametrize(("answer", "is_ticked"), [([], False), (["True"], True)])
def test_a_box_comes_back_as_it_was_left(answer, is_ticked):
    form = Form("Roll", [Checkbox("secret", "In secret", ticked=not is_ticked)])
    assert drafts.filled_in(form, {"secret": answer}).fields[0].ticked == is_ticked
