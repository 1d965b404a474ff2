"""Outlaw rising and falling."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.checks import roll_check
from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Guard, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.events import LeftOver
from bot.rules.state.model import MAX_SCORE, Positive, Score

Favor = Literal["contact", "fuel"]

OUTLAW_SCORE = Guard(on="score", track="outlaw")


def is_an_unusual_start(crew: Crew) -> bool:
    """Whether the crew starts as outlaws, and not as debtors, but outside the usual Outlaw 5–15."""
    starts_as_outlaws = crew.debt == 0 and crew.outlaw > 0
    return starts_as_outlaws and not 5 <= crew.outlaw <= 15


def gain_outlaw(game: Game, amount: int) -> None:
    """Raise Outlaw. If that would pass 20, the authorities locate the crew, and it makes an Outlaw Check."""
    total = game.crew.outlaw + amount
    game.crew = replace(game.crew, outlaw=min(total, MAX_SCORE))
    if total > MAX_SCORE:
        game.remark("located")
        game.open("located")
        roll_check(game, "outlaw")


def reduce_outlaw(game: Game, amount: int) -> None:
    game.crew = replace(game.crew, outlaw=max(game.crew.outlaw - amount, 0))


@request("add_outlaw", "Outlaw added")
class AddOutlaw(Action):
    amount: Positive

    def apply(self, game: Game) -> None:
        gain_outlaw(game, self.amount)


@request("reduce_outlaw", "Outlaw reduced")
class ReduceOutlaw(Action):
    amount: Positive

    def apply(self, game: Game) -> None:
        if game.crew.outlaw == 0:
            raise Refusal("Outlaw is already 0, so there is nothing to reduce.")
        if self.amount > game.crew.outlaw:
            game.emit(LeftOver(track="outlaw", amount=self.amount - game.crew.outlaw))
        reduce_outlaw(game, self.amount)


@request("set_outlaw", "Outlaw corrected")
class SetOutlaw(Action):
    bookkeeping = True

    value: Score

    def apply(self, game: Game) -> None:
        game.crew = replace(game.crew, outlaw=self.value)


@request("take_outlaw", "Outlaw taken")
class TakeOutlaw(Action):
    """The crew takes 1 Outlaw in return for a favor."""

    for_players = True

    favor: Favor

    def apply(self, game: Game) -> None:
        if self.favor == "fuel":
            game.remark("took_fuel")
            game.remind("lockdown", "assurance")
        else:
            game.remark("took_contact")
        gain_outlaw(game, 1)
