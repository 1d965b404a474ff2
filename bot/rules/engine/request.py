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
    key: ClassVar[str]  # stored in logs and waiting buttons, so it never changes
    heading: ClassVar[str]  # how an entry is titled. It is not stored, so it can be reworded
    bookkeeping: ClassVar[bool] = False  # no part of the story, so the recap leaves it out
    corrects: ClassVar[tuple[str, ...]] = ()  # arguments that change what the story has told, and so are told too

    def logged(self) -> LoggedAction:
        return LoggedAction(key=self.key, arguments=to_data(self, exclude_none=True))


def by_key(base: type[R], *modules: ModuleType) -> dict[str, type[R]]:
    """The requests that those modules define."""
    defined = [
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and kind.__module__ == module.__name__
        and issubclass(kind, base)
        and "key" in vars(kind)
    ]
    found = {kind.key: kind for kind in defined}
    assert len(found) == len(defined), "two requests have one key"
    return found


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(Field,))
def request(key: str, heading: str = "") -> Callable[[type[R]], type[R]]:
    """Declare a request. A bad argument is the asker's to fix, so it raises a refusal and not an error."""

    def declare(cls: type[R]) -> type[R]:
        model(cls)
        cls.key, cls.heading = key, heading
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
    "score",  # of `track`
    "row",  # the row of `track` that `face` is on
    "last_check",  # when a check of `track` was last rolled
    "stop",  # which bribe or arrest is open
    "amount",  # the credits, salary or worth of `thing`
    "wages",  # the same, but it may fall
    "purse",  # it may rise
    "ways",  # how many share
    "jobs",
    "roster",
    "leave_price",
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
    faces: tuple[int, ...] | None = None  # in place of the dice that were entered


class Question(Refusal):
    """A refusal with ways forward."""

    def __init__(self, cause: str, *quoted: str, advice: str = "", offers: Sequence[Offer]) -> None:
        super().__init__(cause, *quoted, advice=advice)
        self.offers = offers
