from dataclasses import replace

import pytest

from bot import dispatch
from bot.records import Home
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.refusal import Refusal
from bot.service.requests import Register, Show
from tests.helpers.without_discord import SAM


async def test_nobody_is_asked_which_of_two_crews_that_would_both_refuse(books):
    await books.open()
    await books.do(Register(name="Gannet"))
    assert "you are in none of them" in await books.refused(AddOutlaw(amount=1), by=SAM)


async def test_where_nothing_is_known_of_a_channel_an_outsider_sees_no_crew(books):
    await books.open()
    with pytest.raises(Refusal, match="no crew here"):
        await dispatch.answer(None, replace(books.ctx(SAM), here=Home(2)), Show(page="log"))
