import pytest

from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.warden import AddCondition, WriteLetter
from bot.views.buttons import warden_forms
from tests.helpers.rules import character, contractor, crew, seated
from tests.helpers.steps import UNTRACKED
from tests.helpers.views import card_data, filled


def test_a_letter_needs_no_sender():
    assert warden_forms.write_letter(filled(letter="Pay up.", sender="")) == WriteLetter(letter="Pay up.")


def test_an_older_attendance_form_remembers_no_list():
    assert warden_forms.take_attendance(filled(here="Ada")) == TakeAttendance(here=("Ada",))


@pytest.mark.parametrize(("hired", "label"), [([], "Character"), ([contractor("Pike")], "Character or contractor")])
def test_the_removal_form_mentions_contractors_only_if_there_are_any(hired, label):
    form = warden_forms.removal_form(card_data(crew(characters=[character("Ada")], contractors=hired)), None)
    assert form.fields[0].label == label


def test_whos_here_says_which_names_are_players():
    (here,) = warden_forms.attendance_form(card_data(crew(characters=[character("Ada")]), seated("yes")), None).fields
    described = [(option.label, option.description) for option in here.options]
    assert described == [("Ada", None), ("P0", "A player with no character on the roster")]


def test_whos_here_as_a_box_starts_with_those_who_are_here():
    (here,) = warden_forms.attendance_form(card_data(crew(), seated("yes", *["away"] * 24, "yes")), None).fields
    assert here.value.splitlines() == ["P0", "P25"]


@pytest.mark.parametrize(("players", "remembered"), [(100, 2**100 - 1), (101, None)])
def test_whos_here_remembers_up_to_a_hundred_ticks(players, remembered):
    form = warden_forms.attendance_form(card_data(crew(), seated(*["yes"] * players)), None)
    assert warden_forms.take_attendance(filled(detail=form.detail)).ticked == remembered


@pytest.mark.parametrize(
    ("before", "sources"),
    [
        ([], ["Outside"]),
        ([AddCredits(amount=1)], ["Outside", "Purse (1cr)"]),
        ([AddCredits(amount=1), AddCondition(kind="frozen")], ["Outside"]),
        ([AddCredits(amount=1), UNTRACKED], ["Outside"]),
    ],
)
async def test_the_purse_is_offered_for_sharing_out_only_if_it_can_be(books, before, sources):
    await books.open()
    await books.play(*before)
    assert [option.label for option in (await books.form("share_out"))["from"].options] == sources
