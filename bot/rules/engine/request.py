"""What people ask of a crew, as data. Being data, a request can be logged, or stored to wait for a tap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from pydantic import Field, ValidationError

from bot.rules.refusal import Refusal, invalid_option
from bot.rules.state.events import LoggedAction
from bot.rules.state.model import D20, Id, Track, model, to_data

MAX_OFFERS = 25  # the most buttons on a message

R = TypeVar("R", bound="Request")


@model
class Request:
    """Anything asked of a crew. A subclass is declared with `@request`, and its fields are the arguments."""

    key: ClassVar[str]  # stored in logs and waiting buttons, so it never changes
    heading: ClassVar[str]  # how an entry is titled. It is not stored, so it can be reworded
    bookkeeping: ClassVar[bool] = False  # the request is no part of the story, so the recap leaves it out
    corrects: ClassVar[tuple[str, ...]] = ()  # arguments that the recap reports even so, such as a character's new name

    def logged(self) -> LoggedAction:
        """Return the request in the form that is stored."""
        return LoggedAction(key=self.key, arguments=to_data(self, exclude_none=True))


def by_key(base: type[R], *modules: ModuleType) -> dict[str, type[R]]:
    """Return the subclasses of `base` that those modules declare with `@request`, by key."""
    found: dict[str, type[R]] = {}
    for module in modules:
        for cls in vars(module).values():
            if not (isinstance(cls, type) and issubclass(cls, base)):
                continue
            is_defined_here = cls.__module__ == module.__name__
            has_its_own_key = "key" in vars(cls)  # a base class such as Billing has none
            if is_defined_here and has_its_own_key:
                assert cls.key not in found, "two requests have one key"
                found[cls.key] = cls
    return found


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(Field,))
def request(key: str, heading: str = "") -> Callable[[type[R]], type[R]]:
    """Declare a request. A bad argument is the asker's to fix, so it raises a refusal and not an error."""

    def declare(cls: type[R]) -> type[R]:
        model(cls)
        cls.key = key
        cls.heading = heading
        validating_init = cls.__init__

        def refusing_init(self: R, **arguments: Any) -> None:
            try:
                validating_init(self, **arguments)
            except ValidationError as error:
                raise invalid_option(error) from None

        cls.__init__ = refusing_init  # type: ignore[method-assign,assignment]
        return cls

    return declare


GuardedValue = Literal[
    "anything",  # any change to the crew
    "score",  # the score of `track`
    "row",  # the row of `track` that `face` is on
    "last_check",  # when a check of `track` was last rolled
    "stop",  # which bribe or arrest is open
    "amount",  # the credits, salary or worth of `thing`
    "wages",  # the same figure as "amount", but only a rise counts as a change
    "purse",  # the purse, where only a fall counts as a change
    "ways",  # how many ways money splits
    "jobs",  # which jobs are open, and what each is worth
    "roster",  # which characters the crew has
    "leave_price",  # Debt, and the house rules on what Shore Leave costs
]


@model
class Guard:
    """Something that must not change between showing a button and pressing it. If it does, the press is refused."""

    on: GuardedValue
    track: Track = "debt"
    face: D20 | None = None
    thing: Id | None = None
    value: str | None = None  # as it was when the button was shown. The service fills this in


@dataclass(frozen=True)
class Offer:
    """A request that is one tap away."""

    label: str
    request: Request
    guards: Sequence[Guard] = ()
    faces: tuple[int, ...] | None = None  # if set, these replace the dice that were entered


class Question(Refusal):
    """A refusal with ways forward, each of which becomes a button."""

    def __init__(self, cause: str, *quoted: str, advice: str = "", offers: Sequence[Offer]) -> None:
        super().__init__(cause, *quoted, advice=advice)
        self.offers = offers
