"""Reading the amounts of one command or form, and asking about any that could mean two things."""

from collections.abc import Callable
from itertools import product
from typing import Any, TypeVar, cast

from bot.rules.credits import Adjustment, AmbiguousAmount, Balance, cr, read_balance, read_credits
from bot.rules.engine.request import Request
from bot.rules.state.model import to_data
from bot.service.requests import Clarify

B = TypeVar("B", bound=Balance)

_FIRST_STAND_IN = 987_654_321_000  # a valid amount, but not one that another option will hold


class Amounts:
    """An ambiguous amount is first read as a stand-in, so that the rest of the request can be built."""

    def __init__(self) -> None:
        self._doubts: dict[str, list[int]] = {}  # by what was typed

    def credits(self, typed: str) -> int:
        return self._read(read_credits, typed)

    def balance(self, typed: str) -> Balance:
        return self._read(read_balance, typed)

    def clarified(self, request: Request) -> Request:
        """The request itself, or one that asks which of its readings is meant."""
        if not self._doubts:
            return request
        stand_ins = [self._stand_in(typed) for typed in self._doubts]
        choices = []
        for meant in product(*self._doubts.values()):
            arguments = _substituted(to_data(request), dict(zip(stand_ins, meant, strict=True)))
            choices.append((" and ".join(map(cr, meant)), request.key, arguments))
        return Clarify(typed=tuple(self._doubts), readings=tuple(choices))

    def _read(self, read: Callable[[str], B], typed: str) -> B:
        try:
            return read(typed)
        except AmbiguousAmount as doubt:
            self._doubts[typed] = [one.by if isinstance(one, Adjustment) else one for one in doubt.readings]
            stand_in = self._stand_in(typed)
            return cast(B, Adjustment(by=stand_in) if isinstance(doubt.readings[0], Adjustment) else stand_in)

    def _stand_in(self, typed: str) -> int:
        return _FIRST_STAND_IN + list(self._doubts).index(typed)


def _substituted(data: Any, meant: dict[int, int]) -> Any:
    if isinstance(data, dict):
        return {key: _substituted(value, meant) for key, value in data.items()}
    return meant.get(data, data) if type(data) is int else data
