"""What is kept about a server as a whole."""

from collections.abc import Sequence

from sqlalchemy import BigInteger, bindparam, delete, exists, insert, select, update

from bot.store.database import Database, Write
from bot.store.schema import crews, people, servers

_GUILD = bindparam("guild", type_=BigInteger)
_THE_SERVER = servers.c.guild_id == _GUILD
_ENSURE = insert(servers).from_select(["guild_id"], select(_GUILD).where(~exists().where(_THE_SERVER)))


async def warden_role(db: Database, guild_id: int) -> int | None:
    return next(iter(await db.scalars(select(servers.c.warden_role_id).where(_THE_SERVER), guild=guild_id)), None)


def set_warden_role(guild_id: int, role_id: int | None) -> tuple[Write, Write]:
    rows = [{"guild": guild_id}]
    return Write(_ENSURE, rows), Write(update(servers).where(_THE_SERVER).values(warden_role_id=role_id), rows)


async def tenancies(db: Database) -> dict[int, tuple[int | None, float | None]]:
    """For each server: the application last seen in it, and when that left."""
    return {row["guild_id"]: (row["application_id"], row["left_at"]) for row in await db.read(select(servers))}


def note(application_id: int, guild_ids: Sequence[int], left_at: float | None) -> tuple[Write, Write]:
    rows = [{"guild": guild_id} for guild_id in guild_ids]
    noted = update(servers).where(_THE_SERVER).values(application_id=application_id, left_at=left_at)
    return Write(_ENSURE, rows), Write(noted, rows)


def purge(guild_id: int, left_at: float) -> list[Write]:
    """Does nothing if the server has come back since."""
    departure = servers.alias()
    still_gone = exists().where(departure.c.guild_id == guild_id, departure.c.left_at == left_at)
    return [Write(delete(table).where(table.c.guild_id == guild_id, still_gone)) for table in (crews, people, servers)]
