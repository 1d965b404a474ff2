"""The private cards: Crew, Me and Warden."""

import re

import pytest

from bot.store import crews as stored_crews
from bot.store.documents import load_crew
from tests.helpers.table import text_of


def without_numbers(seen):
    return re.sub(r"#\d+", "", seen.text)


@pytest.mark.parametrize(
    ("who", "steps", "command", "options"),
    [
        ("player", ["Debt Check"], "debtcheck", {}),
        ("player", ["Crew", "Borrow", "Cash"], "debt borrow", {"for": "cash"}),
        ("player", ["Crew", "Take Outlaw", "Contact"], "outlaw take", {"for": "contact"}),
        (
            "player",
            ["Crew", "Shore Leave", {"class": "C", "port": "Io"}],
            "shoreleave start",
            {"class": "C", "port": "Io"},
        ),
        (
            "player",
            ["Me", "Spend", {"amount": "1k", "reason": "ammo"}],
            "credits spend",
            {"amount": "1k", "reason": "ammo", "character": "Ada"},
        ),
        ("player", ["Me", "Edit", {"stress": "9"}], "character edit", {"name": "Ada", "stress": 9}),
        ("warden", ["Crew", "Pay a bill", {"amount": "600"}], "credits spend", {"amount": "600"}),
        (
            "warden",
            ["Warden", "Add Debt", {"amount": "+2", "reason": "drive"}],
            "debt add",
            {"amount": 2, "reason": "drive"},
        ),
        ("warden", ["Warden", "Add Outlaw", {"amount": "3"}], "outlaw add", {"amount": 3}),
        ("warden", ["Warden", "Payday"], "payday", {}),
        ("warden", ["Warden", "Call a check", "Outlaw"], "callcheck", {"kind": "outlaw"}),
        ("warden", ["Warden", "Add a job", {"title": "Ice"}], "job add", {"title": "Ice", "worth": 1}),
        ("warden", ["Warden", "End a job", {"job": "Tow"}], "job pay", {"job": "Tow"}),
        (
            "warden",
            ["Warden", "End a job", {"job": "Tow", "paid_in": "Bribes", "payday": True}],
            "job shadow",
            {"job": "Tow", "reward": "bribes", "payday": True},
        ),
        (
            "warden",
            ["Warden", "Advantage", {"track": "Debt", "edge": "Disadvantage"}],
            "debtcheck",
            {"edge": "disadvantage"},
        ),
        ("warden", ["Warden", "More", "Reduce Debt", {"amount": "2"}], "debt reduce", {"amount": 2}),
        ("warden", ["Warden", "More", "Reduce Outlaw", {"amount": "2"}], "outlaw reduce", {"amount": 2}),
        (
            "warden",
            ["Warden", "More", "Hire", {"name": "Bo", "salary": "1k", "loyalty": "20"}],
            "contractor hire",
            {"name": "Bo", "salary": "1k", "loyalty": 20},
        ),
    ],
)
async def test_a_tap_is_its_typed_command(table, who, steps, command, options):
    async def outcome(doing):
        table.services.chance.faces[:] = [9, 9, 9]
        seen = await doing
        entry = (await table.export())["log"][-1]
        await table.do("undo")
        told = [
            line for line in without_numbers(seen).splitlines() if not re.match(r"\*[^*].{30,}", line)
        ]  # letters vary
        return seen.private, told, entry["title"], entry["reason"], entry["dice"], await table.crew()

    await table.aboard(credits="2000", debt=5, outlaw=5)
    await table.do("job add", title="Tow", worth=2)
    by = getattr(table, who)
    assert await outcome(table.tap(*steps, by=by)) == await outcome(table.do(command, by=by, **options))


async def test_a_card_shows_its_price_and_redraws_when_that_has_changed(table):
    await table.aboard(debt=12)
    loans, form = (
        await table.tap("Crew", "Borrow", by=table.player),
        await table.tap("Crew", "Shore Leave", by=table.player),
    )
    assert "Debt 12 → 13, then a check with 65% to fail" in loans and "Debt 12 → 13" in form
    await table.do("debt reduce", amount=1)
    assert "price of leave has changed" in await table.submit(form, table.player, **{"class": "B"})
    redrawn = await table.press(loans, "Major repair", by=table.player)
    assert redrawn.private and "Debt has changed" in redrawn and "Debt 11 → 12" in redrawn
    await table.do("outlaw add", amount=1)
    await table.restart()
    assert "Debt 11 → 12" in await table.press(loans, "Major repair", by=table.player)
    assert "Shore Leave" in text_of(loans.message)


async def test_undo_names_what_it_would_take_and_redraws_when_that_has_changed(table):
    await table.open(debt=5)
    await table.do("outlaw add", amount=1)
    card = await table.tap("Warden")
    await table.do("debt reduce", amount=1)
    assert (await table.press(card, "Undo #3: Outlaw added")).private
    await table.do("houserules", pings=True)
    assert "Debt 4 → 5" in await table.press(card, "Undo #4: Debt reduced")
    assert "Debt 5 → 4" in await table.press(card, "Redo #4")


@pytest.mark.parametrize(
    ("command", "options", "card", "labels", "why"),
    [
        ("condition add", {"kind": "credit_limit"}, "Crew", ["Borrow", "Shore Leave"], "Credit Limit"),
        ("condition add", {"kind": "credit_limit"}, "Warden", ["Add Debt"], "Credit Limit"),
        ("condition add", {"kind": "frozen"}, "Crew", ["Pay a bill"], "Frozen"),
        ("condition add", {"kind": "frozen"}, "Me", ["Spend", "Give"], "Frozen"),
        ("houserules", {"borrowing": False}, "Crew", ["Borrow"], "house rule"),
        ("debt set", {"value": 20}, "Crew", ["Borrow", "Shore Leave"], "never passes 20"),
        ("shoreleave start", {"class": "B"}, "Crew", ["Shore Leave"], "already on leave"),
    ],
)
async def test_what_is_forbidden_is_shown_as_unavailable_with_why(table, command, options, card, labels, why):
    await table.aboard(credits="100", debt=5)
    who = table.warden if card == "Warden" else table.player
    before = (await table.tap(card, by=who)).labels
    await table.do(command, **options)
    seen = await table.tap(card, by=who)
    assert why in seen and all(label in before and label not in seen.labels and label in seen for label in labels)


async def test_the_warden_can_force_new_debt_by_taps(table):
    await table.open(debt=5)
    await table.do("condition add", kind="credit_limit")
    assert "forced this past" in await table.tap("Warden", "Force new Debt", {"amount": "1"})


async def test_a_stranger_can_only_read(table):
    await table.aboard()
    card = await table.tap("Crew", by=table.stranger)
    assert card.labels == ["Odds", "Log", "Chart", "Statement"] and "Warden: Warden · Players: Player, Second" in card
    for label in card.labels:
        assert (await table.press(card, label, by=table.stranger)).private
    assert (await table.tap("Recap", by=table.stranger)).private


async def test_the_me_card_from_no_character_to_two(table):
    await table.open(debt=5)
    await table.tap("Me", "Add my character", {"name": "Ada", "stress": "15", "credits": "3k"}, by=table.player)
    await table.do("character add", name="Brann", player=table.player)
    await table.do("debtcheck", dice="1")
    assert (await table.tap("Me", by=table.player)).labels == ["Ada", "Brann", "Add a character"]
    assert "Ada gives 700cr to Brann" in await table.tap(
        "Me", "Ada", "Give", {"to": "Brann", "amount": "700"}, by=table.player
    )
    await table.tap("Me", "Brann", "Give", {"to": "Purse", "amount": "200"}, by=table.player)
    await table.tap("Me", "Brann", "Use a voucher", by=table.player)
    assert (await table.each("credits"), await table.each("vouchers"), (await table.crew())["purse"]) == (
        [2300, 500],
        [1, 0],
        200,
    )


async def test_where_the_books_hold_no_credits_there_is_no_giving(table):
    await table.aboard()
    await table.do("houserules", track_credits=False)
    assert "Give" not in (await table.tap("Me", by=table.player)).labels
    assert "Ada and Brann each gain 500cr" in await table.tap("Warden", "Share out", {"amount": "1,001"})
    assert await table.each("credits") == [0, 0]


@pytest.mark.parametrize("steps", [("Warden", "Payday"), ("Me", "Stress +1"), ("Crew", "Pay a bill", {"amount": "x"})])
async def test_a_tap_on_a_card_reads_the_crew_once(table, steps, monkeypatch):
    await table.open()
    await table.do("character add", name="Ada", player=table.warden)
    await table.do("player remove", user=table.player)
    seen, loads = await table.tap(*steps[:-1]), []
    monkeypatch.setattr(stored_crews, "load_crew", lambda text: loads.append(text) or load_crew(text))
    await (table.submit(seen, **steps[-1]) if isinstance(steps[-1], dict) else table.press(seen, steps[-1]))
    assert len(loads) == 1


async def test_a_card_says_what_its_last_tap_did(table):
    await table.aboard()
    borrowed = await table.tap("Crew", "Borrow", "Cash")
    assert f"✅ #{await table.entries()} Loan granted" in text_of(borrowed.source)
    assert "✅ #6 Away: Brann" in await table.tap("Warden", "Who's here", {"here": ["Ada"]})
    assert f"As of #{await table.entries()}" in await table.press(borrowed, "Console")


async def test_nothing_is_offered_to_give_or_share_that_is_not_there(table):
    await table.aboard()
    assert "Give" not in (await table.tap("Me", by=table.player)).labels and "Purse" not in await table.tap(
        "Warden", "Share out"
    )
    assert "✅" in await table.tap("Warden", "Who's here", {})
