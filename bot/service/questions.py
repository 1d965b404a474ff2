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

OFFER_LIFE = 7 * 24 * 3600


class StoredQuestion(Refusal):
    """A question whose buttons are stored and ready to show."""

    def __init__(self, question: Refusal, stored: Sequence[StoredOffer]) -> None:
        super().__init__(question.cause, *question.quoted, advice=question.advice)
        self.offers, self.worth_retyping = stored, question.worth_retyping


async def ask(work: UnitOfWork, question: Question) -> StoredQuestion:
    return StoredQuestion(question, await store_for_caller(work, question.offers))


async def store_for_caller(
    work: UnitOfWork, waiting: Sequence[Offer], replayed: tuple[int, ...] = ()
) -> list[StoredOffer]:
    """Store buttons for the caller alone, with the reason and dice that they gave."""
    ctx, access, caller = work.ctx, work.access, work.people
    idempotency_key, stored = ctx.idempotency_key or random_id(ctx.services.chance), []
    for offer in waiting:
        made = _stored(ctx, access.record, offer, idempotency_key)
        stored.append(
            made._replace(
                person_id=caller.caller.id,
                guards=ctx.guards + made.guards,
                reason=ctx.reason,
                entered=ctx.entered if offer.faces is None else offer.faces,
                replayed=replayed or ctx.replayed,
            )
        )
    await _save(ctx, [*caller.writes, *work.writes], idempotency_key, stored, access.record.revision)
    return stored


def for_a_result(ctx: RequestContext, record: CrewRecord, waiting: Sequence[Offer]) -> list[tuple[StoredOffer, Write]]:
    """Public buttons, which are committed with the result that carries them."""
    stored = [_stored(ctx, record, offer, random_id(ctx.services.chance)) for offer in waiting]
    return [(offer, offers.add(offer, record.revision, ctx.services.clock() + OFFER_LIFE)) for offer in stored]


@serialized
async def store_for_crews(ctx: RequestContext, choices: Sequence[tuple[str, str, Request]]) -> list[StoredOffer]:
    """A button for each crew id, label and request. It also works for a crew whose document does not load."""
    caller = People(ctx, await people.find(ctx.db, ctx.guild_id, ctx.user.user_id))
    idempotency_key = ctx.idempotency_key or random_id(ctx.services.chance)
    stored = [
        StoredOffer(
            id=random_id(ctx.services.chance),
            crew_id=crew_id,
            idempotency_key=idempotency_key,
            person_id=caller.caller.id,
            request=packed(request),
            label=label,
            reason=ctx.reason,
            entered=ctx.entered,
        )
        for crew_id, label, request in choices
    ]
    await _save(ctx, caller.writes, idempotency_key, stored, revision=0)
    return stored


@serialized
async def clarify(ctx: RequestContext, unclear: Clarify) -> StoredQuestion:
    choices = [Offer(label, unpacked(LoggedAction(key=key, arguments=given))) for label, key, given in unclear.readings]
    typed = " and ".join("**{}**" for _ in unclear.typed)
    cause = f"{typed} is ambiguous: that mark could be a decimal point. How much do you mean?"
    return await ask(
        UnitOfWork(ctx, await write_access(ctx, Level.PLAYER)), Question(cause, *unclear.typed, offers=choices)
    )


async def take_up(ctx: RequestContext, offer_id: str) -> tuple[RequestContext, StoredOffer]:
    """The request behind a button, and the context to make it in. Permission is checked when it is made."""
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
        entered=offer.entered,
        replayed=offer.replayed,
    )
    return resumed, offer


async def close(ctx: RequestContext) -> None:
    """For an answer that only read the books, and so had no commit to close its question."""
    if ctx.idempotency_key:
        await ctx.db.commit(offers.close_private(ctx.idempotency_key))


async def still_stands(services: Services, record: CrewRecord, offer_id: str) -> bool:
    offer = await offers.find(services.db, record.guild_id, offer_id, services.clock())
    return offer is not None and not any(has_changed(record, guard) for guard in offer.guards)


async def of_result(services: Services, record: CrewRecord, number: int) -> tuple[StoredOffer, ...]:
    found = await offers.of_result(services.db, record.id, number, services.clock())
    return tuple(offer for offer in found if not any(has_changed(record, each) for each in offer.guards))


def _stored(ctx: RequestContext, record: CrewRecord, offer: Offer, idempotency_key: str) -> StoredOffer:
    guards = tuple(as_of_now(record, guard) for guard in offer.guards)
    return StoredOffer(
        random_id(ctx.services.chance), record.id, idempotency_key, None, packed(offer.request), offer.label, guards
    )


async def _save(
    ctx: RequestContext, writes: list[Write], idempotency_key: str, stored: list[StoredOffer], revision: int
) -> None:
    """A question that follows from an answer takes the place of the one that was answered."""
    expires_at = ctx.services.clock() + OFFER_LIFE
    added = [offers.add(offer, revision, expires_at) for offer in stored]
    await ctx.db.commit(*writes, offers.close_private(idempotency_key), *added)
