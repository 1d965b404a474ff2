from dataclasses import replace

from bot.records import Home
from tests.helpers.steps import CRIME


async def test_only_a_thread_that_its_channels_readers_cannot_read_is_private(books):
    assert not books.ctx().in_a_private_thread
    assert not replace(books.ctx(parent_id=1), here=Home(5, parent_id=1)).in_a_private_thread
    assert replace(books.ctx(parent_id=1), here=Home(5)).in_a_private_thread


async def test_a_request_with_no_server_or_during_a_restart_is_told_why_not(books):
    refusal = await books.refused(CRIME, can_keep_crews=False)
    assert refusal == "A crew's books need a server that has added the bot. `/help` says how."
    books.services.closed = True
    assert await books.refused(CRIME) == "The bot is restarting, so nothing was changed. Try again in a minute."
