"""One change to one crew: built up in memory, then committed with its ledger entry, whole or not at all."""

import asyncio
import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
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
from bot.rules.state.entry import ActingAs, Entry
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
    """The bot is stopping, and takes no more changes."""

    def __init__(self) -> None:
        super().__init__("The bot is restarting, so nothing was changed. Try again in a minute.")


class Redelivered(Exception):
    """Discord sent an interaction that has already been acted on."""


class Pings(NamedTuple):
    """Whom a result mentions."""

    user_ids: tuple[int, ...] = ()
    role_id: int | None = None
    role_to_check: int | None = None  # the result must say so if this role cannot be pinged


@dataclass(frozen=True)
class Receipt:
    """A committed entry, with the crew as it stands after it."""

    record: CrewRecord
    logged: Logged
    names: Mapping[str, str] = field(default_factory=dict)  # person id to name, for the people in its events
    offers: tuple[StoredOffer, ...] = ()
    pings: Pings = field(default_factory=Pings)


def serialized(
    change: Callable[Concatenate[RequestContext, P], Awaitable[T]],
) -> Callable[Concatenate[RequestContext, P], Coroutine[Any, Any, T]]:
    """Run a change when its server's earlier ones are done, and start over if another process got in first.

    The change is refused if its idempotency key has already made an entry, if the bot is stopping, or if the wait in
    the queue took `PATIENCE` seconds or more.
    """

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
                    # The write that got in first may have been for this very interaction.
                    if await ledger.has_interaction(ctx.db, ctx.interaction_id):
                        raise Redelivered from None
            return await attempt(ctx, *args, **kwargs)  # a conflict on the last attempt is raised

    return run


async def commit_for_certain(
    ctx: RequestContext, writes: list[Write], was_committed: Callable[[], Awaitable[bool]]
) -> None:
    """Commit the writes. If the connection is lost on the way, find out how it went, or else raise `InDoubt`.

    `was_committed` asks the database whether the writes are in it. Making them twice must conflict, or do no harm.
    """
    try:
        await ctx.db.commit(*writes)
    except InDoubt as in_doubt:
        try:
            went_through = await was_committed()
            if not went_through and in_doubt.may_still_finish:
                await _commit_unless_already_done(ctx, writes)
                went_through = await was_committed()
        except Unavailable:
            raise in_doubt from None
        if not went_through:
            raise Unavailable(*in_doubt.args) from None


async def _commit_unless_already_done(ctx: RequestContext, writes: list[Write]) -> None:
    """Make the writes of a commit in doubt again. When this returns, that commit has ended one way or the other.

    A read misses a commit that is still on its way, but these writes wait for its locks.
    """
    with suppress(Conflict):
        await ctx.services.db.commit(*writes)  # `services.db`, since the request's own deadline may have passed


class People:
    """The people that a change refers to, with the writes that add or rename them."""

    def __init__(self, ctx: RequestContext, caller: StoredPerson | None) -> None:
        self.ctx = ctx
        self.writes: list[Write] = []
        self.by_user_id: dict[int, StoredPerson] = {}
        self.caller = self._include(ctx.user, caller)

    async def person(self, user: DiscordUser) -> StoredPerson:
        """Return the stored person for a Discord user, who is added with this change if they are new."""
        if user.user_id not in self.by_user_id:
            stored = await people.find(self.ctx.db, self.ctx.guild_id, user.user_id)
            self._include(user, stored)
        return self.by_user_id[user.user_id]

    def names(self) -> dict[str, str]:
        """Return their names by person id."""
        return {person.id: person.name for person in self.by_user_id.values()}

    def _include(self, user: DiscordUser, stored: StoredPerson | None) -> StoredPerson:
        """Remember the user, with a write if they are new or their name on Discord has changed."""
        name = tidy(user.name)
        if stored is None:
            person = StoredPerson(random_id(self.ctx.services.chance), name)
            self.writes.append(people.add(self.ctx.guild_id, user.user_id, person))
        else:
            person = StoredPerson(stored.id, name)
            if name != stored.name:
                self.writes.append(people.rename(person))
        self.by_user_id[user.user_id] = person
        return person


class UnitOfWork:
    """A change in the making. A use case replaces `record`, adds to `events` and `writes`, and then calls `commit`."""

    def __init__(self, ctx: RequestContext, access: CrewAccess) -> None:
        self.ctx = ctx
        self.access = access  # its `record` stays as it was before the change
        self.record = access.record  # the crew with the change so far
        self.stored: CrewRecord | None = access.record  # the row to update, or None for a crew that has no row yet
        self.people = People(ctx, access.person)
        self.events: list[Event] = []
        self.writes: list[Write] = []  # anything to commit besides the crew, its entry and its people
        self.undo_step: UndoStep | None = None  # what the entry adds to the undo or redo stack
        self.sharers: tuple[str, ...] | None = None  # becomes `Entry.sharers`
        self.names: dict[str, str] = {}  # person id to name, for the people in its events

    def change_undoably(self, crew: Crew) -> None:
        """Replace the crew, putting the old one on the undo stack and emptying the redo stack."""
        number = self.record.revision + 1
        self.undo_step = UndoStep(origin=number, below=self.record.undo_at, before=self.record.crew)
        self.record = replace(self.record, crew=crew, undo_at=number, redo_at=None)

    def add_member(self, person: StoredPerson, *, warden: bool) -> None:
        """Make the person a Warden or a player of the crew, whatever they were before."""
        self.writes.append(people.remove_member(self.record.id, person.id))
        self.writes.append(people.add_member(self.record.id, person.id, warden=warden))
        if warden:
            self.set_seating(self.record.seating.without_players([person.id]))
            self.events.append(Seated(person=person.id, seat="warden"))
        else:
            self.set_seating(self.record.seating.joined_by(person.id))
            self.events.append(Seated(person=person.id, seat="player"))

    def set_seating(self, seating: Seating) -> None:
        self.record = self.record.with_seating(seating)

    async def commit(self, request: Request, dice: Dice | None = None) -> Receipt:
        """Save the crew and one ledger entry for the request. A change with no events is refused."""
        if not self.events:
            raise NoChange
        ctx = self.ctx
        record = self._record_to_save(request)
        entry = entry_for(ctx, request, record.crew, self.events, dice, self.access.acting_as, self.sharers)
        writes = self._all_writes(record, entry)

        async def was_committed() -> bool:
            return await ledger.has_interaction(ctx.services.db, ctx.interaction_id)

        try:
            await commit_for_certain(ctx, writes, was_committed)
        except InDoubt:
            self._tell_the_consoles(record)  # they read the crew afresh once they can, and so show how it went
            raise

        logged = Logged(record.revision, entry, self.people.caller.name)
        receipt = Receipt(record, logged, names=self.people.names() | self.names)
        self._note_on_the_trail(receipt)
        self._tell_the_consoles(record)
        return receipt

    def _tell_the_consoles(self, record: CrewRecord) -> None:
        if self.ctx.services.on_commit:
            self.ctx.services.on_commit(Committed(before=self.stored or record, after=record))

    def _record_to_save(self, request: Request) -> CrewRecord:
        """Return the record at its next revision, with its seating, its times and its home brought up to date."""
        record = self.record.without_lapsed_answers(self.access.record)
        now = self.ctx.services.clock()

        checked_at = dict(record.checked_at)
        for event in self.events:
            if isinstance(event, Checked):
                checked_at[event.track] = now

        # Whatever undo covers counts as play, and so does a quiet action, such as a tap on Stress.
        is_play = self.undo_step is not None or (isinstance(request, Action) and request.quiet)
        played_at = now if is_play else record.played_at

        home = record.home
        if self.ctx.here.channel_id == home.channel_id:
            home = self.ctx.here  # this adds a thread's parent, which older releases did not store

        return replace(record, revision=record.revision + 1, checked_at=checked_at, played_at=played_at, home=home)

    def _all_writes(self, record: CrewRecord, entry: Entry) -> list[Write]:
        ctx = self.ctx
        author = Author(self.people.caller.id, ctx.interaction_id, ctx.idempotency_key)
        writes = list(self.people.writes)  # first, since the rest refer to them
        writes += crews.save(self.stored, record)
        writes.append(ledger.append(record.id, record.revision, entry, author, self.undo_step))
        if ctx.idempotency_key:
            writes.append(offers.close(ctx.idempotency_key))
        writes += self.writes
        return writes

    def _note_on_the_trail(self, receipt: Receipt) -> None:
        trail = self.ctx.trail
        trail.saved = True
        trail.logged = receipt.logged
        self.ctx.note_place_of(receipt.record)  # again, since the change may have moved the crew
        trail.names = receipt.names
        trail.access = replace(self.access, record=receipt.record, person=self.people.caller)


def entry_for(
    ctx: RequestContext,
    request: Request,
    crew: Crew,
    events: list[Event],
    dice: Dice | None,
    by: ActingAs | None = None,
    sharers: tuple[str, ...] | None = None,
) -> Entry:
    """Return the ledger entry for a request that has just run. `crew` is the crew as the request left it."""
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
