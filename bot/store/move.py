"""Copying every table from one database to another."""

from sqlalchemy import URL, NullPool, Table, delete, insert, select, tuple_
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import HostError
from bot.store.engines import describe, engine
from bot.store.migrate import migrate_without_committing
from bot.store.schema import crews, metadata, servers

_CHUNK = 1000  # rows that are copied at once


async def copy_tables(source: URL, target: URL) -> dict[str, int]:
    """Make the target's tables and copy everything, in one transaction. Return the number of rows in each table."""
    counts = dict.fromkeys(metadata.tables, 0)
    reader = engine(source, poolclass=NullPool)
    writer = engine(target, poolclass=NullPool)
    async with reader.connect() as old, writer.connect() as new:
        await new.run_sync(migrate_without_committing)
        if await new.scalar(select(crews.c.id).limit(1)):
            raise HostError(f"{describe(target)} already holds crews, so nothing was moved. Use an empty database.")
        await new.execute(delete(servers))  # a bot that was already started on it has noted its servers there
        for table in metadata.sorted_tables:
            counts[table.name] = await _copy_table(table, old, new)
        try:
            await new.commit()
        except DBAPIError:
            raise HostError(
                f"The connection to {describe(target)} was lost as the move was being saved. "
                "Run `debtbot doctor` in a minute. If it counts your crews, the move is done. If not, move again."
            ) from None
    return counts


async def _copy_table(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    """Copy the rows a chunk at a time, in the order of their primary key, and return how many there were."""
    key = table.primary_key.columns
    first_chunk = select(table).order_by(*key).limit(_CHUNK)
    next_chunk = first_chunk
    copied = 0
    while True:
        result = await old.execute(next_chunk)
        rows = result.mappings().all()
        if not rows:
            return copied
        await new.execute(insert(table), [dict(row) for row in rows])
        copied += len(rows)
        last_key = tuple(rows[-1][column.name] for column in key)
        next_chunk = first_chunk.where(tuple_(*key) > last_key)
