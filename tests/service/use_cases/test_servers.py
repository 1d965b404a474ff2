from dataclasses import replace

import pytest

from bot import dispatch
from bot.records import Board, Home
from bot.rules.actions.roster import AddCharacter
from bot.service import questions
from bot.service.amounts import clarified
from bot.service.requests import AssignCharacter
from bot.service.use_cases import posted, servers
from tests.helpers.without_discord import KIM, SAM


async def test_a_console_that_may_name_someone_who_was_erased_is_redrawn_by_the_next_start(books):
    await books.open(SAM)
    record = await books.record()
    await posted.save_board(books.ctx(), Board(record.id, 1, 100, record.revision))
    assert [board.stale for board in await posted.known_boards(books.services)] == [False]
    await servers.erase_caller(books.ctx(SAM))
    assert [board.stale for board in await posted.known_boards(books.services)] == [True]


async def test_erasure_finds_a_person_inside_a_question_about_an_amount(books):
    def request(amounts):
        return AssignCharacter(sheet=AddCharacter(name="Ada", credits=amounts.credits("1,500k")), player=SAM)

    await books.open()
    offers = {}
    for user in (SAM, KIM):
        with pytest.raises(questions.StoredQuestion) as question:  # which crew, since none plays in this channel
            await dispatch.answer(None, replace(books.ctx(), here=Home(2)), clarified(request))
        await servers.erase_caller(books.ctx(user))
        offers[user.name] = await questions.still_stands(
            books.services, await books.record(), question.value.offers[0].id
        )
    assert offers == {"Sam": False, "Kim": True}
