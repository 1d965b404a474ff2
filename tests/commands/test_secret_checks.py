"""A secret check, and revealing it."""

from tests.helpers.table import labels_of, text_of


async def test_reveal_answers_only_a_check_that_was_called_before_the_roll(table):
    await table.open(debt=12)
    await table.do("callcheck", kind="debt", reason="before")
    first, second = [await table.refused("debtcheck", "Debt Check passed", secret=True, dice="20") for _ in range(2)]
    await table.do("callcheck", kind="debt", reason="after")
    for secret in (first, second):
        await table.press(secret, "Reveal")
        assert [call["note"] for call in (await table.crew())["matters"]] == ["after"]


async def test_a_lapsed_reveal_keeps_the_die(table):
    await table.open(debt=12)
    secret = await table.refused("debtcheck", "Debt Check failed", secret=True, dice="11")
    await table.do("debt reduce", amount=5)
    assert "Debt has changed" in await table.press(secret, "Reveal")
    assert "Assurance" in text_of(secret.message) and labels_of(secret.message) == []


async def test_a_secret_check_leaves_no_trace_until_revealed(table):
    await table.open(debt=18)
    await table.refused("debtcheck", "Only the Warden", by=table.player, secret=True)
    table.will_roll(12, 5)
    secret = await table.refused("debtcheck", "Debt Check failed", secret=True, dice="18", reason="Hush")
    assert "Frozen" in secret and "has rolled none" in await table.press(await table.do("odds"), "Your d20s")
    await table.restart()
    revealed = await table.press(secret, "Reveal")
    assert not revealed.private and "Frozen" in revealed and "Hush" in revealed
    last = (await table.export())["log"][-1]
    assert (last["dice"], last["entered"]) == ([18, 12], 1)
    assert secret.labels == []


async def test_a_reveal_lapses_only_when_what_decided_it_has_changed(table):
    await table.open(debt=12, outlaw=12)
    secrets = [
        await table.refused("debtcheck", "Debt Check failed", secret=True, dice=face) for face in ("3", "4", "5")
    ]
    stopped = await table.refused("outlawcheck", "Outlaw Check", secret=True, dice="20")
    await table.do("character add", by=table.player, name="Oda")
    await table.submit(await table.say("table edit", table="debt", roll=4), name="Audit", effect="None")
    await table.do("outlawcheck", dice="11")
    assert "Stress now: Oda 3" in await table.press(secrets[0], "Reveal")
    assert "Debt table's row for 4 has been edited" in await table.press(secrets[1], "Reveal")
    assert "The law has stopped the crew" in await table.press(stopped, "Reveal")
    await table.do("debt reduce", amount=1)
    assert "Debt has changed since, to 11" in await table.press(secrets[2], "Reveal")


async def test_a_secret_check_by_taps(table):
    await table.open(debt=20)
    secret = await table.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and await table.entries() == 2
    assert not (await table.press(secret, "Reveal")).private


async def test_a_card_points_to_its_secret_check(table):
    await table.open(debt=20)
    secret = await table.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and "✅ In secret: **Debt Check failed" in text_of(secret.source)
