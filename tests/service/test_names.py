from dataclasses import replace

from bot.rules.actions.roster import AddCharacter
from tests.helpers.steps import DEBT
from tests.helpers.without_discord import SAM


async def test_someone_who_is_renamed_on_discord_is_renamed_in_the_whole_log(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"), by=SAM)
    await books.do(DEBT, 20, by=replace(SAM, name="Samira"))
    assert "Sam" not in (await books.show("log")).text.replace("Samira", "")
