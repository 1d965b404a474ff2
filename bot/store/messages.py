"""Public messages whose buttons must go once they are answered."""

import json

from sqlalchemy import RowMapping, bindparam, delete, insert, select, update

from bot.records import PostedMessage
from bot.store.database import Database, Write
from bot.store.schema import messages

_INSERT = insert(messages)
_FORGET_CONSOLES = delete(messages).where(messages.c.crew_id == bindparam("crew"), messages.c.console)


async def of_crew(db: Database, crew_id: str) -> list[PostedMessage]:
    """Return the crew's tracked messages, newest first."""
    rows = await db.read(select(messages).where(messages.c.crew_id == crew_id).order_by(messages.c.message_id.desc()))
    return [_loaded(row) for row in rows]


def _loaded(row: RowMapping) -> PostedMessage:
    fields = dict(row)
    fields["controls"] = tuple(tuple(control) for control in json.loads(row["controls"]))
    return PostedMessage(**fields)


def add(message: PostedMessage) -> list[Write]:
    """Track a message. Only a crew's newest console is tracked, so a console replaces any earlier one."""
    writes = []
    if message.console:
        writes.append(Write(_FORGET_CONSOLES, [{"crew": message.crew_id}]))
    row = message._asdict() | {"controls": json.dumps(message.controls)}
    writes.append(Write(_INSERT, [row]))
    return writes


def save(message: PostedMessage) -> Write:
    """Record which controls the message still has."""
    this_message = update(messages).where(messages.c.message_id == message.message_id)
    return Write(this_message.values(controls=json.dumps(message.controls)))


def forget(message: PostedMessage) -> Write:
    return Write(delete(messages).where(messages.c.message_id == message.message_id))


def forget_outside(crew_id: str, channel_id: int) -> Write:
    """Stop tracking the crew's messages in every channel but that one."""
    return Write(delete(messages).where(messages.c.crew_id == crew_id, messages.c.channel_id != channel_id))
