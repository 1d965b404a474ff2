"""The recap, the wiki's chapters, and taking back one entry."""

import json
import re

from bot.rules.engine.game import Action
from bot.service import chapters
from bot.service.catalog import REQUESTS
from bot.service.use_cases import rewind
from tests.commands.table import labels_of

HOUR = 3600


async def an_evening(t, first, last):
    await t.do("debt add", amount=1, reason=first, dice="3")
    for command, options in (("outlaw add", {"amount": 1}), ("job pay", {"worth": 2}), ("payday", {})):
        t.services.clock.now += 5 * HOUR
        await t.do(command, **options)
    await t.do("debt add", amount=1, reason=last, dice="20")


async def wiki(t):
    return (await t.file(format="markdown")).decode()


async def test_the_recap_tells_the_evening_and_leaves_out_the_bookkeeping(t):
    await t.aboard(debt=14, outlaw=12)
    await t.do("debt add", amount=1, reason="a new jump drive", dice="3")
    await t.do("job add", title="Ice run", worth=4)
    await t.do("job pay", job="Ice run", dice="2 2")
    await t.do("outlaw add", amount=2, reason="the wrong crew")
    await t.do("undo")
    await t.do("credits set", amount="7777", reason="a correction")
    await t.tap("Me", "Stress +1", by=t.player)
    await t.do("debtcheck", dice="20")
    await t.do("shoreleave start", port="Prospero", **{"class": "B"})
    await t.press(await t.do("outlawcheck", dice="11"), "Surrender")
    await t.press(await t.press(await t.refused("character remove", "What became of", name="Brann"), "Died"), "Lost")
    before = await t.export()
    told = await t.tap("Recap", by=t.player)
    assert not told.private and await t.export() == before
    assert told.message.embeds[0].description.splitlines() == [
        "**Debt 14 → 12** · **Outlaw 12**",
        "",
        "- Character added: Ada",
        "- Character added: Brann",
        "- Debt added, *a new jump drive* → **Anxiety**",
        "- Job posted: Ice run",
        "- Job done: Ice run, 4,000cr",
        "- Shore Leave: Prospero",
        "- Outlaw Check → **Imprisonment**",
        "- Surrendered: In custody, bound for prison",
        "- Brann died",
    ]
    assert "In custody, bound for prison · Shore Leave at Prospero" in told and "**Brann died.**" in await wiki(t)


async def test_an_evening_ends_at_a_gap_of_six_hours_in_the_recap_and_the_wiki(t):
    await t.open(debt=8)
    await an_evening(t, "new airlock", "hull patch")
    t.services.clock.now += 6 * HOUR
    await an_evening(t, "reactor rods", "medbay")
    told = await t.tap("Recap")
    assert "reactor rods" in told and "hull patch" not in told
    earlier = await t.press(told, "Earlier")
    assert earlier.private and "new airlock" in earlier and "medbay" not in earlier and "Earlier" not in earlier.labels
    pages = re.split(r"(?m)^### ", await wiki(t))[1:]
    assert [("hull patch" in page, "reactor rods" in page) for page in pages] == [(True, False), (False, True)]


async def test_by_post_it_reaches_back_until_it_has_five_things_to_tell(t):
    await t.open()
    for number in range(8):
        t.services.clock.now += 24 * HOUR
        await t.do("outlaw add", amount=1, reason=f"post {number}")
        await t.do("credits set", amount=str(number + 1))
    assert re.findall(r"post (\d)", (await t.tap("Recap")).text) == list("34567")


async def test_a_long_evening_pages_and_a_long_log_is_not_read_to_its_start(t):
    log = [{"title": "Outlaw added", "reason": f"crime {n}", "at": "2026-01-01T20:00:00Z"} for n in range(1000)]
    await t.do("crew import", by=t.admin, file=("a.json", json.dumps({"name": "A", "log": log}).encode()))
    told = await t.tap("Recap", by=t.admin)
    first, second = (
        re.findall(r"crime (\d+)", seen.text) for seen in (told, await t.press(told, "Earlier", by=t.admin))
    )
    assert list(map(int, second + first)) == list(range(952, 1000))
    assert f"Entries {1002 - chapters.MAX_LENGTH} to 1,001" in told


async def test_one_entry_is_taken_back_once_and_that_can_be_undone(t):
    await t.aboard(debt=12)
    await t.do("debtcheck", dice="12")
    await t.do("job pay", worth=4, dice="5 5")
    slip = await t.entries()
    await t.do("debt add", amount=1, dice="8")
    before = await t.crew()
    taken = await t.do("undo", entry=slip)
    assert "Ada and Brann each take 5,000cr off" in taken
    crew = await t.crew()
    assert (crew["debt"], len(crew["jobs"]), crew["conditions"][0]["kind"]) == (13, 1, "frozen")
    assert f"#{slip} ~~Job done~~ · undone" in await t.do("log")
    await t.refused("undo", "already undone", entry=slip)
    await t.refused("undo", "itself an undo", entry=slip + 2)
    assert "Ada and Brann each gain 5,000cr" in await t.do("undo")
    assert await t.crew() == before and f"#{slip} Job done" in await t.do("log")
    await t.do("redo")
    assert await t.crew() == crew
    await t.refused("undo", "already undone", entry=slip)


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
    monkeypatch.setattr(rewind, "REACH", 1)
    await t.refused("undo", "Only the last 1 ", entry=3)
    monkeypatch.setattr(rewind, "REACH", 2)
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
        letters.append((await t.do("debtcheck", dice="3")).message.embeds[0].fields[0].value)
        await t.do("undo")
        await t.restart()
    assert len(set(letters)) == 3 and all("— Halcyon" in letter for letter in letters)


def test_which_actions_the_recap_leaves_out():
    left_out = {key for key, kind in REQUESTS.items() if issubclass(kind, Action) and kind.bookkeeping}
    assert left_out == {
        *("set_debt", "set_outlaw", "set_credits", "count_as_reduced"),
        *("edit_character", "edit_contractor", "edit_crew", "edit_job"),
        *("step_stress", "set_away", "set_sheet_away", "take_attendance"),
        *("set_house_rules", "edit_row", "reset_rows", "add_note", "remove_note"),
    }


async def test_a_table_edit_and_its_reset_are_each_told_once(t):
    await t.open()
    await t.submit(await t.say("table edit", table="debt", roll=1), name="First", text="T")
    second = await t.submit(await t.say("table edit", table="debt", roll=2), name="Second", text="T")
    assert "Row 2 of the Debt table: Second" in second and "First" not in second
    reset = await t.do("table reset", table="debt", roll=1)
    assert "Row 1 of the Debt table is no longer First" in reset and "Second" not in reset


async def test_the_recap_and_the_odds_start_no_process(t, monkeypatch):
    await t.open(debt=12)
    await t.do("outlaw add", amount=1, reason="arson")
    monkeypatch.setattr(t.services.workers.reports, "closed", True)
    assert "arson" in await t.tap("Recap") and "60%" in await t.tap("Crew", "Odds")
