"""Copying every table from one database to another of the same schema."""

from sqlalchemy import URL, NullPool, delete, insert, select, tuple_

from bot.errors import HostError
from bot.store.engines import describe, engine
from bot.store.schema import crews, metadata, servers

_CHUNK = 1000


async def copy_tables(source: URL, target: URL) -> dict[str, int]:
    """In one transaction. Returns the number of rows in each table."""
    counts = dict.fromkeys(metadata.tables, 0)
    reader, writer = (engine(url, poolclass=NullPool) for url in (source, target))
    async with reader.connect() as old, writer.begin() as new:
        if await new.scalar(select(crews.c.id).limit(1)):
            raise HostError(f"{describe(target)} already holds crews, so nothing was moved. Use an empty database.")
        await new.execute(delete(servers))  # a bot that was already started on it has noted its servers there
        for table in metadata.sorted_tables:
            key = table.primary_key.columns
            chunk = in_order = select(table).order_by(*key).limit(_CHUNK)
            while rows := (await old.execute(chunk)).mappings().all():
                await new.execute(insert(table), [dict(row) for row in rows])
                counts[table.name] += len(rows)
                chunk = in_order.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))
    return counts
