import asyncio
import json

import pytest
from sqlalchemy import select

from bot.service import log_reader
from bot.service.requests import Redo, Undo
from bot.store import schema
from tests.helpers.service import bring_in, context, exported
from tests.helpers.steps import CRIME


async def test_an_earlier_chart_has_undone_exactly_what_was_undone_by_then(books):
    await books.open()
    await books.play(CRIME, Undo(), Redo())

    def undone_at_each_entry(_crew, log):
        return [[logged.number for logged in log.as_it_was_at(last) if logged.undone] for last in (2, 3, 4)]

    assert await books.read_log(undone_at_each_entry) == [[], [2], []]


@pytest.mark.parametrize("length", [log_reader.CHUNK - 2, log_reader.CHUNK - 1, log_reader.CHUNK, 1001])
async def test_a_log_is_read_whole_whatever_its_length(services, length):
    await bring_in(services, [{"reason": str(n)} for n in range(length)])
    content = (await exported(context(services, 2))).upload.content
    assert content.startswith(b'{\n  "format": ') and b'\n    "name": "Long",\n' in content
    log = json.loads(content)["log"]
    assert [entry["reason"] for entry in log] == [*map(str, range(length)), None]

    def backwards(location):
        with log_reader.opened(location) as whole:
            return [logged.number for logged in whole.newest_first()]

    (crew_id,) = await services.db.scalars(select(schema.crews.c.id).where(schema.crews.c.name == "Long"))
    numbers = await asyncio.to_thread(backwards, log_reader.locate(services, crew_id, length + 1))
    assert numbers == list(range(length + 1, 0, -1))
