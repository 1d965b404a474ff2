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

_SECONDS_IN_A_DAY = 24 * 3600


def today(services: Services) -> int:
    """Return the number of whole days since 1970 began, in UTC."""
    return int(services.clock() // _SECONDS_IN_A_DAY)


async def arrived(services: Services, application_id: int, guild_id: int) -> None:
    """Record that the bot is in a server, which ends any count of days towards purging it."""
    await services.db.commit(*servers.set_presence([guild_id], Presence(application_id)))


async def removed(services: Services, application_id: int, guild_id: int) -> None:
    """Record that the bot was removed from a server, which starts the count towards `DAYS_AFTER_REMOVAL`."""
    presence = Presence(application_id, counted_day=today(services))
    await services.db.commit(*servers.set_presence([guild_id], presence))


async def used_without_the_bot(services: Services, application_id: int, guild_id: int) -> None:
    """Record a command from a server that lacks the bot's user, which restarts the count towards `DAYS_OF_SILENCE`."""
    presence = Presence(application_id, commands_only=True, counted_day=today(services))
    await services.db.commit(*servers.set_presence([guild_id], presence))


async def sweep(
    services: Services, application_id: int, present: Collection[int], serves: Callable[[int], bool]
) -> None:
    """Expire old offers, count a day against each absent server, and purge those that have been gone long enough.

    It also ends the count for any server that the bot is back in, and erases the crews that were left hidden.

    `present` is the servers that the bot is in, and must include any that are down. `serves` says whether a server is
    on this process's own shards.
    """
    presences = await servers.presences(services.db)
    presence_of_a_member = Presence(application_id)
    newly_present = [guild_id for guild_id in present if presences.get(guild_id) != presence_of_a_member]
    absent = []
    for guild_id, presence in presences.items():
        # Servers last seen by another application are left alone, so starting with another bot's token purges nothing.
        is_ours = presence.application_id in (application_id, None)
        if is_ours and serves(guild_id) and guild_id not in present:
            absent.append(guild_id)
    await services.db.commit(
        offers.expire(services.clock()),
        *servers.set_presence(newly_present, presence_of_a_member),
        *servers.count_absent_day(absent, today(services)),
    )
    await _purge_if_long_absent(services, absent)
    await _erase_hidden_crews(services, serves)


async def _purge_if_long_absent(services: Services, absent: list[int]) -> None:
    presences = await servers.presences(services.db)
    for guild_id in absent:
        presence = presences[guild_id]
        was_a_member = presence.application_id is not None and not presence.commands_only
        limit = DAYS_AFTER_REMOVAL if was_a_member else DAYS_OF_SILENCE
        if presence.absent_days >= limit:
            await services.db.commit(*servers.purge(guild_id, limit))
            log.info("Purged server %d, after %d days without it", guild_id, limit)


async def _erase_hidden_crews(services: Services, serves: Callable[[int], bool]) -> None:
    """Remove the rows that a purge, or a deletion or import that was cut off, has left behind."""
    async with services.import_lock:  # a crew that is being imported is hidden too, and must not be erased
        for crew in await crews.hidden(services.db):
            if serves(crew.guild_id):
                await erase(services, crew.id)
