"""Reading a large JSON object one member at a time, and one long list in it one item at a time."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, TextIO

from bot.rules.refusal import Refusal

MAX_VALUE = 1 << 20  # characters in one value that is read whole

_SPACE = re.compile(r"[ \t\r\n]*")
_MAX_KEYS = 50  # in one object
_MAX_ITEMS = 1_000  # in a list that is a field of a value that is read whole
_READ_SIZE = 2 * MAX_VALUE


class BrokenJson(Refusal):
    """The text is not JSON at all, as opposed to JSON that is past a limit."""


class JsonStream:
    """Reads JSON through a buffer, which always has a whole value's worth of text or else the rest of the file."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._decoder = json.JSONDecoder(object_pairs_hook=_object)
        self._text = ""  # the buffer
        self._at = 0  # the index in the buffer of the next character to read
        self._ended = False  # the buffer reaches the end of the file
        # These say where in the file the buffer starts, so that an error can give its line and column.
        self._lines_before = 0
        self._columns_before = 0

    def keys(self) -> Iterator[str]:
        """Yield the keys of the file's object. The caller must read each one's value, with `value` or `items`."""
        seen: set[str] = set()
        for _ in self._separated("{", "}"):
            if self.peek() != '"':
                raise self._invalid("Expecting property name enclosed in double quotes", self._at)
            key = self.value()
            _need_room_for_key(key, seen)
            seen.add(key)
            self._expect(":")
            yield key
        if self.peek():
            raise self._invalid("Extra data", self._at)

    def items(self) -> Iterator[Any]:
        """Yield the items of the list that comes next."""
        for _ in self._separated("[", "]"):
            yield self.value()

    def value(self) -> Any:
        """Read the next value whole."""
        self.peek()  # skips white space, and fills the buffer
        try:
            value, end = self._decoder.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            # The buffer has a whole value's worth of text, so an error at its end means that the value is too long.
            ran_out = error.pos >= len(self._text) - 10 or error.msg.startswith("Unterminated")
            if ran_out and not self._ended:
                raise _too_long() from None
            raise self._invalid(error.msg, error.pos) from None
        except RecursionError:
            raise Refusal("That file is nested too deeply to be a crew.") from None
        except ValueError:
            raise Refusal("That file holds a number with thousands of digits.") from None
        if end - self._at > MAX_VALUE:
            raise _too_long()
        self._at = end
        return value

    def peek(self) -> str:
        """Skip white space, and return the next character without taking it. Return "" at the end of the file."""
        self._fill()
        space = _SPACE.match(self._text, self._at)
        assert space
        if space.end() - self._at >= MAX_VALUE:
            raise _too_long()
        self._at = space.end()
        self._fill()
        return self._text[self._at : self._at + 1]

    def _separated(self, opener: str, closer: str) -> Iterator[None]:
        """Step through brackets and the commas between them, pausing at each member for the caller to read it."""
        self._expect(opener)
        if self.peek() != closer:
            yield
            while self.peek() != closer:
                self._expect(",")
                yield
        self._at += 1  # past the closer

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting '{mark}' delimiter", self._at)
        self._at += 1

    def _fill(self) -> None:
        """If the buffer is running low, drop what has been read from it and add more of the file."""
        unread = len(self._text) - self._at
        if self._ended or unread > MAX_VALUE:
            return
        self._lines_before, self._columns_before = self._position(self._at)
        more = self._file.read(_READ_SIZE)
        self._text = self._text[self._at :] + more
        self._at = 0
        self._ended = len(more) < _READ_SIZE

    def _position(self, at: int) -> tuple[int, int]:
        """Return the line and the column in the file, both counted from 0, of an index in the buffer."""
        newlines = self._text.count("\n", 0, at)
        if newlines == 0:
            return self._lines_before, self._columns_before + at
        start_of_line = self._text.rfind("\n", 0, at) + 1
        return self._lines_before + newlines, at - start_of_line

    def _invalid(self, why: str, at: int) -> Refusal:
        line, column = self._position(at)
        where = f"line {line + 1:,}, column {column + 1:,}"
        return BrokenJson(f"That is not valid JSON, at {where}: {{}}.", why)


def _too_long() -> Refusal:
    return Refusal(f"Part of that file is past the limit of {MAX_VALUE >> 20} MiB for the crew or for one log entry.")


def _need_room_for_key(key: str, seen: Collection[str]) -> None:
    """Refuse a key that its object already has, or that is one too many."""
    if key in seen:
        raise Refusal("**{}** is given twice in one object.", key)
    if len(seen) == _MAX_KEYS:
        raise Refusal(f"The object that holds **{{}}** is past the limit of {_MAX_KEYS} fields.", key)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a decoded object, refusing repeated keys, too many keys and overlong lists."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields or len(fields) == _MAX_KEYS:  # tested here first, to spare a call for every key
            _need_room_for_key(key, fields)
        if type(value) is list and len(value) > _MAX_ITEMS:
            raise Refusal(f"**{{}}** has {len(value):,} items, far past any crew's limit.", key)
        fields[key] = value
    return fields
