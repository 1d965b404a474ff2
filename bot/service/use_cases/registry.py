"""A crew's place in its server: registering it, editing its name, channel and role, and retiring it."""

from dataclasses import replace

from bot.records import CrewRecord, Home, Listing
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.outlaw import is_an_unusual_start
from bot.rules.dice import random_id
from bot.rules.engine.request import Request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.events import Remarked, Seated
from bot.service.access import CrewAccess, Level
from bot.service.context import RequestContext
from bot.service.permissions import level_in, read_access, write_access
from bot.service.private_channels import is_public
from bot.service.registrars import need_registrar
from bot.service.requests import Rearrange, Register, Restore, Retire
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases import play
from bot.store import crews, messages, people

MAX_CREWS = 2000  # in one server


@serialized
async def register(ctx: RequestContext, request: Register) -> Receipt:
    """Start a new crew. Its Warden is the caller, unless the request names someone else."""
    await need_registrar(ctx)
    crew = Crew(name=request.name, debt=request.debt, outlaw=request.outlaw, creditor=request.creditor)
    home = request.home or ctx.here
    record = CrewRecord(random_id(ctx.services.chance), ctx.guild_id, home, crew, request.role_id)
    work = await start_crew(ctx, record)
    if request.warden is None or request.warden.user_id == ctx.user.user_id:
        work.add_member(work.people.caller, warden=True)
    else:
        work.add_member(await work.people.person(request.warden), warden=True)
        if not ctx.user.admin:  # an admin can run any crew, but anyone else would lose the one that they just made
            work.add_member(work.people.caller, warden=True)
    if is_an_unusual_start(crew):
        work.events.append(Remarked(remark="outlaw_hint"))
    return await work.commit(request)


async def need_room_for_a_crew(ctx: RequestContext, name: str) -> None:
    """Refuse a new crew if its name is taken, or if the server has all the crews that it may."""
    await _need_free_name(ctx, name)
    if await crews.count(ctx.db, ctx.guild_id) >= MAX_CREWS:
        raise Refusal(f"A server can hold at most {MAX_CREWS:,} crews. An admin can make room with `/crew delete`.")


async def start_crew(ctx: RequestContext, record: CrewRecord) -> UnitOfWork:
    """Return the unit of work that will add a new crew to the server."""
    await need_room_for_a_crew(ctx, record.crew.name)
    caller = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
    work = UnitOfWork(ctx, CrewAccess(record, caller, Level.WARDEN))
    work.stored = None  # so that the commit inserts its row
    return work


@serialized
async def rearrange(ctx: RequestContext, request: Rearrange) -> Receipt:
    """Edit the crew, its home and its role, all in one entry."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    if request.role_id and request.clear_role:
        raise Refusal("Give either `role` or `clear_role`, not both.")
    if request.edit.name:
        await _need_free_name(ctx, request.edit.name, except_crew_id=work.record.id)

    def wrap(edit: Request) -> Rearrange:
        assert isinstance(edit, EditCrew)
        return replace(request, edit=edit)

    # The rule comes first, since a question of its own must leave the home and the role as they are.
    game = await play.run_rule(work, request.edit, wrap)
    if request.home:
        _set_home(work, request.home)
    if request.role_id or request.clear_role:
        await _set_role(work, request.role_id)
    game.seating = work.record.seating
    return await play.save(work, game)


def _set_home(work: UnitOfWork, home: Home) -> None:
    """Make that the crew's only channel."""
    before = work.record
    if home.channel_id == before.home.channel_id and not before.channels:
        return
    work.record = replace(before, home=home, channels=())
    work.writes.append(crews.forget_channels(before.id))
    work.writes.append(messages.forget_outside(before.id, home.channel_id))
    work.events.append(Remarked(remark="new_channel"))
    if is_public(work.ctx.channels, work.record) and not is_public(work.ctx.channels, before):
        work.events.append(Remarked(remark="now_public"))


async def _set_role(work: UnitOfWork, role_id: int | None) -> None:
    old_role_id = work.record.role_id
    if role_id == old_role_id:
        return
    work.record = replace(work.record, role_id=role_id)
    work.events.append(Remarked(remark="new_role" if role_id else "no_role"))
    if old_role_id:
        await _unlist_players_by_role(work)


async def _unlist_players_by_role(work: UnitOfWork) -> None:
    """Take off the list of players everyone who played only by the old role.

    The bot cannot see who has the new role, so anyone who does is listed again when they next play.
    """
    members = await people.of_crew(work.ctx.db, work.record)
    by_role = [member.id for member in members if member.membership == "not_added" and member.id in work.record.players]
    work.set_seating(work.record.seating.without_players(by_role))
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
    """Bring a retired crew back into play."""

    def may_restore(crew: Listing) -> bool:
        return crew.retired and level_in(ctx, crew) is Level.WARDEN

    work = UnitOfWork(ctx, await read_access(ctx, Level.WARDEN, may_restore, restoring=True))
    if not work.record.retired:
        raise Refusal("**{}** is not retired, so there is nothing to restore.", work.record.crew.name)
    work.record = replace(work.record, retired=False)
    work.events.append(Remarked(remark="restored"))
    return await work.commit(request)


async def _need_free_name(ctx: RequestContext, name: str, except_crew_id: str | None = None) -> None:
    found = await crews.by_name(ctx.db, ctx.guild_id, ctx.user.user_id, name)
    if found and found.listing.id != except_crew_id:
        kind = "retired crew" if found.listing.retired else "crew"
        raise Refusal(f"This server already has a {kind} called **{{}}**. Give another name.", name)
