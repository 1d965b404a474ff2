"""What a crew has, in words."""

from typing import get_args, get_type_hints

from pydantic import TypeAdapter

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import PORT_CLASSES, Credits
from bot.rules.state.things import Character, Condition, Contractor, Fine, Job, Matter, Thing
from bot.views.markup import plain

HOUSE_RULES = {name: rule["title"] for name, rule in TypeAdapter(HouseRules).json_schema()["properties"].items()}
_IN_CREDITS = {
    field
    for model in (Crew, HouseRules, Character, Contractor, Fine, Matter)
    for field, kind in get_type_hints(model, include_extras=True).items()
    if Credits in (kind, *get_args(kind))
}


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
    return [f"{HOUSE_RULES[field]}: **{value_of(field, value)}**" for field, value in vars(crew.house_rules).items()]


def value_of(field: str, value: object) -> str:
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
