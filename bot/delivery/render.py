"""From the views' plain data to discord.py's objects, and back from a message to its controls."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.delivery.drafts import never_seen_before
from bot.views import message as view
from bot.views.markup import clip

_COMMAND = re.compile(r"(?<!\\)`/(([a-z]+)(?: [a-z]+)?)`")
_MAX_RADIO = 5  # options. More than that fill a phone's screen, and go in a menu


class Renderer:
    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}  # by top-level name, once Discord has told them

    def message(self, reply: view.Reply | view.NewRows, *, editing: bool = False) -> dict[str, Any]:
        """Made anew for each attempt, since a file can be sent only once."""
        if isinstance(reply, view.NewRows):
            return {"view": _rows(reply.rows)}
        # An edit keeps whatever it does not mention.
        parts: dict[str, Any] = {"content": None, "embed": None} if editing else {}
        if reply.layout:
            return parts | {"view": self._layout(reply.layout)}
        parts["content"] = self._linked(reply.text)
        if reply.embed:
            parts["embed"] = _embed(reply.embed)
        if reply.rows or editing:
            parts["view"] = _rows(reply.rows)
        if reply.upload:
            file = discord.File(BytesIO(reply.upload.content), reply.upload.name, description=reply.upload.alt_text)
            parts["attachments" if editing else "files"] = [file]
        if any(reply.pings):
            users = [discord.Object(user_id) for user_id in reply.pings.user_ids]
            roles = [discord.Object(reply.pings.role_id)] if reply.pings.role_id else []
            mentions = [*(f"<@&{role.id}>" for role in roles), *(f"<@{user.id}>" for user in users)]
            parts["content"] += f"\n{' '.join(mentions)}"
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return parts

    def _linked(self, text: str) -> str:
        """Commands become tappable. What people typed never does, since its backticks are escaped."""

        def mention(match: re.Match[str]) -> str:
            command_id = self.command_ids.get(match[2])
            return f"</{match[1]}:{command_id}>" if command_id else match[0]

        return _COMMAND.sub(mention, text)

    def _layout(self, parts: Sequence[view.Part]) -> ui.LayoutView:
        # No container, whose padding would take a tenth of a phone's width.
        layout = ui.LayoutView(timeout=None)
        for part in parts:
            match part:
                case str():
                    layout.add_item(ui.TextDisplay(self._linked(part)))
                case view.Divider():
                    layout.add_item(ui.Separator())
                case _:
                    for row in view.in_rows(part):
                        layout.add_item(ui.ActionRow(*map(_control, row)))
        layout.stop()  # taps are routed by custom id, so discord.py need not remember the view
        return layout


def modal(form: view.Form) -> ui.Modal:
    made = ui.Modal(title=clip(form.title, 45), custom_id=never_seen_before(form.custom_id))
    for field in form.fields:
        made.add_item(
            ui.Label(text=field.label, description=field.help and clip(field.help, 100), component=_input(field))
        )
    made.stop()  # or discord.py would keep it until it is submitted, which may be never
    return made


def controls_of(message: discord.Message) -> list[view.Control]:
    return list(_controls_in(message.components))


def _controls_in(components: Sequence[Any]) -> Iterator[view.Control]:
    for part in components:
        if isinstance(part, discord.Button) and part.custom_id:
            yield view.Button(part.label or "", part.custom_id, view.Style(part.style.value), part.disabled)
        elif isinstance(part, discord.SelectMenu) and part.type is discord.ComponentType.user_select:
            yield view.UserMenu(part.placeholder or "", part.custom_id)
        elif isinstance(part, discord.SelectMenu):
            options = [view.Option(option.label, option.value) for option in part.options]
            yield view.Menu(part.placeholder or "", part.custom_id, options)
        else:
            yield from _controls_in(getattr(part, "children", ()))


def _embed(embed: view.Embed) -> discord.Embed:
    made = discord.Embed(description=embed.text or None, colour=int(embed.tone))
    for name, text in embed.sections:
        made.add_field(name=name, value=text, inline=False)
    if embed.crew:
        made.set_author(name=embed.crew)
    if embed.footer:
        made.set_footer(text=embed.footer)
    if embed.image:
        made.set_image(url=f"attachment://{embed.image}")
    return made


def _rows(rows: Sequence[view.ControlRow]) -> ui.View:
    made = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            item = _control(control)
            item.row = number
            made.add_item(item)
    made.stop()
    return made


def _control(control: view.Control) -> ui.Item[Any]:
    match control:
        case view.Button(label, custom_id, style, disabled):
            return ui.Button(
                label=clip(label, 80), custom_id=custom_id, style=discord.ButtonStyle(style), disabled=disabled
            )
        case view.Menu(placeholder, custom_id, options):
            return ui.Select(placeholder=placeholder, custom_id=custom_id, options=_options(options))
        case view.UserMenu(placeholder, custom_id):
            return ui.UserSelect(placeholder=placeholder, custom_id=never_seen_before(custom_id), max_values=25)


def _options(options: Sequence[view.Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(label, 100), value=value, description=about and clip(about, 100), default=chosen
        )
        for label, value, about, chosen in options
    ]


def _input(field: view.Field) -> ui.Item[Any]:
    if isinstance(field, view.TextField):
        return ui.TextInput(
            custom_id=field.name,
            placeholder=field.hint,
            default=field.value or None,
            max_length=field.limit,
            required=field.required,
            style=discord.TextStyle.paragraph if field.limit > 200 else discord.TextStyle.short,
        )
    if isinstance(field, view.Checkbox):
        return ui.Checkbox(custom_id=field.name, default=field.ticked)
    assert isinstance(field, view.ChoiceField)
    if not field.many and 2 <= len(field.options) <= _MAX_RADIO:
        options = [
            discord.RadioGroupOption(label=one.label, value=one.value, description=one.description, default=one.default)
            for one in _options(field.options)
        ]
        return ui.RadioGroup(custom_id=field.name, options=options)
    return ui.Select(
        custom_id=field.name,
        options=_options(field.options),
        required=field.required,
        min_values=int(field.required),
        max_values=len(field.options) if field.many else 1,
    )
