"""A short campaign, which takes each command as far as its rule."""


async def test_an_evening_as_debtors(table):
    await table.open(debt=12)
    form = await table.tap("Me", "Add my character", by=table.player)
    assert "Player** plays Vasquez" in await table.submit(form, by=table.player, name="Vasquez", stress=" 9 ")
    job = await table.do("debtcheck", dice="2")
    assert "Only the Warden" in await table.press(job, "Job done", by=table.player)
    table.will_roll(7, 3, 3)
    paid = await table.press(job, "Job done")
    assert paid.text.index("Vasquez gains 10,000cr") < paid.text.index("Debt 12 → 10")
    leave = await table.do("shoreleave start", by=table.player, **{"class": "B"})
    back = await table.press(leave, "Finish leave", by=table.player)
    assert all(words in back for words in ("full Health", "Anxiety", "Stress now: Vasquez 5"))
    await table.do("credits spend", by=table.player, amount="3.5k", character="vasquez")
    await table.refused("credits spend", "ambiguous", by=table.player, amount="3.000")
    assert (await table.crew())["characters"][0]["credits"] == 6500


async def test_the_remaining_commands_reach_their_rules(table):
    await table.open(debt=5, outlaw=5)
    assert "loan of 2,000cr" in await table.do("debt borrow", dice="1 1 20", **{"for": "cash"})
    assert "Outlaw 5 → 6" in await table.do("outlaw take", by=table.player, **{"for": "fuel"})
    assert "Outlaw 6 → 4" in await table.do("outlaw reduce", amount=2)
    assert "Split 20,000cr between you" in await table.do("payday", dice="0 0")
    await table.do("job add", title="Tow", worth=1)
    assert "Tow is now worth 3" in await table.do("job edit", job="Tow", worth=3)
    assert "Outlaw 4 → 1" in await table.do("job shadow", reward="bribes", job="Tow")
    await table.do("contractor hire", name="Bo", salary="1", loyalty=5, bonus="2k")
    assert "Loyalty 5 → 50" in await table.do("contractor edit", name="Bo", loyalty=50)
    assert "Loyalty save: Bo passed" in await table.do("contractor loyalty", name="Bo", dice="49")
