"""Reading a command that was typed whole, such as `/debt add amount:2 reason:Fuel and a berth`.

Discord's own app does this before a bot sees anything. simcord's page does not.
"""

import difflib
import re
from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.host.demo.typed_values import Mentionables, Mistake, Value, how_to_give_a_file, read_value

Command = app_commands.Command[Any, ..., Any]

# The name of an option, up to its colon. The time in "at 09:00" and the scheme in "https://" are not names.
_NAME = r"(?<!\S)([A-Za-z_]+):(?!//)"
_VALUE_ENDS = rf"(?= {_NAME}|$)"
# Quotation marks around a whole value let it hold a word with a colon. A phone types curly ones.
_QUOTED_VALUE = re.compile(rf' ?["“]([^"“”]*)["”]{_VALUE_ENDS}')
_PLAIN_VALUE = re.compile(rf"(.*?){_VALUE_ENDS}")
_OPTION_NAME = re.compile(rf" ?{_NAME}")


def find_command(typed: str, commands: Iterable[Command]) -> tuple[Command, str]:
    """Returns the command that the text starts with, and the rest of the text."""
    if re.search(r"\n\s*/", typed.strip()):
        raise Mistake("Send one command at a time.")
    words = typed.strip().removeprefix("/").split()
    by_name = {command.qualified_name: command for command in commands}
    for length in (1, 2):
        if command := by_name.get(" ".join(words[:length]).lower()):
            return command, " ".join(words[length:])
    raise Mistake(_why_no_command(words, list(by_name)))


def read_options(command: Command, typed: str, mentionables: Mentionables) -> dict[str, Value]:
    """Returns the value of each option in the text that follows the command's name."""
    if typed == _synopsis(command):
        typed = ""  # the manual's line was pasted as it stands, with names in place of values
    options = {option.display_name: option for option in command.parameters}
    bare_value, named_values = _split(typed)
    if bare_value:
        named_values.insert(0, (_option_for_a_bare_value(command, bare_value, mentionables), bare_value))

    values: dict[str, Value] = {}
    for name, text in named_values:
        if name not in options:
            raise Mistake(_why_no_option(command, name, follows_a_value=bool(values)))
        if name in values:
            raise Mistake(f"{name} is given twice: “{values[name]}” and “{text}”. Keep one.")
        values[name] = read_value(options[name], text, mentionables)

    missing = [option for name, option in options.items() if option.required and name not in values]
    if missing:
        raise Mistake(_what_is_missing(command, missing))
    return values


def _synopsis(command: Command) -> str:
    return " ".join(each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)


def _split(typed: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns the value that comes before any option's name, and then each name with its value."""
    bare_value, position = ("", 0) if _OPTION_NAME.match(typed) else _value_at(typed, 0)
    named_values = []
    while name := _OPTION_NAME.match(typed, position):
        value, position = _value_at(typed, name.end())
        named_values.append((name[1].lower(), value))
    return bare_value, named_values


def _value_at(typed: str, start: int) -> tuple[str, int]:
    """Returns the value that starts there, and where it ends."""
    value = _QUOTED_VALUE.match(typed, start) or _PLAIN_VALUE.match(typed, start)
    assert value, "a plain value may be empty, so there always is one"
    return value[1].strip(), value.end()


def _option_for_a_bare_value(command: Command, value: str, mentionables: Mentionables) -> str:
    """A value with no name is for the first option, unless it might as well be meant for another."""
    if not command.parameters:
        raise Mistake(f"/{command.qualified_name} takes no options. Send it without “{value}”.")
    first, *others = command.parameters

    first_word, _, rest = value.partition(" ")
    if rest and first_word.lower() in (option.display_name for option in command.parameters):
        raise Mistake(f"“{value}” could be {first_word.lower()}:{rest} or {first.display_name}:{value}. Write which.")
    if first.required:
        return first.display_name

    if first.display_name == "reason":
        # Any words make a reason, so dice or a crew's name would be taken for one without a sign.
        rivals = others
    else:
        rivals = [option for option in others if _is_of_its_kind(option, value, mentionables)]
    if rivals:
        names = ", ".join(option.display_name for option in [first, *rivals])
        raise Mistake(
            f"“{value}” could be for more than one option. Put one of these before it, with a colon: {names}."
        )
    return first.display_name


def _is_of_its_kind(option: app_commands.Parameter, value: str, mentionables: Mentionables) -> bool:
    """Whether the option takes this value, though it does not take just any text."""
    if option.type is OptionType.string and not option.choices:
        return False
    try:
        read_value(option, value, mentionables)
    except Mistake:
        return False
    return True


def _why_no_command(words: list[str], names: list[str]) -> str:
    if not words:
        return "Type a command's name after the /, or pick one from the list."
    first_word = words[0].lower()
    if in_its_group := [f"/{name}" for name in names if name.startswith(f"{first_word} ")]:
        return f"There is no command /{' '.join(words[:2])}. Choose from: {', '.join(in_its_group)}."
    for attempt in (first_word, " ".join(words[:2]).lower()):
        if close := difflib.get_close_matches(attempt, names, n=1, cutoff=0.8):
            return f"There is no command /{attempt}. Did you mean /{close[0]}?"
    return f"There is no command /{first_word}. Type / by itself for the list."


def _why_no_option(command: Command, name: str, *, follows_a_value: bool) -> str:
    names = ", ".join(option.display_name for option in command.parameters) or "none"
    why = f"/{command.qualified_name} has no option called {name}. It has {names}."
    if follows_a_value:
        why += f" If “{name}:” is part of a text, put quotation marks around that whole text."
    return why


def _what_is_missing(command: Command, missing: list[app_commands.Parameter]) -> str:
    if missing[0].type is OptionType.attachment:
        return how_to_give_a_file(missing[0])
    needs = " and ".join(f"{option.display_name} ({option.description})" for option in missing)
    return f"/{command.qualified_name} needs {needs}. Add {missing[0].display_name}: and then its value."
