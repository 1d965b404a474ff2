"""How the buttons and menus of a posted message are stored, so that the message can be edited without fetching it.

Each control is stored as a JSON list of three values. The last is a button's style, or 0 for a menu.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.message import Button, Control, Menu, Option, Style

StoredControl = tuple[str, str, int]  # a `_StoredButton` or a `_StoredMenu`, as the store hands it back

_MENU_STYLE = 0  # Discord's button styles start at 1


class _StoredButton(NamedTuple):
    custom_id: str
    label: str
    style: int


class _StoredMenu(NamedTuple):
    custom_id: str
    option_values: str  # joined by commas, and empty for a menu of people
    style: int = _MENU_STYLE


def to_stored(controls: Sequence[Control]) -> tuple[StoredControl, ...]:
    return tuple(_store(control) for control in controls)


def from_stored(stored: Sequence[StoredControl]) -> list[Control]:
    """Returns the controls again, though a menu comes back with no placeholder and no labels.

    A menu needs neither. The only menus on these messages answer something, so they are drawn afresh from the crew.
    """
    return [_restore(control) for control in stored]


def _store(control: Control) -> StoredControl:
    if isinstance(control, Button):
        return _StoredButton(control.custom_id, control.label, int(control.style))
    options = control.options if isinstance(control, Menu) else ()
    return _StoredMenu(control.custom_id, ",".join(option.value for option in options))


def _restore(stored: StoredControl) -> Control:
    style = stored[-1]
    if style == _MENU_STYLE:
        menu = _StoredMenu(*stored)
        options = [Option(label="", value=value) for value in menu.option_values.split(",")]
        return Menu(placeholder="", custom_id=menu.custom_id, options=options)
    button = _StoredButton(*stored)
    return Button(button.label, button.custom_id, Style(button.style))
