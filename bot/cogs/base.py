"""What every cog is built from."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.rules.turn import Action
from bot.service import play, reports
from bot.service.call import Call
from bot.service.reports import History
from bot.ui import results
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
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


async def from_history(call: Call, show: Callable[[History], Reply]) -> Reply:
    """A whole log is slow to read, so it is read off the event loop."""
    return await asyncio.to_thread(show, await reports.history(call))
