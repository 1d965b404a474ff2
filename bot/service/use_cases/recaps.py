"""Reading the evenings for one recap, and no further back than they go."""

from dataclasses import dataclass

from bot.records import CrewRecord, Logged
from bot.rules.state.entry import Entry
from bot.service.context import RequestContext
from bot.service.evenings import ENOUGH_LINES, MAX_LENGTH, Evening, Reversal, evening_of, runs
from bot.store import ledger

_CHUNK = 50


@dataclass(frozen=True)
class Recap:
    record: CrewRecord
    last: int  # the entry that it ends at
    evenings: list[Evening]  # oldest first, each with something to tell
    reversed_entries: dict[int, Entry]
    earlier: int | None  # the entry that the recap before it ends at


class _Backwards:
    """A log, of which more is read only when it is needed."""

    def __init__(self, ctx: RequestContext, crew_id: str, last: int) -> None:
        self._ctx, self._crew_id, self._unread = ctx, crew_id, last
        self.ahead: list[Logged] = []  # newest first

    async def read_more(self) -> bool:
        if self._unread < 1:
            return False
        first = self._unread - _CHUNK + 1
        self.ahead += reversed(await ledger.between(self._ctx.db, self._crew_id, first, self._unread))
        self._unread = first - 1
        return True

    async def evening(self) -> Evening | None:
        while len(run := next(runs(self.ahead), [])) == len(self.ahead) and len(run) < MAX_LENGTH:
            if not await self.read_more():
                break
        del self.ahead[: len(run)]
        return evening_of(run[::-1]) if run else None

    async def has_more_to_tell(self) -> bool:
        """Where it would have to read too far to know, it says yes."""
        while not any(evening_of(run[::-1]).told for run in runs(self.ahead)) and len(self.ahead) < MAX_LENGTH:
            if not await self.read_more():
                return False
        return True


async def recap(ctx: RequestContext, record: CrewRecord, last: int | None = None) -> Recap:
    last = min(last or record.revision, record.revision)
    log, evenings, reached = _Backwards(ctx, record.id, last), list[Evening](), last + 1
    while sum(len(one.told) for one in evenings) < ENOUGH_LINES and last - reached + 1 < MAX_LENGTH:
        if (evening := await log.evening()) is None:
            break
        reached = evening.entries[0].number
        evenings[:0] = [evening] if evening.told else []
    numbers = [told.number for one in evenings for told in one.told if isinstance(told, Reversal)]
    originals = await ledger.numbered(ctx.db, record.id, numbers)
    at_the_cap = last - reached + 1 >= MAX_LENGTH and reached > 1
    earlier = reached - 1 if at_the_cap or await log.has_more_to_tell() else None
    return Recap(record, last, evenings, originals, earlier)
