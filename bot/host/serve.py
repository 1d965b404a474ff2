"""`debtbot run`."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from pathlib import Path

from bot.host import folders
from bot.host.account import application
from bot.host.connection import stay_connected
from bot.host.daily_backups import DailyBackups
from bot.service.context import Services
from bot.settings import Settings
from bot.store.database import Database
from bot.store.engines import describe, explained, sqlite_path
from bot.store.files import close_to_others, exclusively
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
    path = sqlite_path(url)
    async with AsyncExitStack() as held:
        with explained(f"Cannot use {describe(url)}"):
            backups = await _open_files(held, path, settings) if path else None
            if await migrate(url):
                log.info("Using the existing database at %s", describe(url))
            else:
                log.warning("Made a new, empty database at %s", describe(url))
        if backups:
            held.callback(asyncio.create_task(backups.keep_watch(make_copies=settings.backups)).cancel)
        services = Services(await held.enter_async_context(aclosing(Database(url))))
        held.callback(services.workers.abort)
        gc.freeze()  # what start-up built is never garbage, so collections in a burst can skip it
        await stay_connected(stop, settings, services)


async def _open_files(held: AsyncExitStack, path: Path, settings: Settings) -> DailyBackups:
    folders.need_database_folder(path, create=True)
    held.enter_context(exclusively(path))
    backups = DailyBackups.of(path, settings)
    if settings.backups:
        folders.need_backup_folder(backups.folder, path)
    if backups.may_be_shared:
        backups = replace(backups, application_id=(await application(settings)).id)
    backups.need_no_lost_database()
    if settings.backups:
        backups.claim_folder()
    close_to_others(path)
    return backups
