"""People, and the crews they were let into."""

from collections.abc import Collection

from sqlalchemy import RowMapping, and_, delete, exists, insert, select, update

from bot.records import CrewMember, CrewRecord, Membership, StoredPerson
from bot.store.database import Database, Write
from bot.store.schema import crews, members, people


async def find(db: Database, guild_id: int, user_id: int) -> StoredPerson | None:
    statement = select(people.c.id, people.c.name).where(people.c.guild_id == guild_id, people.c.user_id == user_id)
    rows = await db.read(statement)
    return StoredPerson(**rows[0]) if rows else None


async def names(db: Database, guild_id: int, ids: Collection[str]) -> dict[str, str]:
    """Return those people's names by id. Anyone who has been erased is left out."""
    if not ids:
        return {}
    statement = select(people.c.id, people.c.name).where(people.c.guild_id == guild_id, people.c.id.in_(ids))
    return {row["id"]: row["name"] for row in await db.read(statement)}


async def of_crew(db: Database, record: CrewRecord) -> list[CrewMember]:
    """Return everyone who was added to the crew, plays one of its characters, or has played by its role."""
    of_this_crew = members.c.crew_id == record.id
    added = select(members.c.person_id).where(of_this_crew)
    in_the_seating = {*record.played_by.values(), *record.players}
    statement = (
        select(people.c.id, people.c.name, people.c.user_id, members.c.warden)
        .outerjoin(members, and_(members.c.person_id == people.c.id, of_this_crew))
        .where(people.c.id.in_(added) | people.c.id.in_(in_the_seating))
        .order_by(people.c.name, people.c.id)
    )
    rows = await db.read(statement)
    return [CrewMember(row["id"], row["name"], row["user_id"], membership_in(row)) for row in rows]


def membership_in(row: RowMapping) -> Membership:
    """Read the `warden` column of an outer join on `members`, which is null for someone who was never added."""
    if row["warden"] is None:
        return "not_added"
    return "warden" if row["warden"] else "player"


async def crews_run_alone(db: Database, person_id: str) -> list[str]:
    """Return the names of the crews whose only Warden is that person."""
    other = members.alias()
    has_another_warden = exists().where(
        other.c.crew_id == members.c.crew_id, other.c.warden, other.c.person_id != person_id
    )
    statement = (
        select(crews.c.name)
        .join(members)
        .where(members.c.person_id == person_id, members.c.warden, ~has_another_warden, ~crews.c.hidden)
        .order_by(crews.c.name_key)
    )
    return await db.scalars(statement)


async def wardens_by_crew(db: Database, guild_id: int) -> dict[str, list[str]]:
    """Return the names of each crew's Wardens, by crew id."""
    statement = (
        select(members.c.crew_id, people.c.name)
        .join(people)
        .where(people.c.guild_id == guild_id, members.c.warden)
        .order_by(people.c.name)
    )
    wardens: dict[str, list[str]] = {}
    for row in await db.read(statement):
        wardens.setdefault(row["crew_id"], []).append(row["name"])
    return wardens


def add(guild_id: int, user_id: int, person: StoredPerson) -> Write:
    return Write(insert(people).values(id=person.id, guild_id=guild_id, user_id=user_id, name=person.name))


def rename(person: StoredPerson) -> Write:
    return Write(update(people).where(people.c.id == person.id).values(name=person.name))


def add_member(crew_id: str, person_id: str, *, warden: bool) -> Write:
    """Add the person to the crew, as a Warden or as a player."""
    return Write(insert(members).values(crew_id=crew_id, person_id=person_id, warden=warden))


def remove_member(crew_id: str, person_id: str) -> Write:
    return Write(delete(members).where(members.c.crew_id == crew_id, members.c.person_id == person_id))


def erase(guild_id: int, user_id: int) -> Write:
    """Delete a person. Their memberships and their private offers go with them."""
    return Write(delete(people).where(people.c.guild_id == guild_id, people.c.user_id == user_id))
