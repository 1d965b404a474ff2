"""Names and notes: how they are cleaned, limited and compared."""

import re
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 60
MAX_NOTE = 200
MAX_BRIEF = 300
MAX_ROW_TEXT = 400
MAX_CATCH = 400
MAX_LETTER = 600

_CLOSE_ENOUGH = 0.75  # the share of their letters that two close names have in common. One wrong in four still is

# Controls and lone surrogates, which databases reject, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Spaces and invisible marks, which must not make two names count as different.
_LEFT_OUT_OF_KEYS = re.compile("[\\s\u00ad\u115f\u1160\u200c-\u200f\u2060\u2800\ufe00-\ufe0f]")
# These draw nothing. Joiners and variation selectors are not among them, since emoji and some scripts need those.
_BLANKS = re.compile("[\u00ad\u034f\u061c\u115f\u1160\u180e\u200e\u200f\u2060-\u2065\u2800\u3164\uffa0]")
_EMPTY_LINES = re.compile(r"\n{3,}")
_ACCENTS = re.compile("[\u0300-\u036f]")
# What phones substitute as one types, and the Turkish dotless i.
_LOOKALIKES = str.maketrans("‘’\u02bc“”„–—\u0131", "'''\"\"\"--i")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})

# Unicode categories, by their first letters.
_PUNCTUATION_AND_CONTROLS = "PC"
_CONTROLS_MARKS_AND_SPACES = "CMZ"


def tidy(text: str) -> str:
    """Return the text as one printable line, with single spaces between its words."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))
    elif "  " not in text:
        return text.strip()  # nearly all stored text is tidy already, and splitting a letter into words is slow
    return " ".join(text.split())


def tidy_paragraphs(text: str) -> str:
    """Return the text with each line tidied, and no more than one empty line between two paragraphs."""
    lines = "\n".join(tidy(line) for line in text.splitlines())
    return _EMPTY_LINES.sub("\n\n", lines).strip()


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, Unicode form, spacing or the curl of a quote.

    These keys are stored, so the result for a given name must never change.
    """
    key = unicodedata.normalize("NFKC", tidy(name))
    key = unicodedata.normalize("NFKC", key.casefold())  # folding the case can undo the first normalizing
    key = _LEFT_OUT_OF_KEYS.sub("", key)
    key = key.translate(_LOOKALIKES)
    return key.replace("i\u0307", "i")  # the Turkish İ folds to an i with a second dot


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """Return a key like `name_key` that also ignores accents and punctuation, for finding what already exists."""
    return unaccented(unpunctuated_key(name))


def unpunctuated_key(name: str) -> str:
    """Return a key like `name_key` that also ignores punctuation."""
    key = name_key(name)
    letters = "".join(letter for letter in key if _category(letter) not in _PUNCTUATION_AND_CONTROLS)
    return letters or key  # a name such as "???" is nothing but punctuation


def are_close(name: str, other: str) -> bool:
    """Whether the two could be one name: with a slip of the thumb, or with a word such as "Ltd" added."""
    key, other_key = loose_key(name), loose_key(other)
    if sorted(key) == sorted(other_key) or SequenceMatcher(a=key, b=other_key).ratio() >= _CLOSE_ENOUGH:
        return True
    words = {loose_key(word) for word in name.split()}
    other_words = {loose_key(word) for word in other.split()}
    return words <= other_words or other_words <= words


def _category(letter: str) -> str:
    """Return the first letter of its Unicode category, such as "P" for any punctuation."""
    return unicodedata.category(letter)[0]


def unaccented(lower_case: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", lower_case)).translate(_PLAIN_LETTERS)


def is_part_of(typed: str, name: str) -> bool:
    """Whether what has been typed so far occurs in the name, which is then worth suggesting."""
    return name_key(typed) in name_key(name) or loose_key(typed) in loose_key(name)


def is_visible(text: str) -> bool:
    """Whether the text would draw anything on a screen."""
    return any(_category(letter) not in _CONTROLS_MARKS_AND_SPACES for letter in _BLANKS.sub("", text))


def counted(count: int, noun: str) -> str:
    """Return the count with its noun, such as "1 voucher" or "2 vouchers"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def _stored(limit: int, tidied: Callable[[str], str] = tidy) -> Callable[[str], str]:
    """Return a validator that tidies text, and rejects it if it is blank or longer than `limit`."""

    def clean(text: str) -> str:
        # Text far past the limit is refused without being normalized first.
        if len(text) <= 100 * limit:
            text = tidied(text)
        if len(text) > limit:
            raise ValueError(f"can be at most {limit} characters, and this is {len(text):,}")
        content = text if text.isascii() else name_key(text)  # only text beyond ASCII can have invisible marks
        if not content:
            raise ValueError("cannot be blank")
        return text

    return clean


def _typed(text: str) -> str:
    """Validate newly typed text: reject it if it draws nothing, and remove the characters that are blanks."""
    if not is_visible(text):
        raise ValueError("cannot be blank")
    return tidy_paragraphs(_BLANKS.sub("", text))  # text that is kept on one line has no breaks by now


Name = Annotated[str, AfterValidator(_stored(MAX_NAME))]
Note = Annotated[str, AfterValidator(_stored(MAX_NOTE))]
Brief = Annotated[str, AfterValidator(_stored(MAX_BRIEF, tidy_paragraphs))]
Catch = Annotated[str, AfterValidator(_stored(MAX_CATCH, tidy_paragraphs))]
RowText = Annotated[str, AfterValidator(_stored(MAX_ROW_TEXT))]
Letter = Annotated[str, AfterValidator(_stored(MAX_LETTER, tidy_paragraphs))]

# These are stricter, and only for what is being typed now, since what is already stored must go on loading.
TypedName = Annotated[Name, AfterValidator(_typed)]
TypedNote = Annotated[Note, AfterValidator(_typed)]
TypedBrief = Annotated[Brief, AfterValidator(_typed)]
TypedCatch = Annotated[Catch, AfterValidator(_typed)]
TypedRowText = Annotated[RowText, AfterValidator(_typed)]
TypedLetter = Annotated[Letter, AfterValidator(_typed)]
