"""What a crew has, in words."""

from typing import get_args, get_type_hints

from pydantic import TypeAdapter

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import PORT_CLASSES, Credits
from bot.rules.state.things import Character, Condition, Contractor, Fine, Job, Matter, Thing
from bot.views.markup import plain


def _house_rule_titles() -> dict[str, str]:
    """The title that HouseRules gives to each of its fields, by the field's name."""
    schema = TypeAdapter(HouseRules).json_schema()
    return {field: rule["title"] for field, rule in schema["properties"].items()}


def _fields_in_credits() -> set[str]:
    """The names of the fields whose type is `Credits`, or includes it as `Credits | None` does."""
    fields = set()
    for model in (Crew, HouseRules, Character, Contractor, Fine, Matter):
        for field, annotation in get_type_hints(model, include_extras=True).items():
            if annotation == Credits or Credits in get_args(annotation):
                fields.add(field)
    return fields


HOUSE_RULES = _house_rule_titles()
_IN_CREDITS = _fields_in_credits()


def described(crew: Crew, thing: Thing) -> str:
    """The thing's line on the console or the wiki page."""
    match thing:
        case Condition(terms=terms, note=note):
            if note:
                about = f" ({plain(note)})"
            elif thing.kind == "lockout":
                about = " (port not named yet)"
            else:
                about = ""
            return f"**{terms.name}**{about}: {thing.details[0]}"
        case Fine():
            return f"**{thing.label}**, {thing.details[0]}"
        case Job():
            return f"**Job:** {plain(thing.title_and_worth)}"
        case Matter(kind="note", note=str(note)):
            return f"**Note:** {plain(note)}"
        case Matter(details=(detail,)):
            return f"**{plain(thing.label)}**: {detail}"
        case Character() if not crew.house_rules.track_credits:
            return " · ".join([f"**{plain(thing.name)}**", *thing.details_without_credits])
        case Character() | Contractor():
            return " · ".join([f"**{plain(thing.name)}**", *thing.details])
    return f"**{plain(thing.label)}**"


def trait_of(thing: Thing) -> str | None:
    """A contractor's flaw or an agent's habit, as it was typed."""
    match thing:
        case Contractor(flaw=trait) | Condition(habit=trait):
            return trait
    return None


def row_name(unnamed: Thing) -> str:
    """What a thing that waits for a name is called meanwhile, such as "Behest" or "Chaperone". It is not escaped."""
    match unnamed:
        case Job(title=title):
            return title
        case Matter(kind=kind):
            return kind.title()
    return unnamed.label


def house_rules(crew: Crew) -> list[str]:
    """A line for each house rule, with the value that this crew gives it."""
    return [f"{HOUSE_RULES[field]}: **{value_of(field, value)}**" for field, value in vars(crew.house_rules).items()]


def value_of(field: str, value: object) -> str:
    """A field's value as people read it, such as "yes", "1,500cr" or "none"."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int():
            return cr(value) if field in _IN_CREDITS else f"{value:,}"
        case tuple():  # the Stress that leave brings a character down to, at each class of port
            return ", ".join(f"{port} {floor}" for port, floor in zip(PORT_CLASSES, value, strict=False))
    return plain(str(value))
