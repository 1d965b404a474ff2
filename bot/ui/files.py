"""Exports as uploads."""

import asyncio
import gzip
import re
from collections.abc import Callable

from bot.rules.refusal import Refusal
from bot.service.reports import History
from bot.ui.markup import counted
from bot.ui.message import Reply, Upload, card

_MAX_UPLOAD = 10 << 20  # whatever the server allows, since an import takes no more


async def export(history: History, write: Callable[[History], bytes], suffix: str, limit: int) -> Reply:
    crew, limit = history.account.crew, min(limit, _MAX_UPLOAD)
    name = (re.sub(r"[^a-z0-9]+", "-", crew.name.lower()).strip("-") or "crew") + suffix
    content = await asyncio.to_thread(write, history)
    if len(content) > limit:
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > limit:
        raise Refusal(f"Even compressed, this export is past the {limit >> 20} MiB limit. Ask the host for a backup.")
    text = f"The whole crew, and a log of {counted(len(history.documents), 'action')}."
    return Reply(card("Export", text, crew=crew.name), upload=Upload(name, content), private=True)
