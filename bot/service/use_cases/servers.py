"""A server's own settings, and the people in it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.errors import Unreadable
from bot.records import CrewRecord
from bot.rules.refusal import Refusal
from bot.rules.state.events import LoggedAction
from bot.service.catalog import unpacked
from bot.service.context import DiscordUser, RequestContext, Services
from bot.service.permissions import need_admin
from bot.service.requests import AddPlayers, AssignCharacter, Clarify, PlayHere, RemovePlayer
from bot.service.unit_of_work import serialized
from bot.store import boards, crews, offers, people, servers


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
async def erase_caller(ctx: RequestContext) -> list[str]:
    """Returns the ids of the crews that they were in, whose consoles may name them."""
    user_id = ctx.user.user_id
    waiting = await offers.of_guild(ctx.db, ctx.guild_id)
    naming_them = [offer.id for offer in waiting if any(user.user_id == user_id for user in _named(offer.request))]
    writes = [people.erase(ctx.guild_id, user_id), offers.forget(naming_them)]
    records = await _crews_without_the_caller(ctx)
    for record in records:
        writes += crews.save_seating(record), boards.mark_stale(record.id)
    await ctx.db.commit(*writes)
    await ctx.db.scrub()
    return [record.id for record in records]


async def _crews_without_the_caller(ctx: RequestContext) -> list[CrewRecord]:
    person = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
    if person is None:
        return []
    records = []
    for found in await crews.with_person(ctx.db, ctx.guild_id, ctx.user.user_id, person.id):
        with suppress(Unreadable):  # one damaged crew must not keep a name from being erased
            record = found.record()
            records.append(record.with_seating(record.seating.left_by(person.id)).following(record))
    return records


def _named(waiting: LoggedAction) -> Sequence[DiscordUser]:
    """Other people's waiting requests can name a user, as `/player add` does."""
    match unpacked(waiting):
        case AddPlayers(users=users):
            return users
        case RemovePlayer(user=user) | AssignCharacter(player=user):
            return [user]
        case PlayHere(then=then):
            return _named(then)
        case Clarify(readings=readings):
            return [
                user for _, key, arguments in readings for user in _named(LoggedAction(key=key, arguments=arguments))
            ]
    return []
