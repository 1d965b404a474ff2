"""What the demo opens on, and a demo that cannot start. `tests/browser` plays its page."""

import re
import socket
import tempfile
import time
from contextlib import nullcontext

import pytest

from bot.errors import HostError
from bot.host.demo import run
from bot.host.demo.sandbox import sandbox
from tests.helpers.table import DAY, labels_of, text_of

# What the recap says of each evening, newest first.
EVENINGS = (
    (
        "**Debt 11 → 12** · **Outlaw 2 → 4**",
        "leave at Orsk Landing for 1 Debt, and came back rested",
        "Halcyon Mutual wrote to the crew. *We were glad to hear that you enjoyed your holiday.",
        "A bar fight, with a laser cutter",
        "fined 1,500cr, and took a ticket: *Customs inspection*",
        "worth 2: Haul ice",
        "drew **Behest**",
    ),
    (
        "**Debt 10 → 11** · **Outlaw 0 → 2**",
        "for a major repair, and drew **Lockdown**: *Hull breach*",
        "Left without paying the dock",
        "Pike died: *Went back for the sample*",
        "Survey the Kessock Rift, for 1 off its Debt and a Payday of 3,000cr. Lockdown was lifted",
        "took on 1 Debt: *Medbay supplies*",
    ),
    (
        "**Debt 10** · **Outlaw 0**",
        "Vasquez, Okoro and Juno joined",
        "took on 2 Debt: *A second-hand jump drive*",
        "hired Pike at 1,500cr a month",
        "drew **Anxiety**: *Three weeks adrift*",
        "Tow the Good Intent, for 2 off its Debt and a Payday of 6,000cr",
    ),
)


async def press(box, person, message, label):
    await box.env.advance_time(1)  # or it would be the second half of a double tap
    return (await box.people[person].click(message, label=label)).response


def assert_says(message, *phrases):
    text = text_of(message)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def it_opens_on_a_pinned_console_and_an_unnamed_behest(console, result):
    assert console.pinned
    assert_says(
        console,
        "Tin Widow",
        "Creditor: Halcyon Mutual",
        "**Debt 12**",
        "**Outlaw 4**",
        "**Fine of 1,500cr**, a ticket",
        "Haul ice (worth 2)",
        "Behest (worth 1)",
        "**Vasquez** · Stress 4 (min 3) · 3,000cr",
        "**Okoro** · Stress 4 (min 3) · 3,000cr",
        "**Juno** · Stress 3 (min 3) · 3,000cr",
    )
    assert "Pike" not in text_of(console)
    assert {"Debt Check", "Recap", "Warden", "Brief"} <= set(labels_of(console))
    assert_says(result, "Debt Check failed: Behest", "**8** against Debt 12")
    assert "Suggest (Warden)" in labels_of(result)


async def the_recap_tells_three_evenings_a_week_apart(box, console):
    recap = await press(box, "Player One", console, "Recap")
    for weeks_ago, story in enumerate(EVENINGS, 1):
        if weeks_ago > 1:
            recap = await press(box, "Player One", recap, "Earlier")
        assert_says(recap, *story)
        played_at = int(re.search(r"<t:(\d+):D>", text_of(recap))[1])
        assert round((time.time() - played_at) / DAY) == 7 * weeks_ago
    assert "Earlier" not in labels_of(recap)


async def each_person_has_the_part_that_they_are_named_for(box, console, result):
    assert next(iter(box.people)) == "Player One", "a visitor starts as the first"
    assert_says(await press(box, "Player One", console, "Me"), "**Vasquez**")
    assert_says(await press(box, "Player Two", console, "Me"), "**Okoro**")
    assert_says(await press(box, "Player Two", console, "Brief"), "do not shine a light into it")
    for person, may in (("Warden", True), ("Admin", True), ("Player One", False)):
        assert ("Suggest" in labels_of(await press(box, person, console, "Warden"))) == may
    assert_says(await press(box, "Warden", result, "Suggest (Warden)"), "The catch")
    assert_says(await press(box, "Newcomer", console, "Debt Check"), "You are not in **Tin Widow**")
    assert_says(await press(box, "Player One", console, "Debt Check"), "against Debt 12")


async def a_port_that_is_in_use_is_named(box, monkeypatch):
    monkeypatch.setattr(run, "sandbox", lambda: nullcontext(box))
    monkeypatch.setattr(run, "stop_signal", lambda: None)  # it would take over the test run's own Ctrl-C
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(HostError, match="Try another --port"):
        await run.demo(taken.getsockname()[1], open_browser=False)


async def test_a_visitor_finds_a_crew_with_a_past_and_nothing_is_kept(quick, tmp_path, monkeypatch):
    """It is one test, since playing the crew's past is most of the cost."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", str(tmp_path / "the-hosts-own.db"))
    async with sandbox() as box:
        console, result = box.channel.history()
        it_opens_on_a_pinned_console_and_an_unnamed_behest(console, result)
        await the_recap_tells_three_evenings_a_week_apart(box, console)
        await each_person_has_the_part_that_they_are_named_for(box, console, result)
        await a_port_that_is_in_use_is_named(box, monkeypatch)
        assert [path.parent.parent for path in tmp_path.glob("**/*.db")] == [tmp_path]
    assert list(tmp_path.iterdir()) == [], "nothing is kept"
