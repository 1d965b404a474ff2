"""What is done with nobody asking: forgetting old offers, and servers that removed the bot."""

import logging
from collections.abc import Callable, Collection

from bot.service.call import Books
from bot.store import offers, servers

log = logging.getLogger(__name__)

GRACE = 30 * 24 * 3600


async def arrived(books: Books, application_id: int, guild_id: int) -> None:
    await books.db.commit(*servers.note(application_id, [guild_id], left_at=None))


async def removed(books: Books, application_id: int, guild_id: int) -> None:
    await books.db.commit(*servers.note(application_id, [guild_id], left_at=books.clock()))


async def sweep(books: Books, application_id: int, present: Collection[int], serves: Callable[[int], bool]) -> None:
    """`present` must include servers that are down. A server counts as gone only on this process's own shards,
    and only if this same application was seen in it, so that another bot's token purges nothing."""
    now, known = books.clock(), await servers.tenancies(books.db)
    here = [guild_id for guild_id in present if known.get(guild_id) != (application_id, None)]
    gone = {
        guild_id: left_at
        for guild_id, (tenant, left_at) in known.items()
        if tenant == application_id and serves(guild_id) and guild_id not in present
    }
    await books.db.commit(
        offers.expire(now),
        *servers.note(application_id, here, left_at=None),
        *servers.note(application_id, [guild_id for guild_id, left_at in gone.items() if left_at is None], left_at=now),
    )
    for guild_id, left_at in gone.items():
        if left_at is not None and left_at <= now - GRACE:
            await books.db.commit(*servers.purge(guild_id, left_at))
            log.info("Purged server %d, which removed the bot 30 days ago", guild_id)
