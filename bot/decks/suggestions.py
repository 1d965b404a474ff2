"""What a suggestion is made of, and reading the decks from their files."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from bot.errors import HostError
from bot.rules.refusal import invalid_field
from bot.rules.state.model import Credits, Loyalty, Score, SuggestionKey, from_data, model
from bot.rules.text import TypedBrief, TypedName, TypedNote, TypedRowText

DeckName = Literal["work", "opportunity", "extortion", "shadow", "contractors", "creditors", "agents"]


@model
class Suggestion:
    key: SuggestionKey
    deck: DeckName


@model
class SuggestedJob(Suggestion):
    title: TypedName
    brief: TypedBrief
    catch: TypedRowText  # only the Warden is told, so a crew stores the key in its place
    worth: Score = 1  # a job that a row demanded keeps the row's worth instead


@model
class SuggestedContractor(Suggestion):
    name: TypedName
    flaw: TypedNote
    salary: Credits
    loyalty: Loyalty


@model
class SuggestedCreditor(Suggestion):
    name: TypedName
    policy: TypedNote


@model
class SuggestedAgent(Suggestion):
    name: TypedName
    habit: TypedNote


AnySuggestion = SuggestedJob | SuggestedContractor | SuggestedCreditor | SuggestedAgent

_KINDS: dict[DeckName, type[AnySuggestion]] = {
    "work": SuggestedJob,
    "opportunity": SuggestedJob,
    "extortion": SuggestedJob,
    "shadow": SuggestedJob,
    "contractors": SuggestedContractor,
    "creditors": SuggestedCreditor,
    "agents": SuggestedAgent,
}
# The deck that answers each row of the Debt table, by the key of the row's effect.
DECK_FOR_ROW: dict[str, DeckName] = {
    "behest": "work",
    "opportunity": "opportunity",
    "extortion": "extortion",
    "nepotism": "contractors",
    "consolidation": "creditors",
    "chaperone": "agents",
}


@cache
def all_suggestions() -> Mapping[str, AnySuggestion]:
    """Return every suggestion, by its key. The files are read only the first time."""
    return read_decks(Path(__file__).parent)


def deck(name: DeckName) -> list[AnySuggestion]:
    return [suggestion for suggestion in all_suggestions().values() if suggestion.deck == name]


def catch_of(key: str | None) -> str | None:
    """Return that job's catch, or None if the key names no job here, as one from another host's decks may not."""
    suggestion = all_suggestions().get(key or "")
    return suggestion.catch if isinstance(suggestion, SuggestedJob) else None


def read_decks(folder: Path) -> dict[str, AnySuggestion]:
    """Read every deck in the folder. A host may have added to them, so a mistake is named with its file and key."""
    found: dict[str, AnySuggestion] = {}
    for name in _KINDS:
        file = folder / f"{name}.toml"
        for suggestion in _read_deck(file, name):
            if suggestion.key in found:
                raise HostError(f"{file}: the key {suggestion.key} is also in {found[suggestion.key].deck}.toml.")
            found[suggestion.key] = suggestion
    return found


def _read_deck(file: Path, name: DeckName) -> list[AnySuggestion]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise HostError(f"Cannot read {file} as TOML in UTF-8: {error}") from None
    if not tables:
        raise HostError(f"{file} needs at least one suggestion.")

    suggestions = []
    for key, fields in tables.items():
        if not isinstance(fields, dict):
            raise HostError(f"{file}: {key} must come under a heading, such as [my-key].")
        try:
            suggestions.append(from_data(_KINDS[name], {**fields, "key": key, "deck": name}))
        except ValidationError as error:
            mistake = str(invalid_field(error, key)).replace("**", "")
            raise HostError(f"{file}: {mistake}") from None
    return suggestions
