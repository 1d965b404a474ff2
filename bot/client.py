"""The bot: its cogs, its background work, and leaving without cutting anyone off."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.cogs.upkeep import Upkeep
from bot.delivery import command_sync
from bot.delivery.background import Background
from bot.delivery.boards import Boards
from bot.delivery.bot_base import BotBase, Interaction
from bot.delivery.drafts import Drafts
from bot.delivery.mentions import make_readable
from bot.delivery.render import Renderer
from bot.delivery.respond import respond
from bot.delivery.response import Response
from bot.delivery.stale_buttons import StaleButtons
from bot.service.context import Committed, Services
from bot.store.engines import PATIENCE
from bot.taps.router import Router

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    pin_messages=True,
    read_message_history=True,
)
_ANYWHERE = ("debtcheck", "outlawcheck", "rules", "help")  # they need no books
_ONE_TRY = aiohttp.ClientTimeout(total=10)
_FINISHING = 6  # seconds; with the wait after it, still inside the 30 that the compose file allows


class _Tree(app_commands.CommandTree[BotBase]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            await make_readable(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """An option that cannot be read fails before its handler replies. It takes the same path."""

        async def fail() -> Response:
            raise error.__cause__ or error

        await respond(interaction, fail)


class DebtBot(BotBase):
    def __init__(
        self, services: Services, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        # Each try gets the limit, and nothing else may cancel a request: one that is cut off while discord.py waits
        # out a global rate limit leaves every later request waiting for good.
        self.http.request = partial(self.http.request, timeout=_ONE_TRY)  # type: ignore[method-assign]
        self.services, self.renderer, self.background = services, Renderer(), Background()
        self.boards = Boards(self, services, self.renderer, self.background)
        self.stale_buttons = StaleButtons(self, services, self.renderer, self.background)
        self.answering, self.drafts, self.recaps_shown = {}, Drafts(), deque(maxlen=500)

    async def add_cogs(self) -> None:
        for cog in (*COGS, Router):
            await self.add_cog(cog())

    async def setup_hook(self) -> None:
        assert self.application_id  # known from logging in
        await self.add_cogs()
        if self.application and self.application.user_integration_config:  # or Discord would refuse every command
            self._offer_anywhere()
        await self.add_cog(Upkeep(self, self.application_id))
        self.services.on_commit = self._on_commit
        await self.boards.start(self.serves)
        await self.stale_buttons.start()
        self.background.start(command_sync.keep_trying(self, self.application_id))

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    async def drain(self) -> None:
        """Turn new work away, and give what is under way a moment. `close` then waits for the last replies."""
        self.leaving = True
        await self._answers(_FINISHING)
        # Only a stuck database or a long task gets this far. What is queued must not commit after the bot has gone.
        self.services.closed = True
        self.services.workers.abort()

    async def close(self) -> None:
        await self._answers(PATIENCE + 10)  # discord.py also closes when the gateway fails, and replies need no gateway
        await self.background.stop()
        await super().close()

    def _offer_anywhere(self) -> None:
        for command in self.tree.get_commands():
            if command.name in _ANYWHERE:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )

    def _on_commit(self, change: Committed) -> None:
        self.boards.refresh(change.after.guild_id, change.after.id)
        self.stale_buttons.on_commit(change)

    async def _answers(self, seconds: float) -> None:
        if self.answering:
            await asyncio.wait(self.answering.values(), timeout=seconds)
