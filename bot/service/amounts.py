"""Reading the amounts of one command or form, and asking about any that could mean two things."""

from collections.abc import Callable
from itertools import product
from typing import Any, TypeVar, cast

from bot.rules.credits import Adjustment, AmbiguousAmount, Balance, cr, read_balance, read_credits
from bot.rules.engine.request import Request
from bot.rules.state.model import to_data
from bot.service.requests import Clarify

B = TypeVar("B", bound=Balance)


class Amounts:
    """An ambiguous amount is first read in its likeliest way, so that the rest of the request can be built."""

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
        assumed = [readings[0] for readings in self._doubts.values()]
        choices = []
        for meant in product(*self._doubts.values()):
            arguments = _substituted(to_data(request), dict(zip(assumed, meant, strict=True)))
            choices.append((" and ".join(map(cr, meant)), request.key, arguments))
        return Clarify(typed=tuple(self._doubts), readings=tuple(choices))

    def _read(self, read: Callable[[str], B], typed: str) -> B:
        try:
            return read(typed)
        except AmbiguousAmount as doubt:
            self._doubts[typed] = [one.by if isinstance(one, Adjustment) else one for one in doubt.readings]
            return cast(B, doubt.readings[0])


def _substituted(data: Any, meant: dict[int, int]) -> Any:
    if isinstance(data, dict):
        return {key: _substituted(value, meant) for key, value in data.items()}
    return meant.get(data, data) if type(data) is int else data
