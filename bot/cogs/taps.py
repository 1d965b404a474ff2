"""Buttons, menus and forms. All are routed by custom id, so they work after any restart."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.cogs.options import read_reason
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.drafts import filled_in
from bot.delivery.mentions import make_readable
from bot.delivery.render import controls_of
from bot.delivery.respond import private_source, respond
from bot.delivery.stale_buttons import still_live
from bot.errors import Unavailable
from bot.rules.refusal import Refusal, Stale
from bot.service.context import RequestContext
from bot.service.use_cases import posted
from bot.views import notices
from bot.views.buttons.answers import TAKE_BACK, live_answers
from bot.views.console import console
from bot.views.message import Answer, NewRows, Reply, packed
from bot.views.verbs import Verb, verb_of

T = TypeVar("T")


@dataclass(frozen=True)
class Tap:
    interaction: Interaction
    ctx: RequestContext
    verb: str
    arguments: list[str]  # from the custom id
    picked: list[str]  # from a menu
    fields: dict[str, list[str]]  # from a form, which shares its verb with the button that opens it

    @property
    def submitted(self) -> bool:
        return self.interaction.type is discord.InteractionType.modal_submit

    def text(self, name: str) -> str:
        return "".join(self.fields.get(name, ())).strip()


Handler = Callable[[Tap], Awaitable[Answer]]

HANDLERS: dict[str, Handler] = {}


def on_tap(*verbs: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        assert HANDLERS.keys().isdisjoint(verbs), f"two handlers for {verbs}"
        HANDLERS.update(dict.fromkeys(verbs, handler))
        return handler

    return register


async def if_possible(redraw: Awaitable[T]) -> T | None:
    """For redrawing after a commit. If that fails, the change must still be announced and not reported as refused."""
    try:
        return await redraw
    except (Refusal, Unavailable):
        return None


class Taps(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data: Any = interaction.data
            await respond(interaction, lambda: _answer(interaction), private=verb_of(data["custom_id"]) == Verb.DELETE)


async def _answer(interaction: Interaction) -> Answer:
    await make_readable(interaction)
    data: Any = interaction.data
    custom_id, draft = interaction.client.drafts.detach(data["custom_id"])
    verb, crew_id, *arguments = custom_id.split(":")
    fields = dict(_fields(data.get("components", [])))
    ctx = replace(
        context_of(interaction, reason=read_reason("".join(fields.get("reason", ())))), crew_id=crew_id or None
    )
    tap = Tap(interaction, ctx, verb, arguments, data.get("values", []), fields)
    try:
        answer = await HANDLERS.get(verb, _unknown)(tap)
    except Refusal as refusal:
        return await _with_source(tap, notices.refused(refusal), outdated=isinstance(refusal, Stale))
    return (
        await _with_source(tap, answer, outdated=answer.committed)
        if isinstance(answer, Reply)
        else filled_in(answer, draft)
    )


async def _with_source(tap: Tap, reply: Reply, *, outdated: bool) -> Reply:
    """Bring the tapped message up to date. A menu is always redrawn, or the same option could not be picked again."""
    interaction, message, ctx = tap.interaction, tap.interaction.message, tap.ctx
    crew_id = ctx.crew_id or reply.crew_id
    if message is None or crew_id is None or not (outdated or tap.picked):
        return reply
    if not private_source(interaction):
        if interaction.client.boards.keeps(crew_id, message.id):
            interaction.client.boards.refresh(ctx.guild_id, crew_id, force=bool(tap.picked))
        elif interaction.app_permissions.view_channel:
            force = bool(tap.picked) or message.flags.components_v2
            interaction.client.stale_buttons.tapped(ctx.guild_id, crew_id, message, force=force)
        return reply
    if reply.in_place or reply.source:
        return reply
    source = await if_possible(_redrawn(tap, crew_id, message)) if outdated else None
    return replace(
        reply, source=source or (None if message.flags.components_v2 else NewRows(packed(controls_of(message))))
    )


async def _redrawn(tap: Tap, crew_id: str, message: discord.Message) -> Reply | NewRows | None:
    services = tap.ctx.services
    record = await posted.current(services, tap.ctx.guild_id, crew_id)
    if record is None:
        return None
    if message.flags.components_v2:
        return console(record)
    shown = controls_of(message)
    if tap.verb == TAKE_BACK.verb:
        shown = [control for control in shown if verb_of(control.custom_id) != tap.verb]
    return NewRows(packed(await still_live(services, record, shown, live_answers(record))))


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], [str(part["value"])] if part.get("value") else part.get("values") or []
        yield from _fields([part["component"]] if "component" in part else part.get("components", []))


async def _unknown(_: Tap) -> Answer:
    raise Refusal("This release of the bot does not know that button. `/crew status` has fresh ones.")
