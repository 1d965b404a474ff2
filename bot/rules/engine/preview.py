"""Trying an action without taking it, so that a card can show what is unavailable and why."""

from bot.rules.dice import Dice
from bot.rules.engine.game import Action, Actor, Forbidden, Forceable, perform
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import ConditionKind


class _Highest:
    def randint(self, low: int, high: int, /) -> int:
        return high


def obstacle(crew: Crew, action: Action) -> Refusal | None:
    """Why a player could not take the action now, or the Warden if it is theirs."""
    warden = not action.for_players or (isinstance(action, Forceable) and action.force)
    try:
        perform(crew, action, Dice(_Highest()), Actor(warden=warden))
    except Question:
        return None
    except Refusal as refusal:
        return refusal
    return None


def forbidding_condition(crew: Crew, action: Forceable) -> ConditionKind | None:
    """The condition that the Warden would have to force the action past, if any."""
    try:
        perform(crew, action, Dice(_Highest()), Actor(warden=True))
    except Forbidden as forbidden:
        return forbidden.condition
    except Refusal:
        return None
    return None
