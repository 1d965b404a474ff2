from types import SimpleNamespace

import pytest

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.views import odds
from tests.helpers.rules import as_record, crew
from tests.helpers.without_discord import Said


@pytest.mark.parametrize(
    ("debt", "glance"),
    [
        (0, "After borrowing: 5%, and the highest is **Dividend**."),
        (
            17,
            "The highest row is **Lockout**.\n"
            "After borrowing: 90%, and the highest is **Foreclosure**, by way of Consolidation.",
        ),
        (
            19,
            "The highest row is **Foreclosure**, by way of Consolidation.\n"
            "After borrowing: 100%, and the highest is **Foreclosure**.",
        ),
        (20, "The highest row is **Foreclosure**."),
    ],
)
async def test_the_odds_at_a_glance(books, debt, glance):
    await books.open(debt=debt, outlaw=2)
    assert (await books.show("odds")).reply.embed.sections == [
        (f"Debt {debt}: {debt * 5}% to fail", glance),
        ("Outlaw 2: 10% to fail", "The highest row is **Fine**.\nAt Outlaw 3: 15%."),
    ]


async def test_exact_odds_at_both_ends_of_the_scale(books):
    await books.open(outlaw=20)
    assert odds.exact(await books.record(), 1).embed.sections == [
        ("Now, at Debt 0: 0% to fail", "Nothing can come up."),
        ("At Debt 1: 5% to fail", "**1/20** (5%): Dividend"),
        (
            "Now, at Outlaw 20: 100% to fail",
            "**1/4** (25%) each: Fine, Bribe, Imprisonment\n**1/5** (20%): Execution\n**1/20** (5%): Termination",
        ),
    ]


@pytest.mark.parametrize(
    ("times", "first_line", "last_line"),
    [(99, " 1:99   2:0    3:0    4:0", "17:0   18:0   19:0   20:1"), (100, " 1:100   2:0     3:0", "19:0    20:1")],
)
async def test_the_tally_counts_only_the_bots_own_d20s_in_columns_that_fit_a_phone(books, times, first_line, last_line):
    await books.open()
    entries = [*[Entry(dice=(1,), sides=(20,))] * times, Entry(dice=(2, 20, 3), sides=(20, 20, 10), entered=1)]
    log = SimpleNamespace(played_here=lambda: [Logged(1, entry) for entry in entries])
    lines = Said(odds.tally(await books.record(), log)).lines
    assert f"In the bot's {times + 1} rolls" in lines[0] and (lines[2], lines[-2]) == (first_line, last_line)


@pytest.mark.parametrize(("debt", "starts"), [(0, "After borrowing: 5%"), (1, "The highest row is **Dividend**.")])
def test_the_odds_give_the_highest_row_once_a_check_can_fail(debt, starts):
    assert odds.odds(as_record(crew(debt=debt))).embed.sections[0].text.startswith(starts)
