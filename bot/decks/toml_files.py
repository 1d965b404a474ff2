"""Reading a TOML file that someone wrote by hand, and naming a mistake in it plainly."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bot.errors import HostError

_CURLY_QUOTE_AT_EITHER_END = re.compile(r"=\s*[“”„‘’]|[“”‘’]\s*$")

# The bot's words for tomllib's errors, by how those start.
_NOT_A_LINE = 'A line must be a [key], a field such as title = "Haul ice", or a comment that starts with #'
_NOT_A_KEY = "A key must be in square brackets, with only small letters, digits and hyphens"
_BACKSLASH = "A backslash in text must be doubled"
_CAUSES = {
    "Invalid value": 'Text must be in straight quotes, "like this", and a number in plain digits',
    "Illegal character": "The quote is not closed on its line",
    "Unterminated string": "The quote is not closed, here or on an earlier line",
    'Expected "\'"': "The quote is not closed, here or on an earlier line",
    "Expected newline": 'Something follows the value. Write a number with no comma or unit, and a quote in text as \\"',
    "Unescaped": _BACKSLASH,
    "Invalid hex": _BACKSLASH,
    "Expected ']'": _NOT_A_KEY,
    "Invalid initial character": _NOT_A_KEY,
    "Expected '='": _NOT_A_LINE,
    "Invalid statement": _NOT_A_LINE,
    "Cannot declare": "That key is already taken in this file",
    "Cannot overwrite": "That field is given twice. Each suggestion needs a [key] of its own above it",
}


def read_toml(file: Path) -> dict[str, Any]:
    try:
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise HostError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise HostError(
            f"{file}, line {line}: This is not UTF-8 text. Save the file again with the encoding set to UTF-8."
        ) from None

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise HostError(f"{file}, {_mistake(text, str(error))}.") from None


def _mistake(text: str, error: str) -> str:
    """Return the line and the cause, given an error such as "Invalid value (at line 2, column 9)"."""
    their_words, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    at_line = re.match(r"line (\d+)", place)
    number = int(at_line[1]) if at_line else len(lines)  # otherwise it is at the end of the file

    if _CURLY_QUOTE_AT_EITHER_END.search(lines[number - 1]):
        return f'line {number}: These quotes are curly, as a word processor makes them. Use straight ones, "like this"'
    if not lines[number - 1].replace("\t", " ").isprintable():
        return f"line {number}: It has an invisible character, as text from a web page may. Type the line again"
    for start, cause in _CAUSES.items():
        if their_words.startswith(start):
            return f"line {number}: {cause}"
    return f"line {number}: {their_words}"
