"""`debtbot run`."""

import asyncio
import gc
import logging
import signal
from contextlib import ExitStack, aclosing

from bot.client import DebtBot
from bot.host.account import discord_trouble
from bot.service.call import Books
from bot.settings import Settings
from bot.store.database import Database
from bot.store.engines import database_trouble, describe, sqlite_path
from bot.store.files import in_use
from bot.store.migrate import migrate

log = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. `signal.signal`, because Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings) -> None:
    stop, url = stop_signal(), settings.database_url
    with ExitStack() as held:
        with database_trouble(f"Cannot use {describe(url)}"):
            if path := sqlite_path(url):
                held.enter_context(in_use(path))
            await migrate(url)
        await _answer_until(stop, settings)


async def _answer_until(stop: asyncio.Event, settings: Settings) -> None:
    async with (
        aclosing(Database(settings.database_url)) as db,
        DebtBot(Books(db), settings.shard_count, settings.shard_ids) as bot,
    ):
        gc.freeze()  # what start-up built is never garbage, so collections in a burst can skip it
        running, stopping = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        log.info("Stopping")
        await bot.drain()
        stopping.cancel()
        if not running.cancel():
            with discord_trouble():
                running.result()
