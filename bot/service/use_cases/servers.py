"""A server's own settings, and the people in it."""

from bot.rules.refusal import Refusal
from bot.service.access import need_admin
from bot.service.context import RequestContext, Services
from bot.service.unit_of_work import serialized
from bot.store import offers, people, servers


async def warden_role(ctx: RequestContext) -> int | None:
    need_admin(ctx, "see the server's setup")
    return await servers.warden_role(ctx.db, ctx.guild_id)


@serialized
async def set_warden_role(ctx: RequestContext, role_id: int | None) -> int | None:
    need_admin(ctx, "change the server's setup")
    if role_id == ctx.guild_id:
        raise Refusal("With that role anyone at all could register crews. Pick one that only your Wardens hold.")
    await ctx.db.commit(*servers.set_warden_role(ctx.guild_id, role_id))
    return role_id


async def known_name(services: Services, guild_id: int, user_id: int) -> str | None:
    person = await people.find(services.db, guild_id, user_id)
    return person.name if person else None


async def crews_run_alone(ctx: RequestContext) -> list[str]:
    person = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
    return await people.crews_run_alone(ctx.db, person.id) if person else []


@serialized
async def erase_caller(ctx: RequestContext) -> None:
    user_id = ctx.user.user_id
    await ctx.db.commit(people.erase(ctx.guild_id, user_id), offers.forget_user(ctx.guild_id, user_id))
    await ctx.db.scrub()
