"""Requests that wait for a tap."""

import json
from collections.abc import Collection

from sqlalchemy import ColumnElement, RowMapping, bindparam, delete, exists, insert, select

from bot.records import StoredOffer
from bot.rules.engine.request import Guard
from bot.rules.state.events import LoggedAction
from bot.rules.state.model import from_data, to_data
from bot.store import format1
from bot.store.database import Database, Write
from bot.store.documents import FORMAT
from bot.store.schema import crews, ledger, offers

_INSERT = insert(offers)
_CLOSE_QUESTION = delete(offers).where(offers.c.idempotency_key == bindparam("question"))
_IS_PUBLIC = offers.c.person_id.is_(None)
# A public offer is stored with the crew's revision before its result, so that result is the entry one higher.
_RESULT_IS_UNDONE = exists().where(
    _IS_PUBLIC, ledger.c.crew_id == offers.c.crew_id, ledger.c.number == offers.c.revision + 1, ledger.c.undone
)


def add(offer: StoredOffer, revision: int, expires_at: float) -> Write:
    """Store the offer. For a public one, `revision` is the crew's revision before the result that carries it."""
    document = {
        "format": FORMAT,
        "action": offer.request.key,
        "arguments": offer.request.arguments,
        "label": offer.label,
        "expected": [[to_data(guard, exclude={"value"}), guard.value] for guard in offer.guards],
        "reason": offer.reason,
        "entered": offer.entered,
        "replayed": offer.replayed,
    }
    row = {
        "id": offer.id,
        "crew_id": offer.crew_id,
        "person_id": offer.person_id,
        "idempotency_key": offer.idempotency_key,
        "revision": revision,
        "expires_at": expires_at,
        "document": json.dumps(document),
    }
    return Write(_INSERT, [row])


async def find(db: Database, guild_id: int, offer_id: str, now: float) -> StoredOffer | None:
    """Return the offer if it is still open, and is for a crew of that server."""
    found = await _open_offers(db, now, offers.c.id == offer_id, crews.c.guild_id == guild_id, ~crews.c.hidden)
    return found[0] if found else None


async def of_result(db: Database, crew_id: str, number: int, now: float) -> list[StoredOffer]:
    """Return the public offers that came with that entry, and are still open."""
    return await _open_offers(db, now, offers.c.crew_id == crew_id, _IS_PUBLIC, offers.c.revision == number - 1)


async def of_guild(db: Database, guild_id: int) -> list[StoredOffer]:
    """Return every offer that is stored for a server, even those that have expired."""
    rows = await db.read(select(offers).join(crews).where(crews.c.guild_id == guild_id))
    return [_loaded(row) for row in rows]


async def crews_with_public_ones(db: Database) -> list[str]:
    return await db.scalars(select(offers.c.crew_id).where(_IS_PUBLIC).distinct())


async def _open_offers(db: Database, now: float, *conditions: ColumnElement[bool]) -> list[StoredOffer]:
    """Return the offers that meet the conditions, leaving out any that has expired or whose result is undone."""
    statement = select(offers).join(crews).where(*conditions, offers.c.expires_at > now, ~_RESULT_IS_UNDONE)
    return [_loaded(row) for row in await db.read(statement)]


def _loaded(row: RowMapping) -> StoredOffer:
    document = json.loads(row["document"])
    if "format" not in document:
        document = format1.upgrade_offer(document, row["revision"])
    elif document["format"] == 2 and document["label"] == "Reveal":
        document["arguments"]["calls"] = []  # format 2 did not record which calls were open, so it answers none
    return StoredOffer(
        id=row["id"],
        crew_id=row["crew_id"],
        idempotency_key=row["idempotency_key"] or row["id"],
        person_id=row["person_id"],
        request=LoggedAction(key=document["action"], arguments=document["arguments"]),
        label=document.get("label", ""),
        guards=tuple(from_data(Guard, fields | {"value": value}) for fields, value in document["expected"]),
        reason=document["reason"],
        entered=tuple(document["entered"]),
        replayed=tuple(document["replayed"]),
    )


def close(idempotency_key: str) -> Write:
    """Delete every button of the question that has that key."""
    return Write(_CLOSE_QUESTION, [{"question": idempotency_key}])


def close_private(idempotency_key: str) -> Write:
    """Delete only a question's private buttons. A public one that led to it stays, in case it is never answered."""
    return Write(delete(offers).where(offers.c.idempotency_key == idempotency_key, offers.c.person_id.is_not(None)))


def forget(offer_ids: Collection[str]) -> Write:
    rows = [{"offer": offer_id} for offer_id in offer_ids]
    return Write(delete(offers).where(offers.c.id == bindparam("offer")), rows)


def expire(now: float) -> Write:
    return Write(delete(offers).where(offers.c.expires_at <= now))
