"""What belongs to a server as a whole: its setup, and people's privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import describe
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.delivery.response import Post
from bot.service.use_cases import servers
from bot.views import server


class Server(commands.Cog):
    @app_commands.command()
    @app_commands.default_permissions(manage_guild=True)
    @describe(warden_role="Its holders may register and import crews, as their Warden")
    async def setup(self, i: Interaction, warden_role: discord.Role | None = None) -> None:
        """Admin: let a role register crews"""

        async def work() -> Post:
            ctx = context_of(i)
            if warden_role:
                role_id = await servers.set_warden_role(ctx, warden_role.id)
            else:
                role_id = await servers.warden_role(ctx)
            return Post(server.setup(role_id))

        await respond(i, work, private=True)

    @app_commands.command()
    async def privacy(self, i: Interaction) -> None:
        """What the bot stores about you, and how to erase it"""

        async def work() -> Post:
            return Post(server.privacy())

        await respond(i, work, private=True)
