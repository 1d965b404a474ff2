"""A picked @name, #channel or emoji arrives as an id. It is made readable before anything can store it."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from typing import Any

import discord

from bot.delivery.background import UNDELIVERED
from bot.delivery.bot_base import Interaction
from bot.delivery.channels import HIDDEN, CachedChannels
from bot.delivery.context import can_keep_crews
from bot.errors import Unavailable
from bot.records import Home
from bot.service.use_cases import servers

# A role is <@&123>, a person <@123> or <@!123>, a channel <#123>, an emoji <:wave:123> or <a:wave:123>,
# and a command </debt add:123>.
_MENTION = re.compile(r"<(?P<prefix>@&|@!?|#|a?:\w+:|/[\w -]+:)(?P<id>\d{1,20})>")
_USER_PREFIXES = ("@", "@!")

_LOOKUP_TIMEOUT = 1  # seconds for all the names in one interaction, which still has to be answered in 3
_LARGEST_ID = 2**63 - 1  # anyone can type a larger number, which the database could not be asked about


async def make_readable(interaction: Interaction) -> None:
    """Replaces each mention with a name, as `<@123>` with `@Ada`.

    It rewrites the interaction's own data before any handler reads it, so that no handler can forget to.
    """
    inputs = [part for part in _text_inputs(interaction.data) if _MENTION.search(part["value"])]
    if not inputs:
        return
    user_ids = _mentioned_user_ids(part["value"] for part in inputs)
    user_names = await _look_up_user_names(interaction, user_ids)
    for part in inputs:
        part["value"] = _MENTION.sub(lambda mention: _readable(interaction, mention, user_names), part["value"])


def _text_inputs(node: Any) -> Iterator[dict[str, Any]]:
    """Yields each option of a command, or field of a form, whose "value" is text, however deeply it is nested."""
    if isinstance(node.get("value"), str):
        yield node
    for option in node.get("options", ()):
        yield from _text_inputs(option)
    for component in node.get("components", ()):
        yield from _text_inputs(component)
    if node.get("component"):  # a form's label wraps a single field
        yield from _text_inputs(node["component"])


def _mentioned_user_ids(texts: Iterable[str]) -> list[int]:
    """Returns each id once, in the order of its first mention."""
    user_ids = []
    for text in texts:
        for mention in _MENTION.finditer(text):
            if mention["prefix"] in _USER_PREFIXES:
                user_ids.append(int(mention["id"]))
    return list(dict.fromkeys(user_ids))


async def _look_up_user_names(interaction: Interaction, user_ids: list[int]) -> dict[int, str]:
    """Returns the names that could be found in time, by user id."""
    names: dict[int, str] = {}

    async def look_up() -> None:
        for user_id in user_ids:
            name = await _user_name(interaction, user_id)
            if name:
                names[user_id] = name

    # A slow lookup is left running, since a request to Discord must not be cancelled. `DebtBot` says why.
    lookup = interaction.client.background.start(look_up())
    await asyncio.wait([lookup], timeout=_LOOKUP_TIMEOUT)
    return names


def _resolved(interaction: Interaction, kind: str, snowflake: int) -> dict[str, Any]:
    """Returns what Discord sent with the interaction about an id, or `{}`. `kind` is "users", "members" or "roles"."""
    data: Any = interaction.data
    found: dict[str, Any] = data.get("resolved", {}).get(kind, {}).get(str(snowflake), {})
    return found


async def _user_name(interaction: Interaction, user_id: int) -> str | None:
    """Looks in the interaction, then in the database, and only then asks Discord."""
    if user_id == interaction.user.id:
        return interaction.user.display_name

    member = _resolved(interaction, "members", user_id)
    user = _resolved(interaction, "users", user_id)
    sent_name: str | None = member.get("nick") or user.get("global_name") or user.get("username")
    if sent_name:
        return sent_name

    guild = interaction.guild
    if guild is None or not can_keep_crews(interaction) or user_id > _LARGEST_ID:
        return None
    try:
        stored_name = await servers.known_name(interaction.client.services, guild.id, user_id)
        if stored_name:
            return stored_name
        fetched = await guild.fetch_member(user_id)
    except (Unavailable, *UNDELIVERED):
        return None
    return fetched.display_name


def _readable(interaction: Interaction, mention: re.Match[str], user_names: dict[int, str]) -> str:
    """Returns the text that takes the place of one mention."""
    prefix = mention["prefix"]
    mentioned_id = int(mention["id"])
    if prefix in _USER_PREFIXES:
        name = user_names.get(mentioned_id, "someone")
        return f"@{name}"
    if prefix == "@&":
        name = _role_name(interaction, mentioned_id).removeprefix("@")  # the name of @everyone has its own @
        return f"@{name}"
    if prefix == "#":
        return f"#{_channel_name(interaction, mentioned_id)}"
    if prefix.startswith("/"):
        return prefix.removesuffix(":")  # a command: "/debt add:" becomes "/debt add"
    return prefix.removeprefix("a")  # an emoji: the animated "a:wave:" becomes ":wave:"


def _role_name(interaction: Interaction, role_id: int) -> str:
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    if role:
        return role.name
    name: str = _resolved(interaction, "roles", role_id).get("name", "a role")
    return name


def _channel_name(interaction: Interaction, channel_id: int) -> str:
    """A typed id must not reveal the name of a channel that the typist cannot see, so that one is "a-channel"."""
    if channel_id == interaction.channel_id:
        return _known_name(interaction.channel) or "this-channel"
    typist = interaction.user
    if isinstance(typist, discord.Member) and CachedChannels(typist.guild, typist).caller_sees(Home(channel_id)):
        return _known_name(typist.guild.get_channel_or_thread(channel_id)) or "a-channel"
    return "a-channel"


def _known_name(channel: object) -> str | None:
    """Returns None for a channel with no name, such as a DM, and for one whose name Discord hides from the bot."""
    name: str | None = getattr(channel, "name", None)
    return None if name == HIDDEN else name
