"""Replies that read a whole log or a file, and so are made by a worker process."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import discord

from bot.delivery import worker_tasks
from bot.delivery.background import UNDELIVERED
from bot.records import CrewRecord
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext
from bot.service.log_reader import LogLocation, locate
from bot.service.requests import ExportFormat
from bot.service.transfer.exports import Exportable
from bot.views.message import Reply

P = ParamSpec("P")

_DOWNLOAD_TIMEOUT = 60  # seconds


async def report(
    ctx: RequestContext,
    task: Callable[Concatenate[CrewRecord, LogLocation, P], Reply],
    record: CrewRecord,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Reply:
    """Runs a task that reads the crew's whole log, such as drawing its chart, in a worker process."""
    workers = ctx.services.workers
    log = locate(ctx.services, record.id, record.revision)
    async with workers.admit(ctx.guild_id, workers.reports):
        return await workers.reports.run(task, record, log, *args, **kwargs)


async def export(ctx: RequestContext, source: Exportable, format: ExportFormat, upload_limit: int) -> Reply:
    """Returns a reply with the crew's file attached, which a worker process writes."""
    workers = ctx.services.workers
    log = locate(ctx.services, source.listing.id, source.listing.revision)
    async with workers.admit(ctx.guild_id, workers.files):
        return await workers.files.run(worker_tasks.export_of, source, log, format, upload_limit)


async def download(attachment: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(_DOWNLOAD_TIMEOUT):
            return await attachment.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
