"""The backups that the bot makes of a SQLite database by itself."""

import asyncio
import glob
import logging
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from bot.errors import HostError
from bot.host import folders
from bot.rules.text import counted
from bot.settings import Settings
from bot.store.engines import errors_explained
from bot.store.files import has_crews, kept_at_upgrades, snapshot

log = logging.getLogger(__name__)

# How many backups are kept.
DAILIES = 7
WEEKLIES = 4

_UPGRADE_COPY_LIFE = timedelta(weeks=6)
_STAMP = "%Y%m%dT%H%M%SZ"
_CHECK_EVERY = 60  # seconds
_PAUSE_AFTER_FAILURE = 3600


class Copy(NamedTuple):
    """One backup file, with the time in its name."""

    made_at: datetime
    path: Path


@dataclass(frozen=True)
class DailyBackups:
    """The backups of one database in one folder."""

    database: Path
    folder: Path
    may_be_shared: bool = False  # another bot may use the folder, so it is worth asking Discord which bot this is
    application_id: int | None = None  # Discord's answer. Without it, whose folder this is goes unchecked

    @classmethod
    def of(cls, database: Path, settings: Settings) -> Self:
        folder = settings.backup_dir.resolve() if settings.backup_dir else folders.usual_backup_folder(database)
        may_be_shared = settings.backup_dir is not None or folders.is_marked(folder)
        return cls(database, folder, may_be_shared)

    def copies(self) -> list[Copy]:
        """Returns the backups, newest first.

        Any that a wrong clock dated in the future come last, so that they never pass for the newest.
        """
        prefix = f"{self.database.stem}-"
        found = []
        for path in self.folder.glob(f"{glob.escape(prefix)}*.db"):
            stamp = path.stem.removeprefix(prefix)
            try:
                made_at = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
            except ValueError:
                continue  # a file of the host's own, which is never touched
            found.append(Copy(made_at, path))
        found.sort(key=lambda copy: copy.made_at, reverse=True)

        now = datetime.now(UTC)
        past = [copy for copy in found if copy.made_at <= now]
        future = [copy for copy in found if copy.made_at > now]
        return past + future

    def need_own_folder(self) -> None:
        """Refuses a folder that holds another bot's backups."""
        if not self.application_id:
            return
        copies = self.copies()
        newest = copies[0].path if copies else None
        folders.need_own_backup_folder(self.folder, self.application_id, newest)

    def claim_folder(self) -> None:
        """Checks that this bot may use the folder, and marks it so that no other bot does."""
        folders.need_backup_folder(self.folder, self.database)
        self.need_own_folder()
        if self.application_id and self.folder.is_dir():
            folders.mark_backup_folder(self.folder, self.application_id)

    def need_no_sign_of_lost_books(self) -> None:
        """Call this for a database with no schema. It refuses if there are signs that the database once held books.

        Starting on new books would hide the loss, and in time prune the backups that could repair it.
        """
        self.need_own_folder()
        if self.copies():
            evidence = f"there are backups of it in {self.folder}"
            way_to_start_afresh = "move that folder away"
        elif left_over_files := leftovers(self.database):
            evidence = "a restore was cut off"
            way_to_start_afresh = f"delete {left_over_files[0]}"
        else:
            return
        raise HostError(
            f"{self.database} is missing or empty, but {evidence}. "
            "Run `debtbot restore` to bring the books back. "
            f"To start afresh instead, {way_to_start_afresh} and run `debtbot run --fresh`."
        )

    async def keep_watch(self, *, make_copies: bool) -> None:
        """Checks every minute that the database still exists, and with `make_copies` backs it up when that is due."""
        while True:
            try:
                if not self.database.exists():
                    raise HostError(f"{self.database} has gone, and changes are being lost. Check DATABASE_URL.")
                if make_copies:
                    await asyncio.to_thread(self.make_if_due)
                await asyncio.sleep(_CHECK_EVERY)
            except HostError as error:
                log.error("No backup was made, and the older ones are kept. %s", error)
                await asyncio.sleep(_PAUSE_AFTER_FAILURE)

    def make_if_due(self) -> None:
        """Makes a backup if the last is a day old and there is a crew to lose, and then deletes the surplus ones."""
        with errors_explained(f"Could not back {self.database} up into {self.folder}"):
            self.claim_folder()
            now = datetime.now(UTC)
            a_day_ago = now - timedelta(days=1)
            has_recent_copy = any(a_day_ago < copy.made_at <= now for copy in self.copies())
            if has_recent_copy or not has_crews(self.database):
                return
            self._make_copy(now)
            for copy in _surplus(self.copies()):
                copy.path.unlink()
            self._prune_upgrade_copies(now)

    def _make_copy(self, now: datetime) -> None:
        folders.need_backup_folder(self.folder, self.database, create=True)
        for partial in self.folder.glob(f".{glob.escape(self.database.stem)}-*.partial*"):
            partial.unlink()  # left by a process that was killed
        target = self.folder / f"{self.database.stem}-{now.strftime(_STAMP)}.db"
        snapshot(self.database, target)
        log.info("Backed up to %s", target)

    def _prune_upgrade_copies(self, now: datetime) -> None:
        """Deletes old copies that were made before a migration, since they hold names that may have been erased since.

        Age alone is not enough, because a long break or a wrong clock must delete nothing. A full set of backups must
        also have been made after the copy.
        """
        for path, made_at in kept_at_upgrades(self.database).items():
            newer_backups = [copy for copy in self.copies() if copy.made_at > made_at]
            if now - made_at >= _UPGRADE_COPY_LIFE and len(newer_backups) >= DAILIES + WEEKLIES:
                path.unlink()
                log.info("Deleted %s, which was kept at an upgrade six weeks ago or more", path)


def leftovers(database: Path) -> list[Path]:
    """Returns the files that `debtbot restore` left beside the database because it was interrupted."""
    return sorted(database.parent.glob(f"{glob.escape(database.stem)}.incoming-*"))


def age_in_words(copy: Copy) -> str:
    """Returns, for example, "under an hour", "30 hours" or "3 days"."""
    hours = (datetime.now(UTC) - copy.made_at) // timedelta(hours=1)
    if hours < 1:
        return "under an hour"
    if hours < 48:
        return counted(hours, "hour")
    return f"{hours // 24} days"


def _surplus(copies: list[Copy]) -> list[Copy]:
    """Returns the copies to delete, given all of them newest first.

    The newest `DAILIES` are kept. Of the others, the first of each week is kept for the latest `WEEKLIES` weeks.
    """
    older = copies[DAILIES:]
    first_of_week = {}
    for copy in older:
        date = copy.made_at.isocalendar()
        first_of_week[date.year, date.week] = copy  # an older copy of the same week comes later, and replaces it
    weeklies = list(first_of_week.values())[:WEEKLIES]
    return [copy for copy in older if copy not in weeklies]
