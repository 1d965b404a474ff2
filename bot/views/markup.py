"""Keeping what people type as plain text. discord.py's own escaping misses links, timestamps and lists."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from bot.rules.text import tidy

_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<>]     # emphasis, code, spoilers, masked links, mentions, timestamps, quotes
    | :(?=\S)               # bare links and :emoji:
    | ^[#+-]                # headings and bullets
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")  # the start of a numbered list


@lru_cache(maxsize=1024)  # a recap escapes the same few names hundreds of times
def plain(text: str) -> str:
    """The text on one line, escaped so that Discord shows it as typed. That at most doubles its length.

    Authors, footers, buttons and options take no markup, and need no escaping.
    """
    escaped = _MARKUP.sub(r"\\\g<0>", tidy(text))
    escaped = _NUMBERED.sub(r"\1\\\2", escaped)
    return escaped.replace("@", "@\u200b")  # the invisible space breaks @everyone


def quoted(text: str) -> str:
    """The text as a block quote, which sets a brief or a flaw apart from the bot's own words."""
    return "\n".join(f"> {line}" for line in plain_lines(text))


def plain_lines(text: str) -> list[str]:
    """Each line of the text that is not empty, escaped."""
    return [plain(line) for line in text.splitlines() if line]


def clip(text: str, limit: int) -> str:
    """The text, cut short with an ellipsis if it is longer than `limit`."""
    if len(text) <= limit:
        return text
    return text[: limit - 1] + "…"


def listed(names: Sequence[str]) -> str:
    """The names as a phrase, such as "Ada, Brann and Cy". It is empty if there are none."""
    if not names:
        return ""
    all_but_last = ", ".join(names[:-1])
    last = names[-1]
    if all_but_last and last:
        return f"{all_but_last} and {last}"
    return all_but_last or last


def absentees(names: Sequence[str]) -> str:
    """Those who are left out, kept to one short line, since in an open table that can be most of the roster."""
    return some_of(names, 3)


def some_of(names: Sequence[str], most: int = 8) -> str:
    """Like `listed`, but past `most` names it only counts the rest: "Ada, Brann and 5 more"."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[:most], f"{len(names) - most:,} more"])


T = TypeVar("T")
MAX_NAMED = 8  # the most names in one line


def a_few_at_a_time(items: Sequence[T]) -> list[Sequence[T]]:
    """The items in batches of MAX_NAMED, so that no line outgrows its page, however long the names."""
    return [items[start : start + MAX_NAMED] for start in range(0, len(items), MAX_NAMED)]
