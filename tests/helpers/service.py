import asyncio
import itertools

from bot.delivery import worker_tasks
from bot.records import Home
from bot.service.context import DiscordUser, RequestContext
from bot.service.log_reader import locate
from bot.service.permissions import read_access
from bot.service.transfer import exports

ADMIN = DiscordUser(user_id=1, name="Admin", admin=True)
_ids = itertools.count(1)


def context(services, guild=1, **more):
    return RequestContext(services, next(_ids), guild, Home(guild), ADMIN, **more)


async def record_of(ctx):
    return (await read_access(ctx)).record


async def exported(ctx, limit=10 << 20):
    """The reply to an export, made on a thread instead of in a worker process."""
    source = await exports.to_export(ctx)
    log = locate(ctx.services, source.listing.id, source.listing.revision)
    return await asyncio.to_thread(worker_tasks.export_of, source, log, "json", limit)
