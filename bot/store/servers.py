"""What is kept about a server as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, delete, exists, insert, select, update

from bot.store.crews import HIDDEN
from bot.store.database import Database, Write
from bot.store.schema import crews, old_boards, people, servers

_GUILD = bindparam("guild", type_=BigInteger)
_THE_SERVER = servers.c.guild_id == _GUILD
_ENSURE = insert(servers).from_select(["guild_id"], select(_GUILD).where(~exists().where(_THE_SERVER)))


class Presence(NamedTuple):
    application_id: int | None  # the one last seen in the server
    commands_only: bool = False
    absent_days: int = 0
    counted_day: int | None = None


async def warden_role(db: Database, guild_id: int) -> int | None:
    return next(iter(await db.scalars(select(servers.c.warden_role_id).where(_THE_SERVER), guild=guild_id)), None)


def set_warden_role(guild_id: int, role_id: int | None) -> tuple[Write, Write]:
    rows = [{"guild": guild_id}]
    return Write(_ENSURE, rows), Write(update(servers).where(_THE_SERVER).values(warden_role_id=role_id), rows)


async def presences(db: Database) -> dict[int, Presence]:
    rows = await db.read(select(servers))
    return {row["guild_id"]: Presence(*(row[name] for name in Presence._fields)) for row in rows}


def set_presence(guild_ids: Sequence[int], presence: Presence) -> tuple[Write, Write]:
    rows = [{"guild": guild_id} for guild_id in guild_ids]
    return Write(_ENSURE, rows), Write(update(servers).where(_THE_SERVER).values(presence._asdict()), rows)


def count_absent_day(guild_ids: Sequence[int], day: int) -> tuple[Write, Write]:
    """The day on which an absence is first noticed is not counted, and no day is counted twice."""
    rows = [{"guild": guild_id} for guild_id in guild_ids]
    another_day = update(servers).where(_THE_SERVER, servers.c.counted_day != day)
    return (
        Write(another_day.values(absent_days=servers.c.absent_days + 1), rows),
        Write(update(servers).where(_THE_SERVER).values(counted_day=day), rows),
    )


def purge(guild_id: int, after_days: int) -> list[Write]:
    """Hides the server's crews and deletes the rest. Does nothing if it has been seen since."""
    absence = servers.alias()
    still_gone = exists().where(absence.c.guild_id == guild_id, absence.c.absent_days >= after_days)
    hide = update(crews).where(crews.c.guild_id == guild_id, still_gone).values(HIDDEN)
    deletes = [delete(table).where(table.c.guild_id == guild_id, still_gone) for table in (people, old_boards, servers)]
    return [Write(hide), *map(Write, deletes)]
