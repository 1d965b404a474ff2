"""What is kept about a server as a whole."""

from sqlalchemy import BigInteger, bindparam, exists, insert, select, update

from bot.store.database import Database, Write
from bot.store.schema import servers

_GUILD = bindparam("guild", type_=BigInteger)
_THE_SERVER = servers.c.guild_id == _GUILD
_ENSURE = insert(servers).from_select(["guild_id"], select(_GUILD).where(~exists().where(_THE_SERVER)))


async def warden_role(db: Database, guild_id: int) -> int | None:
    return next(iter(await db.scalars(select(servers.c.warden_role_id).where(_THE_SERVER), guild=guild_id)), None)


def set_warden_role(guild_id: int, role_id: int | None) -> tuple[Write, Write]:
    rows = [{"guild": guild_id}]
    return Write(_ENSURE, rows), Write(update(servers).where(_THE_SERVER).values(warden_role_id=role_id), rows)
