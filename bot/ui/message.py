"""What a reply is made of."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ButtonStyle, ui

from bot.ui.markup import clip

Control = ui.Button[ui.View] | ui.Select[ui.View] | ui.UserSelect[ui.View]
Rows = list[list[Control]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # the ways a request to Discord fails


class Tone(IntEnum):
    PLAIN = 0x7D8FA3
    PASSED = 0x3BA55D
    FAILED = 0xE5484D
    REFUSED = 0xF0B232


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None


@dataclass(frozen=True)
class Reply:
    embed: discord.Embed
    rows: Sequence[Sequence[Control]] = ()
    upload: Upload | None = None
    private: bool = False
    committed: bool = False  # it announces a change, so it must be seen even if the interaction dies
    in_place: bool = False  # it takes the place of the private message whose button was pressed
    then: "Callable[[], Awaitable[Reply | None]] | None" = None  # runs only once Discord has accepted this reply

    def parts(self, *, editing: bool = False) -> dict[str, Any]:
        """Made anew for each attempt, since a file can be sent only once."""
        parts: dict[str, Any] = {"embed": self.embed}
        if self.rows or editing:
            parts["view"] = view_of(self.rows)
        if self.upload:
            file = discord.File(BytesIO(self.upload.content), self.upload.name, description=self.upload.alt_text)
            parts["attachments" if editing else "files"] = [file]
        return parts


def view_of(rows: Sequence[Sequence[Control]]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            control.row = number
            view.add_item(control)
    view.stop()  # taps are routed by custom id, so discord.py need not remember the view
    return view


def card(
    title: str | None, text: str, *, crew: str | None = None, footer: str | None = None, tone: Tone = Tone.PLAIN
) -> discord.Embed:
    embed = discord.Embed(title=title, description=text or None, colour=int(tone))
    if crew:
        embed.set_author(name=crew)
    if footer:
        embed.set_footer(text=footer)
    return embed


def custom_id(verb: str, crew_id: str = "", *arguments: object) -> str:
    return ":".join(map(str, (verb, crew_id, *arguments)))


def button(label: str, tap: str, style: ButtonStyle = ButtonStyle.secondary) -> Control:
    return ui.Button(label=clip(label, 80), custom_id=tap, style=style)


def menu(placeholder: str, tap: str, options: Iterable[tuple[str, str]]) -> Control:
    """`options` are labels with their values."""
    listed = [discord.SelectOption(label=clip(label, 100), value=value) for label, value in options]
    return ui.Select(placeholder=placeholder, custom_id=tap, options=listed)


def packed(controls: Iterable[Control]) -> Rows:
    """Buttons go five to a row, and a select takes a row to itself."""
    rows: Rows = []
    for control in controls:
        if rows and len(rows[-1]) < 5 and isinstance(control, ui.Button) and isinstance(rows[-1][0], ui.Button):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows
