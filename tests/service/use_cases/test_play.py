from dataclasses import replace

from bot.rules.actions.debt import Borrow
from bot.rules.actions.roster import AddCharacter
from bot.service.requests import OneOff
from tests.helpers.steps import DEBT
from tests.helpers.without_discord import LEE

ROLE = 9
LEE_BY_ROLE = replace(LEE, role_ids=(ROLE,))


async def test_a_player_by_role_is_named_in_the_very_first_question_that_concerns_them(books):
    await books.open(role_id=ROLE)
    await books.do(AddCharacter(name="Ada"))
    assert "**Lee** has no character" in await books.refused(Borrow(loan="cash"), by=LEE_BY_ROLE)


async def test_a_one_off_cannot_name_a_crew(books):
    await books.open()
    assert "Leave out either" in await books.refused(OneOff(check=DEBT, score=3), crew_name="Tin Widow")
