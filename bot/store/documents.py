"""Crews and log entries as JSON. Stored documents have the shape of an export, so one upgrade chain serves both."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import AwareDatetime

from bot.rules.crew import Crew
from bot.rules.events import Drawn, Event
from bot.rules.model import Credits, Face, Model, Positive, Score
from bot.rules.refusal import Refusal
from bot.rules.text import Name, Note

Document = dict[str, Any]

# Step n turns format n + 1 into the next one. A new field with a default needs no step.
_UPGRADES: tuple[Callable[[Document], Document], ...] = ()
FORMAT = len(_UPGRADES) + 1


class Entry(Model):
    """One action in a crew's log."""

    title: Name = "Entry"
    at: AwareDatetime | None = None
    reason: Note | None = None
    dice: tuple[Face, ...] = ()
    sides: tuple[Positive, ...] = ()
    entered: Credits = 0  # this many of the dice, from the first, were rolled at the table
    debt: Score | None = None  # the standing afterwards
    outlaw: Score | None = None
    events: tuple[Event, ...] = ()
    imported: bool = False

    @property
    def headline(self) -> str:
        results = [event.name for event in self.events if isinstance(event, Drawn)]
        return f"{self.title} ({results[-1]})" if results else self.title


def upgraded(document: Document) -> Document:
    version = document.get("format", 1)
    if type(version) is not int or version < 1:
        raise Refusal("**format** must be a whole number from 1 up.")
    if version > FORMAT:
        raise Refusal(f"This is in a newer **format** than this bot knows ({FORMAT}). Ask its host to update it.")
    for upgrade in _UPGRADES[version - 1 :]:
        document = upgrade(document)
    return document


def dump_crew(crew: Crew) -> str:
    return f'{{"format":{FORMAT},"crew":{crew.model_dump_json()}}}'


def load_crew(text: str) -> Crew:
    return Crew.model_validate(upgraded(json.loads(text))["crew"])


def dump_entry(entry: Entry) -> str:
    return f'{{"format":{FORMAT},"log":[{entry.model_dump_json()}]}}'


def load_entry(text: str) -> Entry:
    return Entry.model_validate(upgraded(json.loads(text))["log"][0])
