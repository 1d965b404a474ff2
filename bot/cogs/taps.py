"""Buttons, selects and modals. All are routed by custom id, so they work after any restart."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.options import read_reason
from bot.rules.refusal import Refusal
from bot.service.call import Call
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
from bot.ui.respond import Answer, respond


@dataclass(frozen=True)
class Tap:
    interaction: Interaction
    call: Call
    verb: str
    arguments: list[str]  # from the custom id, then whatever was selected
    fields: dict[str, str]  # of a modal, which shares its verb with the button that opens it


Handler = Callable[[Tap], Awaitable[Answer]]

_HANDLERS: dict[str, tuple[Handler, bool]] = {}


def on_tap(*verbs: str, private: bool = False) -> Callable[[Handler], Handler]:
    """Verbs live on in old messages, so one is never renamed."""

    def register(handler: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(verbs, (handler, private)))
        return handler

    return register


def turned(page: Reply) -> Reply:
    """A page of one's own, so that reading on never moves a message under someone else's eyes."""
    return replace(page, private=True, in_place=True, committed=False)


class Taps(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        verb, _, rest = data["custom_id"].partition(":")
        crew_id, *arguments = rest.split(":")
        handler, private = _HANDLERS.get(verb, (_unknown, True))

        async def work() -> Answer:
            fields = dict(_fields(data.get("components", [])))
            call = replace(call_of(interaction, reason=read_reason(fields.get("reason", ""))), crew_id=crew_id or None)
            return await handler(Tap(interaction, call, verb, [*arguments, *data.get("values", [])], fields))

        await respond(interaction, work, private=private)


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], (part.get("value") or "".join(part.get("values") or ())).strip()
        yield from _fields([part["component"]] if "component" in part else part.get("components", []))


async def _unknown(_: Tap) -> Answer:
    raise Refusal("This release of the bot does not know that button. `/crew status` has fresh ones.")
