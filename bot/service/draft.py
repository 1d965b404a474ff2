"""One change to one crew: drafted in memory, then committed with its ledger entry, whole or not at all."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.rules.crew import Crew
from bot.rules.dice import Dice, random_id
from bot.rules.events import Checked, Event, Seated
from bot.rules.refusal import Refusal
from bot.rules.text import tidy
from bot.rules.turn import Offer
from bot.service.call import Call, User
from bot.service.seats import Seat
from bot.store import crews, ledger, people
from bot.store.crews import Account
from bot.store.database import Conflict, InDoubt, Unavailable, Write
from bot.store.documents import Entry
from bot.store.ledger import Logged, Step
from bot.store.people import Person

P = ParamSpec("P")
T = TypeVar("T")

_ATTEMPTS = 100  # each conflict means that another process got a change in, so this is never reached in play


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__("The bot is restarting, so nothing was changed. Try again in a minute.")


class Redelivered(Exception):
    """Discord sent an interaction that has already been acted on."""


@dataclass(frozen=True)
class Receipt:
    """A committed entry, with the crew as it stands after it."""

    account: Account
    logged: Logged
    names: Mapping[str, str] = field(default_factory=dict)  # of the people in its events
    offers: tuple[Offer, ...] = ()


def in_turn(
    change: Callable[Concatenate[Call, P], Awaitable[T]],
) -> Callable[Concatenate[Call, P], Coroutine[Any, Any, T]]:
    """Run a change when its server's earlier ones are done, and start over if another process got in first."""

    @functools.wraps(change)
    async def run(call: Call, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with call.books.queue(call.guild_id):
            if call.books.closed:
                raise Restarting
            for _ in range(_ATTEMPTS - 1):
                try:
                    return await change(call, *args, **kwargs)
                except Conflict:
                    if await ledger.has_interaction(call.db, call.interaction_id):
                        raise Redelivered from None
            return await change(call, *args, **kwargs)

    return run


class Draft:
    def __init__(self, call: Call, seat: Seat) -> None:
        self.call = call
        self.before = self.account = seat.account
        self.events: list[Event] = []
        self.writes: list[Write] = []
        self.step: Step | None = None
        self.introductions: list[Write] = []  # people's rows go first, since the rest refer to them
        self._people: dict[int, Person] = {}
        self.author = self._introduce(call.user, seat.person)

    async def person(self, user: User) -> Person:
        return self._people.get(user.id) or self._introduce(
            user, await people.find(self.call.db, self.call.guild_id, user.id)
        )

    def _introduce(self, user: User, known: Person | None) -> Person:
        person = Person(known.id if known else random_id(self.call.books.chance), tidy(user.name))
        if person != known:
            self.introductions.append(
                people.rename(person) if known else people.add(self.call.guild_id, user.id, person)
            )
        self._people[user.id] = person
        return person

    def edit(self, **fields: Any) -> None:
        self.account = replace(self.account, **fields)

    def play(self, crew: Crew, *, undoable: bool) -> None:
        if undoable:
            number = self.account.revision + 1
            self.step = Step(number, self.account.undo_at, self.account.crew)
            self.edit(undo_at=number, redo_at=None)
        self.edit(crew=crew)

    def seat(self, person: Person, *, warden: bool) -> None:
        self.writes += people.unseat(self.account.id, person.id), people.seat(self.account.id, person.id, warden=warden)
        self.events.append(Seated(person=person.id, seat="warden" if warden else "player"))

    def _entry(self, title: str, dice: Dice | None) -> Entry:
        rolled = {"dice": dice.faces, "sides": dice.sides, "entered": len(dice.entered)} if dice else {}
        crew, at = self.account.crew, datetime.fromtimestamp(int(self.call.books.clock()), UTC)
        said = {"title": title, "at": at, "reason": self.call.reason, "events": self.events}
        return Entry.model_validate(said | rolled | {"debt": crew.debt, "outlaw": crew.outlaw})

    async def commit(self, title: str, dice: Dice | None = None) -> Receipt:
        call, entry = self.call, self._entry(title, dice)
        checked = {
            f"{event.track}_checked_at": call.books.clock() for event in self.events if isinstance(event, Checked)
        }
        self.edit(revision=self.account.revision + 1, **checked)
        account = self.account
        appended = ledger.append(account.id, account.revision, entry, call.interaction_id, self.author.id, self.step)
        try:
            await call.db.commit(*self.introductions, *crews.save(self.before, account), appended, *self.writes)
        except InDoubt as doubt:
            await self._confirm(doubt)
        if call.books.on_change:
            call.books.on_change(account)
        return Receipt(account, Logged(account.revision, entry, self.author.name), dict(self._people.values()))

    async def _confirm(self, doubt: InDoubt) -> None:
        """Ask the ledger whether a commit that was cut off went through."""
        try:
            landed = await ledger.has_interaction(self.call.db, self.call.interaction_id)
        except Unavailable:
            raise doubt from None
        if not landed:
            raise Unavailable(*doubt.args)
