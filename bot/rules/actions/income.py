"""Credits coming in, and how they are split. None is ever made or lost by rounding."""

from dataclasses import replace
from typing import Literal

from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Offer, Question, request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import Paid, Split
from bot.rules.state.model import Positive, model
from bot.rules.tables.effects import for_everyone, spare_the_absent

_BEST_PAYDAY = 20_000


@model
class Splitting(Action):
    """An action that may split credits among the crew."""

    ways: Positive | Literal["roster"] | None = None  # the answer, where some players have no character


def pay_out(game: Game, source: Literal["payday", "loan"]) -> None:
    """2d10 × 1,000cr."""
    others = _players_without_characters(game)
    _need_headroom(game, _BEST_PAYDAY)
    faces = game.dice.roll(10), game.dice.roll(10)
    total = sum(faces) * 1000
    game.tell(Paid(source=source, faces=faces, total=total))
    _split(game, total, others)


def _players_without_characters(game: Game) -> int:
    """How many of them get a share. With half a roster only the table knows, so it asks."""
    action, crew = game.action, game.crew
    assert isinstance(action, Splitting)
    if game.actor.replaying:
        return game.actor.unlisted_shares
    others = max(game.actor.seated_players - len(crew.characters), 0) if crew.characters else 0
    ways = len(crew.present) + others
    if action.ways == "roster" or (action.ways is None and not others):
        return 0
    if action.ways is None:
        raise Question(
            f"The crew has {game.actor.seated_players} players and {len(crew.characters)} on its roster. "
            "Who shares the credits?",
            offers=[
                Offer(f"Split {ways} {'way' if ways == 1 else 'ways'}", replace(action, ways=ways)),
                Offer("Roster only", replace(action, ways="roster")),
            ],
        )
    if action.ways != ways:
        raise Stale("The players or the roster have changed since, so that split no longer fits.")
    return others


def _need_headroom(game: Game, income: int) -> None:
    crew = game.crew
    if crew.house_rules.track_credits and crew.characters:
        new_balance(max([crew.purse, *(one.credits for one in crew.present)]), Adjustment(by=income))


def _split(game: Game, total: int, others: int) -> int:
    """Evenly, with the remainder to the purse. Returns what could not be split."""
    crew = game.crew
    names = tuple(one.name for one in crew.present)
    heads = len(names) + others
    each = total // heads if heads else None
    remainder = total - (each or 0) * heads
    if not (crew.house_rules.track_credits and crew.characters):
        game.tell(Split(total=total, each=each, characters=names, others=others, into="sheets"))
        spare_the_absent(game)
        return remainder
    game.tell(Split(total=total, each=each, characters=names, others=others, into="characters" if heads else "purse"))
    game.crew = replace(crew, purse=crew.purse + remainder)
    for_everyone(game, lambda one: replace(one, credits=one.credits + (each or 0)))
    return remainder


@request("payday", "Payday")
class Payday(Splitting):
    def apply(self, game: Game) -> None:
        pay_out(game, "payday")


@request("share_out", "Shared out")
class ShareOut(Splitting):
    amount: Positive
    from_purse: bool = False

    def apply(self, game: Game) -> None:
        crew = game.crew
        if (
            crew.characters
            and not crew.present
            and game.actor.seated_players <= len(crew.characters)
            and not game.actor.unlisted_shares
        ):
            raise Refusal("Everyone is away, so there is nobody to share it among.")
        leaves_purse = self.from_purse and crew.house_rules.track_credits
        if self.from_purse:
            game.obey("frozen")
        if leaves_purse:
            if crew.purse < self.amount:
                raise Refusal(f"The purse holds {cr(crew.purse)}: **{cr(self.amount - crew.purse)} short**.")
            game.crew = replace(crew, purse=crew.purse - self.amount)
        _need_headroom(game, self.amount)
        others = (
            _players_without_characters(game) if crew.characters or game.actor.replaying else game.actor.seated_players
        )
        remainder = _split(game, self.amount, others)
        if leaves_purse and not crew.characters and others:
            game.crew = replace(game.crew, purse=game.crew.purse + remainder)
