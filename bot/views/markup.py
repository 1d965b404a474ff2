"""Keeping what people type as plain text. discord.py's own escaping misses links, timestamps and lists."""

import re
from collections.abc import Sequence

from bot.rules.text import tidy

_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<>]     # emphasis, code, spoilers, masked links, mentions, timestamps, quotes
    | :(?=\S)               # bare links and :emoji:
    | ^[#+-]                # headings and bullets
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def plain(text: str) -> str:
    """At most doubles the length. Authors, footers, buttons and options take no markup and need none of this."""
    escaped = _MARKUP.sub(r"\\\g<0>", tidy(text))
    return _NUMBERED.sub(r"\1\\\2", escaped).replace("@", "@\u200b")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def some_of(names: Sequence[str], most: int = 8) -> str:
    return listed([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)
