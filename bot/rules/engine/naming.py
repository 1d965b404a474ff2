"""Finding the thing that someone means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.rules.state.model import Id, model
from bot.rules.state.things import Named, Thing
from bot.rules.text import loose_key, name_key, unaccented

T = TypeVar("T", bound=Thing)

# When someone picks a suggestion, Discord sends the thing's id as though it had been typed.
_SUGGESTED_ID = re.compile("[0-9a-f]{16}")


@model
class ById:
    """A reference to exactly one thing, as a button or a logged action gives it."""

    id: Id


Ref = ById | str  # a reference to a thing: its id, or whatever someone typed


def matches(things: Iterable[T], ref: Ref, noun: str) -> list[T]:
    """Return the things that `ref` could mean, no two of them alike. Refuses if there is none."""
    things = list(things)
    if isinstance(ref, ById):
        return [still_open(things, ref.id)]
    for search in (_by_id, _by_name, _by_shortened_label, _by_copied_line):
        found = search(things, ref)
        if found:
            return distinct(found)
    if _SUGGESTED_ID.fullmatch(ref):
        raise Stale(f"That {noun} is no longer in the books.")
    raise Refusal(f"The crew has no {noun} called **{{}}**.", ref, advice="The console lists what it has.")


def distinct(things: Iterable[T]) -> list[T]:
    """Return the first of any things that are alike, so that nobody is asked to choose between two fines of 500cr."""
    firsts: dict[tuple[str, str | None], T] = {}
    for thing in things:
        firsts.setdefault((thing.label, thing.telling_detail), thing)
    return list(firsts.values())


def choices(things: Iterable[T], label_of: Callable[[T], str] = lambda thing: thing.label) -> list[tuple[str, T]]:
    """Return the distinct things, each with a label to pick it by. Two jobs with one title are told by their briefs."""
    things = distinct(things)
    times_used = Counter(label_of(thing) for thing in things)
    labelled = []
    for thing in things:
        label = label_of(thing)
        if times_used[label] > 1 and thing.telling_detail:
            label += f" · {thing.telling_detail}"
        labelled.append((label, thing))
    return labelled


def need_free_name(people: Iterable[Named], named: Named) -> None:
    """Refuse if someone else among `people` already has the name of `named`."""
    for other in people:
        if other.id != named.id and name_key(other.name) == name_key(named.name):
            raise Refusal("The crew already has someone called **{}**.", other.name, advice="Use another name.")


def _by_id(things: list[T], typed: str) -> list[T]:
    return [thing for thing in things if thing.id == typed]


def _by_name(things: list[T], typed: str) -> list[T]:
    """Find things by label or alias.

    A match that keeps accents and punctuation wins over one that ignores them. After that, a label wins over an alias.
    """
    for key in (name_key, loose_key):
        wanted = key(typed)
        by_label = [thing for thing in things if key(thing.label) == wanted]
        if by_label:
            return by_label
        by_alias = [thing for thing in things if wanted in _alias_keys(thing, key)]
        if by_alias:
            return by_alias
    return []


def _alias_keys(thing: Thing, key: Callable[[str], str]) -> list[str]:
    return [key(alias) for alias in thing.aliases if alias]


def _by_shortened_label(things: list[T], typed: str) -> list[T]:
    """Find things by a label that was cut short with "…", since Discord can send a suggestion back as it was shown."""
    if not typed.endswith("…"):
        return []
    start = name_key(typed.removesuffix("…"))
    if not start:
        return []
    return [thing for thing in things if name_key(thing.label).startswith(start)]


def _by_copied_line(things: list[T], typed: str) -> list[T]:
    """Find things by a line copied from the console or a result, such as "Ada · Stress 4 · 500cr"."""
    typed_words = _words(typed)
    return [thing for thing in things if _is_line_of(thing, typed_words)]


def _is_line_of(thing: Thing, typed_words: list[str]) -> bool:
    """Whether the words are the thing's label, followed only by words from its details.

    The numbers after the label are ignored, since Stress or credits may have changed since the line was shown.
    """
    label_words = _words(thing.label)
    if not label_words or typed_words[: len(label_words)] != label_words:
        return False
    after_the_label = typed_words[len(label_words) :]
    extra_words = _without_digits(after_the_label)
    if after_the_label and not extra_words:
        return False  # only numbers follow, and "Ada 2" could be someone other than Ada
    details = " ".join([*thing.details, thing.in_full])
    return extra_words.issubset(_without_digits(_words(details)))


def _words(text: str) -> list[str]:
    """Split text into words, in lower case and without accents or punctuation."""
    return re.findall(r"\w+", unaccented(text.casefold()))


def _without_digits(words: list[str]) -> set[str]:
    """Strip the digits from each word, and drop any word that was all digits: "500cr" becomes "cr"."""
    stripped = {re.sub(r"\d", "", word) for word in words}
    stripped.discard("")
    return stripped
