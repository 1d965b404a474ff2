"""What belongs to a server as a whole: its setup, and people's privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import reply
from bot.cogs.options import describe
from bot.cogs.taps import Tap, on_tap, turned
from bot.service import servers
from bot.ui import server
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
from bot.ui.respond import respond


class Server(commands.Cog):
    @app_commands.command()
    @app_commands.default_permissions(manage_guild=True)
    @describe(warden_role="Its holders may register and import crews, as their Warden")
    async def setup(self, i: Interaction, warden_role: discord.Role | None = None) -> None:
        """Admin: let a role register crews"""
        call = call_of(i)
        if warden_role:
            await reply(i, lambda: servers.set_warden_role(call, warden_role.id), server.setup, private=True)
        else:
            await reply(i, lambda: servers.warden_role(call), server.setup, private=True)

    @app_commands.command()
    async def privacy(self, i: Interaction) -> None:
        """What the bot stores about you, and how to erase it"""

        async def work() -> Reply:
            return server.privacy()

        await respond(i, work, private=True)


@on_tap("admins_only")
async def clear_warden_role(tap: Tap) -> Reply:
    return turned(server.setup(await servers.set_warden_role(tap.call, None)))


@on_tap("erase")
async def erase(tap: Tap) -> Reply:
    await servers.erase_caller(tap.call)
    return turned(server.erased())
