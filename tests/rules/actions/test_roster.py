import pytest

from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.engine.game import Actor
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Departed
from tests.helpers.rules import PLAYER, PLAYS_A, TRIO, WARDEN, after, asked, character, crew, do, each, holding


def test_removing_a_character_asks_where_the_credits_go():
    with pytest.raises(Question) as asked:
        do(holding(1, 10), RemoveCharacter(target="a", fate="left"))
    assert [after(holding(1, 10), offer.request) for offer in asked.value.offers] == [holding(11), holding(1)]


def test_stress_follows_its_minimum_up_but_is_never_set_below_it():
    assert each(after(crew(), AddCharacter(name="A", min_stress=5), by=PLAYER), "stress") == [5]
    with pytest.raises(Refusal, match="never below"):
        do(crew(), AddCharacter(name="A", stress=3, min_stress=5))


@pytest.mark.parametrize("change", [{"target": "b", "credits": 5}, {"min_stress": 1}, {"target": "b", "stress": 5}])
def test_edits_that_are_the_wardens(change):
    with pytest.raises(WardenOnly):
        do(holding(0, 0, 0), EditCharacter(**{"target": "a"} | change), by=PLAYS_A)


def test_the_roster_has_a_limit_and_no_twins():
    with pytest.raises(Refusal, match="already has"):
        do(holding(0, 0, 0), EditCharacter(target="a", new_name="b"))
    with pytest.raises(Refusal, match="at most 30"):
        do(crew(characters=[character(f"N{n}") for n in range(30)]), AddCharacter(name="More"))


@pytest.mark.parametrize("by", [PLAYER, PLAYS_A])
def test_starting_credits_come_with_any_of_a_players_characters(by):
    game = do(TRIO, AddCharacter(name="D", credits=70), by=by)
    assert (game.crew.characters[-1].credits, game.claimed) == (70, game.crew.characters[-1].id)


@pytest.mark.parametrize(
    ("who", "theirs"),
    [(WARDEN, False), (PLAYS_A, True), (Actor(warden=True), True), (Actor(warden=True, own=frozenset("a")), False)],
)
def test_whose_a_new_character_is(who, theirs):
    assert bool(do(TRIO, AddCharacter(name="D"), by=who).claimed) == theirs


def test_removing_a_character_asks_what_became_of_them():
    alone = crew(characters=[character("A")])
    fates = {label: do(alone, answer).events[0] for label, answer in asked(alone, RemoveCharacter(target="A")).items()}
    assert fates == {"Died": Departed(name="A", fate="died"), "Left": Departed(name="A", fate="left")}
