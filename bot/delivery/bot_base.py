"""The client as cogs and the reply path see it."""

import asyncio
from collections import deque
from typing import NamedTuple

import discord
from discord.ext import commands

from bot.delivery.background import Background
from bot.delivery.boards import Boards
from bot.delivery.drafts import Drafts
from bot.delivery.render import Renderer
from bot.delivery.stale_buttons import StaleButtons
from bot.delivery.waiting_cards import WaitingCards
from bot.service.context import Services


class ShownPage(NamedTuple):
    """A private statement, or page of a recap, that someone has shown to the table."""

    message_id: int  # the private message that it was copied from
    button_arguments: tuple[str, ...]  # which page that message showed at the time


class BotBase(commands.AutoShardedBot):
    """Declares the parts that `DebtBot` builds, so that the layers below `client.py` can use them with their types."""

    services: Services
    renderer: Renderer
    background: Background
    boards: Boards
    drafts: Drafts
    waiting_cards: WaitingCards
    stale_buttons: StaleButtons
    answering: dict[int, asyncio.Future[None]]  # the unfinished replies by interaction id, which a shutdown waits for
    pages_shown: deque[ShownPage]  # the latest few, so that a second tap does not post a page again
    shutting_down = False

    def serves(self, guild_id: int) -> bool:
        """Whether that server is on one of this process's shards."""
        if not (self.shard_ids and self.shard_count):
            return True
        shard_id = (guild_id >> 22) % self.shard_count  # Discord's formula
        return shard_id in self.shard_ids


Interaction = discord.Interaction[BotBase]
