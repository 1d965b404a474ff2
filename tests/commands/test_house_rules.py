"""`/houserules`."""


async def test_house_rules_are_shown_applied_and_not_undone(table):
    await table.open(debt=5)
    await table.do("debt set", value=6)
    await table.refused("houserules", "Only the Warden", by=table.player, borrowing=False)
    await table.refused("houserules", "at most 20", stress_floors="2 3 4 5 21")
    assert "S 3, A 3" in await table.do("houserules", stress_floors="3 3 4 5 6", players_enter_dice=True)
    await table.press(await table.say("undo"), "Undo #3")
    assert "Players may enter dice: **yes**" in await table.do("houserules", by=table.stranger)
    assert "against Debt 5" in await table.do("debtcheck", by=table.player, dice="20")
