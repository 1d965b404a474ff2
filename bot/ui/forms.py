"""Modals. Their answers come back by custom id, so they outlive a restart."""

import discord
from discord import ui

from bot.rules.model import Track
from bot.rules.refusal import Refusal
from bot.rules.tables import STOCK, row_at
from bot.rules.text import MAX_NAME, MAX_NOTE, MAX_ROW_TEXT
from bot.store.crews import Account
from bot.ui.manual import faces
from bot.ui.markup import clip
from bot.ui.message import custom_id

NO_EFFECT = "none"


def form(title: str, tap: str, *fields: ui.Label[ui.Modal]) -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=tap)
    for field in fields:
        modal.add_item(field)
    modal.stop()  # or discord.py would keep it until it is submitted, which may be never
    return modal


def text_field(
    name: str,
    label: str,
    *,
    hint: str | None = None,
    value: str | None = None,
    limit: int = MAX_NAME,
    required: bool = True,
) -> ui.Label[ui.Modal]:
    style = discord.TextStyle.paragraph if limit > MAX_NOTE else discord.TextStyle.short
    entry = ui.TextInput[ui.Modal](
        custom_id=name, placeholder=hint, default=value, max_length=limit, required=required, style=style
    )
    return ui.Label(text=label, component=entry)


def row_form(account: Account, track: Track, roll: int, reason: str | None) -> ui.Modal:
    row = row_at(account.crew, track, roll)
    effects = [
        *((stock.name, stock.ruling.key, stock.plain) for stock in STOCK[track] if stock.ruling),
        ("None", NO_EFFECT, "The bot shows the text and changes nothing."),
    ]
    options = [
        discord.SelectOption(
            label=name, value=key, description=clip(about, 100), default=key == (row.effect or NO_EFFECT)
        )
        for name, key, about in effects
    ]
    return form(
        f"{track.title()} table, row {faces(row)}",
        custom_id("row", account.id, track, roll),
        text_field("name", "Name", value=row.name),
        text_field("text", "Text", value=row.text, limit=MAX_ROW_TEXT),
        ui.Label(text="Effect", component=ui.Select(custom_id="effect", options=options)),
        _reason_field(reason),
    )


def deletion_form(account: Account, reason: str | None) -> ui.Modal:
    field = text_field("name", "Type the crew's name to delete it for good", hint=account.crew.name, limit=100)
    return form("Delete crew", custom_id("delete", account.id), field, _reason_field(reason))


def _reason_field(reason: str | None) -> ui.Label[ui.Modal]:
    return text_field("reason", "Reason", value=reason, limit=MAX_NOTE, required=False)


def read_number(typed: str, label: str) -> int:
    digits = typed.strip().removesuffix("%").strip()
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(f"{label} must be a whole number, and **{{}}** is not one.", typed)
    return int(digits)
