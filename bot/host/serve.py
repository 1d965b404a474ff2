"""`debtbot run`."""

import asyncio
import gc
import logging
import signal
from contextlib import aclosing

from bot.client import DebtBot
from bot.host.account import discord_trouble
from bot.service.call import Books
from bot.settings import Settings
from bot.store.database import Database
from bot.store.migrate import migrate

log = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. `signal.signal`, because Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings) -> None:
    stop = stop_signal()
    await migrate(settings.database_url)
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
