"""Options that many commands share: how each is described, read and suggested."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.delivery.bot_base import BotBase, Interaction
from bot.delivery.channels import home_of
from bot.delivery.context import context_of
from bot.errors import Unavailable
from bot.records import Home
from bot.rules.dice import read_faces
from bot.rules.engine.naming import choices
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import Thing
from bot.rules.text import MAX_BRIEF, MAX_NAME, MAX_NOTE, is_part_of, name_key, tidy
from bot.service.context import RequestContext
from bot.service.lookup import suggest_crews
from bot.service.permissions import read_access
from bot.views.buttons.inputs import read_reason
from bot.views.markup import clip

F = TypeVar("F", bound=Callable[..., Any])

_MAX_TYPED = 300  # characters of a typed name that are looked at
_SUGGEST_TIMEOUT = 2  # seconds; suggestions have the same 3 s deadline as commands, and cannot be deferred

# Discord's limits.
_MAX_SUGGESTIONS = 25
_MAX_SUGGESTION_LENGTH = 100

# The descriptions of the options that mean the same in every command.
SHARED = {
    "crew": "Which crew, if this channel leaves any doubt",
    "reason": "Why, for the table and the log",
    "dice": "Faces rolled at the table, in order, like 12 or 7 3",
    "force": "Warden: overrule a condition that forbids this",
}
# The reasons that are suggested for a check, by command.
_TRIGGERS = {
    "debtcheck": ("A long spell without work", "Angered the creditor"),
    "outlawcheck": ("Customs inspection", "Docking at a port", "Stopped by a patrol", "Dealing with an official"),
}


class Suggestion(NamedTuple):
    """One line of the list that Discord shows while an option is being typed."""

    label: str
    value: str  # what the command is given if it is picked, such as a thing's id


Suggest = Callable[[Interaction, str], Awaitable[list[Suggestion]]]


def describe(**descriptions: str) -> Callable[[F], F]:
    """Works as `app_commands.describe` does, and also describes any of the `SHARED` options that the command has."""

    def decorate(command: F) -> F:
        option_names = inspect.signature(command).parameters
        shared = {name: SHARED[name] for name in option_names if name in SHARED}
        return app_commands.describe(**(shared | descriptions))(command)

    return decorate


class Suggested(Transformer[BotBase]):
    """A text option with suggestions. Whatever is typed goes through, since people need not pick one."""

    def __init__(self, suggest: Suggest) -> None:
        self.suggest = suggest

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return tidy(value)[:_MAX_TYPED]

    async def autocomplete(self, interaction: Interaction, value: object, /) -> list[Choice[str | int | float]]:
        try:
            async with asyncio.timeout(_SUGGEST_TIMEOUT):
                suggestions = await self.suggest(interaction, str(value))
        except (Refusal, Unavailable, TimeoutError):
            return []  # running the command will say what is wrong
        return [
            Choice(name=clip(suggestion.label, _MAX_SUGGESTION_LENGTH), value=suggestion.value)
            for suggestion in suggestions[:_MAX_SUGGESTIONS]
        ]


class Parsed(Transformer[BotBase]):
    """A text option that a function parses, as "7 3" into two dice. The function may refuse the text."""

    def __init__(self, parse: Callable[[str], object]) -> None:
        self.parse = parse

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return self.parse(value)


class _Trigger(Suggested):
    """The reason for a check. It is read as any reason is, and the usual ones are suggested."""

    async def transform(self, interaction: Interaction, value: str, /) -> str | None:
        return read_reason(value)


class _Channel(Transformer[BotBase]):
    """A channel option, read as a `Home`. It uses what Discord sent, because archived threads are not in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text", "news", "voice", "forum", "public_thread", "private_thread"
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> Home:
        return home_of(value)


def context_while_typing(interaction: Interaction) -> RequestContext:
    """Returns the context for a suggestion, with whatever the command's `crew` option holds so far."""
    return context_of(interaction, interaction.namespace.crew or None)


def suggesting_crews(*, only_retired: bool = False) -> Suggested:
    """Returns an option that suggests the names of crews."""

    async def suggest(interaction: Interaction, typed: str) -> list[Suggestion]:
        suggestions = []
        for crew in await suggest_crews(context_of(interaction), typed, only_retired=only_retired):
            label = f"{crew.name} (retired)" if crew.retired else crew.name
            suggestions.append(Suggestion(label, value=crew.name))
        return suggestions

    return Suggested(suggest)


def suggesting_things(things_of: Callable[[Crew], Iterable[Thing]]) -> Suggested:
    """Returns an option that suggests some of a crew's things, such as its jobs. Picking one gives its id."""

    async def suggest(interaction: Interaction, typed: str) -> list[Suggestion]:
        access = await read_access(context_while_typing(interaction))
        things = choices(things_of(access.record.crew))
        return [Suggestion(label, value=thing.id) for label, thing in things if is_part_of(typed, label)]

    return Suggested(suggest)


async def _suggest_triggers(interaction: Interaction, typed: str) -> list[Suggestion]:
    triggers = _TRIGGERS[interaction.command.name] if interaction.command else ()
    reasons = [trigger for trigger in triggers if is_part_of(typed, trigger)]
    # What was typed is offered too, so that the list does not look like the only choices.
    can_be_offered = bool(name_key(typed)) and len(typed) <= _MAX_SUGGESTION_LENGTH
    if can_be_offered and typed not in reasons:
        reasons.append(typed)
    return [Suggestion(label=reason, value=reason) for reason in reasons]


_CREWS = suggesting_crews()
_CHARACTERS = suggesting_things(lambda crew: crew.characters)
_TRIGGER = _Trigger(_suggest_triggers)
_REASON = Parsed(read_reason)
_FACES = Parsed(read_faces)

# The types that commands annotate their options with.
CrewName = Transform[str | None, _CREWS]
CharacterName = Transform[str, _CHARACTERS]
Reason = Transform[str | None, _REASON]
Trigger = Transform[str | None, _TRIGGER]
Faces = Transform[tuple[int, ...], _FACES]
Channel = Transform[Home, _Channel]
Name = Range[str, 1, MAX_NAME]
Text = Range[str, 1, MAX_NOTE]
Brief = Range[str, 1, MAX_BRIEF]
Score = Range[int, 0, 20]
AtLeastOne = Range[int, 1]
