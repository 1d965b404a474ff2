from bot.rules.actions.house import SetHouseRules
from bot.service.requests import ReadRules


async def test_the_rules_of_leave_follow_the_house(books):
    await books.open()
    await books.do(SetHouseRules(changes={"leave_checks_twice": True, "leave_cost": 0}))
    said = await books.do(ReadRules(topic="Shore Leave"))
    assert "there is also a check at the start" in said and "costs no Debt, by house rule." in said
    assert "at classes A, B, C and X.†" in said
