"""The backups that the bot makes of a SQLite database by itself."""

import asyncio
import glob
import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from bot.errors import HostError
from bot.host import folders
from bot.rules.text import counted
from bot.settings import Settings
from bot.store.engines import explained
from bot.store.files import has_crews, is_empty, kept_at_upgrades, snapshot

log = logging.getLogger(__name__)

DAILIES, WEEKLIES = 7, 4

_UPGRADE_COPY_LIFE = timedelta(weeks=6)
_STAMP = "%Y%m%dT%H%M%SZ"
_LOOK_EVERY, _AFTER_A_FAILURE = 60, 3600


class Copy(NamedTuple):
    made_at: datetime
    path: Path


@dataclass(frozen=True)
class DailyBackups:
    database: Path
    folder: Path
    may_be_shared: bool = False  # only then is it worth asking Discord which application this is
    application_id: int | None = None

    @classmethod
    def of(cls, database: Path, settings: Settings) -> Self:
        folder = settings.backup_dir.resolve() if settings.backup_dir else folders.usual_backup_folder(database)
        return cls(database, folder, settings.backup_dir is not None or folders.is_marked(folder))

    def copies(self) -> list[Copy]:
        """Newest first. Any that a wrong clock dated in the future come last, so that they hold nothing up."""
        found, now, prefix = [], datetime.now(UTC), f"{self.database.stem}-"
        for path in self.folder.glob(f"{glob.escape(prefix)}*.db"):
            with suppress(ValueError):  # a file of the host's own, which is never touched
                made_at = datetime.strptime(path.stem.removeprefix(prefix), _STAMP).replace(tzinfo=UTC)
                found.append(Copy(made_at, path))
        return sorted(found, key=lambda copy: (copy.made_at <= now, copy.made_at), reverse=True)

    def need_own_folder(self) -> None:
        if self.application_id:
            newest = next((copy.path for copy in self.copies()), None)
            folders.need_own_backup_folder(self.folder, self.application_id, newest)

    def claim_folder(self) -> None:
        folders.need_backup_folder(self.folder, self.database)
        self.need_own_folder()
        if self.application_id and self.folder.is_dir():
            folders.mark_backup_folder(self.folder, self.application_id)

    def need_no_lost_database(self) -> None:
        """Starting on new books would hide the loss, and in time prune the backups that could repair it."""
        if not is_empty(self.database):
            return
        self.need_own_folder()
        if self.copies():
            evidence, afresh = f"there are backups of it in {self.folder}", "move that folder away"
        elif cut_off := cut_off_restores(self.database):
            evidence, afresh = "a restore was cut off", f"delete {cut_off[0]}"
        else:
            return
        raise HostError(
            f"{self.database} is missing or empty, but {evidence}. "
            f"Run `debtbot restore` to bring the books back. To start afresh instead, {afresh}."
        )

    async def keep_watch(self, *, make_copies: bool) -> None:
        while True:
            try:
                if not self.database.exists():
                    raise HostError(f"{self.database} has gone, and changes are being lost. Check DATABASE_URL.")
                if make_copies:
                    await asyncio.to_thread(self.make_if_due)
                await asyncio.sleep(_LOOK_EVERY)
            except HostError as error:
                log.error("No backup was made, and the older ones are kept. %s", error)
                await asyncio.sleep(_AFTER_A_FAILURE)

    def make_if_due(self) -> None:
        with explained(f"Could not back {self.database} up into {self.folder}"):
            self.claim_folder()
            now = datetime.now(UTC)
            is_recent = any(timedelta() <= now - copy.made_at < timedelta(days=1) for copy in self.copies())
            if is_recent or not has_crews(self.database):
                return
            folders.need_backup_folder(self.folder, self.database, create=True)
            for partial in self.folder.glob(f".{glob.escape(self.database.stem)}-*.partial*"):
                partial.unlink()  # left by a process that was killed
            target = self.folder / f"{self.database.stem}-{now:{_STAMP}}.db"
            snapshot(self.database, target)
            log.info("Backed up to %s", target)
            for copy in _surplus(self.copies()):
                copy.path.unlink()
            self._prune_upgrade_copies(now)

    def _prune_upgrade_copies(self, now: datetime) -> None:
        """They hold names that may have been erased since.

        Age alone is not enough, since a long break or a wrong clock must delete nothing. A full set of backups must
        also have been made since.
        """
        for path, made_at in kept_at_upgrades(self.database).items():
            newer_backups = [copy for copy in self.copies() if copy.made_at > made_at]
            if now - made_at >= _UPGRADE_COPY_LIFE and len(newer_backups) >= DAILIES + WEEKLIES:
                path.unlink()
                log.info("Deleted %s, which was kept at an upgrade six weeks ago or more", path)


def cut_off_restores(database: Path) -> list[Path]:
    return sorted(database.parent.glob(f"{glob.escape(database.stem)}.incoming-*"))


def age(copy: Copy) -> str:
    hours = max(int((datetime.now(UTC) - copy.made_at) / timedelta(hours=1)), 0)
    if hours < 48:
        return counted(hours, "hour") if hours else "under an hour"
    return f"{hours // 24} days"


def _surplus(copies: list[Copy]) -> list[Copy]:
    older = copies[DAILIES:]
    first_of_its_week = {copy.made_at.isocalendar()[:2]: copy for copy in older}  # the last one seen is the oldest
    weeklies = list(first_of_its_week.values())[:WEEKLIES]
    return [copy for copy in older if copy not in weeklies]
