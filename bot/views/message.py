"""What a reply is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bot.service.unit_of_work import Pings

MAX_OPTIONS = 25  # the most that Discord allows in a menu
_MAX_BUTTONS_IN_A_ROW = 5


class Tone(IntEnum):
    """The color of an embed's edge."""

    PLAIN = 0x7D8FA3
    PASSED = 0x3BA55D
    FAILED = 0xE5484D


class Style(IntEnum):
    """How a button looks. The values are Discord's own."""

    PRIMARY = 1
    PLAIN = 2
    DANGER = 4


class WhyDisabled(NamedTuple):
    """Why a button is disabled. A card gives a line for each reason that its buttons have."""

    name: str  # what that line calls the button. Cash and Cybermods, for example, are both Borrow
    reason: str


class Button(NamedTuple):
    label: str
    custom_id: str
    style: Style = Style.PLAIN
    disabled: bool = False
    why_disabled: WhyDisabled | None = None

    def unavailable(self, why: WhyDisabled | None) -> "Button":
        """The button disabled for that reason, or as it is if there is none."""
        return self._replace(disabled=True, why_disabled=why) if why else self


class Option(NamedTuple):
    """One choice in a menu or a form."""

    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    options: Sequence[Option]


class UserMenu(NamedTuple):
    """A menu that Discord fills with the server's members."""

    placeholder: str
    custom_id: str


Control = Button | Menu | UserMenu
ControlRow = Sequence[Control]


class Section(NamedTuple):
    """A titled part of an embed, which Discord calls a field."""

    heading: str
    text: str


class Embed(NamedTuple):
    """The box under a message's text. The name of the `crew` heads it, as its author."""

    text: str
    sections: Sequence[Section] = ()
    crew: str | None = None
    footer: str | None = None
    tone: Tone = Tone.PLAIN
    image: str | None = None  # the name of the reply's upload


class Divider:
    """A horizontal line in a layout."""


Part = str | Divider | list[Control]  # a layout is made of text, dividers and rows of controls


class Upload(NamedTuple):
    """A file attached to a reply."""

    name: str
    content: bytes
    alt_text: str | None = None


@dataclass(frozen=True)
class Reply:
    """A message: either text with an embed and rows, or a layout. Discord allows no mix of the two."""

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
class _Field:
    """One question in a form. Its answer comes back under its `name`."""

    name: str
    label: str
    help: str | None = None
    required: bool = True


@dataclass(frozen=True)
class TextField(_Field):
    hint: str | None = None
    value: str | None = None
    limit: int = 60
    tall: bool = False  # the box has several lines, so that a whole sentence is in sight


@dataclass(frozen=True)
class ChoiceField(_Field):
    options: Sequence[Option] = ()
    many: bool = False


@dataclass(frozen=True)
class Checkbox(_Field):
    ticked: bool = False


Field = TextField | ChoiceField | Checkbox


class Form(NamedTuple):
    """A pop-up of fields, which Discord calls a modal."""

    title: str
    fields: Sequence[Field]
    custom_id: str = ""
    detail: str = ""  # comes back with the answers, such as who was ticked when Who's here was opened


Answers = Mapping[str, Sequence[str]]  # what was typed or picked in a form, by the name of the field


def menu_sized(options: Sequence[Option]) -> dict[int, Sequence[Option]]:
    """The options in batches that each fit a menu, keyed by the position of the batch's first option.

    Callers put that position in the menu's custom id, since no two controls of a message may have the same one.
    """
    return {start: options[start : start + MAX_OPTIONS] for start in range(0, len(options), MAX_OPTIONS)}


def in_rows(controls: Iterable[Control]) -> list[list[Control]]:
    """The controls laid out in order: buttons go five to a row, and a menu takes a row to itself."""
    rows: list[list[Control]] = []
    for control in controls:
        if isinstance(control, Button) and rows and _has_room_for_a_button(rows[-1]):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def _has_room_for_a_button(row: ControlRow) -> bool:
    return isinstance(row[0], Button) and len(row) < _MAX_BUTTONS_IN_A_ROW
