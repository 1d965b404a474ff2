"""Registering the commands with Discord when they have changed, and learning their ids."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot.delivery.background import UNDELIVERED, safe_to_log
from bot.delivery.bot_base import BotBase

log = logging.getLogger(__name__)

_FIRST_PAUSE = 5  # seconds
_LONGEST_PAUSE = 3600
_COMPARED_KEYS = {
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


async def sync_until_done(bot: BotBase, application_id: int) -> None:
    """Tries again after ever longer pauses. Meanwhile the commands that are already registered keep working."""
    pause = _FIRST_PAUSE
    while True:
        try:
            is_done = await _sync(bot, application_id)
            if is_done:
                return
        except UNDELIVERED as error:
            if _will_be_refused_again(error):
                pause = _LONGEST_PAUSE
            cause = safe_to_log(error)
            log.error("Could not sync the commands with Discord, and will try again in %d s: %s", pause, cause)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE)


def _will_be_refused_again(error: Exception) -> bool:
    """Whether Discord objects to the request itself. A 429 is only a rate limit."""
    return isinstance(error, discord.HTTPException) and 400 <= error.status < 500 and error.status != 429


async def _sync(bot: BotBase, application_id: int) -> bool:
    """Returns False if the ids are still unknown, because the process with shard 0 has yet to register the commands."""
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    # These are the raw payloads, because discord.py's parsed commands fill in defaults that were never sent.
    theirs = await bot.http.get_global_commands(application_id)
    bot.renderer.command_ids = {command["name"]: int(command["id"]) for command in theirs}

    runs_shard_zero = bot.shard_ids is None or 0 in bot.shard_ids
    if not runs_shard_zero:
        return bool(theirs)
    if _by_name(ours) != _by_name(theirs):
        synced = await bot.tree.sync()
        bot.renderer.command_ids = {command.name: command.id for command in synced}
        log.info("Synced %d commands", len(ours))
    return True


def _by_name(payloads: Sequence[Any]) -> dict[str, Any]:
    return {payload["name"]: _comparable(payload) for payload in payloads}


def _comparable(part: Any) -> Any:
    """Returns part of a command's payload in a form that is the same whether the bot or Discord wrote it.

    Discord adds keys of its own, leaves out empty ones, and returns permissions as text.
    """
    if isinstance(part, list):
        return [_comparable(item) for item in part]
    if not isinstance(part, dict):
        return str(part)
    kept = {}
    for key, value in part.items():
        is_empty = value is None or value is False or value == []  # 0 is not empty: it can be a `min_value`
        if key in _COMPARED_KEYS and not is_empty:
            kept[key] = _comparable(value)
    return kept
