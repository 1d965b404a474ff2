"""Files to and from Discord."""

import asyncio
import gzip
import re
from typing import Literal

import discord

from bot.rules.refusal import Refusal
from bot.service.crew_file import MAX_FILE
from bot.service.exports import as_json
from bot.service.reports import History
from bot.ui.markup import counted
from bot.ui.message import UNDELIVERED, Reply, Upload, card
from bot.ui.wiki import as_markdown

Format = Literal["json", "markdown"]

_WRITERS = {"json": (as_json, ".json"), "markdown": (as_markdown, ".md")}


async def export(history: History, format: Format, upload_limit: int) -> Reply:
    crew, (write, suffix) = history.account.crew, _WRITERS[format]
    name = (re.sub(r"[^a-z0-9]+", "-", crew.name.lower()).strip("-") or "crew") + suffix
    content = await asyncio.to_thread(write, history)
    if len(content) > min(upload_limit, MAX_FILE):  # an import takes no more, whatever this server allows
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > upload_limit:
        raise Refusal("Even compressed, this export is past Discord's limit for a file. Ask the host for a backup.")
    use = "`/crew import` reads it, in any server." if format == "json" else "Paste it into your campaign wiki."
    text = f"The whole crew, and a log of {counted(len(history.documents), 'action')}. {use}"
    return Reply(card("Export", text, crew=crew.name), upload=Upload(name, content), private=True)


async def download(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
