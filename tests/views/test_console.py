import pytest

from bot.rules.actions.contractors import Hire
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import AddCondition, AddFine
from bot.rules.state.things import Fine, Job
from bot.service.use_cases.reports import ConsoleData
from bot.views.console import console
from bot.views.message import Divider
from tests.helpers.rules import as_record, character, crew
from tests.helpers.steps import DEBT, UNTRACKED
from tests.helpers.without_discord import Said


def console_of(books, page=1, absent=()):
    return console(ConsoleData(as_record(books), absent), page)


def kinds(reply):
    return [type(part) for part in reply.layout[1:-3]]


def test_a_line_divides_the_open_things_from_the_roster():
    roster = [character("Ada"), character("Brann")]
    assert kinds(console_of(crew(characters=roster))) == [Divider, str]
    both = console_of(crew("frozen", characters=roster))
    assert kinds(both) == [Divider, str, Divider, str]
    assert [line[:7] for line in both.layout[4].splitlines()] == ["**Ada**", "**Brann"]


def test_a_long_console_is_paged_and_drops_nothing():
    books = crew(fines=[Fine(id=f"f{amount}", amount=amount) for amount in range(1, 10)])
    first, second = Said(console_of(books)), Said(console_of(books, 2))
    assert (first.lines[-1], second.lines[-1]) == ("-# Page 1 of 2 · As of #0", "-# Page 2 of 2 · As of #0")
    assert [f"**Fine of {amount}cr**" in first for amount in range(1, 10)] == [True] * 8 + [False]
    assert "**Fine of 9cr**" in second


def test_the_console_gives_no_price_for_what_cannot_be_paid():
    said = Said(console_of(crew("frozen", fines=[Fine(id="f", amount=500)])))
    assert said.disabled == ["Pay at office"] and "Paying takes" not in said


def test_only_a_job_with_a_brief_has_a_button_for_it():
    jobs = [Job(id="a", title="Heist", brief="Rob it"), Job(id="b", title="Haul"), Job(id="c", title="Tow")]
    assert Said(console_of(crew(jobs=jobs))).labels[:3] == [
        "Job done · Heist (Warden)",
        "Brief",
        "Job done · Haul (Warden)",
    ]


def test_a_condition_has_no_price_or_buttons_on_the_console():
    assert Said(console_of(crew("frozen"))).lines[3:-1] == ["**Frozen**: no spending credits until Debt is reduced"]


@pytest.mark.parametrize(("score", "filled"), [(0, 0), (1, 1), (2, 1), (3, 2), (18, 9), (19, 9), (20, 10)])
async def test_the_gauge_is_empty_only_at_zero_and_full_only_at_twenty(books, score, filled):
    await books.open(debt=score)
    assert f"**Debt {score}** · {score * 5}% to fail `{'█' * filled:░<10}`" in await books.show("console")


async def test_the_console_describes_each_thing_and_what_answering_it_costs(books):
    await books.open(debt=17, outlaw=4, creditor="Halcyon")
    await books.play(
        AddCharacter(name="Ada", credits=5), Hire(name="Pike", salary=700, loyalty=5), AddCredits(amount=9)
    )
    await books.play((DEBT, 17), (DEBT, 15), AddFine(amount=500), AddNote(note="Owes Oda"))
    await books.play(AddCondition(kind="chaperone", note="Voss"), StartLeave(port_class="B", port="Tyr"))
    assert (await books.show("console")).lines[1:] == [
        "-# Creditor: Halcyon · Purse: 9cr",
        "**Debt 18** · 90% to fail `█████████░`",
        "**Outlaw 4** · 20% to fail `██░░░░░░░░`",
        "**Headhunter**: 1 contractor undecided",
        "-# Whoever fails a Loyalty save quits.",
        "**Shore Leave at Tyr (class B)**",
        "-# Finishing takes a Debt Check (90%).",
        "**Lockout** (port not named yet): barred from one port until Debt is 0",
        "**Chaperone** (Voss): the creditor's agent, who must not be harmed, comes along until the next job is done",
        "**Fine of 500cr**, a ticket",
        "-# Paying takes an Outlaw Check (20%).",
        "**Note:** Owes Oda",
        "**Ada** · Stress 3 (min 3) · 5cr",
        "**Pike** · Loyalty 5 · 700cr a month",
        "-# As of #10",
    ]
    await books.do(UNTRACKED)
    untracked = (await books.show("console")).lines
    assert untracked[1] == "-# Creditor: Halcyon" and "**Ada** · Stress 3 (min 3)" in untracked
