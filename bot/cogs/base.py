"""What every cog is built from."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.rules.turn import Action
from bot.service import play
from bot.ui import results
from bot.ui.clerk import Interaction, call_of
from bot.ui.respond import Answer, respond

T = TypeVar("T")


async def reply(
    interaction: Interaction, ask: Callable[[], Awaitable[T]], show: Callable[[T], Answer], *, private: bool = False
) -> None:
    """Ask the service, and show what it answers."""

    async def work() -> Answer:
        return show(await ask())

    await respond(interaction, work, private=private)


async def act(
    interaction: Interaction, action: Action, crew: str | None, reason: str | None, dice: play.Faces = ()
) -> None:
    await reply(interaction, lambda: play.act(call_of(interaction, crew, reason), action, dice), results.result)
