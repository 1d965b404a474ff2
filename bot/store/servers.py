"""What is kept about a server as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, delete, exists, insert, select, update

from bot.store.crews import HIDDEN
from bot.store.database import Database, Write
from bot.store.schema import crews, old_boards, people, servers

_GUILD = bindparam("guild", type_=BigInteger)
_THE_SERVER = servers.c.guild_id == _GUILD
_INSERT_IF_MISSING = insert(servers).from_select(["guild_id"], select(_GUILD).where(~exists().where(_THE_SERVER)))


class Presence(NamedTuple):
    """Whether the bot is in a server, and if not, for how long it has been gone."""

    application_id: int | None  # the Discord application that was last seen in the server
    commands_only: bool = False  # the server uses the commands without the bot's user
    absent_days: int = 0
    counted_day: int | None = None  # the last day that was counted, or None while the bot's user is in the server


async def warden_role(db: Database, guild_id: int) -> int | None:
    role_ids = await db.scalars(select(servers.c.warden_role_id).where(_THE_SERVER), guild=guild_id)
    return role_ids[0] if role_ids else None


def set_warden_role(guild_id: int, role_id: int | None) -> tuple[Write, Write]:
    rows = [{"guild": guild_id}]
    set_role = update(servers).where(_THE_SERVER).values(warden_role_id=role_id)
    return Write(_INSERT_IF_MISSING, rows), Write(set_role, rows)


async def presences(db: Database) -> dict[int, Presence]:
    """Return the presence in every server that has a row, by server id."""
    rows = await db.read(select(servers))
    return {
        row["guild_id"]: Presence(row["application_id"], row["commands_only"], row["absent_days"], row["counted_day"])
        for row in rows
    }


def set_presence(guild_ids: Sequence[int], presence: Presence) -> tuple[Write, Write]:
    rows = [{"guild": guild_id} for guild_id in guild_ids]
    set_columns = update(servers).where(_THE_SERVER).values(presence._asdict())
    return Write(_INSERT_IF_MISSING, rows), Write(set_columns, rows)


def count_absent_day(guild_ids: Sequence[int], day: int) -> tuple[Write, Write]:
    """Add one to each server's days of absence, unless that day is already counted.

    The day on which an absence is first noticed is not counted: `counted_day` is null then, and in SQL `!=` never
    matches a null.
    """
    rows = [{"guild": guild_id} for guild_id in guild_ids]
    not_yet_counted = update(servers).where(_THE_SERVER, servers.c.counted_day != day)
    add_a_day = not_yet_counted.values(absent_days=servers.c.absent_days + 1)
    note_the_day = update(servers).where(_THE_SERVER).values(counted_day=day)
    return Write(add_a_day, rows), Write(note_the_day, rows)


def purge(guild_id: int, after_days: int) -> list[Write]:
    """Hide the server's crews, and delete all else about it. This does nothing if the bot has been seen in it since."""
    absence = servers.alias()
    still_gone = exists().where(absence.c.guild_id == guild_id, absence.c.absent_days >= after_days)
    writes = [Write(update(crews).where(crews.c.guild_id == guild_id, still_gone).values(HIDDEN))]
    for table in (people, old_boards, servers):  # `servers` comes last, since `still_gone` reads it
        writes.append(Write(delete(table).where(table.c.guild_id == guild_id, still_gone)))
    return writes
