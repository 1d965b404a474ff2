import pytest

from bot.rules.actions.jobs import AddJob, EditJob, FailJob, PayJob, ShadowJob
from bot.rules.refusal import Refusal
from bot.rules.state.things import Job
from bot.service.requests import WithCatch
from bot.views.buttons import job_forms
from tests.helpers.views import THE_THING, card_data_with, filled

HEIST = Job(id="abc", title="Heist", worth=2, brief="Bring\ngloves")


def preselected(form):
    (paid_in,) = (field for field in form.fields if field.name == "paid_in")
    return [option.label for option in paid_in.options if option.chosen]


def test_a_job_can_be_worth_nothing_and_have_no_brief():
    asked = job_forms.add_job(filled(title="Favor", worth="0", brief="", paid_in="debt"))
    assert asked == WithCatch(action=AddJob(title="Favor", worth=0, shadow=False), catch="")


@pytest.mark.parametrize(
    ("debt", "outlaw", "posted", "ended"),
    [(0, 5, ["In kind"], []), (0, 4, ["Debt"], ["Debt, with a Payday"]), (1, 20, ["Debt"], ["Debt, with a Payday"])],
)
def test_only_outlaws_start_from_shadow_work(debt, outlaw, posted, ended):
    data = card_data_with(debt=debt, outlaw=outlaw)
    assert preselected(job_forms.add_job_form(data, None)) == posted
    assert preselected(job_forms.end_job_form(data, None)) == ended


@pytest.mark.parametrize(
    ("typed", "edit", "catch"),
    [
        ({}, {}, None),
        ({"worth": "3"}, {"worth": 3}, None),
        ({"title": "Tow", "paid_in": "kind"}, {"title": "Tow", "shadow": True}, None),
        ({"brief": ""}, {"remove_brief": True}, None),
        ({"brief": "Bring\r\ngloves "}, {}, None),
        ({"catch": "A trap"}, {}, "A trap"),
    ],
)
def test_an_edit_holds_only_what_was_changed_so_that_a_form_left_open_overwrites_nothing(typed, edit, catch):
    form = job_forms.edit_job_form(card_data_with(jobs=[HEIST]), HEIST)
    shown = {"title": "Heist", "worth": "2", "paid_in": "debt", "brief": HEIST.brief, "catch": ""}
    asked = job_forms.edit_job(filled("abc", form.detail, **shown | typed))
    assert asked == WithCatch(action=EditJob(target=THE_THING, **edit), catch=catch)


def test_a_failed_job_keeps_its_note_and_cannot_bring_a_payday():
    assert job_forms.end_job(filled(paid_in="failed", note="Sunk")) == FailJob(note="Sunk", unlisted=True)
    with pytest.raises(Refusal, match="pays nothing"):
        job_forms.end_job(filled(paid_in="failed", payday="True"))


@pytest.mark.parametrize(
    ("which_job", "target", "unlisted"),
    [
        ({}, None, True),
        ({"job": "unlisted"}, None, True),
        ({"job": "Another job"}, None, True),
        ({"job": ""}, None, False),
        ({"job": "id:abc"}, THE_THING, False),
        ({"job": "Heist"}, "Heist", False),
    ],
)
def test_ending_a_job_takes_a_listed_one_only_if_it_was_chosen(which_job, target, unlisted):
    paid = job_forms.end_job(filled(paid_in="debt", worth="2", note="", **which_job))
    in_kind = job_forms.end_job(filled(paid_in="cargo", worth="2", note="Ore", **which_job))
    assert paid == PayJob(target=target, unlisted=unlisted, worth=2)
    assert in_kind == ShadowJob(target=target, unlisted=unlisted, worth=2, reward="cargo", note="Ore")


@pytest.mark.parametrize(("typed", "note"), [("Ore", "Ore"), ("", None)])
def test_shadow_work_keeps_the_note_on_its_reward(typed, note):
    asked = job_forms.end_shadow_job(filled("abc", paid_in="cargo", note=typed))
    assert asked == ShadowJob(target=THE_THING, reward="cargo", note=note)
