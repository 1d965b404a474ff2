"""Credits coming in, and how they are split. None is ever made or lost by rounding."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.shares import Sharing, name_the_left_out, players_sharing
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Game
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.events import Paid, Split
from bot.rules.state.model import Id, Positive
from bot.rules.tables.effects import for_everyone

_BEST_PAYDAY = 20_000


def pay_out(game: Game, source: Literal["payday", "loan"]) -> None:
    """Roll 2d10 × 1,000cr, and split it among those who have a share."""
    players = players_sharing(game)
    _need_headroom(game, _BEST_PAYDAY)
    faces = game.dice.roll(10), game.dice.roll(10)
    total = sum(faces) * 1000
    game.emit(Paid(source=source, faces=faces, total=total))
    _hand_out(game, _split(game.crew, total, players, game.actor.unnamed_shares))


def _is_kept_in_the_books(crew: Crew) -> bool:
    """Whether income goes into the books. With credits untracked or no roster, it goes on the players' sheets."""
    return crew.house_rules.track_credits and bool(crew.characters)


def _need_headroom(game: Game, income: int) -> None:
    """Refuse if that much income could take any balance past the limit."""
    if _is_kept_in_the_books(game.crew):
        richest = max([game.crew.purse, *(character.credits for character in game.crew.present)])
        new_balance(richest, Adjustment(by=income))  # called only for its refusal


def _split(crew: Crew, total: int, players: list[str], unnamed_players: int) -> Split:
    """Work out the shares of the characters who are here and of the players with no character. Nobody is paid yet."""
    others = len(players) + unnamed_players
    shares = len(crew.present) + others
    into: Literal["characters", "sheets", "purse"]
    if not _is_kept_in_the_books(crew):
        into = "sheets"
    elif shares:
        into = "characters"
    else:
        into = "purse"  # everyone is away
    return Split(
        total=total,
        each=total // shares if shares else None,
        characters=tuple(character.name for character in crew.present),
        others=others,
        players=tuple(players),
        into=into,
    )


def _hand_out(game: Game, split: Split) -> None:
    """Record the split. If it goes into the books, pay each character their share and the purse what is left over."""
    game.emit(split)
    if split.into == "sheets":
        name_the_left_out(game)
        return
    share = split.each or 0
    game.crew = replace(game.crew, purse=game.crew.purse + split.remainder)
    for_everyone(game, lambda character: replace(character, credits=character.credits + share))


@request("payday", "Payday")
class Payday(Sharing):
    cargo: Id | None = None  # the cargo that it pays for, whose use cannot be taken back while this stands

    def apply(self, game: Game) -> None:
        if self.cargo in game.crew.things:
            raise Refusal("The crew would still hold the cargo that it pays for.")
        pay_out(game, "payday")


@request("share_out", "Shared out")
class ShareOut(Sharing):
    """Split an amount that the Warden names, which is either new income or comes out of the purse."""

    amount: Positive
    from_purse: bool = False

    def apply(self, game: Game) -> None:
        if self.from_purse:
            game.need_not_under("frozen")
        leaves_the_purse = self.from_purse and game.crew.house_rules.track_credits
        if leaves_the_purse:
            self._take_from_the_purse(game)
        _need_headroom(game, self.amount)
        players = players_sharing(game)
        split = _split(game.crew, self.amount, players, _unnamed_players(game, players))
        if split.each is None and _knows_who_could_share(game):
            raise Refusal("Everyone is away, so there is nobody to share it among.")
        _hand_out(game, split)
        if leaves_the_purse and split.into == "sheets" and split.each is not None:
            # The shares went on paper, so the odd credits that would not divide go back where they came from.
            game.crew = replace(game.crew, purse=game.crew.purse + split.remainder)

    def _take_from_the_purse(self, game: Game) -> None:
        purse = game.crew.purse
        if purse < self.amount:
            raise Refusal(f"The purse holds {cr(purse)}: **{cr(self.amount - purse)} short**.")
        game.crew = replace(game.crew, purse=purse - self.amount)


def can_share_out_the_purse(crew: Crew) -> bool:
    return crew.house_rules.track_credits and crew.purse > 0 and not crew.under("frozen")


def _unnamed_players(game: Game, named: list[str]) -> int:
    """Return how many players share besides the `named` ones.

    With no roster and no role, the crew's list is complete, so its players can be counted without a question.
    """
    crew = game.crew
    seating = game.seating
    if crew.characters or named or seating.has_role:
        return game.actor.unnamed_shares
    return (
        game.actor.unnamed_shares
        + len(seating.players_here(crew, "yes"))
        + len(seating.players_here(crew, "undecided"))
    )


def _knows_who_could_share(game: Game) -> bool:
    has_a_complete_list = bool(game.seating.players) and not game.seating.has_role
    return bool(game.crew.characters) or has_a_complete_list
