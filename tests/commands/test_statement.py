"""The statement, as it is read and shown. `tests/properties/test_statement.py` checks its figures."""

import json
import math

import pytest

from bot.rules.state.crew import Crew
from bot.service.story.statement import Statement
from bot.views.words import statement as words
from tests.helpers.table import WEEK, labels_of

pytestmark = pytest.mark.sqlite_only


async def test_a_campaign_ends_with_a_statement_that_the_table_is_shown(table):
    await table.aboard(debt=3, outlaw=2, creditor="Halcyon")
    await table.do("debt add", amount=5, dice="20")
    mistake = await table.entries()
    await table.do("job pay", worth=6, dice="3 4")
    await table.do("undo", entry=mistake)
    table.services.clock.now += WEEK
    await table.do("debt add", amount=14, dice="3")
    await table.do("crew edit", creditor="Tethys")
    await table.do("character add", name="Cole", player=table.player)
    await table.tap("Warden", "More", "Remove a character", {"character": "Ada", "fate": "Died"})
    await table.do("job add", title="The last haul", worth=14)
    result = await table.do("job pay", job="The last haul", dice="1 1")
    assert result.message.content == "**Job done: The last haul · Debt paid in full**"

    mine = await table.press(result, "Statement", by=table.player)
    facts = [
        "**Paid in full** after 2 evenings",
        "2 jobs finished · 9,000cr in Paydays",
        "Debt peaked at 14, and Outlaw at 2",
        "1 of 1 check failed",
        "Was owed to Halcyon, then Tethys",
        "Died: Ada",
    ]
    assert mine.private and mine.message.embeds[0].description == "\n".join(facts)
    page = (await table.file(format="markdown")).decode()
    assert "".join(f"- {fact}\n" for fact in facts) in page.partition("## The story")[0]
    assert "**Debt 3 → 0**" in page and "for 3 off its Debt" in page and "took on 5" not in page

    picture = await mine.message.attachments[0].read()
    await table.do("undo")  # the table is shown what was read, however the books have moved on
    shown = await table.press(mine, "Show the table", by=table.player)
    assert not shown.private and shown.message.embeds[0].description == "\n".join(facts)
    assert "Shown by Player" in shown and await shown.message.attachments[0].read() == picture
    assert labels_of(mine.message) == []


async def test_a_retired_crew_keeps_its_statement_and_a_stranger_cannot_post_it(table):
    await table.open(debt=4)
    await table.do("debt set", value=0)
    assert "Statement" in (await table.do("crew retire")).labels
    card = await table.press(
        await table.say("crew status", by=table.stranger, crew="Tin Widow"), "Crew", by=table.stranger
    )
    mine = await table.press(card, "Statement", by=table.stranger)
    assert "**Clean record** after 1 evening\nNo jobs finished · No Paydays\n" in mine and "No checks rolled" in mine
    assert mine.labels == []


async def test_a_job_pays_nothing_in_full_if_the_debt_was_only_a_mistake(table):
    await table.open(debt=0)
    await table.do("debt add", amount=2, dice="20")
    mistake = await table.entries()
    await table.do("job pay", worth=2, dice="1 1")
    await table.do("undo", entry=mistake)
    assert "**Clean record**" in await table.tap("Crew", "Statement")
    assert "in full" not in (await table.file(format="markdown")).decode()


async def test_lying_low_counts_in_full_once_the_slip_that_left_nothing_to_lower_is_taken_back(table):
    await table.open(outlaw=5)
    await table.do("outlaw reduce", amount=5)
    mistake = await table.entries()
    await table.do("reward add", kind="lie_low")
    await table.do("shoreleave start", lie_low=True, **{"class": "B"})
    await table.do("shoreleave finish")
    await table.do("undo", entry=mistake)
    outlaw = (await table.crew())["outlaw"]
    assert outlaw < 5 and f"Outlaw 5 → {outlaw}" in (await table.file(format="markdown")).decode()


async def test_what_a_log_written_by_hand_cannot_tell_is_left_out(table):
    file = {"crew": {"name": "Tin Widow", "debt": 6}, "log": [{"title": "Loan", "reason": "Fuel", "debt": 9}]}
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps(file).encode()))
    page = (await table.file(format="markdown")).decode()
    assert "## Statement of account\n\n- **Debt 6** still owed\n- Debt peaked at 9\n\n" in page


def test_the_longest_statement_fits_a_phone():
    names = [f"{number}{'W' * 59}"[:60] for number in range(500)]
    many = 10**6
    statement = Statement(evenings=many, jobs=many, paydays=10**10, checks=many, creditors=names, dead=names)
    owing = Crew(name="A", debt=20)
    statement.peaks = {"debt": 20, "outlaw": 20}
    lines = [words.outcome(owing, statement), *words.figures(owing, statement, shorten=True)]
    assert sum(math.ceil(len(line) / 38) for line in lines) <= 20  # the heading and the crew's name take four more
    assert ", then 498 others, then 499W" in lines[-2] and lines[-1].endswith("and 492 more")


async def test_a_debt_that_was_paid_earlier_says_when(table):
    await table.open(debt=1)
    for _ in range(3):
        await table.do("job pay", dice="1 1")
        table.services.clock.now += WEEK
    assert "- **Paid in full** on evening 1 of 3\n" in (await table.file(format="markdown")).decode()


async def test_a_total_of_paydays_that_lacks_some_is_left_out(table):
    file = {"crew": {"name": "Tin Widow", "debt": 6}, "log": [{"title": "Job done"}]}
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps(file).encode()))
    await table.do("job pay", by=table.admin)
    assert "- 2 jobs finished\n" in (await table.file(format="markdown")).decode()


async def test_bribes_count_by_their_amount_once_the_slip_that_left_nothing_to_lower_is_taken_back(table):
    await table.open(outlaw=5)
    await table.do("outlaw reduce", amount=4)
    mistake = await table.entries()
    await table.do("job shadow", reward="bribes", worth=1, amount=3)
    await table.do("undo", entry=mistake)
    assert "Outlaw 5 → 2" in (await table.file(format="markdown")).decode()


async def test_by_post_the_days_run_from_the_first_play_to_the_last(table):
    await table.open(debt=9)
    await table.do("houserules", pings=True)
    for _ in range(3):
        table.services.clock.now += WEEK
        await table.do("debt reduce", amount=1)
    assert "still owed after 15 days" in await table.tap("Crew", "Statement")
