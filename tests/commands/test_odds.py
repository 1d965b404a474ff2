"""`/odds`."""


async def test_odds_now_and_after_one_more_with_the_faces_so_far(table):
    await table.open(debt=17, outlaw=2)
    table.will_roll(20, 20)
    await table.do("debtcheck", edge="advantage")
    await table.do("debtcheck", dice="19")
    await table.do("payday", dice="1 1")
    odds = await table.do("odds", by=table.stranger)
    assert odds.text.splitlines()[2:] == [
        "Debt 17: 85% to fail",
        "The highest row is **Lockout**.",
        "After borrowing: 90%, and the highest is **Foreclosure**, by way of Consolidation.",
        "Outlaw 2: 10% to fail",
        "The highest row is **Fine**.",
        "At Outlaw 3: 15%.",
    ]
    exact, tally = await table.press(odds, "Exact odds"), await table.press(odds, "Your d20s")
    shown = "At Debt 18: 90%", "**1/380** (0.26%) each: Extortion, Foreclosure", "**1/10** (10%): Fine"
    assert all(words in exact for words in shown)
    assert all(words in tally for words in ("2 rolls", "0.1 times", "20:2", "19:0", " 1:0"))
