"""Credits coming in and going out. None is ever made or lost by rounding."""

from typing import Literal

from bot.rules.credits import MAX_CREDITS, cr
from bot.rules.crew import pick
from bot.rules.effects import for_everyone
from bot.rules.events import Billed, Paid
from bot.rules.model import Credits, Positive
from bot.rules.refusal import Refusal
from bot.rules.things import Character
from bot.rules.turn import Action, Question, Turn

_BEST_PAYDAY = 20_000


class Billing(Action):
    """An action with a bill, which a table that keeps credits on paper can settle there."""

    from_sheets: bool = False

    def bill(self, turn: Turn, amount: int, *, force: bool = False, payer: Character | None = None) -> None:
        """From `payer` alone, or else from the purse and then everyone present."""
        if amount == 0:
            return
        turn.obey("frozen", force=force)
        on_paper = self.from_sheets or not turn.crew.house_rules.track_credits
        turn.tell(Billed(amount=amount, from_sheets=on_paper))
        if on_paper:
            return
        purse, payers = (0, [payer]) if payer else (turn.crew.purse, turn.crew.present)
        if (held := purse + sum(one.credits for one in payers)) < amount:
            raise Question(
                f"That takes {cr(amount)} and {{}} has {cr(held)} in the books: **{cr(amount - held)} short**. "
                "If you keep credits on your character sheets, pay it from there.",
                payer.name if payer else "the crew",
                offers=[turn.offer("Paid from sheets", self.but(from_sheets=True))],
            )
        owed = max(amount - purse, 0)
        turn.set(purse=turn.crew.purse - (amount - owed))
        # Poorest first, so that what one cannot pay is spread over those who can.
        for index, one in enumerate(sorted(payers, key=lambda one: one.credits)):
            part = min(one.credits, owed // (len(payers) - index))
            turn.put(one.but(credits=one.credits - part))
            owed -= part


def pay_out(turn: Turn, source: Literal["payday", "loan"]) -> None:
    """2d10 × 1,000cr, split evenly, with the remainder to the purse."""
    crew, heads = turn.crew, len(turn.crew.present)
    if crew.house_rules.track_credits:
        _need_headroom(max([crew.purse, *(one.credits for one in crew.present)]) + _BEST_PAYDAY)
    faces = turn.dice.roll(10), turn.dice.roll(10)
    total = sum(faces) * 1000
    share = total // heads if heads else 0
    turn.tell(Paid(source=source, faces=faces, total=total, share=share or None))
    if crew.house_rules.track_credits:
        turn.set(purse=crew.purse + total - share * heads)
        for_everyone(turn, lambda one: one.but(credits=one.credits + share))


def _need_headroom(balance: int) -> None:
    if balance > MAX_CREDITS:
        raise Refusal(f"That could take a balance past the limit of {cr(MAX_CREDITS)}. Lower it with `/credits set`.")


def _holder(turn: Turn, typed: str | None) -> Character | None:
    if not turn.crew.house_rules.track_credits:
        raise Refusal("This crew keeps credits on its sheets. The Warden can change that with `/houserules`.")
    return None if typed is None else pick(turn.crew.characters, typed, "character")


def set_balance(turn: Turn, holder: Character | None, balance: int) -> None:
    _need_headroom(balance)
    if holder:
        turn.put(holder.but(credits=balance))
    else:
        turn.set(purse=balance)


class AddCredits(Action):
    title = "Credits added"
    amount: Positive
    character: str | None = None

    def apply(self, turn: Turn) -> None:
        holder = _holder(turn, self.character)
        set_balance(turn, holder, (holder.credits if holder else turn.crew.purse) + self.amount)


class SetCredits(Action):
    title = "Credits corrected"
    amount: Credits
    character: str | None = None

    def apply(self, turn: Turn) -> None:
        set_balance(turn, _holder(turn, self.character), self.amount)


class SpendCredits(Billing):
    title = "Credits spent"
    for_players = True
    amount: Positive
    character: str | None = None

    def apply(self, turn: Turn) -> None:
        payer = None if self.character is None else pick(turn.crew.characters, self.character, "character")
        if payer and payer.id not in turn.actor.own:
            turn.need_warden("spend the credits of a character you do not play")
        self.bill(turn, self.amount, payer=payer)


class Payday(Action):
    title = "Payday"

    def apply(self, turn: Turn) -> None:
        pay_out(turn, "payday")
