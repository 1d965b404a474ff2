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


async def test_the_console_is_one_layout_with_each_answer_beside_its_thing(table):
    await table.aboard(credits="500", debt=12, outlaw=3, creditor="Halcyon")
    await table.do("job add", title="Haul ice", worth=2)
    await table.do("fine add", amount="300")
    page = await table.do("crew status")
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


async def test_a_result_opens_a_private_console_that_redraws_itself(table):
    await table.open(outlaw=8)
    copy = await table.press(await table.do("fine add", amount="300"), "Console", by=table.player)
    table.will_roll(20)
    paid = await table.press(copy, "Pay at office", by=table.player)
    assert copy.private and not paid.private and "**Outlaw 7**" in text_of(copy.message)


async def test_a_tapped_public_console_is_redrawn(table):
    await table.open(debt=12)
    page = await table.do("crew status")
    table.will_roll(12)
    await table.press(page, "Debt Check", by=table.player)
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


async def test_stress_and_attendance_post_nothing_and_outlast_undo_and_redo(table):
    await table.aboard(debt=5)
    await table.do("debtcheck", dice="3")
    card, form = await table.tap("Me", by=table.player), await table.tap("Warden", "Who's here")
    posted = table.public()
    for label in ("Stress +1", "Stress +1", "Stress +1", "Stress \u22121"):
        await table.press(card, label, by=table.player)
    await table.submit(form, here=["Ada"])
    assert "Stress **5**" in text_of(card.message) and table.public() == posted
    assert "Anxiety" in await table.do("undo")
    assert (await table.each("stress"), await table.each("away")) == ([4, 2], [False, True])
    await table.press(card, "Away", by=table.player)
    await table.do("redo")
    assert (await table.each("stress"), await table.each("away")) == ([5, 3], [True, True])
    assert "Back" in labels_of(card.message)


async def test_attendance_is_asked_again_if_the_roster_has_changed(table):
    await table.aboard()
    form = await table.tap("Warden", "Who's here")
    await table.do("character add", name="Cole")
    assert "roster has changed" in await table.submit(form)
    assert await table.each("away") == [False] * 3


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


async def test_bad_input_in_a_form_names_its_field(table):
    await table.aboard()
    assert "Minimum Stress must be at most 20" in await table.tap("Me", "Edit", {"min_stress": "25"}, by=table.player)
    assert "new Stress or a change" in await table.tap("Me", "Edit", {"stress": "+3"}, by=table.player)
    assert "Amount must be a whole number" in await table.tap("Warden", "Add Debt", {"amount": "lots"})


async def test_open_things_answer_in_one_tap(table):
    await table.aboard(credits="2000", debt=15, outlaw=6)
    for name in ("Bo", "Cy"):
        await table.do("contractor hire", name=name, salary="1000", loyalty=0)
    assert "Salary paid: 2,000cr" in await table.press(
        await table.do("debtcheck", dice="10"), "Pay all", by=table.player
    )
    await table.do("debtcheck", dice="15")
    assert "2 of 2 quit" in await table.tap("Roll for all", by=table.player)
    await table.do("reward add", kind="cargo")
    used = await table.tap("Use", by=table.player)
    assert "Only the Warden" in await table.press(used, "Payday", by=table.player)
    assert "Payday: " in await table.press(used, "Payday") and used.answers == []
    await table.do("reward add", kind="lie_low")
    assert "Lie low" in await table.tap("Crew", "Shore Leave", by=table.player)
    assert "Lying low: a class X port" in await table.tap("Lie low", {"class": "X"}, by=table.player)


async def test_a_secret_check_by_taps(table):
    await table.open(debt=20)
    secret = await table.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and await table.entries() == 2
    assert not (await table.press(secret, "Reveal")).private


async def test_a_headline_and_its_color_tell_the_result(table):
    await table.open(debt=11)
    failed, passed = await table.do("debt add", amount=1, dice="12"), await table.do("debtcheck", dice="13")
    assert [seen.message.content for seen in (failed, passed)] == [
        "**Debt added · Debt Check failed: Frozen**",
        "**Debt Check passed**",
    ]
    assert [seen.message.embeds[0].colour.value for seen in (failed, passed)] == [0xE5484D, 0x3BA55D]
    assert not (await table.refused("debt add", "never passes 20", amount=99)).message.embeds


def pinged(table, seen):
    """The ids that Discord is told it may notify, in the request that posted the message."""
    sent = [
        request.json.get("data", request.json)
        for request in table.env.http_requests
        if request.json and request.method == "POST"
    ]
    allowed = [body["allowed_mentions"] for body in sent if body.get("content") == seen.message.content][-1]
    assert allowed["parse"] == []
    return {int(one) for one in (*allowed.get("users", ()), *allowed.get("roles", ()))}


@pytest.mark.parametrize("mentionable", [True, False])
async def test_pings_are_off_by_default_and_reach_only_whoever_must_answer(table, mentionable):
    role = table.guild.create_role("Crew", mentionable=mentionable)
    await table.open(debt=18, role=role)
    assert pinged(table, await table.do("callcheck", kind="debt")) == set()
    await table.do("houserules", pings=True)
    call = await table.do("callcheck", kind="debt", reason=f"@everyone <@{table.stranger.id}>")
    assert pinged(table, call) == {table.player.id, *[role.id] * mentionable}
    table.will_roll(18, 17)
    assert pinged(table, await table.press(call, "Roll", by=table.player)) == {table.warden.id}
    for command, options in (("undo", {}), ("redo", {}), ("debtcheck", {"dice": "6"})):
        assert pinged(table, await table.do(command, **options)) == set()


@pytest.mark.parametrize("typed", ["Stress +2", "stress: -1", "\uff0b2"])
async def test_a_signed_stress_is_never_taken_for_the_new_value(table, typed):
    await table.aboard()
    assert "Write the new value" in await table.tap("Me", "Edit", {"stress": typed}, by=table.player)


async def test_a_character_is_removed_released_and_added_by_taps(table):
    await table.aboard()
    assert "Brann died" in await table.tap(
        "Warden", "More", "Remove a character", {"character": "Brann", "fate": "Died"}
    )
    assert "no longer plays Ada" in await table.tap("Me", "Release", by=table.player)
    await table.tap("Me", "Claim Ada", by=table.player)
    await table.tap("Me", "Add a character", {"name": "Cole"}, by=table.player)
    assert (await table.tap("Me", by=table.player)).labels[:2] == ["Ada", "Cole"]


async def test_a_stop_pings_the_players_who_are_here_but_not_whoever_rolled(table):
    await table.aboard(outlaw=15)
    on_paper, absent = table.member("On paper"), table.member("Absent")
    for user in (on_paper, absent):
        await table.do("player add", user=user)
    await table.do("houserules", pings=True, players_enter_dice=True)
    for who in (table.second, absent):
        await table.tap("Me", "Away", by=who)
    result = await table.do("outlawcheck", by=table.player, dice="11")
    assert re.findall(r"<@(\d+)>", result.text) == [str(table.warden.id), str(on_paper.id)]


async def test_a_crew_open_to_everyone_never_pings_everyone(table):
    await table.open(role=table.guild.default_role)
    await table.env.bot.get_guild(table.guild.id).default_role.edit(mentionable=True)
    await table.do("houserules", pings=True)
    assert re.findall(r"<@&?(\d+)>", (await table.do("callcheck", kind="debt")).text) == [str(table.player.id)]


@pytest.mark.parametrize("changed", [{"leave_cost": 4}, {"leave_checks_twice": True}])
async def test_leave_shows_and_holds_to_the_house_price(table, changed):
    await table.open(debt=5)
    await table.do("houserules", leave_cost=3)
    form = await table.tap("Crew", "Shore Leave")
    assert "Debt 5 → 8" in form
    await table.do("houserules", **changed)
    assert "price of leave has changed" in await table.submit(form, **{"class": "B"})


async def test_paying_from_sheets_lapses_when_the_payroll_has_changed(table):
    await table.aboard(debt=10)
    await table.do("contractor hire", name="Bo", salary="1000", loyalty=30)
    short = await table.press(await table.do("debtcheck", dice="10"), "Pay all")
    await table.do("contractor edit", name="Bo", salary="9000")
    assert "has risen since" in await table.press(short, "Paid from sheets")


async def test_a_results_own_button_still_goes_after_a_restart(table):
    await table.open(debt=12)
    await table.do("condition add", kind="frozen")
    corrected = await table.do("debt set", value=10)
    await table.restart()
    await table.do("debt add", amount=1, dice="20")
    assert "Count as reduced (Warden)" not in labels_of(corrected.message)


@pytest.mark.parametrize("steps", [("Warden", "Payday"), ("Me", "Stress +1"), ("Crew", "Pay a bill", {"amount": "x"})])
async def test_a_tap_on_a_card_reads_the_crew_once(table, steps, monkeypatch):
    await table.open()
    await table.do("character add", name="Ada", player=table.warden)
    await table.do("player remove", user=table.player)
    seen, loads = await table.tap(*steps[:-1]), []
    monkeypatch.setattr(stored_crews, "load_crew", lambda text: loads.append(text) or load_crew(text))
    await (table.submit(seen, **steps[-1]) if isinstance(steps[-1], dict) else table.press(seen, steps[-1]))
    assert len(loads) == 1


async def test_a_sixth_button_goes_on_a_row_of_its_own():
    drawn = Renderer().message(Reply(layout=[[Button(str(number), str(number)) for number in range(6)]]))
    assert [len(row.children) for row in drawn["view"].children] == [5, 1]
