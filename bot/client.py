"""The bot: its cogs, its command sync, and leaving without cutting anyone off."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.cogs.upkeep import Upkeep
from bot.service.call import Books
from bot.store.engines import PATIENCE
from bot.ui.boards import Boards
from bot.ui.clerk import Clerk, Interaction
from bot.ui.respond import respond

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, pin_messages=True
)

_FINISHING = 6  # seconds; with the wait after it, still inside the 30 that the compose file allows
_COMPARED = {
    "name",
    "description",
    "type",
    "options",
    "required",
    "choices",
    "value",
    "autocomplete",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "contexts",
    "integration_types",
    "default_member_permissions",
}


class _Tree(app_commands.CommandTree[Clerk]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """An option that cannot be read fails before its handler replies. It takes the same path."""

        async def fail() -> None:
            raise error.__cause__ or error

        await respond(interaction, fail)


class DebtBot(Clerk):
    def __init__(self, books: Books, shard_count: int | None = None, shard_ids: Sequence[int] | None = None) -> None:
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
        self.books = books
        self.boards = Boards(self, books)
        self.answering = {}

    async def add_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())

    async def setup_hook(self) -> None:
        assert self.application_id  # known from logging in
        await self.add_cogs()
        await self.add_cog(Upkeep(self, self.application_id))
        await self.boards.start(self.serves)
        if self.shard_ids is None or 0 in self.shard_ids:  # one process speaks for them all
            await self._sync(self.application_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    async def drain(self) -> None:
        """Turn new work away, and finish what is under way."""
        self.leaving = True
        await self._answers(_FINISHING)
        # Only a stuck database gets this far. What is still queued must not commit after the bot has gone quiet.
        self.books.closed = True
        await self._answers(2 * PATIENCE + 2)  # the commit under way, and the one waiting behind it
        self.boards.stop()

    async def _answers(self, seconds: float) -> None:
        if self.answering:
            await asyncio.wait(self.answering.values(), timeout=seconds)

    async def _sync(self, application_id: int) -> None:
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        # The raw payloads, because discord.py's parsed commands fill in defaults that were never sent.
        theirs = await self.http.get_global_commands(application_id)
        if _by_name(ours) != _by_name(theirs):
            await self.tree.sync()
            log.info("Synced %d commands", len(ours))


def _by_name(payloads: Sequence[Any]) -> dict[str, Any]:
    return {payload["name"]: _essence(payload) for payload in payloads}


def _essence(part: Any) -> Any:
    """Discord adds keys of its own, leaves out empty ones, and returns permissions as text."""
    if isinstance(part, dict):
        kept = ((key, value) for key, value in part.items() if key in _COMPARED)
        return {key: _essence(value) for key, value in kept if value is not False and value not in (None, [])}
    return [_essence(item) for item in part] if isinstance(part, list) else str(part)
