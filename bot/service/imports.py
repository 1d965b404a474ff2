"""Bringing a crew in from a file: always a new crew, whole or not at all."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.service.call import Call
from bot.service.crew_file import CrewFile, need_small, read_crew_file
from bot.service.draft import Receipt, in_turn
from bot.service.registry import Registration, need_registrar, open_account
from bot.store import ledger


async def import_crew(call: Call, size: int, download: Callable[[], Awaitable[bytes]], name: str | None) -> Receipt:
    await need_registrar(call)
    need_small(size)
    name = None if name is None else Registration(name=name).name
    content = await download()
    async with call.books.importing:
        return await _open(call, await asyncio.to_thread(read_crew_file, content, call.books.chance, name))


@in_turn
async def _open(call: Call, file: CrewFile) -> Receipt:
    draft = await open_account(call, file.crew)
    draft.edit(revision=len(file.log))
    draft.writes.append(ledger.adopt(draft.account.id, file.log))
    draft.seat(draft.author, warden=True)
    return await draft.commit("Crew imported")
