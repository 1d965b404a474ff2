"""Who has a share in income and in crew bills: each character who is here, and each such player with a sheet."""

from dataclasses import replace
from typing import Literal

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Offer, Question
from bot.rules.refusal import Stale
from bot.rules.state.events import LeftOut
from bot.rules.state.model import Id, Positive, model
from bot.rules.tables.effects import leave_out_the_absent
from bot.rules.text import counted

_MAX_NAMED = 10
_REMEMBERED = "The answer is remembered, and **Who's here** changes it."
_IF_ONLY_SOME = "The answer is remembered. If only some of them do, the Warden first ticks those in **Who's here**."


@model
class Sharing(Action):
    """An action that may split credits or a bill among the crew."""

    ways: Positive | Literal["roster"] | None = None  # the answer, if it had to ask
    undecided: tuple[Id, ...] | None = None  # whom it asked about


class _WhoShares(Question):
    worth_retyping = False


def players_sharing(game: Game) -> list[str]:
    """The players who get a share on their own sheet.

    Only the table knows whether an undecided player has a character on the roster, so it is asked first.
    """
    action, crew = game.action, game.crew
    assert isinstance(action, Sharing)
    undecided = tuple(game.seating.here(crew, "undecided")) if crew.characters else ()
    ways_with_them = game.seating.ways(crew) + len(undecided)
    if action.ways is None and undecided:
        names = [game.seating.names[person] for person in undecided]
        raise _question(names, ways_with_them, replace(action, undecided=undecided))
    if action.ways is not None and not game.actor.replaying:
        if action.ways not in ("roster", ways_with_them) or action.undecided not in (None, undecided):
            raise Stale("Who shares has changed since, so that answer no longer fits.")
        game.decide(undecided, "none" if action.ways == "roster" else "here")
    return game.seating.sharing(crew)


def _question(names: list[str], ways: int, action: Sharing) -> Question:
    shown = names[:_MAX_NAMED]
    who = ", ".join("**{}**" for _ in shown)
    if len(names) > len(shown):
        who += f" and {len(names) - len(shown)} more"
    return _WhoShares(
        f"{who} {'has' if len(names) == 1 else 'have'} no character on the roster. Do they have a share?",
        *shown,
        advice=_REMEMBERED if len(names) == 1 else _IF_ONLY_SOME,
        offers=[
            Offer(f"Split {counted(ways, 'way')}", replace(action, ways=ways)),
            Offer("Roster only", replace(action, ways="roster")),
        ],
    )


def name_the_left_out(game: Game) -> None:
    """An order to split something "between you" must say who is not among them."""
    leave_out_the_absent(game)
    if not game.crew.characters:  # with a roster, a player with no share may be playing an unclaimed character
        game.events += [LeftOut(person=person, away=False) for person in game.seating.here(game.crew, "no")]
