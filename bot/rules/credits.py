"""Credits as people write them."""

import re
import unicodedata
from fractions import Fraction

from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_CREDITS, model

_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?) \ ?
    (?:[$€£¢]|cr)? \ ?
    (?P<number>[\d.,'\ ]{0,40}\d) \ ?
    (?P<unit>[kmb]?) \ ?
    (?:[$€£¢]|c|cr|creds?|credits?)?
    (?:\ a\ month)? \.?""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
_GROUPED_WITH_CENTS = re.compile(rf"{_GROUPED.pattern}(?!\1)[.,](\d\d?)")
_DECIMAL = re.compile(r"\d*\.?\d+")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000}
_LOOKALIKES = str.maketrans("’\u2212–", "'--")


@model
class Adjustment:
    """A signed amount on an option that sets a balance. It moves the balance instead."""

    by: int


Balance = int | Adjustment


class AmbiguousAmount(Refusal):
    """Its one mark could be a decimal point or a thousands separator."""

    def __init__(self, typed: str, readings: list[Balance]) -> None:
        super().__init__("**{}** is ambiguous: that mark could be a decimal point.", typed)
        self.typed, self.readings = typed, readings


def cr(amount: int) -> str:
    return f"{amount:,}cr"


def read_credits(typed: str) -> int:
    sign, amounts = _read(typed)
    if sign == "-":
        raise Refusal("An amount cannot be negative. To take credits away, use **Spend** or **Pay a bill**.")
    if len(amounts) > 1:
        raise AmbiguousAmount(typed, list(amounts))
    return amounts[0]


def read_balance(typed: str) -> Balance:
    sign, amounts = _read(typed)
    balances: list[Balance] = [Adjustment(by=int(f"{sign}{amount}")) if sign else amount for amount in amounts]
    if len(amounts) > 1:
        raise AmbiguousAmount(typed, balances)
    return balances[0]


def new_balance(old: int, change: Balance) -> int:
    new = old + change.by if isinstance(change, Adjustment) else change
    if new < 0:
        raise Refusal(f"That would take {cr(old)} below 0, by {cr(-new)}.")
    if new > MAX_CREDITS:
        raise Refusal(f"That could take a balance past the limit of {cr(MAX_CREDITS)}.")
    return new


def _read(typed: str) -> tuple[str, list[int]]:
    """The sign, and the amounts that could be meant."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().translate(_LOOKALIKES).split())
    match = _AMOUNT.fullmatch(text)
    numbers = _numbers(match["number"], match["unit"]) if match else []
    if match is None or not numbers:
        raise Refusal("**{}** is not an amount of credits. Write it like `3500`, `3,500cr` or `3.5k`.", typed)
    values = [number * _UNITS[match["unit"]] for number in numbers]
    whole = [int(value) for value in values if value.denominator == 1]
    if not whole:
        raise Refusal("**{}** is not a whole number of credits. For thousands, write it like `3.5k`.", typed)
    if max(whole) > MAX_CREDITS:
        raise Refusal(f"That is past the limit of {cr(MAX_CREDITS)}.")
    return match["sign"], whole


def _numbers(digits: str, unit: str) -> list[Fraction]:
    """Every number that the digits could mean."""
    if cents := _GROUPED_WITH_CENTS.fullmatch(digits):
        return [Fraction(digits.replace(cents[1], "").replace(",", "."))]
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        as_thousands = Fraction(digits.replace(mark, ""))
        if digits.count(mark) > 1 or mark not in ".," or (mark == "," and not unit):
            return [as_thousands]
        as_decimal = Fraction(digits.replace(",", "."))
        # Only `1.234k` leaves no doubt. `1.234` and `1,234k` are read differently from country to country.
        return [as_decimal] if mark == "." and unit else [as_thousands, as_decimal]
    if unit:
        digits = digits.replace(",", ".")  # `3,5k` is plainly a decimal, while `35,00` may be a slip for 3,500
    return [Fraction(digits)] if _DECIMAL.fullmatch(digits) else []
