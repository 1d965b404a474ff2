"""Turning an interaction into who is asking, and from where."""

import discord

from bot.delivery.bot_base import Interaction
from bot.delivery.channels import CachedChannels, home_of
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext, Trail, User


def user_of(user: discord.abc.User) -> User:
    if user.bot:
        raise Refusal("**{}** is a bot, and bots cannot play. Pick a person.", user.display_name)
    if not isinstance(user, discord.Member):
        return User(user_id=user.id, name=user.display_name)
    may = user.guild_permissions if user.resolved_permissions is None else user.resolved_permissions
    # `Member.roles` drops roles that are not cached, as none are just after a start. @everyone is the server's id.
    role_ids = (user.guild.id, *user._roles)
    return User(user_id=user.id, name=user.display_name, role_ids=role_ids, admin=may.manage_guild or may.administrator)


def context_of(
    interaction: Interaction, crew: str | None = None, reason: str | None = None, dice: tuple[int, ...] = ()
) -> RequestContext:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Crews live in servers. Run this in your table's channel.")
    return RequestContext(
        services=interaction.client.services,
        interaction_id=interaction.id,
        guild_id=interaction.guild_id,
        here=home_of(channel),
        user=user_of(member),
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        channels=CachedChannels(member.guild, member),
        trail=trail_of(interaction),
        crew_name=crew,
        reason=reason,
        entered=dice,
    )


def trail_of(interaction: Interaction) -> Trail:
    trail: Trail = interaction.extras.setdefault("trail", Trail())
    return trail
