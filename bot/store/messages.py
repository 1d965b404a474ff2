"""Public messages whose buttons must go once they are answered."""

import json

from sqlalchemy import bindparam, delete, insert, select, update

from bot.records import PostedMessage
from bot.store.database import Database, Write
from bot.store.schema import messages

_INSERT = insert(messages)
_CONSOLES = delete(messages).where(messages.c.crew_id == bindparam("crew"), messages.c.console)


async def of_crew(db: Database, crew_id: str) -> list[PostedMessage]:
    """Newest first."""
    rows = await db.read(select(messages).where(messages.c.crew_id == crew_id).order_by(messages.c.message_id.desc()))
    return [
        PostedMessage(**{**row, "controls": tuple(tuple(control) for control in json.loads(row["controls"]))})
        for row in rows
    ]


def add(message: PostedMessage) -> tuple[Write, Write]:
    """Of a crew's consoles, only the newest is kept."""
    row = message._asdict() | {"controls": json.dumps(message.controls)}
    return Write(_CONSOLES, [{"crew": message.crew_id}] if message.console else []), Write(_INSERT, [row])


def save(message: PostedMessage) -> Write:
    its = messages.c.message_id == message.message_id
    return Write(update(messages).where(its).values(controls=json.dumps(message.controls)))


def forget(message: PostedMessage) -> Write:
    return Write(delete(messages).where(messages.c.message_id == message.message_id))


def forget_outside(crew_id: str, channel_id: int) -> Write:
    return Write(delete(messages).where(messages.c.crew_id == crew_id, messages.c.channel_id != channel_id))
