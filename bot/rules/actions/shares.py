"""Who has a share in income and in crew bills: the characters who are here, and some players who have none."""

from dataclasses import replace
from typing import Literal

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Offer, Question
from bot.rules.refusal import Stale, placeholders
from bot.rules.state.events import Decision, LeftOut
from bot.rules.state.model import Id, Positive, model
from bot.rules.tables.effects import leave_out_the_absent, the_absent
from bot.rules.text import counted

_MAX_NAMED = 10
_WHAT_THE_ANSWERS_MEAN = (
    "- **Roster only** gives them no share, now or later. It is for a player whose character is on the roster, "
    "unclaimed.\n- **Away tonight** leaves them out until they are back, and decides nothing.\n\n"
)
_REMEMBERED = "The answer is remembered, and **Who's here** changes it."
_IF_ONLY_SOME = "The answer is remembered. If only some of them share, the Warden first ticks those in **Who's here**."
_DECISIONS: dict[int | str, Decision] = {"roster": "none", "away": "away"}  # any number of ways means "here"


@model
class Sharing(Action):
    """An action that may split credits or a bill among the crew."""

    # These are set only by the answer to "Do they have a share?"
    ways: Positive | Literal["roster", "away"] | None = None  # how many ways to split if they do, or why they do not
    undecided: tuple[Id, ...] | None = None  # the players whom the question was about


class _WhoShares(Question):
    """The question of whether some players have a share. Filling in a form again would not answer it."""

    worth_retyping = False


def players_sharing(game: Game) -> list[str]:
    """Return the players who get a share on their own sheet.

    Only the table knows whether an undecided player has a character on the roster, so it is asked first.
    """
    action = game.action
    assert isinstance(action, Sharing)
    crew = game.crew
    undecided = tuple(game.seating.players_here(crew, "undecided")) if crew.characters else ()
    ways_with_them = game.seating.ways(crew) + len(undecided)
    if action.ways is None:
        if undecided:
            names = [game.seating.names[person] for person in undecided]
            raise _who_shares(names, ways_with_them, replace(action, undecided=undecided))
    elif not game.actor.replaying:
        _need_the_answer_to_fit(action, undecided, ways_with_them)
        game.decide(undecided, _DECISIONS.get(action.ways, "here"))
    return game.seating.sharing(crew)


def _need_the_answer_to_fit(action: Sharing, undecided: tuple[str, ...], ways_with_them: int) -> None:
    """Refuse an answer that was given about other players, or for another number of shares, than there are now."""
    is_about_other_players = action.undecided is not None and action.undecided != undecided
    is_for_another_number = isinstance(action.ways, int) and action.ways != ways_with_them
    if is_about_other_players or is_for_another_number:
        raise Stale("Who shares has changed since, so that answer no longer fits.")


def _who_shares(names: list[str], ways: int, action: Sharing) -> Question:
    shown = names[:_MAX_NAMED]
    who = placeholders(shown, "**{}**")
    if len(names) > len(shown):
        who = ", ".join("**{}**" for _ in shown) + f" and {len(names) - len(shown)} more"
    verb = "has" if len(names) == 1 else "have"
    shares = counted(ways, "way")
    return _WhoShares(
        f"{who} {verb} no character on the roster. Do they have a share?",
        *shown,
        advice=_WHAT_THE_ANSWERS_MEAN + (_REMEMBERED if len(names) == 1 else _IF_ONLY_SOME),
        offers=[
            Offer(f"Split {shares}", replace(action, ways=ways)),
            Offer("Roster only", replace(action, ways="roster")),
            Offer("Away tonight", replace(action, ways="away")),
        ],
    )


def names_of_the_absent(game: Game) -> list[str]:
    """Return the names of the characters who are away, and of the players with no character who are."""
    return [event.name or game.seating.names.get(event.person or "", "Someone") for event in the_absent(game)]


def name_the_left_out(game: Game) -> None:
    """Record who has no part, since an order to split something "between you" must say who is not among them."""
    leave_out_the_absent(game)
    if game.crew.characters:
        return  # with a roster, a player with no share may be playing an unclaimed character
    for person in game.seating.players_here(game.crew, "no"):
        game.emit(LeftOut(person=person, away=False))
