"""Trying an action without taking it, so that a card can show what is unavailable and why."""

from bot.rules.dice import Dice
from bot.rules.engine.game import Action, Actor, Forbidden, Forceable, perform
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import ConditionKind


class _AlwaysHighest:
    """A stand-in for chance, with which every die shows its highest face."""

    def randint(self, low: int, high: int, /) -> int:
        return high


def obstacle(crew: Crew, action: Action) -> Refusal | None:
    """Return the refusal that the action would meet now, or None. A question is no obstacle, since it can be answered.

    The action is tried as a player, unless only the Warden may take it.
    """
    is_forced = isinstance(action, Forceable) and action.force
    actor = Actor(warden=is_forced or not action.for_players)
    try:
        perform(crew, action, Dice(_AlwaysHighest()), actor)
    except Question:
        return None
    except Refusal as refusal:
        return refusal
    return None


def forbidding_condition(crew: Crew, action: Forceable) -> ConditionKind | None:
    """Return the condition that the Warden would have to force the action past, if any."""
    try:
        perform(crew, action, Dice(_AlwaysHighest()), Actor(warden=True))
    except Forbidden as forbidden:
        return forbidden.condition
    except Refusal:
        return None
    return None
