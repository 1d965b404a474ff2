"""People, and the crews they were let into."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from bot.store.database import Database, Write
from bot.store.schema import members, people


class Person(NamedTuple):
    id: str
    name: str


class Membership(NamedTuple):
    id: str
    name: str
    warden: bool


async def find(db: Database, guild_id: int, user_id: int) -> Person | None:
    statement = select(people.c.id, people.c.name).where(people.c.guild_id == guild_id, people.c.user_id == user_id)
    return next((Person(**row) for row in await db.read(statement)), None)


async def names(db: Database, guild_id: int, ids: Collection[str]) -> dict[str, str]:
    statement = select(people.c.id, people.c.name).where(people.c.guild_id == guild_id, people.c.id.in_(ids))
    return {row["id"]: row["name"] for row in await db.read(statement)} if ids else {}


async def of_crew(db: Database, crew_id: str) -> list[Membership]:
    statement = select(people.c.id, people.c.name, members.c.warden).join(members).where(members.c.crew_id == crew_id)
    return [Membership(**row) for row in await db.read(statement.order_by(people.c.name))]


def add(guild_id: int, user_id: int, person: Person) -> Write:
    return Write(insert(people).values(id=person.id, guild_id=guild_id, user_id=user_id, name=person.name))


def rename(person: Person) -> Write:
    return Write(update(people).where(people.c.id == person.id).values(name=person.name))


def seat(crew_id: str, person_id: str, *, warden: bool) -> Write:
    return Write(insert(members).values(crew_id=crew_id, person_id=person_id, warden=warden))


def unseat(crew_id: str, person_id: str) -> Write:
    return Write(delete(members).where(members.c.crew_id == crew_id, members.c.person_id == person_id))


def erase(guild_id: int, user_id: int) -> Write:
    return Write(delete(people).where(people.c.guild_id == guild_id, people.c.user_id == user_id))
