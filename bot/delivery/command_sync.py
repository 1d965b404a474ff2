"""Registering the commands with Discord when they have changed, and learning their ids."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot.delivery.background import UNDELIVERED, why
from bot.delivery.bot_base import BotBase

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 5, 3600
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


async def keep_trying(bot: BotBase, application_id: int) -> None:
    """Meanwhile the commands that are already registered keep working."""
    pause = _FIRST_PAUSE
    while True:
        try:
            if await _sync(bot, application_id):
                return
        except UNDELIVERED as error:
            refused = isinstance(error, discord.HTTPException) and 400 <= error.status < 500 and error.status != 429
            pause = _LONGEST_PAUSE if refused else pause
            log.error("Could not sync the commands with Discord, and will try again in %d s: %s", pause, why(error))
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE)


async def _sync(bot: BotBase, application_id: int) -> bool:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    # The raw payloads, because discord.py's parsed commands fill in defaults that were never sent.
    theirs = await bot.http.get_global_commands(application_id)
    bot.renderer.command_ids = {command["name"]: int(command["id"]) for command in theirs}
    if bot.shard_ids is not None and 0 not in bot.shard_ids:  # one process syncs for them all
        return bool(theirs)
    if _by_name(ours) != _by_name(theirs):
        bot.renderer.command_ids = {command.name: command.id for command in await bot.tree.sync()}
        log.info("Synced %d commands", len(ours))
    return True


def _by_name(payloads: Sequence[Any]) -> dict[str, Any]:
    return {payload["name"]: _essence(payload) for payload in payloads}


def _essence(part: Any) -> Any:
    """Discord adds keys of its own, leaves out empty ones, and returns permissions as text."""
    if isinstance(part, dict):
        kept = ((key, value) for key, value in part.items() if key in _COMPARED)
        return {key: _essence(value) for key, value in kept if value is not False and value not in (None, [])}
    return [_essence(item) for item in part] if isinstance(part, list) else str(part)
