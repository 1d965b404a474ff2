"""What belongs to a server as a whole: its setup, and people's privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import describe
from bot.cogs.taps import Tap, on_tap
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.service.use_cases import servers
from bot.views import server
from bot.views.message import Reply
from bot.views.pages import as_page
from bot.views.verbs import Verb


class Server(commands.Cog):
    @app_commands.command()
    @app_commands.default_permissions(manage_guild=True)
    @describe(warden_role="Its holders may register and import crews, as their Warden")
    async def setup(self, i: Interaction, warden_role: discord.Role | None = None) -> None:
        """Admin: let a role register crews"""

        async def work() -> Reply:
            ctx = context_of(i)
            if warden_role:
                return server.setup(await servers.set_warden_role(ctx, warden_role.id))
            return server.setup(await servers.warden_role(ctx))

        await respond(i, work, private=True)

    @app_commands.command()
    async def privacy(self, i: Interaction) -> None:
        """What the bot stores about you, and how to erase it"""

        async def work() -> Reply:
            return server.privacy()

        await respond(i, work, private=True)


@on_tap(Verb.ADMINS_ONLY)
async def clear_warden_role(tap: Tap) -> Reply:
    return as_page(server.setup(await servers.set_warden_role(tap.ctx, None)))


@on_tap(Verb.ERASE)
async def erase(tap: Tap) -> Reply:
    if server.SURE not in tap.arguments and (crews := await servers.crews_run_alone(tap.ctx)):
        return as_page(server.only_warden(crews))
    await servers.erase_caller(tap.ctx)
    return as_page(server.erased())
