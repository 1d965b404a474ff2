"""Playing by taps."""

import re

import pytest

from bot.delivery.render import Renderer
from bot.store import crews as stored_crews
from bot.store.documents import load_crew
from bot.views.message import Button, Reply
from tests.helpers.table import labels_of, text_of


def without_numbers(seen):
    return re.sub(r"#\d+", "", seen.text)


async def test_the_console_is_one_layout_with_each_answer_beside_its_thing(t):
    await t.aboard(credits="500", debt=12, outlaw=3, creditor="Halcyon")
    await t.do("job add", title="Haul ice", worth=2)
    await t.do("fine add", amount="300")
    page = await t.do("crew status")
    assert page.message.flags.components_v2
    assert page.text.splitlines() == [
        "### Tin Widow",
        "-# Creditor: Halcyon",
        "**Debt 12** · 60% to fail `██████░░░░`",
        "**Outlaw 3** · 15% to fail `██░░░░░░░░`",
        "**Fine of 300cr**, a ticket",
        "-# Paying takes an Outlaw Check (15%).",
        "**Job:** Haul ice (worth 2)",
        "**Ada** · Stress 2 · 500cr",
        "**Brann** · Stress 2 · 500cr",
        "-# As of #6",
    ]
    assert page.labels == [
        "Pay at office",
        "Job done (Warden)",
        "Debt Check",
        "Outlaw Check",
        "Crew",
        "Me",
        "Warden",
        "Recap",
    ]


async def test_a_result_opens_a_private_console_that_redraws_itself(t):
    await t.open(outlaw=8)
    copy = await t.press(await t.do("fine add", amount="300"), "Console", by=t.player)
    t.will_roll(20)
    paid = await t.press(copy, "Pay at office", by=t.player)
    assert copy.private and not paid.private and "**Outlaw 7**" in text_of(copy.message)


async def test_a_tapped_public_console_is_redrawn(t):
    await t.open(debt=12)
    page = await t.do("crew status")
    t.will_roll(12)
    await t.press(page, "Debt Check", by=t.player)
    assert "Frozen" in text_of(page.message)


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
async def test_a_tap_is_its_typed_command(t, who, steps, command, options):
    async def outcome(doing):
        t.services.chance.faces[:] = [9, 9, 9]
        seen = await doing
        entry = (await t.export())["log"][-1]
        await t.do("undo")
        told = [
            line for line in without_numbers(seen).splitlines() if not re.match(r"\*[^*].{30,}", line)
        ]  # letters vary
        return seen.private, told, entry["title"], entry["reason"], entry["dice"], await t.crew()

    await t.aboard(credits="2000", debt=5, outlaw=5)
    await t.do("job add", title="Tow", worth=2)
    by = getattr(t, who)
    assert await outcome(t.tap(*steps, by=by)) == await outcome(t.do(command, by=by, **options))


async def test_a_card_shows_its_price_and_redraws_when_that_has_changed(t):
    await t.aboard(debt=12)
    loans, form = await t.tap("Crew", "Borrow", by=t.player), await t.tap("Crew", "Shore Leave", by=t.player)
    assert "Debt 12 → 13, then a check with 65% to fail" in loans and "Debt 12 → 13" in form
    await t.do("debt reduce", amount=1)
    assert "price of leave has changed" in await t.submit(form, t.player, **{"class": "B"})
    redrawn = await t.press(loans, "Major repair", by=t.player)
    assert redrawn.private and "Debt has changed" in redrawn and "Debt 11 → 12" in redrawn
    await t.do("outlaw add", amount=1)
    await t.restart()
    assert "Debt 11 → 12" in await t.press(loans, "Major repair", by=t.player)
    assert "Shore Leave" in text_of(loans.message)


async def test_undo_names_what_it_would_take_and_redraws_when_that_has_changed(t):
    await t.open(debt=5)
    await t.do("outlaw add", amount=1)
    card = await t.tap("Warden")
    await t.do("debt reduce", amount=1)
    assert (await t.press(card, "Undo #3: Outlaw added")).private
    await t.do("houserules", pings=True)
    assert "Debt 4 → 5" in await t.press(card, "Undo #4: Debt reduced")
    assert "Debt 5 → 4" in await t.press(card, "Redo #4")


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
async def test_what_is_forbidden_is_shown_as_unavailable_with_why(t, command, options, card, labels, why):
    await t.aboard(credits="100", debt=5)
    who = t.warden if card == "Warden" else t.player
    before = (await t.tap(card, by=who)).labels
    await t.do(command, **options)
    seen = await t.tap(card, by=who)
    assert why in seen and all(label in before and label not in seen.labels and label in seen for label in labels)


async def test_the_warden_can_force_new_debt_by_taps(t):
    await t.open(debt=5)
    await t.do("condition add", kind="credit_limit")
    assert "forced this past" in await t.tap("Warden", "Force new Debt", {"amount": "1"})


async def test_a_stranger_can_only_read(t):
    await t.aboard()
    card = await t.tap("Crew", by=t.stranger)
    assert card.labels == ["Odds", "Log", "Chart", "Statement"] and "Warden: Warden · Players: Player, Second" in card
    for label in card.labels:
        assert (await t.press(card, label, by=t.stranger)).private
    assert (await t.tap("Recap", by=t.stranger)).private


async def test_stress_and_attendance_post_nothing_and_outlast_undo_and_redo(t):
    await t.aboard(debt=5)
    await t.do("debtcheck", dice="3")
    card, form = await t.tap("Me", by=t.player), await t.tap("Warden", "Who's here")
    posted = t.public()
    for label in ("Stress +1", "Stress +1", "Stress +1", "Stress \u22121"):
        await t.press(card, label, by=t.player)
    await t.submit(form, here=["Ada"])
    assert "Stress **5**" in text_of(card.message) and t.public() == posted
    assert "Anxiety" in await t.do("undo")
    assert (await t.each("stress"), await t.each("away")) == ([4, 2], [False, True])
    await t.press(card, "Away", by=t.player)
    await t.do("redo")
    assert (await t.each("stress"), await t.each("away")) == ([5, 3], [True, True])
    assert "Back" in labels_of(card.message)


async def test_attendance_is_asked_again_if_the_roster_has_changed(t):
    await t.aboard()
    form = await t.tap("Warden", "Who's here")
    await t.do("character add", name="Cole")
    assert "roster has changed" in await t.submit(form)
    assert await t.each("away") == [False] * 3


async def test_the_me_card_from_no_character_to_two(t):
    await t.open(debt=5)
    await t.tap("Me", "Add my character", {"name": "Ada", "stress": "15", "credits": "3k"}, by=t.player)
    await t.do("character add", name="Brann", player=t.player)
    await t.do("debtcheck", dice="1")
    assert (await t.tap("Me", by=t.player)).labels == ["Ada", "Brann", "Add a character"]
    assert "Ada gives 700cr to Brann" in await t.tap("Me", "Ada", "Give", {"to": "Brann", "amount": "700"}, by=t.player)
    await t.tap("Me", "Brann", "Give", {"to": "Purse", "amount": "200"}, by=t.player)
    await t.tap("Me", "Brann", "Use a voucher", by=t.player)
    assert (await t.each("credits"), await t.each("vouchers"), (await t.crew())["purse"]) == ([2300, 500], [1, 0], 200)


async def test_where_the_books_hold_no_credits_there_is_no_giving(t):
    await t.aboard()
    await t.do("houserules", track_credits=False)
    assert "Give" not in (await t.tap("Me", by=t.player)).labels
    assert "Ada and Brann each gain 500cr" in await t.tap("Warden", "Share out", {"amount": "1,001"})
    assert await t.each("credits") == [0, 0]


async def test_bad_input_in_a_form_names_its_field(t):
    await t.aboard()
    assert "Minimum Stress must be at most 20" in await t.tap("Me", "Edit", {"min_stress": "25"}, by=t.player)
    assert "new Stress or a change" in await t.tap("Me", "Edit", {"stress": "+3"}, by=t.player)
    assert "Amount must be a whole number" in await t.tap("Warden", "Add Debt", {"amount": "lots"})


async def test_open_things_answer_in_one_tap(t):
    await t.aboard(credits="2000", debt=15, outlaw=6)
    for name in ("Bo", "Cy"):
        await t.do("contractor hire", name=name, salary="1000", loyalty=0)
    assert "Salary paid: 2,000cr" in await t.press(await t.do("debtcheck", dice="10"), "Pay all", by=t.player)
    await t.do("debtcheck", dice="15")
    assert "2 of 2 quit" in await t.tap("Roll for all", by=t.player)
    await t.do("reward add", kind="cargo")
    used = await t.tap("Use", by=t.player)
    assert "Only the Warden" in await t.press(used, "Payday", by=t.player)
    assert "Payday: " in await t.press(used, "Payday") and used.answers == []
    await t.do("reward add", kind="lie_low")
    assert "Lie low" in await t.tap("Crew", "Shore Leave", by=t.player)
    assert "Lying low: a class X port" in await t.tap("Lie low", {"class": "X"}, by=t.player)


async def test_a_secret_check_by_taps(t):
    await t.open(debt=20)
    secret = await t.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and await t.entries() == 2
    assert not (await t.press(secret, "Reveal")).private


async def test_a_headline_and_its_color_tell_the_result(t):
    await t.open(debt=11)
    failed, passed = await t.do("debt add", amount=1, dice="12"), await t.do("debtcheck", dice="13")
    assert [seen.message.content for seen in (failed, passed)] == [
        "**Debt added · Debt Check failed: Frozen**",
        "**Debt Check passed**",
    ]
    assert [seen.message.embeds[0].colour.value for seen in (failed, passed)] == [0xE5484D, 0x3BA55D]
    assert not (await t.refused("debt add", "never passes 20", amount=99)).message.embeds


def pinged(t, seen):
    """The ids that Discord is told it may notify, in the request that posted the message."""
    sent = [
        request.json.get("data", request.json)
        for request in t.env.http_requests
        if request.json and request.method == "POST"
    ]
    allowed = [body["allowed_mentions"] for body in sent if body.get("content") == seen.message.content][-1]
    assert allowed["parse"] == []
    return {int(one) for one in (*allowed.get("users", ()), *allowed.get("roles", ()))}


@pytest.mark.parametrize("mentionable", [True, False])
async def test_pings_are_off_by_default_and_reach_only_whoever_must_answer(t, mentionable):
    role = t.guild.create_role("Crew", mentionable=mentionable)
    await t.open(debt=18, role=role)
    assert pinged(t, await t.do("callcheck", kind="debt")) == set()
    await t.do("houserules", pings=True)
    call = await t.do("callcheck", kind="debt", reason=f"@everyone <@{t.stranger.id}>")
    assert pinged(t, call) == {t.player.id, *[role.id] * mentionable}
    t.will_roll(18, 17)
    assert pinged(t, await t.press(call, "Roll", by=t.player)) == {t.warden.id}
    for command, options in (("undo", {}), ("redo", {}), ("debtcheck", {"dice": "6"})):
        assert pinged(t, await t.do(command, **options)) == set()


@pytest.mark.parametrize("typed", ["Stress +2", "stress: -1", "\uff0b2"])
async def test_a_signed_stress_is_never_taken_for_the_new_value(t, typed):
    await t.aboard()
    assert "Write the new value" in await t.tap("Me", "Edit", {"stress": typed}, by=t.player)


async def test_a_character_is_removed_released_and_added_by_taps(t):
    await t.aboard()
    assert "Brann died" in await t.tap("Warden", "More", "Remove a character", {"character": "Brann", "fate": "Died"})
    assert "no longer plays Ada" in await t.tap("Me", "Release", by=t.player)
    await t.tap("Me", "Claim Ada", by=t.player)
    await t.tap("Me", "Add a character", {"name": "Cole"}, by=t.player)
    assert (await t.tap("Me", by=t.player)).labels[:2] == ["Ada", "Cole"]


async def test_a_stop_pings_the_players_who_are_here_but_not_whoever_rolled(t):
    await t.aboard(outlaw=15)
    on_paper, absent = t.member("On paper"), t.member("Absent")
    for user in (on_paper, absent):
        await t.do("player add", user=user)
    await t.do("houserules", pings=True, players_enter_dice=True)
    for who in (t.second, absent):
        await t.tap("Me", "Away", by=who)
    result = await t.do("outlawcheck", by=t.player, dice="11")
    assert re.findall(r"<@(\d+)>", result.text) == [str(t.warden.id), str(on_paper.id)]


async def test_a_crew_open_to_everyone_never_pings_everyone(t):
    await t.open(role=t.guild.default_role)
    await t.env.bot.get_guild(t.guild.id).default_role.edit(mentionable=True)
    await t.do("houserules", pings=True)
    assert re.findall(r"<@&?(\d+)>", (await t.do("callcheck", kind="debt")).text) == [str(t.player.id)]


@pytest.mark.parametrize("changed", [{"leave_cost": 4}, {"leave_checks_twice": True}])
async def test_leave_shows_and_holds_to_the_house_price(t, changed):
    await t.open(debt=5)
    await t.do("houserules", leave_cost=3)
    form = await t.tap("Crew", "Shore Leave")
    assert "Debt 5 → 8" in form
    await t.do("houserules", **changed)
    assert "price of leave has changed" in await t.submit(form, **{"class": "B"})


async def test_paying_from_sheets_lapses_when_the_payroll_has_changed(t):
    await t.aboard(debt=10)
    await t.do("contractor hire", name="Bo", salary="1000", loyalty=30)
    short = await t.press(await t.do("debtcheck", dice="10"), "Pay all")
    await t.do("contractor edit", name="Bo", salary="9000")
    assert "has risen since" in await t.press(short, "Paid from sheets")


async def test_a_results_own_button_still_goes_after_a_restart(t):
    await t.open(debt=12)
    await t.do("condition add", kind="frozen")
    corrected = await t.do("debt set", value=10)
    await t.restart()
    await t.do("debt add", amount=1, dice="20")
    assert "Count as reduced (Warden)" not in labels_of(corrected.message)


@pytest.mark.parametrize("steps", [("Warden", "Payday"), ("Me", "Stress +1"), ("Crew", "Pay a bill", {"amount": "x"})])
async def test_a_tap_on_a_card_reads_the_crew_once(t, steps, monkeypatch):
    await t.open()
    await t.do("character add", name="Ada", player=t.warden)
    await t.do("player remove", user=t.player)
    seen, loads = await t.tap(*steps[:-1]), []
    monkeypatch.setattr(stored_crews, "load_crew", lambda text: loads.append(text) or load_crew(text))
    await (t.submit(seen, **steps[-1]) if isinstance(steps[-1], dict) else t.press(seen, steps[-1]))
    assert len(loads) == 1


async def test_a_sixth_button_goes_on_a_row_of_its_own():
    drawn = Renderer().message(Reply(layout=[[Button(str(number), str(number)) for number in range(6)]]))
    assert [len(row.children) for row in drawn["view"].children] == [5, 1]
