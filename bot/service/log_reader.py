"""A crew's whole log, read a little at a time. This runs in a worker process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile

from bot.records import Logged
from bot.rules.state.events import Rewound
from bot.service.context import Services
from bot.store import ledger
from bot.store.database import Database, DatabaseUrl
from bot.store.documents import load_entry
from bot.store.engines import runner_for
from bot.store.ledger import RawEntry

CHUNK = 100  # entries that are read at once


@dataclass(frozen=True)
class LogLocation:
    """All that a worker needs to find a log."""

    url: DatabaseUrl
    crew_id: str
    length: int  # entries that are added after this many are not read


def locate(services: Services, crew_id: str, length: int) -> LogLocation:
    return LogLocation(services.db.url, crew_id, length)


class LogReader:
    """Reads a log for code that is not async, keeping only one chunk in memory."""

    def __init__(self, location: LogLocation, db: Database, runner: asyncio.Runner) -> None:
        self.length = location.length
        self._crew_id = location.crew_id
        self._db = db
        self._runner = runner

    def raw(self) -> Iterator[RawEntry]:
        """Yield the entries as they are stored, oldest first."""
        for first in range(1, self.length + 1, CHUNK):
            yield from self._read(first, min(first + CHUNK - 1, self.length))

    def oldest_first(self) -> Iterator[Logged]:
        return map(_parsed, self.raw())

    def as_it_was_at(self, last: int) -> Iterator[Logged]:
        """Yield the entries up to number `last`, oldest first, marked undone as they were then."""
        undone_then: dict[int, bool] = {}
        for later in takewhile(lambda logged: logged.number > last, self.newest_first()):
            for rewound in later.entry.all(Rewound):
                undone_then |= {number: not undone for number, undone in rewound.undone.items()}
        for logged in takewhile(lambda logged: logged.number <= last, self.oldest_first()):
            yield logged._replace(undone=undone_then.get(logged.number, logged.undone))

    def played_here(self) -> Iterator[Logged]:
        """Yield the entries that were not imported, newest first. Imported entries are always the oldest."""
        return takewhile(lambda logged: not logged.entry.imported, self.newest_first())

    def newest_first(self) -> Iterator[Logged]:
        for last in range(self.length, 0, -CHUNK):
            yield from map(_parsed, reversed(self._read(last - CHUNK + 1, last)))

    def _read(self, first: int, last: int) -> list[RawEntry]:
        return self._runner.run(ledger.raw_between(self._db, self._crew_id, first, last))


@contextmanager
def opened(location: LogLocation) -> Iterator[LogReader]:
    """Lend a reader with its own event loop and connections, since a worker process has neither."""
    with runner_for(location.url) as runner:
        db = Database(location.url)
        try:
            yield LogReader(location, db, runner)
        finally:
            runner.run(db.aclose())


def _parsed(raw: RawEntry) -> Logged:
    return Logged(raw.number, load_entry(raw.document), undone=raw.undone)
