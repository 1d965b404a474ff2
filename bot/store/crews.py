"""Finding and saving crews."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Executable,
    RowMapping,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from bot.rules.crew import Crew
from bot.rules.text import name_key
from bot.store.database import Database, Write
from bot.store.documents import dump_crew, load_crew
from bot.store.people import Person
from bot.store.schema import crews, members, people


@dataclass(frozen=True)
class Account:
    """A crew, with where it lives on Discord and how far its ledger has come."""

    id: str
    guild_id: int
    channel_id: int
    crew: Crew
    role_id: int | None = None
    retired: bool = False
    revision: int = 0
    undo_at: int | None = None
    redo_at: int | None = None
    debt_checked_at: float | None = None
    outlaw_checked_at: float | None = None
    played_by: Mapping[str, str] = field(default_factory=dict)


class Found(NamedTuple):
    """An account, and what the database knows of the user who asked."""

    account: Account
    person: Person | None
    warden: bool | None  # none for someone who was never added


class Listed(NamedTuple):
    name: str
    debt: int
    outlaw: int
    channel_id: int


_AS_IS = (
    "guild_id",
    "channel_id",
    "role_id",
    "retired",
    "revision",
    "undo_at",
    "redo_at",
    "debt_checked_at",
    "outlaw_checked_at",
)
# Saved apart from the rest, and only when they change, since an indexed column costs a page write.
_INDEXED = ("guild_id", "channel_id", "name_key")

_WITH_USER = crews.outerjoin(
    people, and_(people.c.guild_id == crews.c.guild_id, people.c.user_id == bindparam("user_id"))
).outerjoin(members, and_(members.c.crew_id == crews.c.id, members.c.person_id == people.c.id))
_IN_GUILD = crews.c.guild_id == bindparam("guild_id")
_THEIRS = or_(
    members.c.warden.is_not(None),
    and_(crews.c.role_id.is_not(None), crews.c.role_id.in_(bindparam("role_ids", expanding=True))),
)
_RETIRED = crews.c.retired == bindparam("retired")
_IN_CHANNEL = crews.c.channel_id == bindparam("channel_id")


def _finder(*conditions: ColumnElement[bool]) -> Executable:
    """Two rows are enough to tell one crew from several."""
    columns = crews, people.c.id.label("person_id"), people.c.name.label("person_name"), members.c.warden
    return select(*columns).select_from(_WITH_USER).where(_IN_GUILD, *conditions).limit(2)


_BY_ID = _finder(crews.c.id == bindparam("crew_id"))
_BY_NAME = _finder(crews.c.name_key == bindparam("name_key"))
_NEARBY = {
    (False, False): _finder(_RETIRED),
    (False, True): _finder(_RETIRED, _THEIRS),
    (True, False): _finder(_RETIRED, _IN_CHANNEL),
    (True, True): _finder(_RETIRED, _IN_CHANNEL, _THEIRS),
}
_SUGGESTED = (
    select(crews.c.name)
    .select_from(_WITH_USER)
    .where(
        _IN_GUILD,
        crews.c.retired.in_(bindparam("retired", expanding=True)),
        crews.c.name_key.contains(bindparam("part"), escape="/"),
    )
    .order_by(_THEIRS.desc(), _IN_CHANNEL.desc(), crews.c.name_key)
    .limit(25)
)
_INSERT = insert(crews)
_UPDATE = update(crews).where(crews.c.id == bindparam("crew_id"))


async def by_id(db: Database, guild_id: int, user_id: int | None, crew_id: str) -> list[Found]:
    return _found(await db.read(_BY_ID, guild_id=guild_id, user_id=user_id, crew_id=crew_id))


async def by_name(db: Database, guild_id: int, user_id: int, name: str) -> list[Found]:
    return _found(await db.read(_BY_NAME, guild_id=guild_id, user_id=user_id, name_key=name_key(name)))


async def nearby(
    db: Database, guild_id: int, user_id: int, channel_id: int | None, *, retired: bool, role_ids: Sequence[int] | None
) -> list[Found]:
    """Up to two crews of a channel, or of the whole server. With `role_ids`, only those the user belongs to."""
    statement = _NEARBY[channel_id is not None, role_ids is not None]
    scope = {"channel_id": channel_id, "retired": retired, "role_ids": role_ids}
    return _found(await db.read(statement, guild_id=guild_id, user_id=user_id, **scope))


async def suggested(
    db: Database, guild_id: int, user_id: int, channel_id: int, role_ids: Sequence[int], part: str, *retired: bool
) -> list[str]:
    literal = name_key(part).replace("/", "//").replace("%", "/%").replace("_", "/_")
    scope = {"channel_id": channel_id, "retired": retired, "role_ids": role_ids}
    return await db.scalars(_SUGGESTED, guild_id=guild_id, user_id=user_id, part=literal, **scope)


async def listed(db: Database, guild_id: int) -> list[Listed]:
    columns = (crews.c[name] for name in Listed._fields)
    statement = select(*columns).where(crews.c.guild_id == guild_id, ~crews.c.retired).order_by(crews.c.name_key)
    return [Listed(**row) for row in await db.read(statement)]


async def count(db: Database, guild_id: int) -> int:
    (total,) = await db.scalars(select(func.count()).select_from(crews).where(crews.c.guild_id == guild_id))
    return int(total)


def save(before: Account, after: Account) -> list[Write]:
    row = {name: getattr(after, name) for name in _AS_IS} | {
        "name": after.crew.name,
        "name_key": name_key(after.crew.name),
        "debt": after.crew.debt,
        "outlaw": after.crew.outlaw,
        "played_by": json.dumps(after.played_by),
        "document": dump_crew(after.crew),
    }
    if before.revision == 0:
        return [Write(_INSERT, [row | {"id": after.id}])]
    indexed = {name: row.pop(name) for name in _INDEXED}
    moved = (before.crew.name, before.channel_id) != (after.crew.name, after.channel_id)
    key = {"crew_id": after.id}
    return [Write(_UPDATE, [row | key]), Write(_UPDATE, [indexed | key] if moved else [])]


def remove(account: Account) -> tuple[Write, Write]:
    """With a server's last crew goes any reason to know its people."""
    no_crews = ~exists().where(crews.c.guild_id == account.guild_id)
    strangers = delete(people).where(people.c.guild_id == account.guild_id, no_crews)
    return Write(delete(crews).where(crews.c.id == account.id)), Write(strangers)


def _found(rows: Sequence[RowMapping]) -> list[Found]:
    return [
        Found(
            Account(
                id=row["id"],
                crew=load_crew(row["document"]),
                played_by=json.loads(row["played_by"]),
                **{name: row[name] for name in _AS_IS},
            ),
            Person(row["person_id"], row["person_name"]) if row["person_id"] else None,
            row["warden"],
        )
        for row in rows
    ]
