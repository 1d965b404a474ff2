import pickle

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.debt import AddDebt
from bot.rules.actions.purse import GiveCredits
from bot.rules.refusal import Refusal
from tests.helpers.rules import character, crew, do


def test_refusals_give_the_right_figures():
    with pytest.raises(Refusal, match="3 more would take it to 22"):
        do(crew(debt=19), AddDebt(amount=3))
    with pytest.raises(Refusal, match="70cr short"):
        do(crew(characters=[character("A", credits=30)]), GiveCredits(giver="a", target="purse", amount=100))
    with pytest.raises(Refusal, match="needs only a d20, so there is no use for the 4"):
        do(crew(), Check(track="debt"), 9, 4)


def test_a_refusal_keeps_its_words_on_the_way_back_from_a_worker():
    refusal = Refusal("**{}** and **{}** will not do.", "{0}", "\u2800", advice="Try another.")
    assert str(pickle.loads(pickle.dumps(refusal))) == "**{0}** and **(blank)** will not do. Try another."
