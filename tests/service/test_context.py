from dataclasses import replace

import pytest

from bot.records import Home
from tests.helpers.steps import CRIME
from tests.helpers.without_discord import Everywhere


async def test_only_a_thread_that_its_channels_readers_cannot_read_is_private(books):
    assert not books.ctx().in_a_private_thread
    assert not replace(books.ctx(parent_id=1), here=Home(5, parent_id=1)).in_a_private_thread
    assert replace(books.ctx(parent_id=1), here=Home(5)).in_a_private_thread


async def test_a_request_with_no_server_or_during_a_restart_is_told_why_not(books):
    refusal = await books.refused(CRIME, can_keep_crews=False)
    assert refusal == "A crew's books need a server that has added the bot. `/help` says how."
    books.services.closed = True
    assert await books.refused(CRIME) == "The bot is restarting, so nothing was changed. Try again in a minute."


@pytest.mark.parametrize(
    ("here", "its_channels", "is_at_the_table"),
    [(Home(1), (), True), (Home(5, parent_id=1), (), True), (Home(5), (), False), (Home(5), (5,), True)],
    ids=["home", "public thread", "private thread", "private thread of its own"],
)
async def test_a_private_thread_is_away_from_the_table_unless_the_crew_plays_in_it(
    books, here, its_channels, is_at_the_table
):
    await books.open()
    record = replace(await books.record(), channels=its_channels)
    in_a_thread = {"parent_id": 1} if here != Home(1) else {}
    ctx = replace(books.ctx(**in_a_thread), here=here, channels=Everywhere("everyone"))
    assert ctx.is_at_the_table_of(record) == is_at_the_table
