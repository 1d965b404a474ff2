"""How everything stored is declared, and the ranges of its numbers."""

from typing import Annotated, Any, Literal, TypeVar, dataclass_transform

import pydantic.dataclasses
from pydantic import ConfigDict, Field, TypeAdapter

T = TypeVar("T")

MAX_SCORE = 20
MAX_STRESS = 20
STARTING_STRESS = 2
MAX_CREDITS = 10**12

Track = Literal["debt", "outlaw"]
Edge = Literal["advantage", "disadvantage"]  # either one rolls two dice and keeps one
PortClass = Literal["S", "A", "B", "C", "X"]

TRACKS: tuple[Track, ...] = ("debt", "outlaw")
PORT_CLASSES: tuple[PortClass, ...] = ("S", "A", "B", "C", "X")

Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,16}$")]
SUGGESTION_KEY = r"^[0-9a-z-]{1,16}$"
SuggestionKey = Annotated[str, Field(pattern=SUGGESTION_KEY)]
Score = Annotated[int, Field(strict=True, ge=0, le=MAX_SCORE)]
D20 = Annotated[int, Field(strict=True, ge=1, le=20)]
Face = Annotated[int, Field(strict=True, ge=0, le=99)]  # what any die shows. A d100 runs from 0 to 99
Stress = Annotated[int, Field(strict=True, ge=0, le=MAX_STRESS)]
Loyalty = Annotated[int, Field(strict=True, ge=0, le=100)]
Credits = Annotated[int, Field(strict=True, ge=0, le=MAX_CREDITS)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**12)]
Positive = Annotated[int, Field(strict=True, ge=1, le=10**12)]

_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(Field,))
def model(cls: type[T]) -> type[T]:
    """Make the class a frozen dataclass that validates itself.

    Change one with `dataclasses.replace`. mypy checks the field names and types, and pydantic checks the ranges, so
    no rule can produce a crew that will not load.
    """
    pydantic.dataclasses.dataclass(cls, frozen=True, kw_only=True, config=ConfigDict(extra="forbid"))
    return cls


def to_data(value: object, **options: Any) -> dict[str, Any]:
    """Return a model as a dict of JSON values. The options are pydantic's, such as `exclude_none`."""
    data: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", **options)
    return data


def to_json(value: object, **options: Any) -> str:
    return _adapter(type(value)).dump_json(value, **options).decode()


def from_data(cls: type[T], data: object) -> T:
    """Build a model from JSON values. Raises pydantic's ValidationError if they do not fit."""
    value: T = _adapter(cls).validate_python(data)
    return value


def from_json(cls: type[T], text: str) -> T:
    """The same from JSON text, which is three times as fast as parsing the text first."""
    value: T = _adapter(cls).validate_json(text)
    return value


def _adapter(cls: type) -> TypeAdapter[Any]:
    """Return pydantic's converter for the class. Building one is slow, so each is built once."""
    if cls not in _ADAPTERS:
        _ADAPTERS[cls] = TypeAdapter(cls)
    return _ADAPTERS[cls]
