"""Options that many commands share: how each is described, read and suggested."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.delivery.bot_base import BotBase, Interaction
from bot.delivery.channels import home_of
from bot.delivery.context import context_of
from bot.errors import Unavailable
from bot.records import Home
from bot.rules.dice import read_faces
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NAME, MAX_NOTE, is_part_of, name_key, tidy
from bot.service.lookup import suggest_crews
from bot.service.permissions import read_access
from bot.views.buttons.inputs import read_reason
from bot.views.markup import clip

F = TypeVar("F", bound=Callable[..., Any])
Suggest = Callable[[Interaction, str], Awaitable[Iterable[tuple[str, str]]]]

_LONGEST = 300  # characters of a typed name that are looked at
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


class Suggested(Transformer[BotBase]):
    """Text with suggestions. Whatever is typed goes through, since people need not pick one."""

    def __init__(self, suggest: Suggest) -> None:
        self.suggest = suggest

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return tidy(value)[:_LONGEST]

    async def autocomplete(self, interaction: Interaction, value: object, /) -> list[Choice[str | int | float]]:
        try:
            async with asyncio.timeout(_SUGGESTING):
                found = list(await self.suggest(interaction, str(value)))
        except (Refusal, Unavailable, TimeoutError):
            return []  # running the command will say what is wrong
        return [Choice(name=clip(label, 100), value=chosen) for label, chosen in found[:25]]


class Read(Transformer[BotBase]):
    def __init__(self, read: Callable[[str], object]) -> None:
        self.read = read

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return self.read(value)


class _Trigger(Suggested):
    async def transform(self, interaction: Interaction, value: str, /) -> str | None:
        return read_reason(value)


class _Channel(Transformer[BotBase]):
    """Takes the id as sent, because archived threads are not in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text", "news", "voice", "forum", "public_thread", "private_thread"
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> Home:
        return home_of(value)


def matching(typed: str, options: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(label, value) for label, value in options if is_part_of(typed, label)]


def crews(*, only_retired: bool = False) -> Suggested:
    async def suggest(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        found = await suggest_crews(context_of(interaction), typed, only_retired=only_retired)
        return [(f"{crew.name} (retired)" if crew.retired else crew.name, crew.name) for crew in found]

    return Suggested(suggest)


def things(listed_by: Callable[[Crew], Iterable[Thing]]) -> Suggested:
    async def suggest(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        access = await read_access(context_of(interaction, interaction.namespace.crew or None))
        return matching(typed, ((thing.label, thing.id) for thing in listed_by(access.record.crew)))

    return Suggested(suggest)


async def _triggers(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    # What was typed is offered too, so that the list does not look like the only choices.
    own = [(typed, typed)] if name_key(typed) and len(typed) <= 100 else []
    triggers = _TRIGGERS[interaction.command.name] if interaction.command else ()
    return list(dict.fromkeys([*matching(typed, ((trigger, trigger) for trigger in triggers)), *own]))


_CREWS, _TRIGGER = crews(), _Trigger(_triggers)
_CHARACTERS = things(lambda crew: crew.characters)
_REASON, _FACES = Read(read_reason), Read(read_faces)

CrewName = Transform[str | None, _CREWS]
CharacterName = Transform[str, _CHARACTERS]
Reason = Transform[str | None, _REASON]
Trigger = Transform[str | None, _TRIGGER]
Faces = Transform[tuple[int, ...], _FACES]
Channel = Transform[Home, _Channel]
Name = Range[str, 1, MAX_NAME]
Text = Range[str, 1, MAX_NOTE]
Score = Range[int, 0, 20]
AtLeastOne = Range[int, 1]
