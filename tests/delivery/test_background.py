import asyncio
import logging
import weakref

import aiohttp
import pytest

from bot.delivery.background import Background, is_rejection
from bot.errors import Unavailable
from tests.helpers.interactions import http_error


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (None, []),
        (asyncio.CancelledError(), []),
        (Unavailable("locked"), [(logging.WARNING, "locked")]),
        (aiohttp.ClientError("a token"), [(logging.WARNING, "ClientError")]),
        (ValueError(), [(logging.ERROR, "failed")]),
    ],
)
async def test_background_work_that_fails_is_logged_without_its_address(caplog, error, logged):
    async def chore():
        if error:
            raise error

    await asyncio.wait([Background().start(chore())])
    assert [(record.levelno, record.message.split()[-1]) for record in caplog.records] == logged


async def test_stopping_waits_for_background_work_to_wind_up_and_keeps_none_of_it():
    background, wound_up = Background(), []

    async def chore():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            wound_up.append(True)

    task = weakref.ref(background.start(chore()))
    await asyncio.sleep(0)
    await background.stop()
    assert wound_up
    await asyncio.sleep(0)
    assert task() is None


def test_a_lost_connection_is_not_taken_for_a_rejection():
    assert is_rejection(http_error(50001)) and not is_rejection(aiohttp.ServerDisconnectedError())
