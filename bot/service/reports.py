"""Reading a crew's books."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.events import Rewound, Seated
from bot.rules.refusal import Refusal
from bot.service.call import Call
from bot.service.draft import Receipt
from bot.service.seats import Level, find_seat
from bot.store import crews, ledger, people
from bot.store.crews import Account, Listed
from bot.store.documents import Entry, load_entry
from bot.store.ledger import Logged
from bot.store.people import Membership

LOG_PAGE = 6


class Status(NamedTuple):
    account: Account
    members: list[Membership]


@dataclass(frozen=True)
class LogPage:
    account: Account
    entries: list[Logged]  # newest first
    names: Mapping[str, str]


async def status(call: Call) -> Status:
    account = (await find_seat(call)).account
    return Status(account, await people.of_crew(call.db, account.id))


async def crew_list(call: Call) -> list[Listed]:
    return await crews.listed(call.db, call.guild_id)


async def log(call: Call, last: int | None = None) -> LogPage:
    account = (await find_seat(call)).account
    entries = await ledger.newest(call.db, account.id, min(last or account.revision, account.revision), LOG_PAGE)
    return LogPage(account, entries, await _names(call, entries))


async def entry(call: Call, number: int) -> Receipt:
    account = (await find_seat(call)).account
    for logged in await ledger.newest(call.db, account.id, number, 1):
        return Receipt(account, logged, await _names(call, [logged]))
    raise Refusal("That entry is no longer in the books. `/log` shows what is.")


async def _names(call: Call, entries: Iterable[Logged]) -> dict[str, str]:
    ids = {event.person for logged in entries for event in logged.entry.events if isinstance(event, Seated)}
    return await people.names(call.db, call.guild_id, ids)


@dataclass(frozen=True)
class History:
    """A crew and its whole log. Reading the log is slow, so it is done off the event loop."""

    account: Account
    documents: Sequence[str]

    def entries(self) -> Iterator[Entry]:
        return map(load_entry, self.documents)

    def undone(self) -> set[int]:
        """The numbers of the actions that were taken back and not put back."""
        # Looking for the word first spares parsing every other entry.
        steps = (load_entry(document) for document in self.documents if '"rewound"' in document)
        last = {e.number: e.direction for entry in steps for e in entry.events if isinstance(e, Rewound)}
        return {number for number, direction in last.items() if direction == "undo"}


async def history(call: Call, needs: Level = Level.ANYONE) -> History:
    account = (await find_seat(call, needs)).account
    return History(account, await ledger.documents(call.db, account.id, account.revision))
