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
    """What a handler is given: the custom id in its parts, and whatever was picked or typed."""

    interaction: Interaction
    ctx: RequestContext
    verb: str
    arguments: list[str]  # from the custom id
    picked: list[str]  # from a menu
    fields: dict[str, list[str]]  # from a form, which shares its verb with the button that opens it

    @classmethod
    def read(cls, interaction: Interaction, custom_id: str) -> Self:
        """Reads a tap whose custom id is `verb:crew:arguments`. The crew is empty for a tap that is about none."""
        data: Any = interaction.data
        verb, crew_id, *arguments = custom_id.split(":")
        fields = dict(_fields(data.get("components", [])))
        ctx = replace(context_of(interaction), crew_id=crew_id or None)
        return cls(interaction, ctx, verb, arguments, picked=data.get("values", []), fields=fields)

    def with_its_reason(self) -> Self:
        """Returns the tap with its form's Reason in its context. A reason that is too long is refused."""
        reason = read_reason(self.form.text("reason"))
        return replace(self, ctx=replace(self.ctx, reason=reason))

    @property
    def submitted(self) -> bool:
        """Whether this is a form being sent in, and not a press of the button that opens it."""
        return self.interaction.type is discord.InteractionType.modal_submit

    def try_again(self, refusal: Refusal) -> list[Button]:
        """Returns a button that reopens a refused form as it was filled in, or `[]` if retyping could not help."""
        if not (self.submitted and refusal.worth_retyping):
            return []
        custom_id = ":".join((self.verb, self.ctx.crew_id or "", *self.arguments))
        button = Button("Try again", custom_id)
        return [self.interaction.client.drafts.attach(button, self.fields)]

    @property
    def form(self) -> Inputs:
        """The form's answers, with methods that read each as text or a number."""
        return Inputs(ButtonArgs(), self.fields)


async def if_possible(step: Awaitable[T]) -> T | None:
    """Returns the result of a step that can be done without, or None if it is refused or the database is down.

    Redrawing a card after a commit is one. If that fails, the change must still be announced, and not called refused.
    """
    try:
        return await step
    except (Refusal, Unavailable):
        return None


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    """Yields the name and the answer of each field in a submitted form."""
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], _answer_in(component)
        if "component" in component:  # a label, which wraps one field
            yield from _fields([component["component"]])
        else:  # a row wraps several
            yield from _fields(component.get("components", []))


def _answer_in(field: dict[str, Any]) -> list[str]:
    """A menu has "values", and any other field one "value". An empty field or an unticked box gives `[]`."""
    if field.get("value"):
        return [str(field["value"])]
    return field.get("values") or []
