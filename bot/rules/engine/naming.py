"""Finding the thing that someone means."""

import re
from collections.abc import Iterable
from typing import TypeVar

from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.rules.state.model import Id, model
from bot.rules.state.things import Named, Thing
from bot.rules.text import loose_key, name_key, unaccented

T = TypeVar("T", bound=Thing)

_SUGGESTED_ID = re.compile("[0-9a-f]{16}")


@model
class ById:
    id: Id


Ref = ById | str  # a thing from a button, or as it was typed


def matches(things: Iterable[T], ref: Ref, noun: str) -> list[T]:
    """Every different thing that could be meant, and at least one."""
    things = list(things)
    if isinstance(ref, ById):
        return [still_open(things, ref.id)]
    found = [thing for thing in things if thing.id == ref] or _by_name(things, ref) or _by_line(things, ref)
    if found:
        return distinct(found)
    if _SUGGESTED_ID.fullmatch(ref):
        raise Stale(f"That {noun} is no longer in the books.")
    raise Refusal(f"The crew has no {noun} called **{{}}**.", ref, advice="The console lists what it has.")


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


def _by_line(things: list[T], typed: str) -> list[T]:
    """A line copied from the console or a result: a label, then only words from that thing's details."""
    words = _words(typed)

    def is_its_line(thing: Thing) -> bool:
        label, details = _words(thing.label), _without_numbers(_words(" ".join((*thing.details, thing.in_full))))
        rest = words[len(label) :]
        is_only_numbers = rest and not _without_numbers(rest)  # which could be part of another name
        return (
            bool(label) and words[: len(label)] == label and _without_numbers(rest) <= details and not is_only_numbers
        )

    return list(filter(is_its_line, things))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text.casefold()))


def _without_numbers(words: list[str]) -> set[str]:
    """They may have moved since the line was written."""
    return {re.sub(r"\d", "", word) for word in words} - {""}
