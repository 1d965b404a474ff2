"""A tap does only what its person saw and meant."""

import re

import pytest

from bot.taps import double_taps
from tests.helpers.table import components, parts, text_of


@pytest.fixture
def thumb(table, monkeypatch):
    """Presses a button so soon after every earlier tap that it is the second half of any that it can be."""

    async def press(seen, label, by):
        message = getattr(seen, "message", seen)
        (button,) = (part for part in components(message) if part.get("label") == label)
        with monkeypatch.context() as patch:
            patch.setattr(double_taps, "WINDOW", 3600)
            assert (await by.click(message, custom_id=button["custom_id"])).acknowledged

    return press


async def test_a_second_tap_on_the_redrawn_message_changes_nothing(table, thumb):
    await table.aboard(outlaw=8)
    page = await table.press(await table.do("outlawcheck", dice="6 4"), "Console", by=table.player)
    redrawn, entries = (await table.press(page, "Refuse", by=table.player)).source, await table.entries()
    await thumb(redrawn, "Resist arrest", table.player)
    assert await table.entries() == entries
    assert "Arrest resisted" in await table.press(redrawn, "Resist arrest", by=table.player)


async def test_a_second_tap_on_the_same_button_or_on_the_result_changes_nothing(table, thumb):
    await table.aboard(outlaw=15)
    console = await table.say("crew status")
    table.will_roll(12)
    arrest, entries = await table.press(console, "Outlaw Check"), await table.entries()
    await thumb(console, "Outlaw Check", table.warden)
    await thumb(arrest, "Surrender", table.warden)
    assert await table.entries() == entries


async def test_another_person_and_an_older_message_are_not_held_up(table, thumb):
    await table.aboard()
    older, newer, entries = await table.say("crew status"), await table.say("crew status"), await table.entries()
    await table.press(newer, "Debt Check")
    await thumb(newer, "Outlaw Check", table.player)
    await thumb(older, "Debt Check", table.warden)
    assert await table.entries() == entries + 3


async def test_only_stress_counts_twice(table, thumb):
    await table.aboard()
    me = await table.tap("Me", by=table.player)
    table.env.bot.get_cog("Router").double_taps = double_taps.DoubleTaps()  # they have had time to read the card
    for label in ("Stress +1", "Stress +1", "Stress \u22121", "Away"):
        await thumb(me, label, table.player)
    assert (await table.each("stress"), await table.each("away")) == ([4, 2], [False, False])


async def test_a_tap_is_forgotten_in_time(table, thumb):
    await table.open()
    table.env.bot.get_cog("Router").double_taps.seconds_remembered = 0
    console, entries = await table.say("crew status"), await table.entries()
    for _ in range(2):
        await thumb(console, "Debt Check", table.warden)
    assert await table.entries() == entries + 2


async def test_add_players_gets_a_new_id_after_each_use_even_a_refused_one(table):
    def menu_of(message):
        return next(part["custom_id"] for part in components(message) if part["type"] == 5)

    welcome = (await table.say("crew register", by=table.admin, name="Tin Widow", warden=table.warden)).message
    card = (await table.tap("Warden", "More")).message
    for message in (welcome, welcome, card):  # the player is in the crew after the first
        used = menu_of(message)
        await table.warden.select(message, [table.player], custom_id=used)
        assert menu_of(message) != used


def filled_in(form):
    """What each field holds as the form opens."""
    fields = [part for part in parts(form.modal) if "custom_id" in part]
    chosen = {one["custom_id"]: [o["label"] for o in one.get("options", []) if o.get("default")] for one in fields}
    held = {one["custom_id"]: one.get("value") or one.get("default") or chosen[one["custom_id"]] for one in fields}
    return {name: value for name, value in held.items() if value}


@pytest.mark.parametrize(("ticked", "away"), [(["Ada", "Brann"], [True, False]), (["Ada"], [True, True])])
async def test_whos_here_leaves_a_newer_away_alone(table, ticked, away):
    await table.aboard()
    form = await table.tap("Warden", "Who's here")
    await table.tap("Me", "Away", by=table.player)
    await table.submit(form, here=ticked)
    assert await table.each("away") == away


async def test_two_forms_for_one_row_each_change_only_their_own_part(table):
    await table.open()
    first, second = [await table.say("table edit", table="debt", roll=3) for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    await table.submit(first, name="Cold Sweat", effect="None")
    refused = await table.submit(second, text=" ")
    await table.submit(await table.press(refused, "Try again"), text="We know where you sleep.")
    (row,) = (await table.crew())["table_edits"]
    assert (row["name"], row["text"], row.get("effect")) == ("Cold Sweat", "We know where you sleep.", None)


async def test_a_refused_form_opens_again_with_its_text_and_choices_and_acts_once(table):
    await table.aboard(debt=5)
    typed = {"reason": "Tow", "worth": "lots", "paid_in": "Cargo", "payday": True}
    refused = await table.tap("Warden", "End a job", typed)
    again, twice = [await table.press(refused, "Try again") for _ in range(2)]
    assert filled_in(again) == typed | {"paid_in": ["Cargo"]}
    assert not (await table.submit(again, worth="1")).private
    assert "not done twice" in await table.submit(twice, worth="1")


async def test_try_again_is_offered_only_where_other_words_could_help(table):
    await table.aboard(credits="100")
    assert "Try again" in (await table.tap("Crew", "Pay a bill", {"amount": "5000"})).labels
    assert (
        "Try again"
        in (await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin")).labels
    )
    form = await table.tap("Crew", "Shore Leave")
    await table.do("shoreleave start", **{"class": "B"})
    assert "Try again" not in (await table.submit(form, **{"class": "B"})).labels
    await table.do("player add", user=table.stranger)
    assert (await table.tap("Warden", "Share out", {"amount": "900"})).labels == ["Split 3 ways", "Roster only"]


async def test_after_a_restart_try_again_opens_the_form_empty(table):
    await table.aboard()
    refused = await table.tap("Crew", "Pay a bill", {"amount": "lots"})
    await table.restart()
    assert filled_in(await table.press(refused, "Try again")) == {}


async def test_a_card_says_what_its_last_tap_did(table):
    await table.aboard()
    borrowed = await table.tap("Crew", "Borrow", "Cash")
    assert f"✅ #{await table.entries()} Loan granted" in text_of(borrowed.source)
    assert "✅ #6 Away: Brann" in await table.tap("Warden", "Who's here", {"here": ["Ada"]})
    assert f"As of #{await table.entries()}" in await table.press(borrowed, "Console")


@pytest.mark.parametrize("path", [["Who's here"], ["More", "Remove a character"]])
async def test_an_old_card_opens_no_form_with_an_empty_list(table, path):
    await table.open()
    await table.do("character add", name="Ada", player=table.player)
    card = await table.tap("Warden", *path[:-1])
    await table.do("undo")
    await table.do("player remove", user=table.player)
    assert "no characters" in await table.press(card, path[-1])


@pytest.mark.parametrize(
    ("command", "options", "price"),
    [
        ("fine add", {"amount": "300"}, "takes an Outlaw Check"),
        ("debtcheck", {"dice": "10"}, "2,400cr"),
        ("shoreleave start", {"class": "B"}, "takes a Debt Check"),
        ("outlawcheck", {"dice": "2 1"}, "Outlaw Check"),
        ("outlawcheck", {"dice": "6 1"}, "Refus"),
        ("outlawcheck", {"dice": "11"}, "Resisting adds 1 Outlaw"),
        ("debtcheck", {"dice": "15"}, "Loyalty save"),
    ],
)
async def test_a_price_stands_beside_its_button_on_the_result_and_the_console(table, command, options, price):
    await table.aboard(debt=15, outlaw=15)
    for name, salary in (("Bohdan", "1100"), ("Cyrus", "1300")):
        await table.do("contractor hire", name=name, salary=salary, loyalty=0)
    assert price in await table.do(command, **options)
    assert price in await table.do("crew status")


async def test_lying_low_and_forced_leave_take_no_typing(table):
    await table.aboard(debt=3, outlaw=5)
    await table.do("reward add", kind="lie_low")
    await table.do("condition add", kind="credit_limit")
    assert "forced" in await table.tap("Warden", "Force leave", {"class": "B"})
    assert "Lie low" not in (await table.do("crew status")).labels + (await table.tap("Crew")).labels
    await table.refused("shoreleave start", "**Finish leave**", **{"class": "B"})
    await table.do("shoreleave finish", dice="20")
    await table.tap("Crew", "Lie low", {"class": "X"}, by=table.player)
    crew = await table.crew()
    assert (crew["debt"], crew["rewards"], crew["leave"]["lie_low"]) == (4, [], True)


async def test_a_form_that_is_bound_to_be_refused_cannot_be_opened(table):
    await table.open(debt=0, outlaw=1)
    more = await table.tap("Warden", "More")
    assert "Reduce Debt" not in more.labels
    await table.do("outlaw set", value=0)
    assert "already 0" in await table.press(more, "Reduce Outlaw")


async def test_a_public_answer_that_only_the_warden_may_give_says_so(table):
    await table.open(debt=9, outlaw=15)
    assert (await table.do("outlawcheck", dice="11")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await table.do("condition add", kind="frozen")
    assert (await table.do("debt set", value=3)).answers == ["Count as reduced (Warden)"]


async def test_pay_all_never_takes_more_than_it_showed_but_may_take_less(table):
    await table.aboard(credits="5000", debt=15)
    for name in ("Bohdan", "Cyrus"):
        await table.do("contractor hire", name=name, salary="1000", loyalty=0)
    payroll = await table.do("debtcheck", dice="10")
    await table.do("contractor edit", name="Cyrus", salary="8000")
    assert "A salary has risen" in await table.press(payroll, "Pay all")
    await table.do("contractor dismiss", name="Cyrus")
    await table.press(payroll, "Pay all")
    assert await table.each("credits") == [4500, 4500]


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (["Warden", "Add Debt"], {"amount": "1"}),
        (["Lie low"], {"class": "B"}),
        (["Crew", "Shore Leave"], {"class": "B"}),
    ],
)
async def test_a_form_whose_price_has_changed_opens_again_with_the_new_one(table, path, typed):
    await table.aboard(debt=5)
    await table.do("reward add", kind="lie_low")
    form = await table.tap(*path)
    await table.do("debt set", value=10)
    again = await table.press(await table.submit(form, **typed), "Try again")
    assert re.search("5[05]%", again.text) and not (await table.submit(again)).private


async def test_nothing_is_offered_to_give_or_share_that_is_not_there(table):
    await table.aboard()
    assert "Give" not in (await table.tap("Me", by=table.player)).labels and "Purse" not in await table.tap(
        "Warden", "Share out"
    )
    assert "✅" in await table.tap("Warden", "Who's here", {})


@pytest.mark.parametrize("path", [["Job done"], ["Warden", "End a job"]])
async def test_a_job_is_not_ended_at_a_worth_that_was_not_shown(table, path):
    await table.open(debt=10)
    await table.do("job add", title="Tow", worth=1)
    seen = await table.tap(*path[:-1]) if len(path) == 1 else await table.tap(*path)
    await table.do("job edit", job="Tow", worth=6)
    assert "changed since" in await (table.submit(seen, job="Tow") if seen.modal else table.press(seen, "Job done"))
    await table.tap("Job done")
    assert (await table.crew())["debt"] == 4


async def test_at_outlaw_20_the_price_of_more_is_shown_first(table):
    await table.open(outlaw=19)
    form = await table.tap("Warden", "Add Outlaw")
    await table.do("outlaw set", value=20)
    assert "Try again" in (await table.submit(form, amount="1")).labels
    assert "resisting fails another Outlaw Check" in await table.do("outlawcheck", dice="12")


async def test_a_card_points_to_its_secret_check(table):
    await table.open(debt=20)
    secret = await table.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and "✅ In secret: **Debt Check failed" in text_of(secret.source)
