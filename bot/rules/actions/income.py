"""Credits coming in, and how they are split. None is ever made or lost by rounding."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.shares import Sharing, name_the_left_out, settle_the_sheets
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Game
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.events import Paid, Split
from bot.rules.state.model import Positive
from bot.rules.state.things import Sheet
from bot.rules.tables.effects import for_everyone

_BEST_PAYDAY = 20_000


def pay_out(game: Game, source: Literal["payday", "loan"]) -> None:
    """2d10 × 1,000cr."""
    sheets = settle_the_sheets(game)
    _need_headroom(game, _BEST_PAYDAY)
    faces = game.dice.roll(10), game.dice.roll(10)
    total = sum(faces) * 1000
    game.tell(Paid(source=source, faces=faces, total=total))
    _split(game, total, sheets, game.actor.unnamed_shares)


def _need_headroom(game: Game, income: int) -> None:
    crew = game.crew
    if crew.house_rules.track_credits and crew.characters:
        new_balance(max([crew.purse, *(one.credits for one in crew.present)]), Adjustment(by=income))


def _split(game: Game, total: int, sheets: list[Sheet], unnamed: int) -> int | None:
    """Evenly, with the remainder to the purse. Returns that remainder, unless there was nobody to count."""
    crew = game.crew
    names, others = tuple(one.name for one in crew.present), len(sheets) + unnamed
    heads = len(names) + others
    each = total // heads if heads else None
    split = Split(total=total, each=each, characters=names, others=others, players=tuple(s.id for s in sheets))
    remainder = total - (each or 0) * heads
    if crew.house_rules.track_credits and crew.characters:
        game.tell(replace(split, into="characters" if heads else "purse"))
        game.crew = replace(crew, purse=crew.purse + remainder)
        for_everyone(game, lambda one: replace(one, credits=one.credits + (each or 0)))
    else:
        game.tell(replace(split, into="sheets"))
        name_the_left_out(game)
    return remainder if heads else None


@request("payday", "Payday")
class Payday(Sharing):
    def apply(self, game: Game) -> None:
        pay_out(game, "payday")


@request("share_out", "Shared out")
class ShareOut(Sharing):
    amount: Positive
    from_purse: bool = False

    def apply(self, game: Game) -> None:
        crew = game.crew
        leaves_purse = self.from_purse and crew.house_rules.track_credits
        if self.from_purse:
            game.obey("frozen")
        if leaves_purse:
            if crew.purse < self.amount:
                raise Refusal(f"The purse holds {cr(crew.purse)}: **{cr(self.amount - crew.purse)} short**.")
            game.crew = replace(crew, purse=crew.purse - self.amount)
        _need_headroom(game, self.amount)
        sheets, unnamed = settle_the_sheets(game), game.actor.unnamed_shares
        if not (crew.characters or sheets or game.actor.has_role):
            unnamed += len(game.actor.sheets_that_are("here", "undecided"))
        if (crew.characters or (game.actor.sheets and not game.actor.has_role)) and not (
            crew.present or sheets or unnamed
        ):
            raise Refusal("Everyone is away, so there is nobody to share it among.")
        remainder = _split(game, self.amount, sheets, unnamed)
        if leaves_purse and not crew.characters and remainder:
            game.crew = replace(game.crew, purse=game.crew.purse + remainder)
