"""From the views' plain data to discord.py's objects, and back from a message to its controls."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.delivery.drafts import with_random_suffix
from bot.views import message as view
from bot.views.markup import clip

# A command in backticks that are not escaped. In `/debt add`, the full name is "debt add" and the top level is "debt".
_COMMAND = re.compile(r"(?<!\\)`/(?P<full_name>(?P<top_level>[a-z]+)(?: [a-z]+)?)`")
_MAX_RADIO = 5  # options. More than that fill a phone's screen, and go in a menu


class Renderer:
    """Turns a reply into the arguments that discord.py sends or edits a message with."""

    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}  # by top-level name, and empty until the commands are synced

    def message(self, reply: view.Reply | view.NewRows, *, editing: bool = False) -> dict[str, Any]:
        """Returns keyword arguments for `send` or `edit`. Call it for each attempt, since sending uses a file up."""
        if isinstance(reply, view.NewRows):
            return {"view": _rows(reply.rows)}

        arguments: dict[str, Any] = {}
        if editing:  # an edit keeps whatever it does not mention
            arguments["content"] = None
            arguments["embed"] = None
        if reply.layout:
            arguments["view"] = self._layout(reply.layout)
            return arguments

        arguments["content"] = self._with_command_links(reply.text)
        if reply.embed:
            arguments["embed"] = _embed(reply.embed)
        if reply.rows or editing:
            arguments["view"] = _rows(reply.rows)
        if reply.upload:
            file = discord.File(BytesIO(reply.upload.content), reply.upload.name, description=reply.upload.alt_text)
            arguments["attachments" if editing else "files"] = [file]
        if pings_anyone(reply):
            roles = [discord.Object(reply.pings.role_id)] if reply.pings.role_id else []
            users = [discord.Object(user_id) for user_id in reply.pings.user_ids]
            mentions = [f"<@&{role.id}>" for role in roles] + [f"<@{user.id}>" for user in users]
            arguments["content"] += "\n" + " ".join(mentions)
            arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return arguments

    def _with_command_links(self, text: str) -> str:
        """Makes each command in backticks tappable. What people typed is left alone: its backticks are escaped."""

        def link(match: re.Match[str]) -> str:
            command_id = self.command_ids.get(match["top_level"])
            if not command_id:
                return match.group()
            return f"</{match['full_name']}:{command_id}>"

        return _COMMAND.sub(link, text)

    def _layout(self, parts: Sequence[view.Part]) -> ui.LayoutView:
        # The parts are not put in a container, whose padding would take a tenth of a phone's width.
        layout = ui.LayoutView(timeout=None)
        for part in parts:
            match part:
                case str():
                    layout.add_item(ui.TextDisplay(self._with_command_links(part)))
                case view.Divider():
                    layout.add_item(ui.Separator())
                case _:
                    for row in view.in_rows(part):
                        layout.add_item(ui.ActionRow(*map(_control, row)))
        layout.stop()  # taps are routed by custom id, so discord.py need not remember the view
        return layout


def pings_anyone(reply: view.Reply) -> bool:
    return bool(reply.pings.user_ids or reply.pings.role_id)


def modal(form: view.Form) -> ui.Modal:
    """Returns the form as discord.py's modal, with its text clipped to Discord's limits."""
    made = ui.Modal(title=clip(form.title, 45), custom_id=with_random_suffix(form.custom_id))
    for field in form.fields:
        made.add_item(ui.Label(text=field.label, description=_description(field.help), component=_input(field)))
    made.stop()  # or discord.py would keep it until it is submitted, which may be never
    return made


def controls_of(message: discord.Message) -> list[view.Control]:
    """Returns the buttons and menus that a message on Discord shows, as the views' plain data."""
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
    made.stop()  # taps are routed by custom id, so discord.py need not remember the view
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
            return ui.UserSelect(placeholder=placeholder, custom_id=with_random_suffix(custom_id), max_values=25)


def _options(options: Sequence[view.Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=_description(option.description),
            default=option.chosen,
        )
        for option in options
    ]


def _description(text: str | None) -> str | None:
    """Clips the small print under a field or an option to Discord's limit."""
    return clip(text, 100) if text else text


def _input(field: view.Field) -> ui.Item[Any]:
    """Returns the component in which a form's field is filled in."""
    if isinstance(field, view.TextField):
        return ui.TextInput(
            custom_id=field.name,
            placeholder=field.hint,
            default=field.value or None,
            max_length=field.limit,
            required=field.required,
            style=discord.TextStyle.paragraph if field.tall else discord.TextStyle.short,
        )
    if isinstance(field, view.Checkbox):
        return ui.Checkbox(custom_id=field.name, default=field.ticked)
    if not field.many and 2 <= len(field.options) <= _MAX_RADIO:
        return _radio_group(field)
    return ui.Select(
        custom_id=field.name,
        options=_options(field.options),
        required=field.required,
        min_values=1 if field.required else 0,
        max_values=len(field.options) if field.many else 1,
    )


def _radio_group(field: view.ChoiceField) -> ui.Item[Any]:
    options = [
        discord.RadioGroupOption(
            label=option.label, value=option.value, description=option.description, default=option.default
        )
        for option in _options(field.options)
    ]
    return ui.RadioGroup(custom_id=field.name, options=options)
