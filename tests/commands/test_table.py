"""Odds, the chart, secret checks and house rules."""

import io
import json

from PIL import Image


async def test_odds_now_and_after_one_more_with_the_faces_so_far(table):
    await table.open(debt=17, outlaw=2)
    table.will_roll(20, 20)
    await table.do("debtcheck", edge="advantage")
    await table.do("debtcheck", dice="19")
    await table.do("payday", dice="1 1")
    odds = await table.do("odds", by=table.stranger)
    assert odds.text.splitlines()[2:] == [
        "Debt 17: 85% to fail",
        "At worst **Lockout**.",
        "After borrowing: 90%, and at worst **Foreclosure**, by way of Consolidation.",
        "Outlaw 2: 10% to fail",
        "At worst **Fine**.",
        "At Outlaw 3: 15%.",
    ]
    exact, tally = await table.press(odds, "Exact odds"), await table.press(odds, "Your d20s")
    shown = "At Debt 18: 90%", "**1/380** (0.26%) each: Extortion, Foreclosure", "**1/10** (10%): Fine"
    assert all(words in exact for words in shown)
    assert all(words in tally for words in ("2 rolls", "0.1 times", "20:2", "19:0", " 1:0"))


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


async def test_house_rules_are_shown_applied_and_not_undone(table):
    await table.open(debt=5)
    await table.do("debt set", value=6)
    await table.refused("houserules", "Only the Warden", by=table.player, borrowing=False)
    await table.refused("houserules", "at most 20", stress_floors="2 3 4 5 21")
    assert "S 3, A 3" in await table.do("houserules", stress_floors="3 3 4 5 6", players_enter_dice=True)
    await table.do("undo")
    assert "Players may enter dice: **yes**" in await table.do("houserules", by=table.stranger)
    assert "against Debt 5" in await table.do("debtcheck", by=table.player, dice="20")


async def test_an_edited_row_is_followed_everywhere_and_the_log_keeps_what_it_said(table):
    await table.open(debt=5)
    await table.refused("table edit", "Only the Warden", by=table.player, table="debt", roll=5)
    form = await table.say("table edit", table="debt", roll=5)
    await table.restart()
    await table.submit(form, name="Audit", text="We <b>counted</b> $5.", effect="Behest")
    assert "worth 1" in await table.do("debtcheck", dice="5") and "**Job:** Audit (worth 1)" in await table.do(
        "crew status"
    )
    for command in ("rules", "odds", "houserules"):
        assert "Audit" in await table.say(command)
    assert "| 5 | **Audit** | We &lt;b&gt;counted&lt;/b&gt; &#36;5. |" in (await table.file(format="markdown")).decode()
    await table.do("table reset", table="debt")
    assert "Wear and Tear" in await table.do("debtcheck", dice="5")
    assert "counted" in await table.choose(await table.do("log"), "Debt Check (Audit)")


async def test_tables_of_the_longest_rows_fit(table):
    await table.open(debt=19, outlaw=19)
    for track, rolls in (("debt", range(1, 21)), ("outlaw", (1, 6, 11, 16, 20))):
        for roll in rolls:
            form = await table.say("table edit", table=track, roll=roll)
            await table.submit(form, name=f"{track}{roll}x".ljust(60, "_"), text="*" * 400, effect="None")
    exact = await table.press(await table.say("odds"), "Exact odds")
    for first in (
        exact,
        await table.say("rules"),
        await table.say("rules", topic="Debt table"),
        await table.say("houserules"),
    ):
        text = "".join(page.text for page in await table.pages(first))
        assert all(f"debt{roll}x" in text for roll in range(1, 21))


async def test_the_wiki_page_leads_with_the_standing_and_leaves_out_what_was_undone(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="12", reason="Kept")
    await table.do("debtcheck", dice="3", reason="Mistake")
    await table.do("undo")
    page = (await table.file(format="markdown")).decode()
    assert page.startswith("# Tin Widow\n\n- **Debt 12**")
    assert page.index("## The story so far") < page.index("*Kept*") < page.index("## Debt table")
    assert "Mistake" not in page


async def test_the_chart_draws_any_name_and_describes_itself(table):
    await table.open(r"$\frac{$ 船", debt=12)
    await table.do("crew chart")
    await table.do("crew edit", name=r"$\frac{$")
    await table.submit(await table.say("table edit", table="debt", roll=5), name="$x^$", text="T", effect="None")
    for face in ("5", "3"):
        await table.do("debtcheck", dice=face)
    await table.do("undo")
    (picture,) = (await table.do("crew chart", by=table.stranger)).message.attachments
    assert picture.description.endswith("with 1 failed check. Latest: $x^$.")
    assert Image.open(io.BytesIO(await picture.read())).size == (1200, 990)


async def test_a_long_log_is_charted(table):
    check = [
        {"type": "checked", "track": "debt", "score": 9, "faces": [3], "kept": 3},
        {"type": "drawn", "track": "debt", "name": "Anxiety", "text": "T"},
    ]
    log = [{"debt": n % 21, "outlaw": 2, "events": check} for n in range(2000)]
    await table.do("crew import", by=table.admin, file=("a.json", json.dumps({"name": "A", "log": log}).encode()))
    assert "2,000 failed checks" in await table.do("crew chart")


async def test_prose_notes_a_row_that_the_crew_has_changed_and_a_row_goes_by_all_its_faces(table):
    await table.open()
    edited = await table.submit(await table.say("table edit", table="outlaw", roll=7), name="Toll", effect="None")
    assert "Rows 6–10" in edited and "Outlaw 6–10: Toll" in await table.do("houserules")
    assert "differs: 6–10 is **Toll** in place of Bribe, with no effect" in await table.say("rules", topic="Outlaw")
    assert "differs" not in await table.say("rules", topic="Shore Leave")
