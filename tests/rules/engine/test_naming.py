from dataclasses import replace

import pytest

from bot.rules.actions.jobs import DropJob
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import EditCharacter
from bot.rules.engine.naming import choices, matches
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.things import Character, Job, Reward
from bot.views.markup import clip
from tests.helpers.rules import after, asked, character, crew, do, each

PAIR = crew(debt=10, characters=[character("A", credits=5000), character("B", credits=5000)])
LISTED = crew(debt=10, jobs=[Job(id="j", title="Heist", worth=4)])


def test_a_name_that_fits_two_is_asked_about_unless_it_is_exact():
    twins = crew(characters=[replace(character("A"), name="Zoë"), replace(character("B"), name="Zoé")])
    assert each(after(twins, EditCharacter(target="zoé", stress=9)), "stress") == [2, 9]
    answers = asked(twins, EditCharacter(target="Zoe", stress=9))
    assert each(after(twins, answers["Zoë"]), "stress") == [9, 2]


@pytest.mark.parametrize(
    "typed", ["Heist", "Heist (worth 4)", "Job: Heist (worth 4)", "+ Job: Heist (worth 4)", "heist!"]
)
def test_the_bots_own_words_can_be_typed_back(typed):
    assert after(LISTED, DropJob(target=typed)).jobs == ()


@pytest.mark.parametrize("typed", ["A (Stress 2, minimum 2)", "A · Stress 2 · 5,000cr"])
def test_a_character_can_be_typed_back_with_their_details(typed):
    assert each(after(PAIR, EditCharacter(target=typed, stress=9)), "stress") == [9, 2]


@pytest.mark.parametrize("typed", ["Heist: the sequel", "Heist (worth 9)", "Hei"])
def test_a_name_that_only_resembles_one_is_not_taken_for_it(typed):
    with pytest.raises(Refusal, match="no open job called"):
        do(LISTED, DropJob(target=typed))


@pytest.mark.parametrize("typed", ["A 2", "A (the other one)", "A, B"])
def test_words_that_are_not_a_characters_details_name_nobody(typed):
    with pytest.raises(Refusal, match="no character called"):
        do(PAIR, EditCharacter(target=typed, stress=9))


def test_a_brief_is_added_to_a_label_only_to_tell_two_jobs_apart():
    jobs = [("Heist", "Quietly."), ("Heist", None), ("Heist", None), ("Raid", "Loudly.")]
    before = crew(jobs=[Job(id=f"j{n}", title=title, brief=brief) for n, (title, brief) in enumerate(jobs)])
    assert [label for label, _ in choices(before.jobs, lambda job: job.title)] == ["Heist · Quietly.", "Heist", "Raid"]


@pytest.mark.parametrize("typed", ["Stress", "!!!"])
def test_a_name_of_punctuation_alone_is_not_matched_by_other_text(typed):
    with pytest.raises(Refusal, match="no character called"):
        do(crew(characters=[Character(id="a", name="???")]), StepStress(target=typed, by=1))


def test_a_suggestion_that_has_gone_since_is_not_quoted_as_a_name():
    with pytest.raises(Stale, match="no longer in the books"):
        do(crew(), DropJob(target="0123456789abcdef"))


def test_a_suggestion_that_was_cut_short_finds_its_thing():
    held = [Reward(id=f"r{n}", kind="contact", note=f"{n} {'x' * 150}") for n in range(2)]
    assert matches(held, clip(held[1].label, 100), "reward") == held[1:]
    with pytest.raises(Refusal, match="no reward"):
        matches(held, "…", "reward")
