"""What is done with nobody asking: forgetting old offers, half-removed crews, and servers that have gone."""

import logging
from collections.abc import Callable, Collection

from bot.service.context import Services
from bot.service.use_cases.deletion import erase
from bot.store import crews, offers, servers
from bot.store.servers import Presence

log = logging.getLogger(__name__)

# Both count days on which the bot ran, so that neither a wrong clock nor a long break can use them up.
DAYS_AFTER_REMOVAL = 30
DAYS_OF_SILENCE = 400  # for a server that uses the commands without the bot's user, whose leaving cannot be seen


def today(services: Services) -> int:
    return int(services.clock() // 86400)


async def arrived(services: Services, application_id: int, guild_id: int) -> None:
    await services.db.commit(*servers.set_presence([guild_id], Presence(application_id)))


async def removed(services: Services, application_id: int, guild_id: int) -> None:
    await services.db.commit(*servers.set_presence([guild_id], Presence(application_id, counted_day=today(services))))


async def used_without_the_bot(services: Services, application_id: int, guild_id: int) -> None:
    presence = Presence(application_id, commands_only=True, counted_day=today(services))
    await services.db.commit(*servers.set_presence([guild_id], presence))


async def sweep(
    services: Services, application_id: int, present: Collection[int], serves: Callable[[int], bool]
) -> None:
    """`present` must include servers that are down.

    A server counts as absent only on this process's own shards, and not if another application was last seen in it,
    so that starting with another bot's token purges nothing.
    """
    db, known = services.db, await servers.presences(services.db)
    here = [guild_id for guild_id in present if known.get(guild_id) != Presence(application_id)]
    absent = [
        guild_id
        for guild_id, presence in known.items()
        if presence.application_id in (application_id, None) and serves(guild_id) and guild_id not in present
    ]
    await db.commit(
        offers.expire(services.clock()),
        *servers.set_presence(here, Presence(application_id)),
        *servers.count_absent_day(absent, today(services)),
    )
    known = await servers.presences(db)
    for guild_id in absent:
        presence = known[guild_id]
        was_a_member = presence.application_id is not None and not presence.commands_only
        limit = DAYS_AFTER_REMOVAL if was_a_member else DAYS_OF_SILENCE
        if presence.absent_days >= limit:
            await db.commit(*servers.purge(guild_id, limit))
            log.info("Purged server %d, after %d days without it", guild_id, limit)
    async with services.importing:  # an import under way is hidden too
        for guild_id, crew_id in await crews.hidden(db):
            if serves(guild_id):
                await erase(services, crew_id)
