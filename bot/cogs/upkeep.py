"""What the bot does by itself, as servers come and go and threads reopen."""

import logging

import discord
from discord.ext import commands, tasks

from bot.service import upkeep
from bot.store.database import Conflict, Unavailable
from bot.ui.clerk import Clerk

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, bot: Clerk, application_id: int) -> None:
        self.bot, self.application_id = bot, application_id

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Only now has every shard listed its servers, those in an outage included.
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.arrived(self.bot.books, self.application_id, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.removed(self.bot.books, self.application_id, guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"]["archived"]:
            self.bot.boards.wake(update.thread_id)

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        if any(shard.is_closed() for shard in self.bot.shards.values()):
            return  # a server may have come back unseen
        try:
            await upkeep.sweep(
                self.bot.books, self.application_id, {guild.id for guild in self.bot.guilds}, self.bot.serves
            )
        except (Conflict, Unavailable) as error:
            log.warning("Upkeep will try again in an hour: %r", error)
