"""Finding and saving crews."""

import json
from typing import NamedTuple

from sqlalchemy import RowMapping, Text, and_, bindparam, cast, delete, exists, func, insert, select, union_all, update

from bot.records import CrewRecord, Home, Listing, StoredPerson
from bot.rules.state.seating import Player
from bot.rules.text import name_key
from bot.store.database import Database, Write
from bot.store.documents import dump_crew, load_crew
from bot.store.people import membership_in
from bot.store.schema import channels, crews, members, people


class Found(NamedTuple):
    """A crew's row, with its document not yet parsed, so that one unreadable crew does not hide another."""

    listing: Listing
    person: StoredPerson | None  # the user who asked
    row: RowMapping

    @property
    def document(self) -> str:
        return str(self.row["document"])

    def record(self) -> CrewRecord:
        row = self.row
        return CrewRecord(
            id=row["id"],
            guild_id=row["guild_id"],
            home=self.listing.home,
            crew=load_crew(row["document"]),
            role_id=row["role_id"],
            retired=row["retired"],
            revision=row["revision"],
            undo_at=row["undo_at"],
            redo_at=row["redo_at"],
            checked_at={"debt": row["debt_checked_at"], "outlaw": row["outlaw_checked_at"]},
            played_by=json.loads(row["played_by"]),
            letters=json.loads(row["letters"]),
            players={person: Player(**facts) for person, facts in json.loads(row["players"]).items()},
            channels=self.listing.channels,
            played_at=row["played_at"],
        )


class Imported(NamedTuple):
    entries: int
    size: int


HIDDEN: dict[str, object] = {"hidden": True, "name_key": None}

_WITH_USER = crews.outerjoin(
    people, and_(people.c.guild_id == crews.c.guild_id, people.c.user_id == bindparam("user_id"))
).outerjoin(members, and_(members.c.crew_id == crews.c.id, members.c.person_id == people.c.id))
_IN_GUILD = and_(crews.c.guild_id == bindparam("guild_id"), ~crews.c.hidden)
_CHANNELS = (
    select(func.aggregate_strings(cast(channels.c.channel_id, Text), ","))
    .where(channels.c.crew_id == crews.c.id)
    .scalar_subquery()
    .label("channels")
)
_homes = crews.alias("homes")
# A union, so that each half has an index however many crews the server has.
_IN_CHANNEL = union_all(
    select(_homes.c.id).where(
        _homes.c.guild_id == bindparam("guild_id"), _homes.c.channel_id == bindparam("channel_id")
    ),
    select(channels.c.crew_id).where(channels.c.channel_id == bindparam("channel_id")),
)

_FULL = select(
    crews, _CHANNELS, people.c.id.label("person_id"), people.c.name.label("person_name"), members.c.warden
).select_from(_WITH_USER)
_BY_ID = _FULL.where(_IN_GUILD, crews.c.id == bindparam("crew_id"))
_BY_NAME = _FULL.where(_IN_GUILD, crews.c.name_key == bindparam("name_key"))
_PLAYING_IN = _FULL.where(crews.c.id.in_(_IN_CHANNEL), ~crews.c.hidden).limit(2)

_LISTED = ("id", "name", "debt", "outlaw", "channel_id", "parent_id", "role_id", "retired", "revision", "played_at")
_LISTINGS = (
    select(*(crews.c[name] for name in _LISTED), _CHANNELS, members.c.warden)
    .select_from(_WITH_USER)
    .where(_IN_GUILD)
    .order_by(crews.c.name_key)
)
_INSERT = insert(crews)
_UPDATE = update(crews).where(crews.c.id == bindparam("crew_id"))


async def by_id(db: Database, guild_id: int, user_id: int | None, crew_id: str) -> Found | None:
    rows = await db.read(_BY_ID, guild_id=guild_id, user_id=user_id, crew_id=crew_id)
    return _found(rows[0]) if rows else None


async def by_name(db: Database, guild_id: int, user_id: int, name: str) -> Found | None:
    rows = await db.read(_BY_NAME, guild_id=guild_id, user_id=user_id, name_key=name_key(name))
    return _found(rows[0]) if rows else None


async def playing_in(db: Database, guild_id: int, user_id: int, channel_id: int) -> list[Found]:
    """At most two, which is enough to tell one crew from several."""
    return [
        _found(row) for row in await db.read(_PLAYING_IN, guild_id=guild_id, user_id=user_id, channel_id=channel_id)
    ]


async def with_person(db: Database, guild_id: int, user_id: int, person_id: str) -> list[Found]:
    """The crews that list the person as a player, or in which they have played a character."""
    mentions_them = crews.c.players.contains(f'"{person_id}"') | crews.c.played_by.contains(f'"{person_id}"')
    rows = await db.read(_FULL.where(_IN_GUILD, mentions_them), guild_id=guild_id, user_id=user_id)
    return [_found(row) for row in rows]


async def listings(db: Database, guild_id: int, user_id: int) -> list[Listing]:
    return [_listing(row) for row in await db.read(_LISTINGS, guild_id=guild_id, user_id=user_id)]


async def count(db: Database, guild_id: int) -> int:
    (total,) = await db.scalars(select(func.count()).select_from(crews).where(_IN_GUILD), guild_id=guild_id)
    return int(total)


async def imported(db: Database, guild_id: int) -> Imported:
    sums = select(func.sum(crews.c.imported_entries), func.sum(crews.c.imported_bytes)).where(_IN_GUILD)
    (row,) = await db.read(sums, guild_id=guild_id)
    entries, size = (int(total or 0) for total in row.values())
    return Imported(entries, size)


async def documents_after(db: Database, crew_id: str, count: int) -> list[tuple[str, str, int, str]]:
    """The id, name, server and document of the next few crews of any server, in the order of their ids."""
    columns = select(crews.c.id, crews.c.name, crews.c.guild_id, crews.c.document)
    rows = await db.read(columns.where(crews.c.id > crew_id).order_by(crews.c.id).limit(count))
    return [(row["id"], row["name"], row["guild_id"], row["document"]) for row in rows]


def save(before: CrewRecord | None, after: CrewRecord) -> list[Write]:
    if before is None:
        return [Write(_INSERT, [_state(after) | _place(after) | {"id": after.id}])]
    key: dict[str, object] = {"crew_id": after.id}
    moved = (before.crew.name, before.home) != (after.crew.name, after.home)
    # The indexed columns are written only when they change, since each index costs a page write.
    return [Write(_UPDATE, [_state(after) | key]), Write(_UPDATE, [_place(after) | key] if moved else [])]


def save_seating(record: CrewRecord) -> Write:
    """For a change that makes no entry, and so does not move the revision."""
    return Write(update(crews).where(crews.c.id == record.id).values(_seating(record)))


def add_channel(crew_id: str, channel_id: int) -> Write:
    return Write(insert(channels).values(crew_id=crew_id, channel_id=channel_id))


def forget_channels(crew_id: str) -> Write:
    return Write(delete(channels).where(channels.c.crew_id == crew_id))


def stage(record: CrewRecord, size: Imported) -> Write:
    """A hidden row for an import's log to hang on."""
    totals = {"id": record.id, "imported_entries": size.entries, "imported_bytes": size.size}
    return Write(_INSERT, [_state(record) | _place(record) | HIDDEN | totals])


def reveal(record: CrewRecord) -> Write:
    return Write(_UPDATE, [_place(record) | {"crew_id": record.id, "hidden": False}])


def hide(crew_id: str) -> Write:
    """The moment of deletion. Its rows are then removed a few at a time."""
    return Write(update(crews).where(crews.c.id == crew_id).values(HIDDEN))


async def hidden(db: Database) -> list[tuple[int, str]]:
    """Each with its server."""
    return [
        (row["guild_id"], row["id"])
        for row in await db.read(select(crews.c.guild_id, crews.c.id).where(crews.c.hidden))
    ]


def remove_hidden(crew_id: str) -> Write:
    return Write(delete(crews).where(crews.c.id == crew_id, crews.c.hidden))


def forget_people_without_crews(guild_id: int) -> Write:
    has_a_crew = exists().where(crews.c.guild_id == guild_id, ~crews.c.hidden)
    return Write(delete(people).where(people.c.guild_id == guild_id, ~has_a_crew))


def _state(record: CrewRecord) -> dict[str, object]:
    return {
        "name": record.crew.name,
        "debt": record.crew.debt,
        "outlaw": record.crew.outlaw,
        "role_id": record.role_id,
        "retired": record.retired,
        "revision": record.revision,
        "undo_at": record.undo_at,
        "redo_at": record.redo_at,
        "debt_checked_at": record.checked_at.get("debt"),
        "outlaw_checked_at": record.checked_at.get("outlaw"),
        "played_at": record.played_at,
        **_seating(record),
        "letters": json.dumps(record.letters),
        "document": dump_crew(record.crew),
    }


def _seating(record: CrewRecord) -> dict[str, object]:
    players = {person: vars(player) for person, player in record.players.items()}
    return {"players": json.dumps(players), "played_by": json.dumps(record.played_by)}


def _place(record: CrewRecord) -> dict[str, object]:
    return {"guild_id": record.guild_id, "name_key": name_key(record.crew.name), **record.home._asdict()}


def _listing(row: RowMapping) -> Listing:
    home = Home(row["channel_id"], row["parent_id"])
    return Listing(
        row["id"],
        row["name"],
        row["debt"],
        row["outlaw"],
        home,
        row["role_id"],
        row["retired"],
        row["revision"],
        membership_in(row),
        tuple(map(int, row["channels"].split(","))) if row["channels"] else (),
        row["played_at"],
    )


def _found(row: RowMapping) -> Found:
    return Found(_listing(row), StoredPerson(row["person_id"], row["person_name"]) if row["person_id"] else None, row)
