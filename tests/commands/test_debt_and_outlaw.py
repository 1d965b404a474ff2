"""Adding to a score, and correcting one."""


async def test_a_correction_can_be_counted_until_debt_moves_again(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="12")
    first, second = await table.do("debt set", value=11), await table.do("debt set", value=10)
    assert first.answers == [] and "Only the Warden" in await table.press(second, "Count as reduced", by=table.player)
    assert "**Frozen** is lifted" in await table.press(second, "Count as reduced")
    assert second.answers == []


async def test_the_offer_to_add_what_fits_keeps_the_dice_and_reason_and_expires(table):
    await table.open(debt=18)
    expired = await table.refused("debt add", "never passes 20", amount=5)
    table.services.clock.now += 8 * 86400
    assert "expired" in await table.press(expired, "Add 2")
    offer = await table.refused("debt add", "never passes 20", amount=5, dice="12", reason="Hull")
    await table.restart()
    taken = await table.press(offer, "Add 2 and roll")
    assert all(words in taken for words in ("Debt 18 → 20", "Frozen", "Hull"))
