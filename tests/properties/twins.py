"""A twin crew, which makes the same moves without the one that is taken back."""

import random

from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.refusal import Refusal
from bot.rules.state.events import Checked, Drawn, Saved

REFUSED, DIVERGED = "refused", "diverged"


def outcomes(events):
    return [
        event.name if isinstance(event, Drawn) else event.passed
        for event in events
        if isinstance(event, Checked | Saved | Drawn)
    ]


def twin(crew, script):
    """The crew after those moves, typed afresh with the dice that they had."""
    for move, entry in script:
        dice = Dice(random.Random(str(entry)), replayed=entry.dice)
        try:
            game = perform(crew, move.action, dice, Actor(warden=not move.by_player, player=move.by_player))
        except Refusal as refusal:
            # With another verdict the dice go another way, and of two things a typed name could mean either.
            return DIVERGED if dice.faces or str(refusal).startswith("Which") else REFUSED
        if (tuple(dice.sides), outcomes(game.events)) != (entry.sides, outcomes(entry.events)):
            return DIVERGED
        crew = game.crew
    return crew
