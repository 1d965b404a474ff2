"""Who has a share in income and in crew bills: each character who is here, and each such player with a sheet."""

from dataclasses import replace
from typing import Literal

from bot.rules.engine.game import Action, Actor, Game
from bot.rules.engine.request import Offer, Question
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.events import Spared
from bot.rules.state.model import Id, Positive, model
from bot.rules.state.things import Sheet
from bot.rules.tables.effects import spare_the_absent

_MAX_NAMED = 10


@model
class Sharing(Action):
    """An action that may split credits or a bill among the crew."""

    ways: Positive | Literal["roster"] | None = None  # the answer, if it had to ask
    undecided: tuple[Id, ...] | None = None  # whom it asked about


class _WhoShares(Question):
    worth_retyping = False


def sheets_sharing(crew: Crew, actor: Actor) -> list[Sheet]:
    """As far as it has been decided. With no roster and no sure list, the table splits its own credits."""
    if not crew.characters and (actor.has_role or actor.sheets_that_are("undecided")):
        return []
    return actor.sheets_that_are("here")


def settle_the_sheets(game: Game) -> list[Sheet]:
    """The players with a share. Only the table knows if an undecided one has a character on the roster, so it asks."""
    action, crew = game.action, game.crew
    assert isinstance(action, Sharing)
    undecided = game.actor.sheets_that_are("undecided") if crew.characters else []
    ways, ids = len(crew.present) + len(game.actor.sheets_that_are("here", "undecided")), tuple(s.id for s in undecided)
    if action.ways is None and undecided:
        raise _question(undecided, ways, replace(action, undecided=ids))
    if action.ways is not None and not game.actor.replaying:
        if action.ways not in ("roster", ways) or action.undecided not in (None, ids):
            raise Stale("Who shares has changed since, so that answer no longer fits.")
        game.decide(undecided, "none" if action.ways == "roster" else "here")
    return sheets_sharing(crew, game.actor)


def _question(undecided: list[Sheet], ways: int, action: Sharing) -> Question:
    named = [sheet.name for sheet in undecided[:_MAX_NAMED]]
    who = ", ".join("**{}**" for _ in named) + (f" and {more} more" if (more := len(undecided) - len(named)) else "")
    return _WhoShares(
        f"{who} {'has' if len(undecided) == 1 else 'have'} no character on the roster. Do they have a share?",
        *named,
        advice="The answer is remembered, and **Who's here** changes it.",
        offers=[
            Offer(f"Split {ways} {'way' if ways == 1 else 'ways'}", replace(action, ways=ways)),
            Offer("Roster only", replace(action, ways="roster")),
        ],
    )


def name_the_left_out(game: Game) -> None:
    """An order to split something "between you" must say who is not among them."""
    spare_the_absent(game)
    if not game.crew.characters:  # with a roster, one who has no share of their own may be playing from it
        game.events += [Spared(person=sheet.id, away=False) for sheet in game.actor.sheets_that_are("none")]
