"""One change to one crew: built up in memory, then committed with its ledger entry, whole or not at all."""

import asyncio
import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.errors import Conflict, InDoubt, Unavailable
from bot.records import CrewRecord, Logged, StoredOffer, StoredPerson
from bot.rules.dice import Dice, random_id
from bot.rules.engine.game import Action
from bot.rules.engine.request import Request
from bot.rules.refusal import NoChange, Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry, Seat
from bot.rules.state.events import Checked, Event, Seated
from bot.rules.state.seating import Seating
from bot.rules.text import tidy
from bot.service.access import CrewAccess
from bot.service.context import Committed, DiscordUser, RequestContext
from bot.store import crews, ledger, offers, people
from bot.store.database import Write
from bot.store.engines import PATIENCE
from bot.store.ledger import Author, UndoStep

P = ParamSpec("P")
T = TypeVar("T")

_ATTEMPTS = 100  # each conflict means that another process got a change in, so this is never reached in play


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__("The bot is restarting, so nothing was changed. Try again in a minute.")


class Redelivered(Exception):
    """Discord sent an interaction that has already been acted on."""


class Pings(NamedTuple):
    user_ids: tuple[int, ...] = ()
    role_id: int | None = None


@dataclass(frozen=True)
class Receipt:
    """A committed entry, with the crew as it stands after it."""

    record: CrewRecord
    logged: Logged
    names: Mapping[str, str] = field(default_factory=dict)  # of the people in its events
    offers: tuple[StoredOffer, ...] = ()
    pings: Pings = field(default_factory=Pings)


def serialized(
    change: Callable[Concatenate[RequestContext, P], Awaitable[T]],
) -> Callable[Concatenate[RequestContext, P], Coroutine[Any, Any, T]]:
    """Run a change when its server's earlier ones are done, and start over if another process got in first."""

    async def attempt(ctx: RequestContext, *args: P.args, **kwargs: P.kwargs) -> T:
        if ctx.idempotency_key and await ledger.has_answered(ctx.db, ctx.idempotency_key):
            raise Stale("That has already been done, and was not done twice.")
        return await change(ctx, *args, **kwargs)

    @functools.wraps(change)
    async def run(ctx: RequestContext, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # The wait in the queue counts, so that a locked database answers everyone within the same limit.
        loop = asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        ctx = replace(ctx, deadline=deadline)
        async with ctx.services.queue(ctx.guild_id):
            if ctx.services.closed:
                raise Restarting
            if loop.time() >= deadline:
                raise Unavailable("earlier changes used up the time to wait")
            for _ in range(_ATTEMPTS - 1):
                try:
                    return await attempt(ctx, *args, **kwargs)
                except Conflict:
                    if await ledger.has_interaction(ctx.db, ctx.interaction_id):
                        raise Redelivered from None
            return await attempt(ctx, *args, **kwargs)

    return run


async def commit_checked(ctx: RequestContext, writes: list[Write], landed: Callable[[], Awaitable[bool]]) -> None:
    """If the commit is cut off, `landed` finds out from the database how it really went."""
    try:
        await ctx.db.commit(*writes)
    except InDoubt as doubt:
        try:
            went_through = await landed()
        except Unavailable:
            raise doubt from None
        if not went_through:
            raise Unavailable(*doubt.args) from None
    ctx.trail.saved = True


class People:
    """The people that a change refers to, with the writes that add or rename them."""

    def __init__(self, ctx: RequestContext, caller: StoredPerson | None) -> None:
        self.ctx = ctx
        self.writes: list[Write] = []
        self.by_user_id: dict[int, StoredPerson] = {}
        self.caller = self._introduce(ctx.user, caller)

    async def person(self, user: DiscordUser) -> StoredPerson:
        if user.user_id not in self.by_user_id:
            self._introduce(user, await people.find(self.ctx.db, self.ctx.guild_id, user.user_id))
        return self.by_user_id[user.user_id]

    def _introduce(self, user: DiscordUser, known: StoredPerson | None) -> StoredPerson:
        person = StoredPerson(known.id if known else random_id(self.ctx.services.chance), tidy(user.name))
        if known is None:
            self.writes.append(people.add(self.ctx.guild_id, user.user_id, person))
        elif known != person:
            self.writes.append(people.rename(person))
        self.by_user_id[user.user_id] = person
        return person


class UnitOfWork:
    def __init__(self, ctx: RequestContext, access: CrewAccess) -> None:
        self.ctx = ctx
        self.stored: CrewRecord | None = access.record  # none for a crew that has no row yet
        self.record, self.access = access.record, access
        self.people = People(ctx, access.person)
        self.events: list[Event] = []
        self.writes: list[Write] = []
        self.step: UndoStep | None = None
        self.sharers: tuple[str, ...] | None = None
        self.names: dict[str, str] = {}  # of the people in its events

    def play(self, crew: Crew) -> None:
        """Change the crew as a step that undo can take back."""
        number = self.record.revision + 1
        self.step = UndoStep(number, self.record.undo_at, self.record.crew)
        self.record = replace(self.record, crew=crew, undo_at=number, redo_at=None)

    def seat(self, person: StoredPerson, *, warden: bool) -> None:
        self.writes += people.unseat(self.record.id, person.id), people.seat(self.record.id, person.id, warden=warden)
        seating = self.record.seating
        self.reseat(seating.without_players([person.id]) if warden else seating.joined_by(person.id))
        self.events.append(Seated(person=person.id, seat="warden" if warden else "player"))

    def reseat(self, seating: Seating) -> None:
        self.record = self.record.with_seating(seating)

    async def commit(self, request: Request, dice: Dice | None = None) -> Receipt:
        if not self.events:
            raise NoChange
        ctx, now = self.ctx, self.ctx.services.clock()
        checked_at = {event.track: now for event in self.events if isinstance(event, Checked)}
        record = replace(
            self.record.following(self.access.record),
            revision=self.record.revision + 1,
            checked_at={**self.record.checked_at, **checked_at},
            played_at=now if self.step or (isinstance(request, Action) and request.quiet) else self.record.played_at,
            # A crew from an older release learns its thread's parent here.
            home=ctx.here if ctx.here.channel_id == self.record.home.channel_id else self.record.home,
        )
        entry = entry_for(ctx, request, record.crew, self.events, dice, self.access.seat, self.sharers)
        author = Author(self.people.caller.id, ctx.interaction_id, ctx.idempotency_key)
        writes = [
            *self.people.writes,  # first, since the rest refer to them
            *crews.save(self.stored, record),
            ledger.append(record.id, record.revision, entry, author, self.step),
            *([offers.close(ctx.idempotency_key)] if ctx.idempotency_key else []),
            *self.writes,
        ]
        await commit_checked(ctx, writes, lambda: ledger.has_interaction(ctx.services.db, ctx.interaction_id))
        ctx.trail.logged = logged = Logged(record.revision, entry, self.people.caller.name)
        ctx.reached(record)
        ctx.trail.names = dict(self.people.by_user_id.values()) | self.names
        ctx.trail.access = replace(self.access, record=record, person=self.people.caller)
        if ctx.services.on_commit:
            ctx.services.on_commit(Committed(self.stored or record, record))
        return Receipt(record, logged, ctx.trail.names)


def entry_for(
    ctx: RequestContext,
    request: Request,
    crew: Crew,
    events: list[Event],
    dice: Dice | None,
    by: Seat | None = None,
    sharers: tuple[str, ...] | None = None,
) -> Entry:
    return Entry(
        action=request.logged(),
        by=by,
        sharers=sharers,
        at=datetime.fromtimestamp(int(ctx.services.clock()), UTC),
        reason=ctx.reason,
        dice=tuple(dice.faces) if dice else (),
        sides=tuple(dice.sides) if dice else (),
        entered=len(dice.entered) if dice else 0,
        debt=crew.debt,
        outlaw=crew.outlaw,
        events=tuple(events),
    )
