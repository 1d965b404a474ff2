"""One use of a button, menu or form, read from its interaction."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import discord

from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.errors import Unavailable
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext
from bot.views.buttons.inputs import ButtonArgs, Inputs, read_reason
from bot.views.message import Button

T = TypeVar("T")


@dataclass(frozen=True)
class Tap:
    interaction: Interaction
    ctx: RequestContext
    verb: str
    arguments: list[str]  # from the custom id
    picked: list[str]  # from a menu
    fields: dict[str, list[str]]  # from a form, which shares its verb with the button that opens it

    @classmethod
    def read(cls, interaction: Interaction, custom_id: str) -> Self:
        data: Any = interaction.data
        verb, crew_id, *arguments = custom_id.split(":")
        fields = dict(_fields(data.get("components", [])))
        ctx = replace(context_of(interaction), crew_id=crew_id or None)
        return cls(interaction, ctx, verb, arguments, data.get("values", []), fields)

    def with_its_reason(self) -> Self:
        return replace(self, ctx=replace(self.ctx, reason=read_reason(self.form.text("reason"))))

    @property
    def submitted(self) -> bool:
        return self.interaction.type is discord.InteractionType.modal_submit

    def try_again(self, refusal: Refusal) -> list[Button]:
        """For a form that was refused: a button that opens it again as it was filled in."""
        if not (self.submitted and refusal.worth_retyping):
            return []
        button = Button("Try again", ":".join((self.verb, self.ctx.crew_id or "", *self.arguments)))
        return [self.interaction.client.drafts.attach(button, self.fields)]

    @property
    def form(self) -> Inputs:
        return Inputs(ButtonArgs(), self.fields)


async def if_possible(redraw: Awaitable[T]) -> T | None:
    """For redrawing after a commit. If that fails, the change must still be announced and not reported as refused."""
    try:
        return await redraw
    except (Refusal, Unavailable):
        return None


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], [str(part["value"])] if part.get("value") else part.get("values") or []
        yield from _fields([part["component"]] if "component" in part else part.get("components", []))
