"""Actions that wait for a tap. Each holds only while the crew stays at the revision it was offered at."""

import json
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.rules.turn import Action
from bot.store.database import Database, Write
from bot.store.schema import crews, offers


class Held(NamedTuple):
    crew_id: str
    revision: int
    person_id: str | None  # none if anyone who may take the action may press
    action: Action
    reason: str | None = None
    entered: tuple[int, ...] = ()
    replayed: tuple[int, ...] = ()


def hold(offer_id: str, held: Held, expires_at: float) -> Write:
    document = {
        "action": type(held.action).__name__,
        "arguments": held.action.model_dump(mode="json"),
        "reason": held.reason,
        "entered": held.entered,
        "replayed": held.replayed,
    }
    row = {"crew_id": held.crew_id, "revision": held.revision, "person_id": held.person_id}
    return Write(insert(offers).values(id=offer_id, expires_at=expires_at, document=json.dumps(document), **row))


async def find(db: Database, guild_id: int, offer_id: str, now: float) -> Held | None:
    wanted = offers.c.id == offer_id, offers.c.expires_at > now, crews.c.guild_id == guild_id
    for row in await db.read(select(offers).join(crews).where(*wanted)):
        document = json.loads(row["document"])
        if kind := Action.kinds.get(document["action"]):
            action = kind.model_validate(document["arguments"])
            dice = tuple(document["entered"]), tuple(document["replayed"])
            return Held(row["crew_id"], row["revision"], row["person_id"], action, document["reason"], *dice)
    return None


def expire(now: float) -> Write:
    return Write(delete(offers).where(offers.c.expires_at <= now))
