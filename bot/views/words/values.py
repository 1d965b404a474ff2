"""The value of a field or a house rule, as people read it."""

from typing import get_args, get_type_hints

from pydantic import TypeAdapter

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import PORT_CLASSES, Credits
from bot.rules.state.things import Character, Contractor, Fine, Matter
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
