"""Turning an interaction into who is asking, and from where."""

from typing import Any

import discord

from bot.delivery.bot_base import Interaction
from bot.delivery.channels import CachedChannels, home_of
from bot.rules.refusal import Refusal
from bot.service.context import DiscordUser, RequestContext, Trail

_SERVER, _PERSON = 0, 1  # Discord's kinds of install


def user_of(user: discord.abc.User) -> DiscordUser:
    if user.bot:
        raise _a_bot(user.display_name)
    if not isinstance(user, discord.Member):
        return DiscordUser(user_id=user.id, name=user.display_name)
    may = user.guild_permissions if user.resolved_permissions is None else user.resolved_permissions
    # `Member.roles` drops roles that are not cached, as none are just after a start. @everyone is the server's id.
    role_ids = (user.guild.id, *user._roles)
    return DiscordUser(
        user_id=user.id, name=user.display_name, role_ids=role_ids, admin=may.manage_guild or may.administrator
    )


def picked_users(interaction: Interaction) -> tuple[DiscordUser, ...]:
    """Those chosen in a menu of people. discord.py reads them only for a view that it remembers, and it has none."""
    data: Any = interaction.data
    users = []
    for user_id in data["values"]:
        user = data["resolved"]["users"][user_id]
        member = data["resolved"].get("members", {}).get(user_id, {})
        name = member.get("nick") or user.get("global_name") or user["username"]
        if user.get("bot"):
            raise _a_bot(name)
        users.append(DiscordUser(user_id=int(user_id), name=name))
    return tuple(users)


def _a_bot(name: str) -> Refusal:
    return Refusal("**{}** is a bot, and bots cannot play. Pick a person.", name)


def has_books(interaction: Interaction) -> bool:
    """Not where only a person has installed the bot. discord.py's public test also asks who is pressing."""
    owners = interaction._integration_owners
    return interaction.guild_id is not None and (_SERVER in owners or _PERSON not in owners)


def context_of(
    interaction: Interaction, crew: str | None = None, reason: str | None = None, dice: tuple[int, ...] = ()
) -> RequestContext:
    member, channel = interaction.user, interaction.channel
    if channel is None:
        raise Refusal("Discord did not say which channel this is. Try again in another.")
    return RequestContext(
        services=interaction.client.services,
        interaction_id=interaction.id,
        guild_id=interaction.guild_id or channel.id,  # a DM stands by itself
        here=home_of(channel),
        user=user_of(member),
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        channels=CachedChannels(member.guild, member) if isinstance(member, discord.Member) else CachedChannels(None),
        has_books=has_books(interaction),
        trail=trail_of(interaction),
        crew_name=crew,
        reason=reason,
        entered=dice,
    )


def trail_of(interaction: Interaction) -> Trail:
    trail: Trail = interaction.extras.setdefault("trail", Trail())
    return trail
