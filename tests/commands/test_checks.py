from bot.rules.actions.debt import ReduceDebt


async def test_a_crew_is_put_in_debt_and_rolls_and_it_outlives_a_restart(t):
    await t.open(debt=12, outlaw=2)
    t.will_roll(20, 12)
    added = await t.do("debt add", amount=1, reason="New drive")
    assert all(words in added for words in ("Tin Widow", "Debt Check passed", "New drive", "Debt 12 → 13"))
    t.services.clock.now += 30
    rolled = await t.do("debtcheck", by=t.player)
    assert all(words in rolled for words in ("Debt Check failed", "**12** against Debt 13", "Frozen", "No spending"))
    await t.restart()
    status = await t.do("crew status", by=t.stranger)
    assert all(
        words in status for words in ("**Debt 13** · 65%", "**Outlaw 2** · 10%", "Frozen", "until Debt is reduced")
    )


async def test_two_players_answering_one_call_cost_one_result(t):
    await t.open(debt=1)
    await t.do("debtcheck", by=t.player)
    t.services.clock.now += 29
    first, second = (
        await t.refused("debtcheck", "moments ago", by=t.player),
        await t.refused("debtcheck", "moments ago", by=t.player),
    )
    assert not (await t.press(first, "Roll again", by=t.player)).private
    assert "Another Debt Check has been rolled" in await t.press(second, "Roll again", by=t.player)
    await t.do("outlawcheck", by=t.player)
    await t.do("debtcheck")
    assert len([entry for entry in (await t.export())["log"] if entry["dice"]]) == 4


async def test_entered_dice_are_the_wardens_and_are_marked(t):
    await t.open(debt=18)
    await t.refused("debtcheck", "Only the Warden", by=t.player, dice="20")
    await t.refused("debtcheck", "left over", dice="20 4")
    await t.refused("debtcheck", "1–20", dice="21")
    await t.refused("debtcheck", "not a list of faces", dice="twelve")
    t.will_roll(5)
    chain = await t.do("debtcheck", dice="18")
    assert all(words in chain for words in ("Consolidation", "Wear and Tear (rolled again: 5)", "Dice entered: 18"))
    assert "dice entered" in await t.do("log")
    last = (await t.export())["log"][-1]
    assert (last["dice"], last["entered"]) == ([18, 5], 1)


async def test_the_offer_to_add_what_fits_keeps_the_dice_and_reason_and_expires(t):
    await t.open(debt=18)
    expired = await t.refused("debt add", "never passes 20", amount=5)
    t.services.clock.now += 8 * 86400
    assert "expired" in await t.press(expired, "Add 2")
    offer = await t.refused("debt add", "never passes 20", amount=5, dice="12", reason="Hull")
    await t.restart()
    taken = await t.press(offer, "Add 2 and roll")
    assert all(words in taken for words in ("Debt 18 → 20", "Frozen", "Hull"))


async def test_a_one_off_needs_no_crew_and_stores_nothing(t):
    assert "Fine" in await t.do("outlawcheck", by=t.stranger, score=5, dice="5 7")
    await t.open(debt=3)
    before = await t.export()
    one_off = await t.do("debtcheck", by=t.stranger, score=12, dice="12")
    assert ("Frozen" in one_off, one_off.controls, await t.export()) == (True, [], before)


async def test_the_warden_dismisses_what_a_result_opened(t):
    await t.open(outlaw=10)
    await t.do("outlawcheck", dice="6 4")
    assert not (await t.choose(await t.tap("Warden", "Dismiss"), "Bribe of 2,000cr")).private
    assert (await t.crew())["matters"] == []


async def test_reasons_suggest_the_triggers(t):
    assert list(await t.suggestions("debtcheck", "reason", "cred")) == ["Angered the creditor", "cred"]
    assert list(await t.suggestions("debtcheck", "reason")) == ["A long spell without work", "Angered the creditor"]


async def test_a_bug_gets_a_private_apology_whose_reference_is_in_the_log(t, monkeypatch, caplog):
    await t.open(debt=5)
    monkeypatch.setattr(ReduceDebt, "apply", lambda *_: 1 / 0)
    apology = await t.refused("debt reduce", "something broke", amount=1)
    assert apology.text.split("`")[-2] in caplog.text and "ZeroDivisionError" in caplog.text
    caplog.clear()
