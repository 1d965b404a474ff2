"""A tap does only what its person saw and meant."""

import re

import pytest

from bot.taps import double_taps
from tests.helpers.table import components, parts, text_of


@pytest.fixture
def thumb(t, monkeypatch):
    """Presses a button so soon after every earlier tap that it is the second half of any that it can be."""

    async def press(seen, label, by):
        message = getattr(seen, "message", seen)
        (button,) = (part for part in components(message) if part.get("label") == label)
        with monkeypatch.context() as patch:
            patch.setattr(double_taps, "WINDOW", 3600)
            assert (await by.click(message, custom_id=button["custom_id"])).acknowledged

    return press


async def test_a_second_tap_on_the_redrawn_message_changes_nothing(t, thumb):
    await t.aboard(outlaw=8)
    page = await t.press(await t.do("outlawcheck", dice="6 4"), "Console", by=t.player)
    redrawn, entries = (await t.press(page, "Refuse", by=t.player)).source, await t.entries()
    await thumb(redrawn, "Resist arrest", t.player)
    assert await t.entries() == entries
    assert "Arrest resisted" in await t.press(redrawn, "Resist arrest", by=t.player)


async def test_a_second_tap_on_the_same_button_or_on_the_result_changes_nothing(t, thumb):
    await t.aboard(outlaw=15)
    console = await t.say("crew status")
    t.will_roll(12)
    arrest, entries = await t.press(console, "Outlaw Check"), await t.entries()
    await thumb(console, "Outlaw Check", t.warden)
    await thumb(arrest, "Surrender", t.warden)
    assert await t.entries() == entries


async def test_another_person_and_an_older_message_are_not_held_up(t, thumb):
    await t.aboard()
    older, newer, entries = await t.say("crew status"), await t.say("crew status"), await t.entries()
    await t.press(newer, "Debt Check")
    await thumb(newer, "Outlaw Check", t.player)
    await thumb(older, "Debt Check", t.warden)
    assert await t.entries() == entries + 3


async def test_only_stress_counts_twice(t, thumb):
    await t.aboard()
    me = await t.tap("Me", by=t.player)
    t.env.bot.get_cog("Router").double_taps = double_taps.DoubleTaps()  # they have had time to read the card
    for label in ("Stress +1", "Stress +1", "Stress \u22121", "Away"):
        await thumb(me, label, t.player)
    assert (await t.each("stress"), await t.each("away")) == ([4, 2], [False, False])


async def test_a_tap_is_forgotten_in_time(t, thumb):
    await t.open()
    t.env.bot.get_cog("Router").double_taps.seconds_remembered = 0
    console, entries = await t.say("crew status"), await t.entries()
    for _ in range(2):
        await thumb(console, "Debt Check", t.warden)
    assert await t.entries() == entries + 2


async def test_add_players_gets_a_new_id_after_each_use_even_a_refused_one(t):
    def menu_of(message):
        return next(part["custom_id"] for part in components(message) if part["type"] == 5)

    welcome = (await t.say("crew register", by=t.admin, name="Tin Widow", warden=t.warden)).message
    card = (await t.tap("Warden", "More")).message
    for message in (welcome, welcome, card):  # the player is in the crew after the first
        used = menu_of(message)
        await t.warden.select(message, [t.player], custom_id=used)
        assert menu_of(message) != used


def filled_in(form):
    """What each field holds as the form opens."""
    fields = [part for part in parts(form.modal) if "custom_id" in part]
    chosen = {one["custom_id"]: [o["label"] for o in one.get("options", []) if o.get("default")] for one in fields}
    held = {one["custom_id"]: one.get("value") or one.get("default") or chosen[one["custom_id"]] for one in fields}
    return {name: value for name, value in held.items() if value}


@pytest.mark.parametrize(("ticked", "away"), [(["Ada", "Brann"], [True, False]), (["Ada"], [True, True])])
async def test_whos_here_leaves_a_newer_away_alone(t, ticked, away):
    await t.aboard()
    form = await t.tap("Warden", "Who's here")
    await t.tap("Me", "Away", by=t.player)
    await t.submit(form, here=ticked)
    assert await t.each("away") == away


async def test_two_forms_for_one_row_each_change_only_their_own_part(t):
    await t.open()
    first, second = [await t.say("table edit", table="debt", roll=3) for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    await t.submit(first, name="Cold Sweat", effect="None")
    refused = await t.submit(second, text=" ")
    await t.submit(await t.press(refused, "Try again"), text="We know where you sleep.")
    (row,) = (await t.crew())["table_edits"]
    assert (row["name"], row["text"], row.get("effect")) == ("Cold Sweat", "We know where you sleep.", None)


async def test_a_refused_form_opens_again_with_its_text_and_choices_and_acts_once(t):
    await t.aboard(debt=5)
    typed = {"reason": "Tow", "worth": "lots", "paid_in": "Cargo", "payday": True}
    refused = await t.tap("Warden", "End a job", typed)
    again, twice = [await t.press(refused, "Try again") for _ in range(2)]
    assert filled_in(again) == typed | {"paid_in": ["Cargo"]}
    assert not (await t.submit(again, worth="1")).private
    assert "not done twice" in await t.submit(twice, worth="1")


async def test_try_again_is_offered_only_where_other_words_could_help(t):
    await t.aboard(credits="100")
    assert "Try again" in (await t.tap("Crew", "Pay a bill", {"amount": "5000"})).labels
    assert "Try again" in (await t.submit(await t.say("crew delete", by=t.admin), t.admin, name="Tin")).labels
    form = await t.tap("Crew", "Shore Leave")
    await t.do("shoreleave start", **{"class": "B"})
    assert "Try again" not in (await t.submit(form, **{"class": "B"})).labels
    await t.do("player add", user=t.stranger)
    assert (await t.tap("Warden", "Share out", {"amount": "900"})).labels == ["Split 3 ways", "Roster only"]


async def test_after_a_restart_try_again_opens_the_form_empty(t):
    await t.aboard()
    refused = await t.tap("Crew", "Pay a bill", {"amount": "lots"})
    await t.restart()
    assert filled_in(await t.press(refused, "Try again")) == {}


async def test_a_card_says_what_its_last_tap_did(t):
    await t.aboard()
    borrowed = await t.tap("Crew", "Borrow", "Cash")
    assert f"✅ #{await t.entries()} Loan granted" in text_of(borrowed.source)
    assert "✅ #6 Away: Brann" in await t.tap("Warden", "Who's here", {"here": ["Ada"]})
    assert f"As of #{await t.entries()}" in await t.press(borrowed, "Console")


@pytest.mark.parametrize("path", [["Who's here"], ["More", "Remove a character"]])
async def test_an_old_card_opens_no_form_with_an_empty_list(t, path):
    await t.open()
    await t.do("character add", name="Ada", player=t.player)
    card = await t.tap("Warden", *path[:-1])
    await t.do("undo")
    await t.do("player remove", user=t.player)
    assert "no characters" in await t.press(card, path[-1])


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
async def test_a_price_stands_beside_its_button_on_the_result_and_the_console(t, command, options, price):
    await t.aboard(debt=15, outlaw=15)
    for name, salary in (("Bohdan", "1100"), ("Cyrus", "1300")):
        await t.do("contractor hire", name=name, salary=salary, loyalty=0)
    assert price in await t.do(command, **options)
    assert price in await t.do("crew status")


async def test_lying_low_and_forced_leave_take_no_typing(t):
    await t.aboard(debt=3, outlaw=5)
    await t.do("reward add", kind="lie_low")
    await t.do("condition add", kind="credit_limit")
    assert "forced" in await t.tap("Warden", "Force leave", {"class": "B"})
    assert "Lie low" not in (await t.do("crew status")).labels + (await t.tap("Crew")).labels
    await t.refused("shoreleave start", "**Finish leave**", **{"class": "B"})
    await t.do("shoreleave finish", dice="20")
    await t.tap("Crew", "Lie low", {"class": "X"}, by=t.player)
    crew = await t.crew()
    assert (crew["debt"], crew["rewards"], crew["leave"]["lie_low"]) == (4, [], True)


async def test_a_form_that_is_bound_to_be_refused_cannot_be_opened(t):
    await t.open(debt=0, outlaw=1)
    more = await t.tap("Warden", "More")
    assert "Reduce Debt" not in more.labels
    await t.do("outlaw set", value=0)
    assert "already 0" in await t.press(more, "Reduce Outlaw")


async def test_a_public_answer_that_only_the_warden_may_give_says_so(t):
    await t.open(debt=9, outlaw=15)
    assert (await t.do("outlawcheck", dice="11")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await t.do("condition add", kind="frozen")
    assert (await t.do("debt set", value=3)).answers == ["Count as reduced (Warden)"]


async def test_pay_all_never_takes_more_than_it_showed_but_may_take_less(t):
    await t.aboard(credits="5000", debt=15)
    for name in ("Bohdan", "Cyrus"):
        await t.do("contractor hire", name=name, salary="1000", loyalty=0)
    payroll = await t.do("debtcheck", dice="10")
    await t.do("contractor edit", name="Cyrus", salary="8000")
    assert "A salary has risen" in await t.press(payroll, "Pay all")
    await t.do("contractor dismiss", name="Cyrus")
    await t.press(payroll, "Pay all")
    assert await t.each("credits") == [4500, 4500]


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (["Warden", "Add Debt"], {"amount": "1"}),
        (["Lie low"], {"class": "B"}),
        (["Crew", "Shore Leave"], {"class": "B"}),
    ],
)
async def test_a_form_whose_price_has_changed_opens_again_with_the_new_one(t, path, typed):
    await t.aboard(debt=5)
    await t.do("reward add", kind="lie_low")
    form = await t.tap(*path)
    await t.do("debt set", value=10)
    again = await t.press(await t.submit(form, **typed), "Try again")
    assert re.search("5[05]%", again.text) and not (await t.submit(again)).private


async def test_nothing_is_offered_to_give_or_share_that_is_not_there(t):
    await t.aboard()
    assert "Give" not in (await t.tap("Me", by=t.player)).labels and "Purse" not in await t.tap("Warden", "Share out")
    assert "✅" in await t.tap("Warden", "Who's here", {})


@pytest.mark.parametrize("path", [["Job done"], ["Warden", "End a job"]])
async def test_a_job_is_not_ended_at_a_worth_that_was_not_shown(t, path):
    await t.open(debt=10)
    await t.do("job add", title="Tow", worth=1)
    seen = await t.tap(*path[:-1]) if len(path) == 1 else await t.tap(*path)
    await t.do("job edit", job="Tow", worth=6)
    assert "changed since" in await (t.submit(seen, job="Tow") if seen.modal else t.press(seen, "Job done"))
    await t.tap("Job done")
    assert (await t.crew())["debt"] == 4


async def test_at_outlaw_20_the_price_of_more_is_shown_first(t):
    await t.open(outlaw=19)
    form = await t.tap("Warden", "Add Outlaw")
    await t.do("outlaw set", value=20)
    assert "Try again" in (await t.submit(form, amount="1")).labels
    assert "resisting fails another Outlaw Check" in await t.do("outlawcheck", dice="12")


async def test_a_card_points_to_its_secret_check(t):
    await t.open(debt=20)
    secret = await t.tap("Warden", "Advantage or secret", {"track": "Debt", "secret": True})
    assert secret.private and "✅ In secret: **Debt Check failed" in text_of(secret.source)
