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
    person: StoredPerson | None  # the user who asked, if the bot has stored them
    row: RowMapping

    @property
    def document(self) -> str:
        return str(self.row["document"])

    def record(self) -> CrewRecord:
        """Parse the row. Raises `Unreadable` if its document does not load."""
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
    """How much was imported, for one crew or for a whole server."""

    entries: int
    size: int  # in bytes


class CrewDocument(NamedTuple):
    """A crew's unparsed document, with enough to tell the host which crew it is."""

    id: str
    name: str
    guild_id: int
    document: str


class HiddenCrew(NamedTuple):
    """A crew that is being imported or deleted."""

    guild_id: int
    id: str


# The columns of a hidden crew. Having no `name_key` leaves its name free for another.
HIDDEN: dict[str, object] = {"hidden": True, "name_key": None}

# Each crew, with the asking user's row in `people` and their row in its `members`, where they have them.
_WITH_USER = crews.outerjoin(
    people, and_(people.c.guild_id == crews.c.guild_id, people.c.user_id == bindparam("user_id"))
).outerjoin(members, and_(members.c.crew_id == crews.c.id, members.c.person_id == people.c.id))
_IN_GUILD = and_(crews.c.guild_id == bindparam("guild_id"), ~crews.c.hidden)
# The ids of a crew's channels besides its home, joined by commas.
_CHANNELS = (
    select(func.aggregate_strings(cast(channels.c.channel_id, Text), ","))
    .where(channels.c.crew_id == crews.c.id)
    .scalar_subquery()
    .label("channels")
)
_homes = crews.alias("homes")
# The ids of the crews that play in a channel. As a union, each half uses an index however many crews there are.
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
    """Return at most two of the crews that play in a channel, which is enough to tell one crew from several."""
    rows = await db.read(_PLAYING_IN, guild_id=guild_id, user_id=user_id, channel_id=channel_id)
    return [_found(row) for row in rows]


async def with_person(db: Database, guild_id: int, user_id: int, person_id: str) -> list[Found]:
    """Return the crews that list the person as a player, or in which they have played a character."""
    as_json = f'"{person_id}"'
    mentions_them = crews.c.players.contains(as_json) | crews.c.played_by.contains(as_json)
    rows = await db.read(_FULL.where(_IN_GUILD, mentions_them), guild_id=guild_id, user_id=user_id)
    return [_found(row) for row in rows]


async def listings(db: Database, guild_id: int, user_id: int) -> list[Listing]:
    """Return a server's crews in the order of their names, each with the user's membership of it."""
    return [_listing(row) for row in await db.read(_LISTINGS, guild_id=guild_id, user_id=user_id)]


async def count(db: Database, guild_id: int) -> int:
    (total,) = await db.scalars(select(func.count()).select_from(crews).where(_IN_GUILD), guild_id=guild_id)
    return int(total)


async def imported(db: Database, guild_id: int) -> Imported:
    """Return the total of what was imported for the crews that a server still has."""
    entries = func.sum(crews.c.imported_entries).label("entries")
    size = func.sum(crews.c.imported_bytes).label("size")
    (row,) = await db.read(select(entries, size).where(_IN_GUILD), guild_id=guild_id)
    return Imported(int(row["entries"] or 0), int(row["size"] or 0))  # a sum over no crews is null


async def documents_after(db: Database, crew_id: str, count: int) -> list[CrewDocument]:
    """Return the next `count` crews of any server, in the order of their ids."""
    columns = select(crews.c.id, crews.c.name, crews.c.guild_id, crews.c.document)
    rows = await db.read(columns.where(crews.c.id > crew_id).order_by(crews.c.id).limit(count))
    return [CrewDocument(**row) for row in rows]


def save(before: CrewRecord | None, after: CrewRecord) -> list[Write]:
    """Insert the crew if there is no `before`, and otherwise update it."""
    if before is None:
        return [Write(_INSERT, [_state_columns(after) | _indexed_columns(after) | {"id": after.id}])]
    key: dict[str, object] = {"crew_id": after.id}
    writes = [Write(_UPDATE, [_state_columns(after) | key])]
    # The indexed columns are written only when they change, since each index costs a page write.
    if before.crew.name != after.crew.name or before.home != after.home:
        writes.append(Write(_UPDATE, [_indexed_columns(after) | key]))
    return writes


def save_seating(record: CrewRecord) -> Write:
    """Save only the seating, for a change that makes no entry and so does not move the revision."""
    return Write(update(crews).where(crews.c.id == record.id).values(_seating_columns(record)))


def add_channel(crew_id: str, channel_id: int) -> Write:
    return Write(insert(channels).values(crew_id=crew_id, channel_id=channel_id))


def forget_channels(crew_id: str) -> Write:
    return Write(delete(channels).where(channels.c.crew_id == crew_id))


def add_hidden(record: CrewRecord, size: Imported) -> Write:
    """Insert a crew that is being imported. It is hidden, and is there so that its log has a row to refer to."""
    totals = {"id": record.id, "imported_entries": size.entries, "imported_bytes": size.size}
    return Write(_INSERT, [_state_columns(record) | _indexed_columns(record) | HIDDEN | totals])


def unhide(record: CrewRecord) -> Write:
    return Write(_UPDATE, [_indexed_columns(record) | {"crew_id": record.id, "hidden": False}])


def hide(crew_id: str) -> Write:
    """Hide a crew, which to everyone is its deletion. Its rows can then be removed a few at a time."""
    return Write(update(crews).where(crews.c.id == crew_id).values(HIDDEN))


async def hidden(db: Database) -> list[HiddenCrew]:
    rows = await db.read(select(crews.c.guild_id, crews.c.id).where(crews.c.hidden))
    return [HiddenCrew(**row) for row in rows]


def remove_hidden(crew_id: str) -> Write:
    return Write(delete(crews).where(crews.c.id == crew_id, crews.c.hidden))


def forget_people_without_crews(guild_id: int) -> Write:
    """Delete all of a server's people if it has no crew left, and otherwise nobody."""
    has_a_crew = exists().where(crews.c.guild_id == guild_id, ~crews.c.hidden)
    return Write(delete(people).where(people.c.guild_id == guild_id, ~has_a_crew))


def _state_columns(record: CrewRecord) -> dict[str, object]:
    """Return the columns that are written with every entry."""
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
        **_seating_columns(record),
        "letters": json.dumps(record.letters),
        "document": dump_crew(record.crew),
    }


def _seating_columns(record: CrewRecord) -> dict[str, object]:
    players = {person: vars(player) for person, player in record.players.items()}
    return {"players": json.dumps(players), "played_by": json.dumps(record.played_by)}


def _indexed_columns(record: CrewRecord) -> dict[str, object]:
    """Return the columns that a crew is looked up by: its server, its name and its home."""
    return {"guild_id": record.guild_id, "name_key": name_key(record.crew.name), **record.home._asdict()}


def _listing(row: RowMapping) -> Listing:
    channel_ids = row["channels"].split(",") if row["channels"] else []
    return Listing(
        id=row["id"],
        name=row["name"],
        debt=row["debt"],
        outlaw=row["outlaw"],
        home=Home(row["channel_id"], row["parent_id"]),
        role_id=row["role_id"],
        retired=row["retired"],
        revision=row["revision"],
        membership=membership_in(row),
        channels=tuple(map(int, channel_ids)),
        played_at=row["played_at"],
    )


def _found(row: RowMapping) -> Found:
    person = StoredPerson(row["person_id"], row["person_name"]) if row["person_id"] else None
    return Found(_listing(row), person, row)
