"""Rolling and calling checks, and the hold on a second one."""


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
    await table.refused("debtcheck", "no use for the 4", dice="20 4")
    await table.refused("debtcheck", "1–20", dice="21")
    await table.refused("debtcheck", "not a list of faces", dice="twelve")
    table.will_roll(5)
    chain = await table.do("debtcheck", dice="18")
    assert all(words in chain for words in ("Consolidation", "Wear and Tear (rolled again: 5)", "Dice entered: 18"))
    assert "dice entered" in await table.do("log")
    last = (await table.export())["log"][-1]
    assert (last["dice"], last["entered"]) == ([18, 5], 1)


async def test_an_admin_who_plays_answers_the_call_and_meets_the_hold(table):
    await table.open()
    await table.do("player add", user=table.admin)
    call = await table.do("callcheck", kind="debt")
    await table.do("debtcheck", by=table.admin)
    assert call.answers == []
    assert (await table.refused("debtcheck", "moments ago", by=table.admin)).labels == ["Roll again"]
    await table.do("outlaw add", by=table.admin, amount=1)


async def test_the_hold_knows_an_undone_check_and_a_fresh_call(table):
    await table.open()
    for between in (("undo", {}), ("callcheck", {"kind": "debt"}), ("undo", {"entry": 7})):
        await table.do("debtcheck", by=table.player)
        await table.do(between[0], **between[1])
    await table.do("debtcheck", by=table.player)


async def test_a_called_check_waits_for_one_player(table):
    await table.open(debt=1)
    call = await table.do("callcheck", kind="debt", reason="Three idle weeks")
    status = await table.do("crew status")
    await table.do("debt set", value=2)
    table.services.clock.now += 90 * 86400
    assert (await table.press(call, "Roll", by=table.stranger)).private
    await table.do("crew status")  # only the newest console is kept tidy, so the first one keeps its button
    assert "against Debt 2" in await table.press(call, "Roll", by=table.player)
    assert "already settled" in await table.press(status, "Roll", by=table.player)
    assert "Roll" not in status.labels


async def test_a_headline_and_its_color_tell_the_result(table):
    await table.open(debt=11)
    failed, passed = await table.do("debt add", amount=1, dice="12"), await table.do("debtcheck", dice="13")
    assert [seen.message.content for seen in (failed, passed)] == [
        "**Debt added · Debt Check failed: Frozen**",
        "**Debt Check passed**",
    ]
    assert [seen.message.embeds[0].colour.value for seen in (failed, passed)] == [0xE5484D, 0x3BA55D]
    assert not (await table.refused("debt add", "never passes 20", amount=99)).message.embeds
