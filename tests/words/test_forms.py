"""What each form asks, and the request that its answers make."""

import zlib
from dataclasses import replace

import pytest

from bot.decks.suggestions import SuggestedAgent, all_suggestions
from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.checks import Check
from bot.rules.actions.jobs import AddJob, PayJob, ShadowJob
from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.warden import WriteLetter
from bot.rules.engine.game import Actor
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal
from bot.rules.state.things import Condition, Matter
from bot.service.access import Level
from bot.service.requests import Register
from bot.service.use_cases.card_data import CardData
from bot.views import one_off, registration
from bot.views.buttons import forms, suggested, warden_forms
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.suggested import Shown
from bot.views.row_form import row_edit
from tests.helpers.rules import PLAYER, as_record, character, contractor, crew, seated

THE_THING = ById(id="abc")


def filled(subject="", detail="", **answers):
    return Inputs(ButtonArgs(subject, detail), {name: [answer] for name, answer in answers.items()})


def card_data(books, seating=None, by=PLAYER):
    record = as_record(books)
    return CardData(record, Level.WARDEN, by, seating or seated(), [], "key")


def test_a_crew_that_registers_with_only_a_name_starts_from_nothing():
    asked = registration.request(filled(name="Tin Widow", debt="", outlaw="", creditor=""))
    assert asked == Register(name="Tin Widow", debt=0, outlaw=0)


def test_a_leave_needs_no_port():
    assert forms.start_leave(filled(port=" ", **{"class": "B"})) == StartLeave(port_class="B")


def test_a_job_can_be_worth_nothing_and_have_no_brief():
    assert forms.add_job(filled(title="Favor", worth="0", brief="")) == AddJob(title="Favor", worth=0)


def test_a_letter_needs_no_sender():
    assert warden_forms.write_letter(filled(letter="Pay up.", sender="")) == WriteLetter(letter="Pay up.")


def test_a_row_can_be_given_no_effect():
    assert row_edit("debt", 3, (), filled(name="Calm", text="Nothing happens.", effect="none")).effect is None


@pytest.mark.parametrize(("typed", "new_name"), [("Adah", "Adah"), ("", None)])
def test_a_character_is_renamed_only_if_a_name_is_typed(typed, new_name):
    asked = BUTTONS["me_edit"].request(filled("abc", name=typed, stress="5"))
    assert asked == EditCharacter(target=THE_THING, new_name=new_name, stress=5)


def test_loyalty_runs_from_0_to_100():
    def hired(loyalty):
        return forms.hire(filled(name="Pike", salary="700", loyalty=loyalty))

    assert (hired("0").loyalty, hired("100").loyalty) == (0, 100)
    with pytest.raises(Refusal, match="Loyalty must be at most 100"):
        hired("101")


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
    paid = warden_forms.end_job(filled(paid_in="debt", worth="2", note="", **which_job))
    in_kind = warden_forms.end_job(filled(paid_in="cargo", worth="2", note="Ore", **which_job))
    assert paid == PayJob(target=target, unlisted=unlisted, worth=2)
    assert in_kind == ShadowJob(target=target, unlisted=unlisted, worth=2, reward="cargo", note="Ore")


@pytest.mark.parametrize(("typed", "note"), [("Ore", "Ore"), ("", None)])
def test_shadow_work_keeps_the_note_on_its_reward(typed, note):
    asked = warden_forms.end_shadow_job(filled("abc", paid_in="cargo", note=typed))
    assert asked == ShadowJob(target=THE_THING, reward="cargo", note=note)


@pytest.mark.parametrize(
    ("deck", "answers", "trait"), [("creditors", {"policy": ""}, "policy"), ("agents", {"habit": ""}, "habit")]
)
def test_a_suggested_policy_or_habit_can_be_cleared(deck, answers, trait):
    suggestion = next(one for one in all_suggestions().values() if one.deck == deck)
    asked = suggested.EDIT.request(filled("abc", Shown.of(suggestion, 0).detail, name="Voss", **answers))
    assert (asked.name, getattr(asked, trait)) == ("Voss", None)


def test_an_older_replaced_button_names_no_piece():
    assert BUTTONS["replaced"].request(filled("abc")) == ReplaceGear(target=THE_THING)


def test_an_older_attendance_form_remembers_no_list():
    assert warden_forms.take_attendance(filled(here="Ada")) == TakeAttendance(here=("Ada",))


@pytest.mark.parametrize(("edge", "secret", "faces"), [(None, False, ()), ("advantage", True, (20,) * 15)])
def test_a_one_off_roll_remembers_what_was_asked_for(edge, secret, faces):
    check = Check(track="outlaw", edge=edge)
    custom_id = one_off.button(check, secret=secret, faces=faces).custom_id
    asked, entered = one_off.read_custom_id(custom_id.split(":")[2:])
    assert (asked.check, asked.secret, entered) == (check, secret, faces) and len(custom_id) <= 100


def test_a_one_off_roll_cannot_remember_sixteen_faces():
    with pytest.raises(Refusal, match="more than 15 faces"):
        one_off.button(Check(track="debt"), secret=False, faces=(1,) * 16)


@pytest.mark.parametrize(
    ("by", "title", "asks_for_credits"),
    [
        (PLAYER, "Add my character", True),
        (Actor(own=frozenset({"ada"})), "Add a character", False),
        (Actor(warden=True, own=frozenset({"ada"})), "Add a character", True),
    ],
)
def test_only_a_warden_brings_credits_with_a_second_character(by, title, asks_for_credits):
    form = forms.character_form(card_data(crew(characters=[character("Ada")]), by=by), None)
    assert (form.title, "credits" in [field.name for field in form.fields]) == (title, asks_for_credits)


def test_the_hiring_form_says_when_it_answers_a_nepotism():
    titles = [
        forms.contractor_form(card_data(crew()), thing).title for thing in (None, Matter(id="n", kind="nepotism"))
    ]
    assert titles == ["Hire a contractor", "Nepotism"]


def test_a_character_with_no_credits_is_refused_before_the_give_form_opens():
    ada = character("Ada")
    with pytest.raises(Refusal, match="has no credits in the books to give"):
        BUTTONS["give"].form(card_data(crew(characters=[ada])), ada)


@pytest.mark.parametrize(("hired", "label"), [([], "Character"), ([contractor("Pike")], "Character or contractor")])
def test_the_removal_form_mentions_contractors_only_if_there_are_any(hired, label):
    form = warden_forms.removal_form(card_data(crew(characters=[character("Ada")], contractors=hired)), None)
    assert form.fields[0].label == label


def test_many_barred_ports_are_cut_to_what_discord_shows():
    lockouts = [Condition(id=f"c{number}", kind="lockout", note=str(number) * 40) for number in range(3)]
    port = forms.leave_form("Shore Leave", replace(crew(), conditions=lockouts), "No Debt").fields[1]
    assert len(port.help) == 100 and port.help.endswith("…")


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


def test_a_suggestions_button_keeps_the_checksum_that_posted_cards_carry():
    agent = SuggestedAgent(key="voss", deck="agents", name="Voss", habit="Hums.")
    words = b"{'name': ['Voss'], 'habit': ['Hums.']}"
    assert Shown.of(agent, 7).detail == f"voss.{zlib.crc32(words) >> 16:04x}.7"
