"""Trying an action without taking it, so that a card can show what is unavailable and why."""

from bot.rules.dice import Dice
from bot.rules.engine.game import Action, Actor, perform
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew


class _Highest:
    def randint(self, low: int, high: int, /) -> int:
        return high


def obstacle(crew: Crew, action: Action) -> Refusal | None:
    """Why a player could not take the action now."""
    try:
        perform(crew, action, Dice(_Highest()), Actor())
    except Question:
        return None
    except Refusal as refusal:
        return refusal
    return None
