import pytest

from bot.rules.actions.purse import SpendCredits
from bot.rules.engine.game import Actor
from bot.rules.refusal import WardenOnly
from tests.helpers.rules import asked, character, crew, do, each

PAIR = crew(debt=10, characters=[character("A", credits=5000), character("B", credits=5000)])
PLAYS_A_ALONE = Actor(own=frozenset("a"))


def test_a_character_that_nobody_plays_can_be_claimed_on_the_way():
    (claim,) = asked(PAIR, SpendCredits(amount=500, target="B"), by=PLAYS_A_ALONE).values()
    game = do(PAIR, claim, by=PLAYS_A_ALONE)
    assert (game.claimed, each(game.crew, "credits")) == ("b", [5000, 4500])
    with pytest.raises(WardenOnly):
        do(PAIR, claim, by=Actor(others=frozenset("b")))
