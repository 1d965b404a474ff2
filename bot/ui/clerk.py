"""The client as cogs see it, and the turning of an interaction into a call."""

import asyncio

import discord
from discord.ext import commands

from bot.rules.refusal import Refusal
from bot.service.call import Books, Call, User
from bot.ui.boards import Boards


class Clerk(commands.AutoShardedBot):
    books: Books
    boards: Boards
    answering: dict[int, asyncio.Future[None]]  # by interaction, so that shutting down can wait for them
    leaving = False

    def serves(self, guild_id: int) -> bool:
        """Whether that server is on one of this process's shards."""
        return not (self.shard_ids and self.shard_count) or (guild_id >> 22) % self.shard_count in self.shard_ids


Interaction = discord.Interaction[Clerk]


def user_of(user: discord.abc.User) -> User:
    if user.bot:
        raise Refusal("**{}** is a bot, and bots cannot play. Pick a person.", user.display_name)
    return User(user.id, user.display_name)


def call_of(interaction: Interaction, crew: str | None = None, reason: str | None = None) -> Call:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Crews live in servers. Run this in your table's channel.")
    return Call(
        books=interaction.client.books,
        interaction_id=interaction.id,
        guild_id=interaction.guild_id,
        channel_id=channel.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user=user_of(member),
        # `Member.roles` drops roles that are not cached, as none are just after a start. @everyone is the server's id.
        role_ids=(interaction.guild_id, *member._roles),
        admin=interaction.permissions.manage_guild or interaction.permissions.administrator,
        crew_name=crew,
        reason=reason,
    )
