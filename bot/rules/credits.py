"""Credits as people write them."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_CREDITS, model

# In order: a sign, a currency, the number, a unit such as k, a currency again, and the end of a copied salary.
# Only the number is required, so this matches `3500` as well as `+$3.5k` and `3,500cr a month`.
_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?) \ ?
    (?:[$€£¢]|cr)? \ ?
    (?P<number>[\d.,'\ ]{0,40}\d) \ ?
    (?P<unit>[kmb]?) \ ?
    (?:[$€£¢]|c|cr|creds?|credits?)?
    (?:\ a\ month)? \.?""",
    re.VERBOSE,
)
# Thousands with the same separator throughout, which is group 1: `1,234,567`, `1.234` or `1 234`.
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
# The same, followed by a different mark and one or two decimals: `1,234.50` or `1.234,5`.
_GROUPED_WITH_CENTS = re.compile(rf"{_GROUPED.pattern}(?!\1)[.,](\d\d?)")
_DECIMAL = re.compile(r"\d*\.?\d+")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000}
# What phones substitute for an apostrophe and a minus sign.
_LOOKALIKES = str.maketrans("’\u2212–", "'--")


@model
class Adjustment:
    """An amount typed with a sign, such as `+500`. It moves a balance, where a plain amount would set it."""

    by: int


Balance = int | Adjustment  # a new balance, or a change to the old one


class _TypedAmount(NamedTuple):
    sign: str  # "+", "-" or ""
    readings: list[int]  # what the digits could mean: one amount, or two if they are ambiguous


class AmbiguousAmount(Refusal):
    """The mark in an amount such as `1,234k` could be a decimal point or a thousands separator."""

    def __init__(self, typed: str, readings: list[Balance]) -> None:
        super().__init__("**{}** is ambiguous: that mark could be a decimal point.", typed)
        self.typed = typed
        self.readings = readings


def cr(amount: int) -> str:
    """Write an amount as the game does: 3500 is "3,500cr"."""
    return f"{amount:,}cr"


def read_credits(typed: str) -> int:
    """Read an amount that cannot be negative, such as `3500`, `3,500cr` or `3.5k`."""
    sign, readings = _read(typed)
    if sign == "-":
        raise Refusal("An amount cannot be negative. To take credits away, use **Spend** or **Pay a bill**.")
    if len(readings) > 1:
        raise AmbiguousAmount(typed, list(readings))
    return readings[0]


def read_balance(typed: str) -> Balance:
    """Read a new balance such as `500`, or an adjustment such as `+500` or `-500`."""
    sign, readings = _read(typed)
    balances = [_as_balance(sign, amount) for amount in readings]
    if len(balances) > 1:
        raise AmbiguousAmount(typed, balances)
    return balances[0]


def _as_balance(sign: str, amount: int) -> Balance:
    if sign == "+":
        return Adjustment(by=amount)
    if sign == "-":
        return Adjustment(by=-amount)
    return amount


def new_balance(old: int, change: Balance) -> int:
    """Return the balance after the change, or refuse if it would be below 0 or past the limit."""
    new = old + change.by if isinstance(change, Adjustment) else change
    if new < 0:
        raise Refusal(f"That would take {cr(old)} below 0, by {cr(-new)}.")
    if new > MAX_CREDITS:
        raise Refusal(f"That could take a balance past the limit of {cr(MAX_CREDITS)}.")
    return new


def _read(typed: str) -> _TypedAmount:
    """Return the sign and the whole amounts that could be meant, or refuse if there are none."""
    match = _AMOUNT.fullmatch(_normalized(typed))
    if match is None:
        raise _not_an_amount(typed)
    unit = match["unit"]
    numbers = _possible_numbers(match["number"], has_unit=bool(unit))
    if not numbers:
        raise _not_an_amount(typed)

    amounts = [number * _UNITS[unit] for number in numbers]
    whole_amounts = [int(amount) for amount in amounts if amount.denominator == 1]
    if not whole_amounts:
        raise Refusal("**{}** is not a whole number of credits. For thousands, write it like `3.5k`.", typed)
    if max(whole_amounts) > MAX_CREDITS:
        raise Refusal(f"That is past the limit of {cr(MAX_CREDITS)}.")
    return _TypedAmount(match["sign"], whole_amounts)


def _normalized(typed: str) -> str:
    """Return the text in lower case, with plain digits and marks, and single spaces."""
    text = unicodedata.normalize("NFKC", typed).lower()
    text = text.translate(_LOOKALIKES)
    return " ".join(text.split())


def _not_an_amount(typed: str) -> Refusal:
    return Refusal("**{}** is not an amount of credits. Write it like `3500`, `3,500cr` or `3.5k`.", typed)


def _possible_numbers(digits: str, *, has_unit: bool) -> list[Fraction]:
    """Return every number that the digits and their marks could mean. `has_unit` says that k, m or b follows them."""
    if with_cents := _GROUPED_WITH_CENTS.fullmatch(digits):
        separator = with_cents[1]
        ungrouped = digits.replace(separator, "")
        return [Fraction(ungrouped.replace(",", "."))]
    if grouped := _GROUPED.fullmatch(digits):
        return _thousands_or_decimal(digits, mark=grouped[1], has_unit=has_unit)
    if has_unit:
        # `3,5k` is plainly a decimal. With no unit a comma is refused, since `35,00` may be a mistyped 3,500.
        digits = digits.replace(",", ".")
    if _DECIMAL.fullmatch(digits):
        return [Fraction(digits)]
    return []


def _thousands_or_decimal(digits: str, *, mark: str, has_unit: bool) -> list[Fraction]:
    """Return what digits in groups of three could mean, given that a lone mark may be a decimal point."""
    as_thousands = Fraction(digits.replace(mark, ""))
    if digits.count(mark) > 1 or mark not in ".,":
        return [as_thousands]  # `1.234.567` or `1 234`
    if mark == "," and not has_unit:
        return [as_thousands]  # `1,234`
    as_decimal = Fraction(digits.replace(",", "."))
    if mark == "." and has_unit:
        return [as_decimal]  # `1.234k`
    return [as_thousands, as_decimal]  # `1.234` and `1,234k` are read differently from country to country
