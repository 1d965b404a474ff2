"""Reading the evenings for one recap, and no further back than they go."""

from dataclasses import dataclass

from bot.records import CrewRecord, Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Rewound
from bot.service.context import RequestContext
from bot.service.story.evenings import ENOUGH_LINES, MAX_ENTRIES, Evening, Reversal, evening_of, split_into_evenings
from bot.service.story.last_words import LastWords
from bot.store import ledger

_CHUNK = 50  # entries that are read at once


@dataclass(frozen=True)
class Recap:
    """The evenings that one recap covers."""

    record: CrewRecord
    last: int  # the entry that it ends at
    evenings: list[Evening]  # oldest first, each with something to tell
    rewound_entries: dict[int, Entry]  # the entry that each `Reversal` in those evenings is about, by its number
    previous_ends_at: int | None  # the last entry of the recap before it, or None if there is nothing earlier to tell


class _EveningReader:
    """Reads a log's evenings from newest to oldest, and fetches entries only as they are needed."""

    def __init__(self, ctx: RequestContext, crew_id: str, last: int) -> None:
        self._ctx = ctx
        self._crew_id = crew_id
        self._newest_unfetched = last
        self._fetched: list[Logged] = []  # entries that are in no evening yet, newest first

    async def next_evening(self) -> Evening | None:
        """Return the evening before the last one returned, or None at the start of the log."""
        while self._has_more_to_fetch() and not self._has_a_whole_evening():
            await self._fetch_more()
        if not self._fetched:
            return None
        run = next(split_into_evenings(self._fetched))
        del self._fetched[: len(run)]
        return evening_of(run[::-1])

    async def has_more_to_tell(self) -> bool:
        """Whether any earlier evening has something to tell. After `MAX_ENTRIES` entries of nothing, assume so."""
        while True:
            if any(evening_of(run[::-1]).parts for run in split_into_evenings(self._fetched)):
                return True
            if len(self._fetched) >= MAX_ENTRIES:
                return True
            if not self._has_more_to_fetch():
                return False
            await self._fetch_more()

    def _has_a_whole_evening(self) -> bool:
        """An evening is known to be whole once an entry from before it is fetched, or it is as long as one can be."""
        if not self._fetched:
            return False
        run = next(split_into_evenings(self._fetched))
        return len(run) < len(self._fetched) or len(run) == MAX_ENTRIES

    def _has_more_to_fetch(self) -> bool:
        return self._newest_unfetched >= 1

    async def _fetch_more(self) -> None:
        count = MAX_ENTRIES - _CHUNK if self._fetched else _CHUNK  # an evening that outlasts one chunk is a long one
        first = self._newest_unfetched - count + 1
        entries = await ledger.between(self._ctx.db, self._crew_id, first, self._newest_unfetched)
        self._fetched += reversed(entries)
        self._newest_unfetched = first - 1


async def recap(ctx: RequestContext, record: CrewRecord, last: int | None = None) -> Recap:
    """Go back from entry `last`, or from the newest, a whole evening at a time until there is enough to tell."""
    if not last or last > record.revision:
        last = record.revision
    reader = _EveningReader(ctx, record.id, last)
    evenings: list[Evening] = []
    lines = 0
    entries_covered = 0
    while lines < ENOUGH_LINES and entries_covered < MAX_ENTRIES:
        evening = await reader.next_evening()
        if evening is None:
            break
        entries_covered += len(evening.entries)
        lines += len(evening.parts)  # each part is told in one line
        if evening.parts:
            evenings.insert(0, evening)

    await _respell_creditors(ctx, record, evenings)
    rewound_entries = await ledger.numbered(ctx.db, record.id, _rewound_numbers(evenings))

    newest_not_covered = last - entries_covered  # 0 if the recap reaches the start of the log
    stopped_at_the_limit = entries_covered >= MAX_ENTRIES and newest_not_covered > 0
    has_earlier = stopped_at_the_limit or await reader.has_more_to_tell()
    return Recap(record, last, evenings, rewound_entries, previous_ends_at=newest_not_covered if has_earlier else None)


async def _respell_creditors(ctx: RequestContext, record: CrewRecord, evenings: list[Evening]) -> None:
    """Give each creditor who takes over in these evenings the spelling that they had last, even after the recap."""
    scenes = [part for evening in evenings for part in evening.parts if not isinstance(part, Reversal)]
    takeovers = [logged.number for scene in scenes for logged in scene if logged.entry.change_to("creditor")]
    if not takeovers:
        return
    last_words = LastWords()
    for logged in await ledger.changes_of_creditor(ctx.db, record.id, min(takeovers)):
        if not logged.entry.first(Rewound):
            last_words.note(logged)
    for scene in scenes:
        scene[:] = map(last_words.respelled, scene)


def _rewound_numbers(evenings: list[Evening]) -> list[int]:
    """Return the numbers of the earlier entries that these evenings took back or put back."""
    numbers = []
    for evening in evenings:
        numbers += [told.number for told in evening.parts if isinstance(told, Reversal)]
    return numbers
