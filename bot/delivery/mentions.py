"""A picked @name, #channel or emoji arrives as an id. It is made readable before anything can store it."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.background import UNDELIVERED
from bot.delivery.bot_base import Interaction
from bot.delivery.channels import HIDDEN, CachedChannels
from bot.delivery.context import has_books
from bot.errors import Unavailable
from bot.records import Home
from bot.service.use_cases import servers

_MENTION = re.compile(r"<(@&|@!?|#|a?:\w+:|/[\w -]+:)(\d{1,20})>")
_LOOKING_UP = 1  # seconds for all the names in one interaction, which still has to be answered in 3


async def make_readable(interaction: Interaction) -> None:
    """Rewrites the typed text in the interaction's own data, so that no handler can miss it."""
    typed = [part for part in _typed_parts(interaction.data) if _MENTION.search(part["value"])]
    if not typed:
        return
    found = [match for part in typed for match in _MENTION.finditer(part["value"])]
    names: dict[int, str] = {}

    async def look_up() -> None:
        for user_id in dict.fromkeys(int(match[2]) for match in found if match[1] in ("@", "@!")):
            names[user_id] = await _user_name(interaction, user_id)

    await asyncio.wait([interaction.client.background.start(look_up())], timeout=_LOOKING_UP)
    for part in typed:
        part["value"] = _MENTION.sub(
            lambda match: _readable(interaction, match[1], int(match[2]), names), part["value"]
        )


def _typed_parts(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node.get("value"), str):
        yield node
    for child in (*node.get("options", ()), *node.get("components", ()), *filter(None, [node.get("component")])):
        yield from _typed_parts(child)


def _resolved(interaction: Interaction, kind: str, snowflake: int) -> dict[str, Any]:
    data: Any = interaction.data
    found: dict[str, Any] = data.get("resolved", {}).get(kind, {}).get(str(snowflake), {})
    return found


async def _user_name(interaction: Interaction, user_id: int) -> str:
    user, member = _resolved(interaction, "users", user_id), _resolved(interaction, "members", user_id)
    name = member.get("nick") or user.get("global_name") or user.get("username")
    if user_id == interaction.user.id:
        return interaction.user.display_name
    if not name and interaction.guild and has_books(interaction) and user_id < 2**63:
        with suppress(Unavailable, *UNDELIVERED):
            name = await servers.known_name(interaction.client.services, interaction.guild.id, user_id)
            name = name or (await interaction.guild.fetch_member(user_id)).display_name
    return name or "someone"


def _readable(interaction: Interaction, mark: str, snowflake: int, names: dict[int, str]) -> str:
    guild = interaction.guild
    if mark == "@&":
        role = guild.get_role(snowflake) if guild else None
        name = role.name if role else _resolved(interaction, "roles", snowflake).get("name", "a role")
        return f"@{name.removeprefix('@')}"
    if mark == "#":
        return f"#{_channel_name(interaction, snowflake)}"
    if mark.startswith("@"):
        return f"@{names.get(snowflake, 'someone')}"
    return mark.removesuffix(":") if mark.startswith("/") else mark.removeprefix("a")


def _channel_name(interaction: Interaction, channel_id: int) -> str:
    member, guild, is_here = interaction.user, interaction.guild, channel_id == interaction.channel_id
    channel = interaction.channel if is_here else guild and guild.get_channel_or_thread(channel_id)
    # A typed id must not reveal the name of a channel that the typist cannot see.
    seen = isinstance(member, discord.Member) and CachedChannels(member.guild, member).caller_sees(Home(channel_id))
    name = getattr(channel, "name", None) if is_here or seen else None
    return name if name and name != HIDDEN else "this-channel" if is_here else "a-channel"
