"""A crew's place in its server: registering it, editing its name, channel and role, and retiring it."""

from dataclasses import replace

from bot.records import CrewRecord, Listing
from bot.rules.actions.outlaw import is_an_unusual_start
from bot.rules.dice import random_id
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.events import Remarked, Seated
from bot.service.access import CrewAccess, Level
from bot.service.context import RequestContext, is_public
from bot.service.permissions import level_in, read_access, write_access
from bot.service.requests import Rearrange, Register, Restore, Retire
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases import play
from bot.store import crews, messages, people, servers

MAX_CREWS = 2000


@serialized
async def register(ctx: RequestContext, request: Register) -> Receipt:
    await need_registrar(ctx)
    crew = Crew(name=request.name, debt=request.debt, outlaw=request.outlaw, creditor=request.creditor)
    home = request.home or ctx.here
    work = await start_crew(ctx, CrewRecord(random_id(ctx.services.chance), ctx.guild_id, home, crew, request.role_id))
    someone_else = request.warden if request.warden and request.warden.user_id != ctx.user.user_id else None
    if someone_else:
        work.seat(await work.people.person(someone_else), warden=True)
    if not (someone_else and ctx.user.admin):  # an admin can run any crew, while anyone else needs the seat
        work.seat(work.people.caller, warden=True)
    if is_an_unusual_start(crew):
        work.events.append(Remarked(remark="outlaw_hint"))
    return await work.commit(request)


async def may_register(ctx: RequestContext) -> bool:
    return ctx.user.admin or await servers.warden_role(ctx.db, ctx.guild_id) in ctx.user.role_ids


async def need_registrar(
    ctx: RequestContext, attempt: str = "register a crew", advice: str = "Ask one to do it with you as its `warden`"
) -> None:
    if not await may_register(ctx):
        raise Refusal(
            f"Only a server admin, with Manage Server, can {attempt}.",
            advice=f"{advice}, or to open this to your role with `/setup`.",
        )


async def need_room_for(ctx: RequestContext, name: str) -> None:
    await _need_free_name(ctx, name)
    if await crews.count(ctx.db, ctx.guild_id) >= MAX_CREWS:
        raise Refusal(f"A server can hold at most {MAX_CREWS:,} crews. An admin can make room with `/crew delete`.")


async def start_crew(ctx: RequestContext, record: CrewRecord) -> UnitOfWork:
    await need_room_for(ctx, record.crew.name)
    work = UnitOfWork(ctx, CrewAccess(record, await people.find(ctx.db, ctx.guild_id, ctx.user.user_id), Level.WARDEN))
    work.stored = None
    return work


@serialized
async def rearrange(ctx: RequestContext, request: Rearrange) -> Receipt:
    access = await write_access(ctx, Level.WARDEN)
    record, work = access.record, UnitOfWork(ctx, access)
    if request.role_id and request.clear_role:
        raise Refusal("Give either `role` or `clear_role`, not both.")
    if request.edit.name:
        await _need_free_name(ctx, request.edit.name, record.id)
    if request.home and (request.home.channel_id != record.home.channel_id or record.channels):
        work.record = replace(work.record, home=request.home, channels=())
        work.writes += crews.forget_channels(record.id), messages.forget_outside(record.id, request.home.channel_id)
        work.events.append(Remarked(remark="new_channel"))
        if is_public(ctx.channels, work.record) and not is_public(ctx.channels, record):
            work.events.append(Remarked(remark="now_public"))
    if (request.role_id or request.clear_role) and request.role_id != record.role_id:
        work.record = replace(work.record, role_id=request.role_id)
        work.events.append(Remarked(remark="new_role" if request.role_id else "no_role"))
        if record.role_id:
            await _unlist_players_by_role(work)
    return await play.save(work, await play.decide(work, request.edit))


async def _unlist_players_by_role(work: UnitOfWork) -> None:
    """The bot cannot see who holds the new role, so anyone who does is listed again when they next play."""
    members = await people.of_crew(work.ctx.db, work.record)
    by_role = [member.id for member in members if member.membership == "not_added" and member.id in work.record.players]
    work.reseat(work.record.seating.without_players(by_role))
    work.events += [Seated(person=person, seat="old_role") for person in by_role]
    work.names |= {member.id: member.name for member in members}


@serialized
async def retire(ctx: RequestContext, request: Retire) -> Receipt:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    work.record = replace(work.record, retired=True)
    work.events.append(Remarked(remark="retired"))
    return await work.commit(request)


@serialized
async def restore(ctx: RequestContext, request: Restore) -> Receipt:
    def may_restore(crew: Listing) -> bool:
        return crew.retired and level_in(ctx, crew) is Level.WARDEN

    work = UnitOfWork(ctx, await read_access(ctx, Level.WARDEN, may_restore, restoring=True))
    if not work.record.retired:
        raise Refusal("**{}** is not retired, so there is nothing to restore.", work.record.crew.name)
    work.record = replace(work.record, retired=False)
    work.events.append(Remarked(remark="restored"))
    return await work.commit(request)


async def _need_free_name(ctx: RequestContext, name: str, owner: str | None = None) -> None:
    found = await crews.by_name(ctx.db, ctx.guild_id, ctx.user.user_id, name)
    if found and found.listing.id != owner:
        kind = "retired crew" if found.listing.retired else "crew"
        raise Refusal(f"This server already has a {kind} called **{{}}**. Give another name.", name)
