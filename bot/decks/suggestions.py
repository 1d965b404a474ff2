"""What a suggestion is made of, and reading the decks from their files."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, cast

from pydantic import ValidationError

from bot.decks.toml_files import read_toml
from bot.errors import HostError
from bot.rules.refusal import invalid_field
from bot.rules.state.model import SUGGESTION_KEY, Credits, Loyalty, Score, SuggestionKey, from_data, model
from bot.rules.text import TypedBrief, TypedCatch, TypedName, TypedNote

HOSTS_FOLDER = Path("data/decks")  # beside the books, where an upgrade leaves it alone
_SHIPPED_FOLDER = Path(__file__).parent

DeckName = Literal["work", "opportunity", "extortion", "shadow", "contractors", "creditors", "agents"]


@model
class Suggestion:
    key: SuggestionKey
    deck: DeckName


@model
class SuggestedJob(Suggestion):
    title: TypedName
    brief: TypedBrief
    catch: TypedCatch  # only the Warden is told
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
    return read_decks(HOSTS_FOLDER)


def deck(name: DeckName) -> list[AnySuggestion]:
    return [suggestion for suggestion in all_suggestions().values() if suggestion.deck == name]


def catch_of(key: str | None) -> str | None:
    """Return that job's catch, or None if the key names no job here, as one from another host's decks may not."""
    suggestion = all_suggestions().get(key or "")
    return suggestion.catch if isinstance(suggestion, SuggestedJob) else None


def read_decks(hosts_folder: Path) -> dict[str, AnySuggestion]:
    """Read the shipped decks, and then what the host has added to them."""
    shipped_files = [_SHIPPED_FOLDER / f"{name}.toml" for name in _KINDS]
    found: dict[str, AnySuggestion] = {}
    file_of: dict[str, Path] = {}
    for file in (*shipped_files, *hosts_files(hosts_folder)):
        for suggestion in _read_deck(file):
            key = suggestion.key
            if key in found:
                owner = f"the bot's own {file_of[key].name}" if file_of[key] in shipped_files else file_of[key]
                raise HostError(f"{file}: The key {key} is already taken, in {owner}. Choose another.")
            found[key] = suggestion
            file_of[key] = file
    return found


def hosts_files(folder: Path) -> list[Path]:
    """Return the host's decks. A file that looks like one and has another name is refused, since it would go unread."""
    try:
        files = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise HostError(f"{folder} cannot be read: {error.strerror}.") from None

    allowed = [f"{name}.toml" for name in _KINDS]
    decks = []
    for file in files:
        is_hidden = file.name.startswith(".")
        if is_hidden or not file.name.lower().endswith((".toml", ".toml.txt")):  # Notepad adds the .txt
            continue
        if file.name not in allowed:
            raise HostError(f"{file} is not the name of a deck. Rename it to one of: {', '.join(allowed)}.")
        decks.append(file)
    return decks


def _read_deck(file: Path) -> list[AnySuggestion]:
    name = cast(DeckName, file.stem)
    known_fields = list(_KINDS[name].__annotations__)
    suggestions = []
    for key, fields in read_toml(file).items():
        if not isinstance(fields, dict):
            raise HostError(f"{file}: {key} must come under a key in single square brackets, such as [my-key].")
        if not re.fullmatch(SUGGESTION_KEY, key):
            raise HostError(f"{file}: The key {key} may have only small letters, digits and hyphens, up to 16.")
        if unknown := [field for field in fields if field not in known_fields]:
            raise HostError(f"{file}: {key}.{unknown[0]} is not a field. Those are {', '.join(known_fields)}.")
        try:
            suggestions.append(from_data(_KINDS[name], {**fields, "key": key, "deck": name}))
        except ValidationError as error:
            mistake = str(invalid_field(error, key)).replace("**", "")
            raise HostError(f"{file}: {mistake}") from None
    return suggestions
