"""The client as cogs and the reply path see it."""

import asyncio
from collections import deque

import discord
from discord.ext import commands

from bot.delivery.background import Background
from bot.delivery.boards import Boards
from bot.delivery.drafts import Drafts
from bot.delivery.render import Renderer
from bot.delivery.stale_buttons import StaleButtons
from bot.service.context import Services


class BotBase(commands.AutoShardedBot):
    services: Services
    renderer: Renderer
    background: Background
    boards: Boards
    drafts: Drafts
    stale_buttons: StaleButtons
    answering: dict[int, asyncio.Future[None]]  # by interaction, so that shutting down can wait for them
    recaps_shown: deque[tuple[object, ...]]  # the latest pages that were posted, against a second tap
    leaving = False

    def serves(self, guild_id: int) -> bool:
        """Whether that server is on one of this process's shards."""
        if not (self.shard_ids and self.shard_count):
            return True
        return (guild_id >> 22) % self.shard_count in self.shard_ids


Interaction = discord.Interaction[BotBase]
