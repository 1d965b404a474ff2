from dataclasses import replace

from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.warden import WriteLetter
from bot.service.use_cases import play
from tests.helpers.without_discord import SAM


async def test_by_post_a_letter_pings_fifty_players_at_most(books):
    await books.open(*(replace(SAM, user_id=100 + number, name=f"P{number}") for number in range(51)))
    await books.do(SetHouseRules(changes={"pings": True}))
    receipt = await play.act(books.ctx(), WriteLetter(letter="Pay."))
    assert len(receipt.pings.user_ids) == 50
