"""Outlaw rising and falling."""

from typing import Literal

from bot.rules.checks import check
from bot.rules.events import LeftOver
from bot.rules.model import MAX_SCORE, Positive, Score
from bot.rules.refusal import Refusal
from bot.rules.turn import Action, Turn

Favor = Literal["contact", "fuel"]


def gain_outlaw(turn: Turn, amount: int) -> None:
    total = turn.crew.outlaw + amount
    turn.set(outlaw=min(total, MAX_SCORE))
    if total > MAX_SCORE:
        turn.remark("located")
        check(turn, "outlaw")


def reduce_outlaw(turn: Turn, amount: int) -> None:
    turn.set(outlaw=max(turn.crew.outlaw - amount, 0))


class AddOutlaw(Action):
    title = "Outlaw added"
    amount: Positive

    def apply(self, turn: Turn) -> None:
        gain_outlaw(turn, self.amount)


class ReduceOutlaw(Action):
    title = "Outlaw reduced"
    amount: Positive

    def apply(self, turn: Turn) -> None:
        if turn.crew.outlaw == 0:
            raise Refusal("Outlaw is already 0, so there is nothing to reduce.")
        if self.amount > turn.crew.outlaw:
            turn.tell(LeftOver(track="outlaw", amount=self.amount - turn.crew.outlaw))
        reduce_outlaw(turn, self.amount)


class SetOutlaw(Action):
    title = "Outlaw corrected"
    value: Score

    def apply(self, turn: Turn) -> None:
        turn.set(outlaw=self.value)


class TakeOutlaw(Action):
    title = "Outlaw taken"
    for_players = True
    favor: Favor

    def apply(self, turn: Turn) -> None:
        if self.favor == "fuel":
            turn.remark("took_fuel")
            turn.remind("lockdown", "assurance")
        else:
            turn.remark("took_contact")
        gain_outlaw(turn, 1)
