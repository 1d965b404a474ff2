"""Bringing a crew in from a file: always a new crew, whole or not at all."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.errors import InDoubt, Unavailable
from bot.records import CrewRecord
from bot.rules.dice import random_id
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext
from bot.service.pacing import paced
from bot.service.registrars import need_registrar
from bot.service.requests import Import
from bot.service.transfer.crew_file import GIB, CrewFile, entries_in, need_small, read_crew_file
from bot.service.unit_of_work import Receipt, Restarting, serialized
from bot.service.use_cases.deletion import erase
from bot.service.use_cases.registry import need_room_for_a_crew, start_crew
from bot.store import catches, crews, ledger
from bot.store.crews import Imported
from bot.store.ledger import RawEntry

# What the imported crews of one server may come to. Deleting one frees its share.
ALLOWANCE = Imported(entries=250_000, size=GIB)


async def import_crew(
    ctx: RequestContext, request: Import, size: int, download: Callable[[], Awaitable[bytes]]
) -> Receipt:
    """Add the crew in a file of `size` bytes, with the caller as its Warden. It stays hidden until it is all stored."""
    services = ctx.services
    await need_registrar(ctx, "import a crew", "Ask one to import it and make you its Warden with `/player add`")
    need_small(size)
    if request.name:  # a name that was typed can be refused before the file is downloaded
        await need_room_for_a_crew(ctx, request.name)
    async with services.workers.admit(ctx.guild_id, services.workers.files), services.import_lock:
        file = await services.workers.files.run(read_crew_file, await download(), request.name)
        await need_room_for_a_crew(ctx, file.crew.name)
        await _need_allowance(ctx, file)
        record = CrewRecord(
            random_id(services.chance),
            ctx.guild_id,
            ctx.here,
            file.crew,
            revision=file.entries,
            letters=file.letters,
            played_at=file.played_at,
        )
        try:
            await _store_hidden(ctx, record, file)
            return await _unhide(ctx, request, record)
        except InDoubt:
            raise  # the import may have gone through, so nothing is erased
        except Exception:
            if not services.closed:
                with suppress(Unavailable):  # if erasing fails, the crew stays hidden until the daily upkeep
                    await erase(services, record.id)
            raise


async def _need_allowance(ctx: RequestContext, file: CrewFile) -> None:
    used = await crews.imported(ctx.db, ctx.guild_id)
    if used.entries + file.entries > ALLOWANCE.entries or used.size + file.size > ALLOWANCE.size:
        raise Refusal(
            f"That would take this server past its limit for imports: {ALLOWANCE.entries:,} log entries or "
            f"{ALLOWANCE.size // GIB} GiB in all.",
            advice="Deleting an imported crew makes room, and so does leaving **log** out of the file.",
        )


async def _store_hidden(ctx: RequestContext, record: CrewRecord, file: CrewFile) -> None:
    """Store the crew hidden, and then its log in many short commits. One long one would delay every other server."""
    try:
        hidden_crew = crews.add_hidden(record, Imported(file.entries, file.size))
        await ctx.db.commit(hidden_crew, catches.add_imported(record.id, file.catches))
        await _store_the_log(ctx, record, file)
    except InDoubt as in_doubt:
        raise Unavailable(*in_doubt.args) from None  # however that commit went, the crew is still hidden


async def _store_the_log(ctx: RequestContext, record: CrewRecord, file: CrewFile) -> None:
    written = 0
    for chunk in file.chunks:
        if ctx.services.closed:
            raise Restarting
        entries = []
        for number, document in enumerate(entries_in(chunk), start=written + 1):
            entries.append(RawEntry(number, document, undone=file.undone.get(number, False)))
        await paced(ctx.db.commit(ledger.append_imported(record.id, entries, file.jobs)))
        written += len(entries)


@serialized
async def _unhide(ctx: RequestContext, request: Import, record: CrewRecord) -> Receipt:
    """Make the stored crew visible, in the same commit that logs its import."""
    work = await start_crew(ctx, record)
    work.stored = record  # unlike a newly registered crew, it already has a row
    work.writes.append(crews.unhide(record))
    work.add_member(work.people.caller, warden=True)
    return await work.commit(request)
