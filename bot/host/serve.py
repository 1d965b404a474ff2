"""`debtbot run`."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from pathlib import Path

from bot.decks.suggestions import all_suggestions
from bot.host import folders
from bot.host.account import log_in_for_app_info
from bot.host.connection import stay_connected
from bot.host.daily_backups import DailyBackups
from bot.host.event_loop import stop_signal
from bot.host.lost_books import need_first_run
from bot.service.context import Services
from bot.settings import Settings
from bot.store.database import Database
from bot.store.engines import describe, errors_explained, sqlite_path
from bot.store.files import exclusively, make_database_private
from bot.store.migrate import migrate, stored_revision

log = logging.getLogger(__name__)


async def serve(settings: Settings, *, fresh: bool) -> None:
    """Opens and migrates the database, starts the daily backups, and runs the bot until it is told to stop.

    With `fresh`, it makes new books even if Discord says that the bot has run before.
    """
    all_suggestions()  # so that a mistake in a host's deck stops the start, and not a Warden's tap
    url = settings.database_url
    path = sqlite_path(url)
    cannot_use = f"Cannot use {describe(url)}"

    # Nothing is created until these checks have passed, so Ctrl-C may simply end them.
    with errors_explained(cannot_use):
        backups = await _backups_of(path, settings) if path else None
        if await stored_revision(url) is None:
            if backups:
                backups.need_no_sign_of_lost_books()
            if fresh:
                await log_in_for_app_info(settings)  # a start that is bound to fail must leave no books behind
            else:
                await need_first_run(settings)

    stop = stop_signal()
    async with AsyncExitStack() as stack:
        with errors_explained(cannot_use):
            if path:
                folders.need_database_folder(path, create=True)
                stack.enter_context(exclusively(path))
                if backups and settings.backups:
                    backups.claim_folder()
                make_database_private(path)
            already_existed = await migrate(url)
        if already_existed:
            log.info("Using the existing database at %s", describe(url))
        else:
            log.warning("Made a new, empty database at %s", describe(url))

        if backups:
            watching = asyncio.create_task(backups.keep_watch(make_copies=settings.backups))
            stack.callback(watching.cancel)
        db = await stack.enter_async_context(aclosing(Database(url)))
        services = Services(db)
        stack.callback(services.workers.abort)

        gc.freeze()  # what start-up built is never garbage, so collections in a burst can skip it
        await stay_connected(stop, settings, services)


async def _backups_of(path: Path, settings: Settings) -> DailyBackups:
    """Returns the database's backups. It refuses if the database's folder is missing, or theirs is."""
    folders.need_database_folder(path)
    backups = DailyBackups.of(path, settings)
    if settings.backups:
        folders.need_backup_folder(backups.folder, path)
    if backups.may_be_shared:
        app = await log_in_for_app_info(settings)
        backups = replace(backups, application_id=app.id)
    return backups
