"""Turning an interaction into who is asking, and from where."""

from typing import Any

import discord

from bot.delivery.bot_base import Interaction
from bot.delivery.channels import CachedChannels, home_of
from bot.rules.refusal import Refusal
from bot.service.context import DiscordUser, RequestContext, Trail

# Discord's numbers for who has installed the bot.
_SERVER_INSTALL = 0
_PERSONAL_INSTALL = 1


def user_of(user: discord.abc.User) -> DiscordUser:
    """Returns what the service needs to know of a Discord user. A bot is refused."""
    if user.bot:
        raise _bots_cannot_play(user.display_name)
    if not isinstance(user, discord.Member):
        return DiscordUser(user_id=user.id, name=user.display_name)

    permissions = user.resolved_permissions
    if permissions is None:
        permissions = user.guild_permissions
    is_admin = permissions.manage_guild or permissions.administrator

    # The public `Member.roles` drops roles that are not cached, and just after a start none are.
    everyone_role_id = user.guild.id
    role_ids = (everyone_role_id, *user._roles)
    return DiscordUser(user_id=user.id, name=user.display_name, role_ids=role_ids, admin=is_admin)


def picked_users(interaction: Interaction) -> tuple[DiscordUser, ...]:
    """Returns the people who were picked in a menu.

    They come from the raw data, because discord.py parses them only for a view that it remembers, and it has none.
    """
    data: Any = interaction.data
    users = []
    for user_id in data["values"]:
        user = data["resolved"]["users"][user_id]
        member = data["resolved"].get("members", {}).get(user_id, {})
        name = member.get("nick") or user.get("global_name") or user["username"]
        if user.get("bot"):
            raise _bots_cannot_play(name)
        users.append(DiscordUser(user_id=int(user_id), name=name))
    return tuple(users)


def _bots_cannot_play(name: str) -> Refusal:
    return Refusal("**{}** is a bot, and bots cannot play. Pick a person.", name)


def can_keep_crews(interaction: Interaction) -> bool:
    """Whether crews can be kept here. They cannot in a DM, or in a server where only a person has installed the bot."""
    if interaction.guild_id is None:
        return False
    # The public `is_user_integration` will not do, since its answer depends on who is pressing.
    installs = interaction._integration_owners
    return _SERVER_INSTALL in installs or _PERSONAL_INSTALL not in installs


def context_of(
    interaction: Interaction, crew: str | None = None, reason: str | None = None, dice: tuple[int, ...] = ()
) -> RequestContext:
    """Returns who is asking and from where, with the `crew`, `reason` and `dice` options if a command had them."""
    channel = interaction.channel
    if channel is None:
        raise Refusal("Discord did not say which channel this is. Try again in another.")
    user = interaction.user
    channels = CachedChannels(user.guild, user) if isinstance(user, discord.Member) else CachedChannels(None)
    return RequestContext(
        services=interaction.client.services,
        interaction_id=interaction.id,
        guild_id=interaction.guild_id or channel.id,  # a DM has no server, so its channel's id stands in
        here=home_of(channel),
        user=user_of(user),
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        channels=channels,
        can_keep_crews=can_keep_crews(interaction),
        trail=trail_of(interaction),
        crew_name=crew,
        reason=reason,
        entered=dice,
    )


def trail_of(interaction: Interaction) -> Trail:
    """Returns the interaction's one `Trail`, which is made on first use."""
    trail: Trail = interaction.extras.setdefault("trail", Trail())
    return trail
