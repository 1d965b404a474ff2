"""Calling the service directly, as an admin."""

import asyncio
import itertools
import json

from sqlalchemy import select

from bot.delivery import worker_tasks
from bot.records import Home
from bot.service.context import DiscordUser, RequestContext
from bot.service.log_reader import locate
from bot.service.permissions import read_access
from bot.service.requests import Import
from bot.service.transfer import exports, imports
from bot.service.use_cases import upkeep
from bot.store import schema
from tests.helpers.table import DAY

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


APP = 7


async def bring_in(services, log, guild=2):
    file = json.dumps({"name": "Long", "log": log}).encode()

    async def download():
        return file

    return await imports.import_crew(context(services, guild), Import(), len(file), download)


async def sweep(services, present, *, days=1, step=1, application=APP, serves=lambda _: True):
    """The bot runs on that many days, `step` days apart. Returns the servers that still have a crew."""
    for _ in range(days):
        services.clock.now += step * DAY
        await upkeep.sweep(services, application, present, serves)
    return await services.db.scalars(select(schema.crews.c.guild_id).order_by(schema.crews.c.guild_id))
