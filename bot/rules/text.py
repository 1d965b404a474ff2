"""Names and notes: how they are cleaned, limited and compared."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 60
MAX_NOTE = 200
MAX_ROW_TEXT = 400

# Controls and lone surrogates, which databases reject, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_LEFT_OUT_OF_KEYS = re.compile("[\\s\u00ad\u115f\u1160\u200c-\u200f\u2060\u2800\ufe00-\ufe0f]")
# These draw nothing. Joiners and variation selectors are not among them, since emoji and some scripts need those.
_BLANKS = re.compile("[\u00ad\u034f\u061c\u115f\u1160\u180e\u200e\u200f\u2060-\u2065\u2800\u3164\uffa0]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# What phones substitute as one types, and the Turkish dotless i.
_LOOKALIKES = str.maketrans("‘’\u02bc“”„–—\u0131", "'''\"\"\"--i")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    """One printable line."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))
    return " ".join(text.split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or the curl of a quote. It is stored."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return _LEFT_OUT_OF_KEYS.sub("", folded).translate(_LOOKALIKES).replace("i\u0307", "i")


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """Also ignores accents and punctuation, unless the name is nothing else. For finding what already exists."""
    key = name_key(name)
    return "".join(letter for letter in unaccented(key) if unicodedata.category(letter)[0] not in "PC") or key


def unaccented(lower_case: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", lower_case)).translate(_PLAIN_LETTERS)


def is_part_of(typed: str, name: str) -> bool:
    """For suggestions, while someone is still typing."""
    return name_key(typed) in name_key(name) or loose_key(typed) in loose_key(name)


def is_visible(text: str) -> bool:
    return any(unicodedata.category(letter)[0] not in "CMZ" for letter in _BLANKS.sub("", text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _stored(limit: int) -> Callable[[str], str]:
    def clean(text: str) -> str:
        # Text far past the limit is refused without being normalized first.
        if len(text) <= 100 * limit:
            text = tidy(text)
        if len(text) > limit:
            raise ValueError(f"can be at most {limit} characters, and this is {len(text):,}")
        if not (text if text.isascii() else name_key(text)):
            raise ValueError("cannot be blank")
        return text

    return clean


def _typed(text: str) -> str:
    if not is_visible(text):
        raise ValueError("cannot be blank")
    return tidy(_BLANKS.sub("", text))


Name = Annotated[str, AfterValidator(_stored(MAX_NAME))]
Note = Annotated[str, AfterValidator(_stored(MAX_NOTE))]
RowText = Annotated[str, AfterValidator(_stored(MAX_ROW_TEXT))]

# Stricter, for what is being typed now. What is already stored must go on loading.
TypedName = Annotated[Name, AfterValidator(_typed)]
TypedNote = Annotated[Note, AfterValidator(_typed)]
TypedRowText = Annotated[RowText, AfterValidator(_typed)]
