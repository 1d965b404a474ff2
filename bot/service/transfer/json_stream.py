"""Reading a large JSON object one member at a time, and one long list in it one item at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from bot.rules.refusal import Refusal

MAX_VALUE = 1 << 20  # characters in one value that is read whole

_SPACE = re.compile(r"[ \t\r\n]*")
_MAX_KEYS = 50
_MAX_ITEMS = 1_000


class BrokenJson(Refusal):
    pass


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._decoder = json.JSONDecoder(object_pairs_hook=_object)
        self._text, self._at, self._ended = "", 0, False
        self._lines_before, self._columns_before = 0, 0  # in what has been read and dropped

    def keys(self) -> Iterator[str]:
        """The caller reads each key's value, with `value` or `items`, before asking for the next."""
        seen: set[str] = set()
        for _ in self._separated("{", "}"):
            if self.peek() != '"':
                raise self._invalid("Expecting property name enclosed in double quotes", self._at)
            key = self.value()
            _need_new(key, seen)
            seen.add(key)
            self._expect(":")
            yield key
        if self.peek():
            raise self._invalid("Extra data", self._at)

    def items(self) -> Iterator[Any]:
        for _ in self._separated("[", "]"):
            yield self.value()

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decoder.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            # With a whole value's worth of text at hand, an error at its end means that the value is longer.
            ran_out = error.pos >= len(self._text) - 10 or error.msg.startswith("Unterminated")
            raise _too_long() if ran_out and not self._ended else self._invalid(error.msg, error.pos) from None
        except RecursionError:
            raise Refusal("That file is nested too deeply to be a crew.") from None
        except ValueError:
            raise Refusal("That file holds a number with thousands of digits.") from None
        if end - self._at > MAX_VALUE:
            raise _too_long()
        self._at = end
        return value

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end of the file."""
        self._fill()
        space = _SPACE.match(self._text, self._at)
        assert space
        if space.end() - self._at >= MAX_VALUE:
            raise _too_long()
        self._at = space.end()
        self._fill()
        return self._text[self._at : self._at + 1]

    def _separated(self, opener: str, closer: str) -> Iterator[None]:
        self._expect(opener)
        more = self.peek() != closer
        while more:
            yield
            more = self.peek() != closer
            if more:
                self._expect(",")
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting '{mark}' delimiter", self._at)
        self._at += 1

    def _fill(self) -> None:
        if self._ended or len(self._text) - self._at > MAX_VALUE:
            return
        self._lines_before, self._columns_before = self._position(self._at)
        more = self._file.read(2 * MAX_VALUE)
        self._text, self._at, self._ended = self._text[self._at :] + more, 0, len(more) < 2 * MAX_VALUE

    def _position(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        columns = at - self._text.rfind("\n", 0, at) - 1 if lines else self._columns_before + at
        return self._lines_before + lines, columns

    def _invalid(self, why: str, at: int) -> Refusal:
        line, column = self._position(at)
        where = f"line {line + 1:,}, column {column + 1:,}"
        return BrokenJson(f"That is not valid JSON, at {where}: {{}}.", why)


def _too_long() -> Refusal:
    return Refusal(f"Part of that file is past the limit of {MAX_VALUE >> 20} MiB for the crew or for one log entry.")


def _need_new(key: str, seen: Any) -> None:
    if key in seen:
        raise Refusal("**{}** is given twice in one object.", key)
    if len(seen) == _MAX_KEYS:
        raise Refusal(f"The object that holds **{{}}** is past the limit of {_MAX_KEYS} fields.", key)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields or len(fields) == _MAX_KEYS:
            _need_new(key, fields)
        if type(value) is list and len(value) > _MAX_ITEMS:
            raise Refusal(f"**{{}}** has {len(value):,} items, far past any crew's limit.", key)
        fields[key] = value
    return fields
