"""Finding the thing that someone means."""

import re
from collections.abc import Iterable
from typing import TypeVar

from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.rules.state.model import Id, model
from bot.rules.state.things import Named, Thing
from bot.rules.text import loose_key, name_key

T = TypeVar("T", bound=Thing)

_SUGGESTED_ID = re.compile("[0-9a-f]{16}")
# What the bot writes after a name, as in `Vasquez (Stress 9, minimum 2)` or `Bo · Loyalty 30`.
_DETAILS = re.compile(
    r"""(?: \ \((?:Stress|contractor,)\ .*\)
          | \ ·\ (?:Stress|Loyalty)\ .*
          | ,\ (?:payable\ on\ the\ spot|a\ ticket)
          | :\ .*\ (?:until\ .*|undecided)
        )$""",
    re.VERBOSE,
)


@model
class ById:
    id: Id


Ref = ById | str  # a thing from a button, or as it was typed


def matches(things: Iterable[T], ref: Ref, noun: str) -> list[T]:
    """Every different thing that could be meant, and at least one."""
    things = list(things)
    if isinstance(ref, ById):
        return [still_open(things, ref.id)]
    found = [thing for thing in things if thing.id == ref] or _by_name(things, ref) or _by_name(things, _bare(ref))
    if found:
        return distinct(found)
    if _SUGGESTED_ID.fullmatch(ref):
        raise Stale(f"That {noun} is no longer in the books.")
    raise Refusal(f"The crew has no {noun} called **{{}}**.", ref, advice="`/crew status` lists what it has.")


def distinct(things: Iterable[T]) -> list[T]:
    """Of several that are alike, the oldest."""
    by_label: dict[str, T] = {}
    for thing in things:
        by_label.setdefault(thing.label, thing)
    return list(by_label.values())


def need_free_name(people: Iterable[Named], named: Named) -> None:
    for other in people:
        if other.id != named.id and name_key(other.name) == name_key(named.name):
            raise Refusal("The crew already has someone called **{}**.", other.name, advice="Use another name.")


def _by_name(things: list[T], typed: str) -> list[T]:
    """An exact match wins over one that ignores accents and punctuation, and a label over an alias."""
    for key in (name_key, loose_key):
        wanted = key(typed)
        by_label = [thing for thing in things if key(thing.label) == wanted]
        by_alias = [thing for thing in things if any(alias and key(alias) == wanted for alias in thing.aliases)]
        if found := by_label or by_alias:
            return found
    # Discord can send a suggestion back as it was shown, which for a long one is cut short.
    start = name_key(typed.removesuffix("…"))
    return [thing for thing in things if typed.endswith("…") and start and name_key(thing.label).startswith(start)]


def _bare(typed: str) -> str:
    return _DETAILS.sub("", typed.lstrip("+\u2212 "))
