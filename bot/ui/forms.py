"""Modals. Their answers come back by custom id, so they outlive a restart."""

import discord
from discord import ui

from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME
from bot.ui.markup import clip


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
    style = discord.TextStyle.paragraph if limit > 100 else discord.TextStyle.short
    entry = ui.TextInput[ui.Modal](
        custom_id=name, placeholder=hint, default=value, max_length=limit, required=required, style=style
    )
    return ui.Label(text=label, component=entry)


def read_number(typed: str, label: str) -> int:
    digits = typed.strip().removesuffix("%").strip()
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(f"{label} must be a whole number, and **{{}}** is not one.", typed)
    return int(digits)
