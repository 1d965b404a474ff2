"""Taking back one entry, and the big moments."""

import re

from bot.service.use_cases import take_back
from tests.helpers.table import labels_of


async def test_one_entry_is_taken_back_once_and_that_can_be_undone(t):
    await t.aboard(debt=12)
    await t.do("debtcheck", dice="12")
    await t.do("job pay", worth=4, dice="5 5")
    mistake = await t.entries()
    await t.do("debt add", amount=1, dice="8")
    before = await t.crew()
    taken = await t.do("undo", entry=mistake)
    assert "Ada and Brann each take 5,000cr off" in taken
    crew = await t.crew()
    assert (crew["debt"], len(crew["jobs"]), crew["conditions"][0]["kind"]) == (13, 1, "frozen")
    assert re.search(rf"#{mistake}\*\* ~~The crew finished .*~~ · undone", (await t.do("log")).text)
    await t.refused("undo", "already undone", entry=mistake)
    await t.refused("undo", "itself an undo", entry=mistake + 2)
    assert "Ada and Brann each gain 5,000cr" in await t.do("undo")
    assert await t.crew() == before and f"**#{mistake}** The crew finished" in await t.do("log")
    await t.do("redo")
    assert await t.crew() == crew
    await t.refused("undo", "already undone", entry=mistake)


async def test_what_cannot_be_taken_back_says_why(t, monkeypatch):
    await t.open(debt=12)
    await t.do("debt reduce", amount=1)
    await t.do("debt add", amount=9, dice="1")
    await t.do("crew import", by=t.admin, file=("a.json", await t.file()), name="Copy")
    refusal = await t.refused("undo", "never passes 20", entry=3)
    assert all(words in refusal for words in ("#4 (Debt added) depends", "never passes 20", "Take back #4 first"))
    await t.refused("undo", "not registration", entry=1)
    await t.refused("undo", "no entry #99", entry=99)
    await t.refused("undo", "imported", by=t.admin, entry=3, crew="Copy")
    await t.do("undo")
    monkeypatch.setattr(take_back, "REACH", 1)
    await t.refused("undo", "Only the last 1 ", entry=3)
    monkeypatch.setattr(take_back, "REACH", 2)
    assert "Debt 11 → 12" in await t.do("undo", entry=3)  # the gain is undone, so it no longer stands in the way


async def test_take_back_is_offered_to_the_warden_on_an_entry(t):
    await t.aboard(debt=12)
    await t.do("debtcheck", dice="3")
    await t.tap("Me", "Stress +1", by=t.player)
    log = await t.do("log")
    assert "Take back" not in (await t.choose(log, "Anxiety", by=t.player)).labels
    assert "Take back" not in (await t.choose(log, "Stress")).labels
    entry = await t.choose(log, "Anxiety")
    assert "Ada and Brann each take 1 Stress off" in await t.press(entry, "Take back")
    assert await t.each("stress") == [3, 2] and "Take back" not in labels_of(entry.message)


async def test_a_death_offers_a_new_character(t):
    await t.aboard()
    death = await t.press(await t.refused("character remove", "What became of", name="Ada"), "Died")
    await t.submit(await t.press(death, "Add my character", by=t.player), t.player, name="Cole", credits="100")
    assert "Cole" in await t.tap("Me", by=t.player)
    assert (
        "Add my character"
        not in (await t.press(await t.refused("character remove", "What became of", name="Brann"), "Left")).labels
    )


async def test_a_letter_is_not_repeated_after_an_undo_or_a_restart(t):
    await t.open(debt=12, creditor="Halcyon")
    letters = []
    for _ in range(3):
        letters.append((await t.do("debtcheck", dice="3")).message.embeds[0].description)
        await t.do("undo")
        await t.restart()
    assert len(set(letters)) == 3 and all("— Halcyon" in letter for letter in letters)


async def test_a_table_edit_and_its_reset_are_each_told_once(t):
    await t.open()
    await t.submit(await t.say("table edit", table="debt", roll=1), name="First", text="T")
    second = await t.submit(await t.say("table edit", table="debt", roll=2), name="Second", text="T")
    assert "Row 2 of the Debt table: Second" in second and "First" not in second
    reset = await t.do("table reset", table="debt", roll=1)
    assert "Row 1 of the Debt table: no longer First" in reset and "Second" not in reset
