import re

from tests.helpers.table import labels_of, text_of


async def test_undo_walks_back_to_registration_and_redo_forward(t):
    await t.open(debt=10)
    states = [await t.crew()]
    for command, options in [
        ("debt add", {"amount": 2, "dice": "12"}),
        ("debtcheck", {"dice": "20"}),
        ("outlaw set", {"value": 4}),
    ]:
        await t.do(command, **options)
        states.append(await t.crew())
    undone = await t.do("undo")
    assert all(words in undone for words in ("#5: Outlaw corrected", "Outlaw 4 → 0", "reverse #4: Debt Check"))
    for state in (states[1], states[0]):
        await t.do("undo")
        assert await t.crew() == state
    await t.refused("undo", "nothing to undo")
    for state in states[1:]:
        await t.do("redo")
        assert await t.crew() == state
    await t.refused("redo", "nothing to redo")
    assert "#5" in await t.do("undo")
    assert len((await t.export())["log"]) == 12


async def test_a_new_action_ends_redo(t):
    await t.open(debt=10)
    await t.do("debt reduce", amount=1)
    await t.do("undo")
    await t.do("debt reduce", amount=2)
    await t.refused("redo", "nothing to redo")


async def test_undo_leaves_names_and_access_alone(t):
    await t.open("Old", debt=10, creditor="First")
    await t.do("crew edit", name="Older", creditor="Second")
    await t.do("crew edit", name="Tin Widow")
    await t.do("player remove", user=t.player)
    await t.do("undo")
    assert (await t.crew())["creditor"] == "First"
    await t.refused("debtcheck", "You are not in", by=t.player)


async def test_the_log_pages_newest_first_and_opens_an_entry(t):
    await t.open(debt=20)
    await t.do("debtcheck", dice="12", reason="Late again")
    for _ in range(12):
        await t.do("debt reduce", amount=1)
    pages = await t.pages(await t.do("log", by=t.stranger), "Older")
    assert re.findall(r"#(\d+)", "\n".join(page.text for page in pages)) == [str(n) for n in range(15, 0, -1)]
    assert [page.private for page in pages] == [False, True, True]
    full = await t.choose(pages[-1], "#3 Debt Check (Frozen)")
    assert "Late again" in full and "No spending credits" in full and "Warden" in full


async def test_an_edit_that_undo_only_partly_reaches_is_not_struck_out(t):
    await t.open("Old", creditor="First")
    await t.do("crew edit", name="Tin Widow", creditor="Second")
    assert "the change of name stays" in await t.do("undo")
    log = await t.do("log")
    assert "partly undone: the change of name stays" in log and "~~Crew edited" not in log


async def test_a_results_own_button_goes_with_an_undo_and_returns_with_the_redo(t):
    await t.aboard()
    await t.do("reward add", kind="cargo")
    used = await t.do("reward use", reward="cargo")
    await t.do("undo")
    assert "Payday (Warden)" not in labels_of(used.message)
    redone = await t.do("redo")
    assert "Payday (Warden)" in redone.labels
    await t.do("undo", entry=await t.entries() - 2)
    assert "Payday (Warden)" not in labels_of(redone.message)
    await t.press(await t.do("undo"), "Payday")
    assert all(await t.each("credits"))


async def test_reveal_answers_only_a_check_that_was_called_before_the_roll(t):
    await t.open(debt=12)
    await t.do("callcheck", kind="debt", reason="before")
    first, second = [await t.refused("debtcheck", "Debt Check passed", secret=True, dice="20") for _ in range(2)]
    await t.do("callcheck", kind="debt", reason="after")
    for secret in (first, second):
        await t.press(secret, "Reveal")
        assert [call["note"] for call in (await t.crew())["matters"]] == ["after"]


async def test_a_lapsed_reveal_keeps_the_die(t):
    await t.open(debt=12)
    secret = await t.refused("debtcheck", "Debt Check failed", secret=True, dice="11")
    await t.do("debt reduce", amount=5)
    assert "Debt has changed" in await t.press(secret, "Reveal")
    assert "Assurance" in text_of(secret.message) and labels_of(secret.message) == []
