"""Reading what was typed for one option of a command."""

import re
from collections.abc import Mapping

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Parameter

Value = str | bool  # simcord takes a number or an id as text
Mentionables = Mapping[OptionType, Mapping[str, int]]  # for people, roles and channels: the id of each name

_LARGEST_INTEGER = 2**53 - 1  # Discord's limit


class Mistake(Exception):
    """What was typed cannot be run. The message tells the visitor why, in plain text."""


def read_value(option: Parameter, typed: str, mentionables: Mentionables) -> Value:
    if option.type is OptionType.attachment:
        raise Mistake(how_to_give_a_file(option))
    if not typed:
        raise Mistake(f"{option.display_name} needs a value after its colon ({option.description}).")
    if option.type is OptionType.boolean:
        return _pick(option, typed, {"True": True, "False": False})
    if option.choices:
        return _pick(option, typed, {choice.name: str(choice.value) for choice in option.choices})
    if option.type in mentionables:
        mark = "#" if option.type is OptionType.channel else "@"
        return _pick(option, typed, {mark + name: str(id_) for name, id_ in mentionables[option.type].items()})
    if option.type is OptionType.integer:
        return _whole_number(option, typed)
    if option.max_value is not None and len(typed) > option.max_value:  # on a text, the limit is of its length
        raise Mistake(f"{option.display_name} takes at most {option.max_value} characters, and this has {len(typed)}.")
    return typed


def how_to_give_a_file(option: Parameter) -> str:
    return f"A file cannot be typed. Type only /{option.command.qualified_name}, and tap it in the list to choose one."


def _pick(option: Parameter, typed: str, values_by_name: Mapping[str, Value]) -> Value:
    for name, value in values_by_name.items():
        if _loosely(name) == _loosely(typed):
            return value
    raise Mistake(f"{option.display_name} cannot be “{typed}”. Choose from: {', '.join(values_by_name)}.")


def _loosely(name: str) -> str:
    """Lets "Lie low" stand for lie_low, and "warden" for @Warden."""
    return name.lstrip("@#").replace("_", " ").casefold()


def _whole_number(option: Parameter, typed: str) -> str:
    if not re.fullmatch(r"[+-]?[0-9]+", typed):
        raise Mistake(f"{option.display_name} takes a whole number, not “{typed}”.")
    number = int(typed)
    lowest = -_LARGEST_INTEGER if option.min_value is None else option.min_value
    highest = _LARGEST_INTEGER if option.max_value is None else option.max_value
    if number < lowest:
        raise Mistake(f"{option.display_name} must be at least {lowest:,}.")
    if number > highest:
        raise Mistake(f"{option.display_name} must be at most {highest:,}.")
    return str(number)
