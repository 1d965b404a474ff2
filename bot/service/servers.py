"""A server's own settings, and the people in it."""

from bot.rules.refusal import Refusal
from bot.service.call import Call
from bot.service.draft import in_turn
from bot.service.seats import need_admin
from bot.store import people, servers


async def warden_role(call: Call) -> int | None:
    need_admin(call, "see the server's setup")
    return await servers.warden_role(call.db, call.guild_id)


@in_turn
async def set_warden_role(call: Call, role_id: int | None) -> int | None:
    need_admin(call, "change the server's setup")
    if role_id == call.guild_id:
        raise Refusal("With that role anyone at all could register crews. Pick one that only your Wardens hold.")
    await call.db.commit(*servers.set_warden_role(call.guild_id, role_id))
    return role_id


@in_turn
async def erase_caller(call: Call) -> None:
    await call.db.commit(people.erase(call.guild_id, call.user.id))
    await call.db.scrub()
