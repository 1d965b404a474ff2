"""The recap. Its sentences are in `tests/transcript.txt`."""

import json
import re

from bot.service.story import evenings
from tests.helpers.table import HOUR, labels_of


async def an_evening(table, first, last):
    await table.do("debt add", amount=1, reason=first, dice="3")
    for command, options in (("outlaw add", {"amount": 1}), ("job pay", {"worth": 2}), ("payday", {})):
        table.services.clock.now += 5 * HOUR
        await table.do(command, **options)
    await table.do("debt add", amount=1, reason=last, dice="20")


async def wiki(table):
    return (await table.file(format="markdown")).decode()


def lines(seen):
    return [line[2:] for line in seen.text.splitlines() if line.startswith("- ")]


async def test_the_recap_leaves_out_bookkeeping_and_slips_and_changes_nothing(table):
    await table.aboard(debt=14, outlaw=12)
    await table.do("outlaw add", amount=2, reason="the wrong crew")
    await table.do("undo")
    await table.do("credits set", amount="7777", reason="a correction")
    await table.tap("Me", "Stress +1", by=table.player)
    await table.do("debtcheck", dice="20")
    table.will_roll(20)
    await table.press(await table.do("callcheck", kind="debt", reason="Idle"), "Roll", by=table.player)
    before = await table.export()
    told = await table.tap("Recap", by=table.player)
    assert told.private and await table.export() == before
    assert lines(told) == ["Ada and Brann joined the crew.", "The crew passed a Debt Check: *Idle*."]


async def test_an_evening_ends_at_a_gap_of_six_hours_in_the_recap_and_the_wiki(table):
    await table.open(debt=8)
    table.services.clock.now += 6 * HOUR
    await an_evening(table, "new airlock", "hull patch")
    table.services.clock.now += 6 * HOUR
    await an_evening(table, "reactor rods", "medbay")
    told = await table.tap("Recap")
    assert "reactor rods" in told and "hull patch" not in told
    earlier = await table.press(told, "Earlier")
    assert earlier.private and "new airlock" in earlier and "medbay" not in earlier and "Earlier" not in earlier.labels
    pages = re.split(r"(?m)^### ", await wiki(table))[1:]
    assert [("hull patch" in page, "reactor rods" in page) for page in pages] == [(True, False), (False, True)]


async def test_by_post_it_reaches_back_for_four_lines_each_under_its_own_date(table):
    await table.open()
    days = {}
    for number in range(8):
        table.services.clock.now += 24 * HOUR
        days[str(int(table.services.clock.now))] = str(number)
        await table.do("outlaw add", amount=1, reason=f"post {number}")
        await table.do("credits set", amount=str(number + 1))
    told = await table.tap("Recap")
    dated = re.findall(r"<t:(\d+):D>\n.*\n.*post (\d)", told.text)
    assert dated == list(days.items())[4:]
    assert re.findall(r"post (\d)", (await table.press(told, "Earlier")).text) == list("0123")


async def test_a_long_evening_pages_and_a_long_log_is_not_read_to_its_start(table):
    log = [{"title": "Outlaw added", "reason": f"crime {n}", "at": "2026-01-01T20:00:00Z"} for n in range(1000)]
    await table.do("crew import", by=table.admin, file=("a.json", json.dumps({"name": "A", "log": log}).encode()))
    pages = await table.pages(await table.tap("Recap"))
    crimes = re.findall(r"crime (\d+)", "".join(page.text for page in pages))
    assert list(map(int, crimes)) == list(range(1000 - evenings.MAX_ENTRIES, 1000))
    assert all(len(lines(page)) <= 24 and "Earlier" in page.labels for page in pages)


async def test_show_the_table_posts_the_page_being_read_once_and_only_for_the_crews_own(table):
    await table.aboard()
    await table.do("outlaw add", amount=1, reason="arson")
    assert "Show the table" not in (await table.tap("Recap", by=table.stranger)).labels
    mine = await table.tap("Recap", by=table.player)
    await table.do("outlaw add", amount=1, reason="fraud")
    before = table.public()
    shown = await table.press(mine, "Show the table", by=table.player)
    assert not shown.private and "arson" in shown and "fraud" not in shown and "Shown by Player" in shown
    assert "Show the table" not in labels_of(shown.source) + shown.labels and len(table.public()) == len(before) + 1


async def test_the_recap_and_the_odds_start_no_process(table, monkeypatch):
    await table.open(debt=12)
    await table.do("outlaw add", amount=1, reason="arson")
    monkeypatch.setattr(table.services.workers.reports, "closed", True)
    assert "arson" in await table.tap("Recap") and "60%" in await table.tap("Crew", "Odds")


async def test_sentences_say_how_much_and_keep_each_reason_with_its_own_deed(table):
    await table.aboard(credits="1000", debt=15, outlaw=19)
    await table.do("fine add", amount="400")
    await table.press(await table.do("fine pay", dice="16"), "Resist arrest")
    await table.do("debt borrow", dice="2 3 16", **{"for": "cash"})
    await table.do("outlaw reduce", amount=2, reason="Who knows?")
    mistake, call = await table.entries(), await table.do("callcheck", kind="debt", reason="Rent day")
    table.services.clock.now += 24 * HOUR
    table.will_roll(20)
    await table.press(call, "Roll")
    await table.do("undo", entry=mistake, reason="It was not so")
    assert [line[2:] for line in (await wiki(table)).splitlines() if line.startswith(("- The", "- Later"))] == [
        "The crew was fined 400cr.",
        "The crew paid a fine of 400cr at an office, faced **Execution**, and resisted arrest. "
        "Outlaw fell by 1, then rose by 1.",
        "The crew borrowed 1 Debt for 5,000cr in cash, and drew **Final Notice**. 6,600cr was lost.",
        "The Warden called for a Debt Check: *Rent day*.",
        "The crew passed a Debt Check: *Rent day*.",
    ]
    recap = "".join(page.text for page in await table.pages(await table.tap("Recap")))
    assert "Later taken back: Outlaw fell by 2: *Who knows?*" in recap
    assert "took back an earlier entry, in which Outlaw fell by 2: *Who knows?* Why: *It was not so*." in recap


async def test_every_answer_to_a_headhunter_is_on_its_line(table):
    await table.open(debt=15)
    for name in "ABCDE":
        await table.do("contractor hire", name=name, salary="1", loyalty=0)
    await table.do("debtcheck", dice="15")
    for name in "ABCDE":
        await table.do("contractor loyalty", name=name)
    assert lines(await table.tap("Recap"))[-1].endswith("**Headhunter**. A quit. B quit. C quit. D quit. E quit.")


async def test_the_recap_does_not_call_a_debt_paid_that_a_take_back_has_brought_back(table):
    await table.open(debt=5)
    await table.do("debt reduce", amount=3)
    mistake = await table.entries()
    await table.do("job pay", worth=2)
    await table.do("undo", entry=mistake)
    recap = await table.tap("Recap")
    assert "Debt 5 → 3" in recap and "2 off its Debt" in recap and "paid in full" not in recap


async def test_the_story_tells_a_correction_unless_it_was_undone(table):
    await table.open()
    await table.do("character add", name="Vasqeuz")
    await table.do("character edit", name="Vasqeuz", new_name="Vasquez")
    await table.do("character edit", name="Vasquez", stress=5)
    await table.do("job add", title="Heist", worth=4)
    await table.do("job edit", job="Heist", worth=7)
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await table.do("contractor edit", name="Pike", salary="50")
    await table.do("contractor edit", name="Pike", new_name="Never")
    await table.do("undo")
    for text in ((await table.tap("Recap")).text, (await table.file(format="markdown")).decode()):
        assert "- Vasqeuz was renamed Vasquez.\n- A job came up, worth 4: Heist.\n" in text
        assert "Heist was revalued from 4 to 7." in text and "Pike was given a new salary of 50cr a month." in text
        assert "Never" not in text
