"""Crews and log entries as JSON. Stored documents have the shape of an export, so one upgrade step serves both."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import Unreadable
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.model import from_data, from_json, to_json
from bot.store import format1

FORMAT = 5
# How this release starts each kind of document. One that starts so needs no upgrade, and is read in one step.
_CREW_START = f'{{"format":{FORMAT},"crew":'
_ENTRY_START = f'{{"format":{FORMAT},"log":['


def need_known_format(version: object) -> int:
    """Return the version, or refuse it if it is not a format that this release can read."""
    if type(version) is not int or version < 1:
        raise Refusal("**format** must be a whole number from 1 up.")
    if version > FORMAT:
        raise Refusal(f"This is in a newer **format** than this bot knows ({FORMAT}). Ask its host to update it.")
    return version


def upgraded_entry(entry: Any, version: int) -> Any:
    """Bring an entry's JSON from that format up to this one. A crew needs no such step: it has only gained defaults."""
    if version == 1:
        return format1.upgrade_entry(entry)
    match entry:
        # Paying from sheets takes the purse from format 4 on, and characters' credits from format 5 on. An older entry
        # must replay without doing so.
        case {"action": {"arguments": {"from_sheets": True} as arguments}} if version <= 4:
            arguments["characters_untouched"] = True
            if version <= 3:
                arguments["purse_untouched"] = True
        case {"action": {"key": "edit_job", "arguments": {"title": _, "brief": _} as arguments}} if version == 4:
            arguments["may_drop_the_suggestion"] = True
        case {"action": {"key": "captured", "arguments": dict(arguments)}} if version == 4:
            arguments["leaves_stops_open"] = True
    return entry


def dump_crew(crew: Crew) -> str:
    return _CREW_START + to_json(crew, exclude_none=True) + "}"


def load_crew(text: str) -> Crew:
    with _readable("crew"):
        if text.startswith(_CREW_START):
            return from_json(Crew, text.removeprefix(_CREW_START).removesuffix("}"))
        document = json.loads(text)
        need_known_format(document["format"])
        return from_data(Crew, document["crew"])


def dump_entry(entry: Entry) -> str:
    return _ENTRY_START + to_json(entry, exclude_none=True) + "]}"


def load_entry(text: str) -> Entry:
    with _readable("log entry"):
        if text.startswith(_ENTRY_START):
            return from_json(Entry, text.removeprefix(_ENTRY_START).removesuffix("]}"))
        document = json.loads(text)
        entry = document["log"][0]
        version = need_known_format(document["format"])
        return from_data(Entry, upgraded_entry(entry, version))


@contextmanager
def _readable(what: str) -> Iterator[None]:
    """Turn any failure to load a stored document into `Unreadable`."""
    try:
        yield
    except (ValueError, LookupError, TypeError, Refusal) as error:
        # Only the type is kept, since the message would put what people typed into the host's log.
        raise Unreadable(f"a stored {what} does not load ({type(error).__name__})") from None
