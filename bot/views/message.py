"""What a reply is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bot.service.unit_of_work import Pings

MAX_OPTIONS = 25  # in a menu


class Tone(IntEnum):
    PLAIN = 0x7D8FA3
    PASSED = 0x3BA55D
    FAILED = 0xE5484D


class Style(IntEnum):
    """Discord's numbers for them."""

    PRIMARY = 1
    PLAIN = 2
    DANGER = 4


class Button(NamedTuple):
    label: str
    custom_id: str
    style: Style = Style.PLAIN
    disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    options: Sequence[Option]


class UserMenu(NamedTuple):
    placeholder: str
    custom_id: str


Control = Button | Menu | UserMenu
ControlRow = Sequence[Control]


class Embed(NamedTuple):
    text: str
    sections: Sequence[tuple[str, str]] = ()
    crew: str | None = None
    footer: str | None = None
    tone: Tone = Tone.PLAIN
    image: str | None = None  # the name of the reply's upload


class Divider:
    pass


Part = str | Divider | list[Control]


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None


@dataclass(frozen=True)
class Reply:
    """Either text with an embed and rows, or a layout. Discord allows no mix of the two."""

    text: str = ""
    embed: Embed | None = None
    rows: Sequence[ControlRow] = ()
    layout: Sequence[Part] = ()
    upload: Upload | None = None
    private: bool = False
    pings: Pings = field(default_factory=Pings)

    @property
    def controls(self) -> list[Control]:
        rows = [*self.rows, *(part for part in self.layout if isinstance(part, list))]
        return [control for row in rows for control in row]


class NewRows(NamedTuple):
    """An edit that leaves a message's text as it is."""

    rows: Sequence[ControlRow]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    help: str | None = None
    required: bool = True


@dataclass(frozen=True)
class TextField(Field):
    hint: str | None = None
    value: str | None = None
    limit: int = 60


@dataclass(frozen=True)
class ChoiceField(Field):
    options: Sequence[Option] = ()
    many: bool = False


@dataclass(frozen=True)
class Checkbox(Field):
    ticked: bool = False


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]
    custom_id: str = ""
    detail: str = ""  # what its request must be told of how it was drawn


def menu_sized(options: Sequence[Option]) -> dict[int, Sequence[Option]]:
    """The options for each of as many menus as they need, by the position of its first."""
    return {start: options[start : start + MAX_OPTIONS] for start in range(0, len(options), MAX_OPTIONS)}


def in_rows(controls: Iterable[Control]) -> list[list[Control]]:
    """Buttons go five to a row, and a menu takes a row to itself."""
    rows: list[list[Control]] = []
    for control in controls:
        if rows and len(rows[-1]) < 5 and isinstance(control, Button) and isinstance(rows[-1][0], Button):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows
