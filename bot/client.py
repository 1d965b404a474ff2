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
from bot.delivery.waiting_cards import WaitingCards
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
_COMMANDS_WITHOUT_BOOKS = ("debtcheck", "outlawcheck", "rules", "help")
_TIMEOUT_PER_TRY = aiohttp.ClientTimeout(total=10)

# The seconds that `drain` and then `close` wait for replies. Together they fit in the 30 that the compose file allows.
_DRAIN_WAIT = 6
_CLOSE_WAIT = PATIENCE + 10


class _Tree(app_commands.CommandTree[BotBase]):
    """The command tree, with the bot's own steps before every command and after any error."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Turns nobody away. It is discord.py's one hook that runs before a command's options are parsed."""
        if interaction.type is discord.InteractionType.application_command:
            await make_readable(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answers an error that was raised before the handler ran, as by an option that cannot be read."""

        async def fail() -> Response:
            raise error.__cause__ or error

        await respond(interaction, fail)


class DebtBot(BotBase):
    """The Discord client. It builds the parts that `BotBase` declares, and starts and stops them."""

    def __init__(
        self,
        services: Services,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        connector: aiohttp.BaseConnector | None = None,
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
            connector=connector,
            **shards,
        )
        # The timeout is on each HTTP try, and not around the whole request. A request that is cancelled while
        # discord.py waits out a global rate limit leaves every later request waiting for good.
        self.http.request = partial(self.http.request, timeout=_TIMEOUT_PER_TRY)  # type: ignore[method-assign]
        self.services = services
        self.renderer = Renderer()
        self.background = Background()
        self.boards = Boards(self, services, self.renderer, self.background)
        self.stale_buttons = StaleButtons(self, services, self.renderer, self.background)
        self.drafts = Drafts()
        self.waiting_cards = WaitingCards()
        self.answering = {}
        self.pages_shown = deque(maxlen=500)

    async def add_cogs(self) -> None:
        for cog in (*COGS, Router):
            await self.add_cog(cog())

    async def setup_hook(self) -> None:
        assert self.application_id  # known from logging in
        await self.add_cogs()
        # Unless the portal allows personal installs, offering them makes Discord refuse every command.
        if self.application and self.application.user_integration_config:
            self._allow_personal_installs()
        await self.add_cog(Upkeep(self, self.application_id))
        self.services.on_commit = self._on_commit
        await self.boards.start(self.serves)
        await self.stale_buttons.start()
        self.background.start(command_sync.sync_until_done(self, self.application_id))

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    async def drain(self) -> None:
        """Turns new work away, and gives what is under way a moment. `close` then waits for the last replies."""
        self.shutting_down = True
        await self._wait_for_replies(_DRAIN_WAIT)
        # Work is left now only if the database is stuck or a task is long. It must not commit after the bot has gone.
        self.services.closed = True
        self.services.workers.abort()

    async def close(self) -> None:
        # discord.py also calls this when the gateway fails. Replies need no gateway, so they can still be sent.
        await self._wait_for_replies(_CLOSE_WAIT)
        await self.background.stop()
        await super().close()

    def _allow_personal_installs(self) -> None:
        """Lets a person who has installed the bot on their own account roll checks and read the rules anywhere."""
        for command in self.tree.get_commands():
            if command.name in _COMMANDS_WITHOUT_BOOKS:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )

    def _on_commit(self, change: Committed) -> None:
        self.boards.refresh(change.after.guild_id, change.after.id)
        self.stale_buttons.on_commit(change)

    async def _wait_for_replies(self, seconds: float) -> None:
        if self.answering:
            await asyncio.wait(self.answering.values(), timeout=seconds)
