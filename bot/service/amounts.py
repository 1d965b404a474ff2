"""Reading the amounts of one command or form, and asking about any that could mean two things."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.credits import Adjustment, AmbiguousAmount, Balance, cr, read_balance, read_credits
from bot.rules.engine.request import Request
from bot.rules.state.model import to_data
from bot.service.requests import Clarify


@dataclass(frozen=True)
class Amounts:
    """Reads typed amounts, taking each ambiguous one in the way that `meant` says."""

    meant: Mapping[str, Balance] = field(default_factory=dict)  # what was typed, to what it is taken to mean

    def balance(self, typed: str) -> Balance:
        if typed in self.meant:
            return self.meant[typed]
        return read_balance(typed)

    def credits(self, typed: str) -> int:
        if typed in self.meant:
            return _number(self.meant[typed])
        return read_credits(typed)


Build = Callable[[Amounts], Request]


class _Reading(NamedTuple):
    """One way to read every ambiguous amount, and the request that results."""

    meant: Mapping[str, Balance]
    request: Request

    @property
    def label(self) -> str:
        return " and ".join(cr(_number(amount)) for amount in self.meant.values())


def clarified(build: Build) -> Request:
    """Return the request that `build` makes or, if an amount is ambiguous, a `Clarify` that asks what was meant."""
    readings = list(_readings(build, Amounts()))
    if len(readings) == 1:
        return readings[0].request
    ambiguous = tuple(readings[0].meant.keys())
    choices = tuple((reading.label, reading.request.key, to_data(reading.request)) for reading in readings)
    return Clarify(typed=ambiguous, readings=choices)


def _readings(build: Build, amounts: Amounts) -> Iterator[_Reading]:
    """Build the request. Whenever an amount proves ambiguous, build it again with each meaning of that amount."""
    try:
        yield _Reading(amounts.meant, build(amounts))
    except AmbiguousAmount as ambiguous:
        for meaning in ambiguous.readings:
            yield from _readings(build, Amounts({**amounts.meant, ambiguous.typed: meaning}))


def _number(amount: Balance) -> int:
    return amount.by if isinstance(amount, Adjustment) else amount
