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
from bot.service.unit_of_work import commit_for_certain, serialized
from bot.store import boards, crews, offers, people, servers


async def warden_role(ctx: RequestContext) -> int | None:
    """Return the role whose holders may register crews, if the server has one."""
    need_admin(ctx, "see the server's setup")
    return await servers.warden_role(ctx.db, ctx.guild_id)


@serialized
async def set_warden_role(ctx: RequestContext, role_id: int | None) -> int | None:
    need_admin(ctx, "change the server's setup")
    if role_id == ctx.guild_id:  # @everyone has the server's own id
        raise Refusal("With that role anyone at all could register crews. Pick one that only your Wardens hold.")

    async def is_set() -> bool:
        return await servers.warden_role(ctx.services.db, ctx.guild_id) == role_id

    await commit_for_certain(ctx, list(servers.set_warden_role(ctx.guild_id, role_id)), is_set)
    return role_id


async def known_name(services: Services, guild_id: int, user_id: int) -> str | None:
    """Return the name that the bot has stored for a user, if any."""
    person = await people.find(services.db, guild_id, user_id)
    return person.name if person else None


async def crews_run_alone(ctx: RequestContext) -> list[str]:
    """Return the names of the crews whose only Warden is the caller."""
    person = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
    return await people.crews_run_alone(ctx.db, person.id) if person else []


@serialized
async def erase_caller(ctx: RequestContext) -> list[str]:
    """Erase the caller's id and name from this server. Return the ids of their crews, whose consoles may name them."""
    writes = [
        people.erase(ctx.guild_id, ctx.user.user_id),
        offers.forget(await _offers_naming_the_caller(ctx)),
    ]
    records = await _crews_without_the_caller(ctx)
    for record in records:
        writes.append(crews.save_seating(record))
        writes.append(boards.mark_stale(record.id))

    async def is_erased() -> bool:
        return await people.find(ctx.services.db, ctx.guild_id, ctx.user.user_id) is None

    await commit_for_certain(ctx, writes, is_erased)
    await ctx.db.scrub()
    return [record.id for record in records]


async def _offers_naming_the_caller(ctx: RequestContext) -> list[str]:
    offer_ids = []
    for offer in await offers.of_guild(ctx.db, ctx.guild_id):
        if any(user.user_id == ctx.user.user_id for user in _users_named_in(offer.request)):
            offer_ids.append(offer.id)
    return offer_ids


async def _crews_without_the_caller(ctx: RequestContext) -> list[CrewRecord]:
    """Return each crew that the caller has played in, as it will be once they are out of its seating."""
    person = await people.find(ctx.db, ctx.guild_id, ctx.user.user_id)
    if person is None:
        return []
    records = []
    for found in await crews.with_person(ctx.db, ctx.guild_id, ctx.user.user_id, person.id):
        with suppress(Unreadable):  # one damaged crew must not keep a name from being erased
            record = found.record()
            without_them = record.with_seating(record.seating.left_by(person.id))
            records.append(without_them.without_lapsed_answers(record))
    return records


def _users_named_in(waiting: LoggedAction) -> Sequence[DiscordUser]:
    """Return the users that a stored request names, as `/player add` does, looking inside any request it carries."""
    match unpacked(waiting):
        case AddPlayers(users=users):
            return users
        case RemovePlayer(user=user) | AssignCharacter(player=user):
            return [user]
        case PlayHere(then=then):
            return _users_named_in(then)
        case Clarify(readings=readings):
            named: list[DiscordUser] = []
            for _label, key, arguments in readings:
                named += _users_named_in(LoggedAction(key=key, arguments=arguments))
            return named
    return []
