"""Dice and names as people type them, and the labels that they pick from."""

import pytest

from bot.rules.actions.contractors import LoyaltySave
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.quiet import StepStress
from bot.rules.dice import Dice, percentiles, read_faces
from bot.rules.engine.game import perform
from bot.rules.engine.naming import choices
from bot.rules.refusal import Refusal
from bot.rules.state.things import Character, Job
from bot.rules.text import is_part_of
from tests.helpers.rules import PLAYER, WARDEN, NoRolls, contractor, crew, do

BO = crew(contractors=[contractor("Bo", loyalty=50)])


@pytest.mark.parametrize("pair", [(11, 40), (40, 11)])
def test_neither_die_of_a_d100_shows_eleven(pair):
    assert percentiles(*pair) == []


def test_a_pair_of_d10s_is_logged_as_one_entered_d100():
    dice = perform(BO, LoyaltySave(), Dice(NoRolls(), entered=[40, 7]), WARDEN).dice
    assert (dice.entered, dice.faces) == ((47,), [47])


def test_a_face_for_an_action_that_rolls_nothing_is_refused_in_so_many_words():
    with pytest.raises(Refusal, match="This took no dice, which leaves 4 left over"):
        do(crew(), AddOutlaw(amount=1), 4)


def test_fifty_faces_can_be_entered_at_once():
    assert read_faces("7 " * 50) == (7,) * 50
    with pytest.raises(Refusal, match="At most 50 faces"):
        read_faces("7 " * 51)


def test_a_brief_is_added_to_a_label_only_to_tell_two_jobs_apart():
    jobs = [("Heist", "Quietly."), ("Heist", None), ("Heist", None), ("Raid", "Loudly.")]
    before = crew(jobs=[Job(id=f"j{n}", title=title, brief=brief) for n, (title, brief) in enumerate(jobs)])
    assert [label for label, _ in choices(before.jobs, lambda job: job.title)] == ["Heist · Quietly.", "Heist", "Raid"]


@pytest.mark.parametrize("typed", ["Stress", "!!!"])
def test_a_name_of_punctuation_alone_is_not_matched_by_other_text(typed):
    with pytest.raises(Refusal, match="no character called"):
        do(crew(characters=[Character(id="a", name="???")]), StepStress(target=typed, by=1))


@pytest.mark.parametrize(("typed", "is_suggested"), [("zoe o", True), ("obr", True), ("zoa", False)])
def test_a_name_is_suggested_whatever_its_accents_and_punctuation(typed, is_suggested):
    assert is_part_of(typed, "Zoë O'Brien") == is_suggested


def test_a_stored_name_has_single_spaces_and_composed_accents():
    assert Character(id="a", name=" Zoe\u0308   Orr ").name == "Zo\u00eb Orr"


def test_a_stored_name_cannot_be_only_invisible_marks():
    with pytest.raises(ValueError, match="cannot be blank"):
        Character(id="a", name="\u2800")


def test_a_player_is_told_what_only_the_warden_can_do():
    with pytest.raises(Refusal, match="Only the Warden can use `force`"):
        do(crew(), StartLeave(port_class="S", force=True), by=PLAYER)
