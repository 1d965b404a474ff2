from bot.rules.actions.debt import ReduceDebt


async def test_a_crew_is_put_in_debt_and_rolls_and_it_outlives_a_restart(table):
    await table.open(debt=12, outlaw=2)
    table.will_roll(20, 12)
    added = await table.do("debt add", amount=1, reason="New drive")
    assert all(words in added for words in ("Tin Widow", "Debt Check passed", "New drive", "Debt 12 → 13"))
    table.services.clock.now += 30
    rolled = await table.do("debtcheck", by=table.player)
    assert all(words in rolled for words in ("Debt Check failed", "**12** against Debt 13", "Frozen", "No spending"))
    await table.restart()
    status = await table.do("crew status", by=table.stranger)
    assert all(
        words in status for words in ("**Debt 13** · 65%", "**Outlaw 2** · 10%", "Frozen", "until Debt is reduced")
    )


async def test_two_players_answering_one_call_cost_one_result(table):
    await table.open(debt=1)
    await table.do("debtcheck", by=table.player)
    table.services.clock.now += 29
    first, second = (
        await table.refused("debtcheck", "moments ago", by=table.player),
        await table.refused("debtcheck", "moments ago", by=table.player),
    )
    assert not (await table.press(first, "Roll again", by=table.player)).private
    assert "Another Debt Check has been rolled" in await table.press(second, "Roll again", by=table.player)
    await table.do("outlawcheck", by=table.player)
    await table.do("debtcheck")
    assert len([entry for entry in (await table.export())["log"] if entry["dice"]]) == 4


async def test_entered_dice_are_the_wardens_and_are_marked(table):
    await table.open(debt=18)
    await table.refused("debtcheck", "Only the Warden", by=table.player, dice="20")
    await table.refused("debtcheck", "left over", dice="20 4")
    await table.refused("debtcheck", "1–20", dice="21")
    await table.refused("debtcheck", "not a list of faces", dice="twelve")
    table.will_roll(5)
    chain = await table.do("debtcheck", dice="18")
    assert all(words in chain for words in ("Consolidation", "Wear and Tear (rolled again: 5)", "Dice entered: 18"))
    assert "dice entered" in await table.do("log")
    last = (await table.export())["log"][-1]
    assert (last["dice"], last["entered"]) == ([18, 5], 1)


async def test_the_offer_to_add_what_fits_keeps_the_dice_and_reason_and_expires(table):
    await table.open(debt=18)
    expired = await table.refused("debt add", "never passes 20", amount=5)
    table.services.clock.now += 8 * 86400
    assert "expired" in await table.press(expired, "Add 2")
    offer = await table.refused("debt add", "never passes 20", amount=5, dice="12", reason="Hull")
    await table.restart()
    taken = await table.press(offer, "Add 2 and roll")
    assert all(words in taken for words in ("Debt 18 → 20", "Frozen", "Hull"))


async def test_a_one_off_needs_no_crew_and_stores_nothing(table):
    assert "Fine" in await table.do("outlawcheck", by=table.stranger, score=5, dice="5 7")
    await table.open(debt=3)
    before = await table.export()
    one_off = await table.do("debtcheck", by=table.stranger, score=12, dice="12")
    assert ("Frozen" in one_off, one_off.controls, await table.export()) == (True, [], before)


async def test_the_warden_dismisses_what_a_result_opened(table):
    await table.open(outlaw=10)
    await table.do("outlawcheck", dice="6 4")
    assert not (await table.choose(await table.tap("Warden", "Dismiss"), "Bribe of 2,000cr")).private
    assert (await table.crew())["matters"] == []


async def test_reasons_suggest_the_triggers(table):
    assert list(await table.suggestions("debtcheck", "reason", "cred")) == ["Angered the creditor", "cred"]
    assert list(await table.suggestions("debtcheck", "reason")) == ["A long spell without work", "Angered the creditor"]


async def test_a_bug_gets_a_private_apology_whose_reference_is_in_the_log(table, monkeypatch, caplog):
    await table.open(debt=5)
    monkeypatch.setattr(ReduceDebt, "apply", lambda *_: 1 / 0)
    apology = await table.refused("debt reduce", "something broke", amount=1)
    assert apology.text.split("`")[-2] in caplog.text and "ZeroDivisionError" in caplog.text
    caplog.clear()
