"""What the bot does by itself, as servers come and go and threads reopen."""

import logging

import discord
from discord.ext import commands, tasks

from bot.delivery.bot_base import BotBase, Interaction
from bot.delivery.context import can_keep_crews
from bot.errors import Conflict, Unavailable
from bot.service.use_cases import upkeep

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    """Notes which servers still use the bot, and once an hour clears away what has expired."""

    def __init__(self, bot: BotBase, application_id: int) -> None:
        self.bot = bot
        self.services = bot.services
        self.application_id = application_id
        # For each server that the bot's user is not in, this has the last day on which its use was noted.
        self._noted_on: dict[int, int] = {}

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Only now has every shard listed its servers, those in an outage included.
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.bot.background.start(upkeep.arrived(self.services, self.application_id, guild.id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._noted_on.pop(guild.id, None)
        self.bot.background.start(upkeep.removed(self.services, self.application_id, guild.id))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Notes once a day that a server is still playing if it uses the commands without the bot's user in it."""
        guild_id = interaction.guild_id
        if not guild_id or not can_keep_crews(interaction):
            return
        if self.bot.get_guild(guild_id) is not None:
            return
        today = upkeep.today(self.services)
        if self._noted_on.get(guild_id) != today:
            self.bot.background.start(self._note_use(guild_id, today))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"]["archived"]:
            self.bot.boards.on_thread_reopened(update.guild_id, update.thread_id)

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        """Deletes old boards, expired offers, and the books of servers that the bot left long ago."""
        if any(shard.is_closed() for shard in self.bot.shards.values()):
            return  # while a shard is down, a server may have added the bot again without its knowing
        self.bot.boards.take_down_old(self.bot.serves)
        try:
            present = {guild.id for guild in self.bot.guilds}
            await upkeep.sweep(self.services, self.application_id, present, self.bot.serves)
        except (Conflict, Unavailable) as error:
            log.warning("Upkeep will try again in an hour: %r", error)

    async def _note_use(self, guild_id: int, today: int) -> None:
        await upkeep.used_without_the_bot(self.services, self.application_id, guild_id)
        self._noted_on[guild_id] = today
