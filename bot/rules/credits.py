"""Credits as people write them."""

import re
import unicodedata
from fractions import Fraction

from bot.rules.refusal import Refusal

MAX_CREDITS = 10**12

_AMOUNT = re.compile(r"\+?(?P<number>[\d.,' ]{0,40}\d) ?(?P<unit>[km]?) ?(?:c|cr|creds?|credits?)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"\d*\.?\d+")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def cr(amount: int) -> str:
    return f"{amount:,}cr"


def read_credits(typed: str) -> int:
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().replace("’", "'").split())
    if text.startswith(("-", "\u2212")):
        raise Refusal("An amount cannot be negative. To take credits away, use `/credits spend` or `/credits set`.")
    match = _AMOUNT.fullmatch(text)
    value = _number(match["number"], match["unit"], typed) if match else None
    if match is None or value is None:
        raise Refusal("**{}** is not an amount of credits. Write it like `3500`, `3,500cr` or `3.5k`.", typed)
    value *= _UNITS[match["unit"]]
    if value.denominator != 1:
        raise Refusal("**{}** is not a whole number of credits. For thousands, write it like `3.5k`.", typed)
    if value > MAX_CREDITS:
        raise Refusal(f"That is past the limit of {cr(MAX_CREDITS)}.")
    return int(value)


def _number(digits: str, unit: str, typed: str) -> Fraction | None:
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        if digits.count(mark) > 1 or mark not in ".," or (mark == "," and not unit):
            return Fraction(digits.replace(mark, ""))
        # One mark before three digits may be a decimal point. Only `1.234k` leaves no doubt.
        if mark == "," or not unit:
            whole = digits.replace(mark, "") + unit
            raise Refusal(
                "**{}** is ambiguous: that mark could be a decimal point. If you mean {}, write that.", typed, whole
            )
    if unit:
        digits = digits.replace(",", ".")  # `3,5k` is plainly a decimal, while `35,00` may be a slip for 3,500
    return Fraction(digits) if _DECIMAL.fullmatch(digits) else None
