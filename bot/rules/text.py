"""Names and notes: how they are cleaned, limited and compared."""

import re
import unicodedata
from functools import partial
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 60
MAX_NOTE = 200
MAX_ROW_TEXT = 400

# Controls and lone surrogates, which databases reject, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_INVISIBLE = re.compile("[\\s\u00ad\u115f\u1160\u200c-\u200f\u2060\u2800\ufe00-\ufe0f]")
# What phones substitute as one types, and the Turkish dotless i.
_LOOKALIKES = str.maketrans("‘’\u02bc“”„–—\u0131", "'''\"\"\"--i")


def tidy(text: str) -> str:
    """One printable line."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or the curl of a quote."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return _INVISIBLE.sub("", folded).translate(_LOOKALIKES).replace("i\u0307", "i")


def _limited(text: str, limit: int) -> str:
    # Text far past the limit is refused without being normalized first.
    if len(text) > 100 * limit or len(text := tidy(text)) > limit:
        raise ValueError(f"can be at most {limit} characters, and this is {len(text):,}")
    if not (text if text.isascii() else name_key(text)):
        raise ValueError("cannot be blank")
    return text


Name = Annotated[str, AfterValidator(partial(_limited, limit=MAX_NAME))]
Note = Annotated[str, AfterValidator(partial(_limited, limit=MAX_NOTE))]
RowText = Annotated[str, AfterValidator(partial(_limited, limit=MAX_ROW_TEXT))]
