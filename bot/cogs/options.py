"""Options that many commands share: how each is described, read and suggested."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.rules.credits import read_credits
from bot.rules.crew import Crew
from bot.rules.dice import read_faces
from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME, MAX_NOTE, Note, name_key
from bot.rules.things import Thing
from bot.rules.turn import Request
from bot.service import seats
from bot.store.database import Unavailable
from bot.ui.clerk import Clerk, Interaction, call_of
from bot.ui.markup import clip

F = TypeVar("F", bound=Callable[..., Any])
Suggest = Callable[[Interaction, str], Awaitable[Iterable[tuple[str, str]]]]

_SUGGESTING = 2  # seconds; suggestions have the same 3 s deadline as commands, and cannot be deferred

SHARED = {
    "crew": "Which crew, if this channel leaves any doubt",
    "reason": "Why, for the table and the log",
    "dice": "Faces rolled at the table, in order, like 12 or 7 3",
    "force": "Warden: overrule a condition that forbids this",
}
_TRIGGERS = {
    "debtcheck": ("A long spell without work", "Angered the creditor"),
    "outlawcheck": ("Customs inspection", "Docking at a port", "Stopped by a patrol", "Dealing with an official"),
}


def describe(**descriptions: str) -> Callable[[F], F]:
    """Describe a command's own options. The shared ones describe themselves."""

    def decorate(command: F) -> F:
        shared = {name: SHARED[name] for name in inspect.signature(command).parameters if name in SHARED}
        return app_commands.describe(**shared | descriptions)(command)

    return decorate


class Suggested(Transformer[Clerk]):
    """Text with suggestions. Whatever is typed goes through, since people need not pick one."""

    def __init__(self, suggest: Suggest) -> None:
        self.suggest = suggest

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return value

    async def autocomplete(self, interaction: Interaction, value: object, /) -> list[Choice[str | int | float]]:
        try:
            async with asyncio.timeout(_SUGGESTING):
                found = list(await self.suggest(interaction, str(value)))
        except (Refusal, Unavailable, TimeoutError):
            return []  # running the command will say what is wrong
        return [Choice(name=clip(label, 100), value=chosen) for label, chosen in found[:25]]


class Read(Transformer[Clerk]):
    def __init__(self, read: Callable[[str], object]) -> None:
        self.read = read

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return self.read(value)


class _Reason(Request):
    reason: Note


class _Trigger(Suggested):
    async def transform(self, interaction: Interaction, value: str, /) -> str | None:
        return read_reason(value)


class _Channel(Transformer[Clerk]):
    """Takes the id as sent, because archived threads are not in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text", "news", "voice", "forum", "public_thread", "private_thread"
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


def matching(typed: str, options: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    key = name_key(typed)
    return [(label, value) for label, value in options if key in name_key(label)]


def crews(*retired: bool) -> Suggested:
    async def suggest(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return [(name, name) for name in await seats.suggest_crews(call_of(interaction), typed, *retired)]

    return Suggested(suggest)


def things(shelf: Callable[[Crew], Iterable[Thing]]) -> Suggested:
    async def suggest(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        seat = await seats.find_seat(call_of(interaction, interaction.namespace.crew or None))
        return matching(typed, ((thing.label, thing.id) for thing in shelf(seat.account.crew)))

    return Suggested(suggest)


def read_reason(typed: str) -> str | None:
    return _Reason(reason=typed).reason if name_key(typed) else None


async def _triggers(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    # What was typed is offered too, so that the list does not look like the only choices.
    own = [(typed, typed)] if name_key(typed) and len(typed) <= 100 else []
    triggers = _TRIGGERS[interaction.command.name] if interaction.command else ()
    return list(dict.fromkeys([*matching(typed, ((trigger, trigger) for trigger in triggers)), *own]))


_ACTIVE, _TRIGGER = crews(False), _Trigger(_triggers)
_CHARACTERS = things(lambda crew: crew.characters)
_REASON, _FACES, _CREDITS = Read(read_reason), Read(read_faces), Read(read_credits)

CrewName = Transform[str | None, _ACTIVE]
CharacterName = Transform[str, _CHARACTERS]
Reason = Transform[str | None, _REASON]
Trigger = Transform[str | None, _TRIGGER]
Faces = Transform[tuple[int, ...], _FACES]
Amount = Transform[int, _CREDITS]
ChannelId = Transform[int, _Channel]
Name = Range[str, 1, MAX_NAME]
Text = Range[str, 1, MAX_NOTE]
Score = Range[int, 0, 20]
Steps = Range[int, 1]
