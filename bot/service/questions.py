"""Asking with buttons. Each button is a stored request, and only one of a question's buttons can act."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records import CrewRecord, StoredOffer
from bot.rules.dice import random_id
from bot.rules.engine.request import Offer, Question, Request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import LoggedAction
from bot.service.access import Level
from bot.service.catalog import unpacked
from bot.service.context import RequestContext, Services
from bot.service.guards import as_of_now, has_changed
from bot.service.permissions import write_access
from bot.service.requests import Clarify, packed
from bot.service.unit_of_work import People, UnitOfWork, serialized
from bot.store import offers, people
from bot.store.database import Write

OFFER_LIFE = 7 * 24 * 3600  # seconds


class StoredQuestion(Refusal):
    """A question whose buttons are stored and ready to show."""

    def __init__(self, question: Refusal, stored: Sequence[StoredOffer]) -> None:
        super().__init__(question.cause, *question.quoted, advice=question.advice)
        self.offers = stored
        self.worth_retyping = question.worth_retyping
        self.may_be_a_typo = question.may_be_a_typo


async def ask(work: UnitOfWork, question: Question) -> StoredQuestion:
    """Store a question's buttons, and return the refusal that shows them when it is raised."""
    stored = await store_for_caller(work, question.offers)
    return StoredQuestion(question, stored)


async def store_for_caller(
    work: UnitOfWork, waiting: Sequence[Offer], replayed: tuple[int, ...] = ()
) -> list[StoredOffer]:
    """Store buttons that only the caller may press. Each keeps the guards, reason and dice of the request so far.

    `replayed` are faces that the bot has already rolled, and that a press must use again. The writes that `work` has
    gathered are committed too, but no entry is.
    """
    ctx = work.ctx
    record = work.access.record
    idempotency_key = _key_for_a_question(ctx)
    stored = []
    for offer in waiting:
        for_anyone = _as_stored(ctx, record, offer, idempotency_key)
        for_the_caller = for_anyone._replace(
            person_id=work.people.caller.id,
            guards=ctx.guards + for_anyone.guards,
            reason=ctx.reason,
            entered=ctx.entered if offer.faces is None else offer.faces,
            replayed=replayed or ctx.replayed,
        )
        stored.append(for_the_caller)
    await _save(ctx, [*work.people.writes, *work.writes], idempotency_key, stored, record.revision)
    return stored


def add_to_result(work: UnitOfWork, waiting: Sequence[Offer]) -> tuple[StoredOffer, ...]:
    """Add public buttons, such as **Roll Debt Check**, to be committed with the result that carries them.

    They are not answers to one question, so each has its own idempotency key.
    """
    ctx = work.ctx
    added = []
    for offer in waiting:
        idempotency_key = random_id(ctx.services.chance)
        stored = _as_stored(ctx, work.record, offer, idempotency_key)
        expires_at = ctx.services.clock() + OFFER_LIFE
        work.writes.append(offers.add(stored, work.record.revision, expires_at))
        added.append(stored)
    return tuple(added)


@serialized
async def store_offers_for_crews(ctx: RequestContext, choices: Sequence[tuple[str, str, Request]]) -> list[StoredOffer]:
    """Store an offer for each `(crew id, label, request)`. They are for the caller, who can take just one.

    No crew's document is read, so this works for a crew that does not load.
    """
    just_the_caller = People(ctx, await people.find(ctx.db, ctx.guild_id, ctx.user.user_id))
    idempotency_key = _key_for_a_question(ctx)
    stored = [
        StoredOffer(
            id=random_id(ctx.services.chance),
            crew_id=crew_id,
            idempotency_key=idempotency_key,
            person_id=just_the_caller.caller.id,
            request=packed(request),
            label=label,
            reason=ctx.reason,
            entered=ctx.entered,
        )
        for crew_id, label, request in choices
    ]
    await _save(ctx, just_the_caller.writes, idempotency_key, stored, revision=0)
    return stored


@serialized
async def clarify(ctx: RequestContext, unclear: Clarify) -> StoredQuestion:
    """Ask what an ambiguous amount means, with a button for each reading."""
    choices = []
    for label, key, arguments in unclear.readings:
        request = unpacked(LoggedAction(key=key, arguments=arguments))
        choices.append(Offer(label, request))
    placeholders = " and ".join("**{}**" for _ in unclear.typed)
    cause = f"{placeholders} is ambiguous: that mark could be a decimal point. How much do you mean?"
    work = UnitOfWork(ctx, await write_access(ctx, Level.PLAYER))
    return await ask(work, Question(cause, *unclear.typed, offers=choices))


async def resume(ctx: RequestContext, offer_id: str) -> tuple[RequestContext, StoredOffer]:
    """Return the context in which to make a pressed button's request, and the offer that holds that request.

    The caller's level and the guards are checked later, when the request is made.
    """
    offer = await offers.find(ctx.db, ctx.guild_id, offer_id, ctx.services.clock())
    if offer is None:
        raise Stale("That has already been answered or undone, or has expired after a week, so nothing changed.")
    if offer.person_id is not None:
        person = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
        if person is None or person.id != offer.person_id:
            raise Refusal("That button is for whoever was asked.")
    resumed = replace(
        ctx,
        crew_id=offer.crew_id,
        idempotency_key=offer.idempotency_key,
        guards=offer.guards,
        reason=offer.reason,
        entered=offer.entered,  # dice that were rolled at the table
        replayed=offer.replayed,  # dice that the bot has rolled already, as for a secret check
    )
    return resumed, offer


async def close(ctx: RequestContext, offer: StoredOffer) -> None:
    """Remove an answered question's buttons. An answer that only read the books had no commit to do that in."""
    await ctx.db.commit(offers.close_private(offer.idempotency_key))


async def still_stands(services: Services, record: CrewRecord, offer_id: str) -> bool:
    """Whether the offer is still open, and none of its guards has changed."""
    offer = await offers.find(services.db, record.guild_id, offer_id, services.clock())
    return offer is not None and not _has_lapsed(record, offer)


async def of_result(services: Services, record: CrewRecord, number: int) -> tuple[StoredOffer, ...]:
    """Return the public buttons that came with that entry and can still be pressed."""
    found = await offers.of_result(services.db, record.id, number, services.clock())
    return tuple(offer for offer in found if not _has_lapsed(record, offer))


def _has_lapsed(record: CrewRecord, offer: StoredOffer) -> bool:
    return any(has_changed(record, guard) for guard in offer.guards)


def _key_for_a_question(ctx: RequestContext) -> str:
    """A question that follows from a button keeps that button's key, so that the whole chain acts only once."""
    return ctx.idempotency_key or random_id(ctx.services.chance)


def _as_stored(ctx: RequestContext, record: CrewRecord, offer: Offer, idempotency_key: str) -> StoredOffer:
    """Return the offer ready to store, with its guards filled in, and not reserved for any one person."""
    return StoredOffer(
        id=random_id(ctx.services.chance),
        crew_id=record.id,
        idempotency_key=idempotency_key,
        person_id=None,
        request=packed(offer.request),
        label=offer.label,
        guards=tuple(as_of_now(record, guard) for guard in offer.guards),
    )


async def _save(
    ctx: RequestContext, writes: list[Write], idempotency_key: str, stored: list[StoredOffer], revision: int
) -> None:
    """Commit `writes` and a question's buttons. If it follows from an answer, it replaces the question answered."""
    expires_at = ctx.services.clock() + OFFER_LIFE
    added = [offers.add(offer, revision, expires_at) for offer in stored]
    await ctx.db.commit(*writes, offers.close_private(idempotency_key), *added)
