"""Reading the amounts of one command or form, and asking about any that could mean two things."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from bot.rules.credits import Adjustment, AmbiguousAmount, Balance, cr, read_balance, read_credits
from bot.rules.engine.request import Request
from bot.rules.state.model import to_data
from bot.service.requests import Clarify


@dataclass(frozen=True)
class Amounts:
    meant: Mapping[str, Balance] = field(default_factory=dict)  # by what was typed, for those that are ambiguous

    def balance(self, typed: str) -> Balance:
        return self.meant[typed] if typed in self.meant else read_balance(typed)

    def credits(self, typed: str) -> int:
        return _number(self.meant[typed]) if typed in self.meant else read_credits(typed)


Build = Callable[[Amounts], Request]


def clarified(build: Build) -> Request:
    """The request, or one that asks which of its readings is meant."""
    readings = list(_readings(build, Amounts()))
    if len(readings) == 1:
        return readings[0][1]
    labelled = (
        (" and ".join(cr(_number(amount)) for amount in amounts.meant.values()), request.key, to_data(request))
        for amounts, request in readings
    )
    return Clarify(typed=tuple(readings[0][0].meant), readings=tuple(labelled))


def _readings(build: Build, amounts: Amounts) -> Iterator[tuple[Amounts, Request]]:
    try:
        yield amounts, build(amounts)
    except AmbiguousAmount as doubt:
        for reading in doubt.readings:
            yield from _readings(build, Amounts({**amounts.meant, doubt.typed: reading}))


def _number(amount: Balance) -> int:
    return amount.by if isinstance(amount, Adjustment) else amount
