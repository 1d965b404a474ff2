"""The books in words: what a crew has, and what an entry changed."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never, get_args, get_type_hints

from pydantic import TypeAdapter

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import PORT_CLASSES, Credits
from bot.rules.state.things import Character, Condition, Contractor, Fine, Job, Matter, Thing
from bot.views.markup import clip, plain
from bot.views.pages import MAX_SECTION

_HOUSE_RULES = {name: rule["title"] for name, rule in TypeAdapter(HouseRules).json_schema()["properties"].items()}
_FIELDS = {"min_stress": "Min Stress", "note": "Port", **_HOUSE_RULES}
_IN_CREDITS = {
    field
    for model in (Crew, HouseRules, Character, Contractor, Fine, Matter)
    for field, kind in get_type_hints(model, include_extras=True).items()
    if Credits in (kind, *get_args(kind))
}
_MAX_JOINED = 150


def described(crew: Crew, thing: Thing) -> str:
    """One line on the console or the wiki page."""
    match thing:
        case Condition(terms=terms, note=note):
            about = f" ({plain(note)})" if note else " (port not named yet)" if thing.kind == "lockout" else ""
            return f"**{terms.name}**{about}: {thing.details[0]}"
        case Fine():
            return f"**{thing.label}**, {thing.details[0]}"
        case Job():
            return f"**Job:** {plain(thing.title_and_worth)}"
        case Matter(kind="note", note=str(note)):
            return f"**Note:** {plain(note)}"
        case Matter(details=(detail,)):
            return f"**{plain(thing.label)}**: {detail}"
        case Character() | Contractor():
            hidden = cr(thing.credits) if isinstance(thing, Character) and not crew.house_rules.track_credits else None
            return " · ".join([f"**{plain(thing.name)}**", *(fact for fact in thing.details if fact != hidden)])
    return f"**{plain(thing.label)}**"


def house_rules(crew: Crew) -> list[str]:
    return [f"{_FIELDS[field]}: **{_value(field, value)}**" for field, value in vars(crew.house_rules).items()]


def is_lifted(event: object) -> bool:
    return isinstance(event, ev.Removed) and isinstance(event.thing, Condition)


def changed(entry: Entry) -> Iterator[tuple[str, ev.Change]]:
    """A line for each score or thing, with the first change that it tells of. The story tells what was lifted."""
    changes = [event for event in entry.events if isinstance(event, ev.Change) and not is_lifted(event)]
    for (_, subject), grouped in groupby(changes, _subject):
        lines = [(_change(change), change) for change in grouped]
        together = ", ".join(line for line, _ in lines)
        if subject and len(together) < _MAX_JOINED:
            lines = [(together, lines[0][1])]
        for line, change in lines:
            yield clip(f"{plain(subject)}: {line}" if subject else line, MAX_SECTION), change


def _subject(change: ev.Change) -> tuple[str | None, str | None]:
    if not isinstance(change, ev.Changed):
        return None, None
    return change.id, change.thing.label if change.thing else change.subject


def _change(change: ev.Change) -> str:
    match change:
        case ev.Added(thing=thing):
            return f"\\+ {plain(thing.in_full)}"
        case ev.Removed(thing=thing):
            return f"\u2212 ~~{plain(thing.in_full)}~~"
        case ev.RowEdited(row=row, reset=True):
            return f"Row {row.roll} of the {row.table.title()} table is no longer {plain(row.name)}"
        case ev.RowEdited(row=row):
            return f"Row {row.roll} of the {row.table.title()} table: {plain(row.name)}"
        case ev.Changed(field="pay_now", after=on_the_spot):
            return "payable on the spot again" if on_the_spot else "now a ticket"
        case ev.Changed(field="away", after=away):
            return "now away" if away else "back"
        case ev.Changed(field=field):
            name = "" if field == "credits" else f"{_FIELDS.get(field) or plain(field.capitalize())} "
            return f"{name}{_value(field, change.before)} → {_value(field, change.after)}"
        case _:
            assert_never(change)


def _value(field: str, value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int():
            return cr(value) if field in _IN_CREDITS else f"{value:,}"
        case tuple():
            return ", ".join(f"{port} {floor}" for port, floor in zip(PORT_CLASSES, value, strict=False))
    return plain(str(value))
