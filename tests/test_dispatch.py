import pytest

from bot.service.requests import Import


async def test_a_request_that_nothing_answers_is_a_bug_and_not_a_silent_success(books):
    with pytest.raises(TypeError, match="nothing answers import"):
        await books.do(Import())
