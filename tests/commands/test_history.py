import re

from tests.helpers.table import labels_of, text_of


async def test_undo_walks_back_to_registration_and_redo_forward(table):
    await table.open(debt=10)
    states = [await table.crew()]
    for command, options in [
        ("debt add", {"amount": 2, "dice": "12"}),
        ("debtcheck", {"dice": "20"}),
        ("outlaw set", {"value": 4}),
    ]:
        await table.do(command, **options)
        states.append(await table.crew())
    undone = await table.do("undo")
    assert all(words in undone for words in ("#5: Outlaw corrected", "Outlaw 4 → 0", "reverse #4: Debt Check"))
    for state in (states[1], states[0]):
        await table.do("undo")
        assert await table.crew() == state
    await table.refused("undo", "nothing to undo")
    for state in states[1:]:
        await table.do("redo")
        assert await table.crew() == state
    await table.refused("redo", "nothing to redo")
    assert "#5" in await table.do("undo")
    assert len((await table.export())["log"]) == 12


async def test_a_new_action_ends_redo(table):
    await table.open(debt=10)
    await table.do("debt reduce", amount=1)
    await table.do("undo")
    await table.do("debt reduce", amount=2)
    await table.refused("redo", "nothing to redo")


async def test_undo_leaves_names_and_access_alone(table):
    await table.open("Old", debt=10, creditor="First")
    await table.do("crew edit", name="Older", creditor="Second")
    await table.do("crew edit", name="Tin Widow")
    await table.do("player remove", user=table.player)
    await table.do("undo")
    assert (await table.crew())["creditor"] == "First"
    await table.refused("debtcheck", "You are not in", by=table.player)


async def test_the_log_pages_newest_first_and_opens_an_entry(table):
    await table.open(debt=20)
    await table.do("debtcheck", dice="12", reason="Late again")
    for _ in range(12):
        await table.do("debt reduce", amount=1)
    pages = await table.pages(await table.do("log", by=table.stranger), "Older")
    assert re.findall(r"#(\d+)", "\n".join(page.text for page in pages)) == [str(n) for n in range(15, 0, -1)]
    assert [page.private for page in pages] == [False, True, True]
    full = await table.choose(pages[-1], "#3 Debt Check (Frozen)")
    assert "Late again" in full and "No spending credits" in full and "Warden" in full


async def test_an_edit_that_undo_only_partly_reaches_is_not_struck_out(table):
    await table.open("Old", creditor="First")
    await table.do("crew edit", name="Tin Widow", creditor="Second")
    assert "the change of name stays" in await table.do("undo")
    log = await table.do("log")
    assert "partly undone: the change of name stays" in log and "~~Crew edited" not in log


async def test_a_results_own_button_goes_with_an_undo_and_returns_with_the_redo(table):
    await table.aboard()
    await table.do("reward add", kind="cargo")
    used = await table.do("reward use", reward="cargo")
    await table.do("undo")
    assert "Payday (Warden)" not in labels_of(used.message)
    redone = await table.do("redo")
    assert "Payday (Warden)" in redone.labels
    await table.do("undo", entry=await table.entries() - 2)
    assert "Payday (Warden)" not in labels_of(redone.message)
    await table.press(await table.do("undo"), "Payday")
    assert all(await table.each("credits"))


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
