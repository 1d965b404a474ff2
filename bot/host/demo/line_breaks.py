"""Rewriting a message so that standard Markdown, which simcord draws, breaks its lines as Discord does."""

import re

_FILLER = "\N{ZERO WIDTH SPACE}"  # it cannot be seen, but a paragraph of it is one line high
_CODE_BLOCK = re.compile(r"(```.*?```)", re.DOTALL)
_BEFORE_A_BLANK_LINE = re.compile(r"\n *(?=\n)")
_END_OF_A_QUOTE = re.compile(r"(?m)^(> .*)\n(?=[^>\n])")


def as_on_discord(text: str) -> str:
    """Discord shows every blank line, and ends a quote with its line. Code blocks are left as they are."""
    pieces = _CODE_BLOCK.split(text.strip("\n"))
    return "".join(piece if _CODE_BLOCK.fullmatch(piece) else _end_quotes(_fill_blank_lines(piece)) for piece in pieces)


def _fill_blank_lines(text: str) -> str:
    return _BEFORE_A_BLANK_LINE.sub(f"\n\n{_FILLER}\n", text)


def _end_quotes(text: str) -> str:
    return _END_OF_A_QUOTE.sub(r"\1\n\n", text)
