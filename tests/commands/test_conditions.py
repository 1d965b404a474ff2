"""What a condition forbids, and what lifts it."""


async def test_whatever_ends_a_condition_says_that_it_is_lifted(table):
    await table.open(debt=9)
    for command, options in (("job pay", {}), ("debt reduce", {"amount": 1}), ("debt set", {"value": 0}), ("undo", {})):
        await table.do("condition add", kind="lockdown")
        ended = await table.do(command, **options)
        assert "**Lockdown** is lifted" in ended and "⚠" not in ended


async def test_a_demand_for_credits_under_frozen_says_that_it_cannot_be_paid(table):
    await table.open(debt=12, outlaw=9)
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await table.do("debtcheck", dice="12")
    for command, dice in (("debtcheck", "10"), ("outlawcheck", "1 1"), ("outlawcheck", "6 1")):
        assert "⚠️ **Frozen.**" in await table.do(command, dice=dice)
