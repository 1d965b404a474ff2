import pytest

from bot.records import Logged
from bot.rules.actions.checks import Check
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.debt import AddDebt, Borrow
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.warden import AddFine
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added
from bot.rules.state.things import Fine
from bot.service.requests import AddPlayers, Rearrange
from bot.service.use_cases import reports
from bot.service.use_cases.reports import LogPage
from bot.views.logbook import log_page
from tests.helpers.rules import as_record, crew
from tests.helpers.table import DAY
from tests.helpers.without_discord import SAM, Said


def undated(said):
    return [line for line in said.lines if not line.startswith("<t:")]


async def test_the_log_words_an_edit_by_what_it_changed(books):
    await books.open(creditor="Halcyon")
    await books.do(Rearrange(edit=EditCrew(name="Iron Bride")))
    await books.do(Rearrange(edit=EditCrew(creditor="Vesta")))
    await books.do(AddPlayers(users=(SAM,)))
    await books.do(Rearrange(edit=EditCrew(name="Tin Bride", creditor="Tyr")))
    await books.undo()
    assert (await books.show("log")).lines[2:6] == [
        "**#5** Tyr took over the Debt. · partly undone: the change of name stays (Admin)",
        "**#4** Welcome aboard · Sam plays in the crew (Admin)",
        "**#3** Vesta took over the Debt. (Admin)",
        "**#2** Crew edited · Tin Widow is now called Iron Bride (Admin)",
    ]


async def test_the_log_tells_a_passed_check_in_a_sentence(books):
    await books.open(debt=5)
    await books.do(Check(track="debt"), 12)
    assert (await books.show("log")).lines[1] == "**#2** The crew passed a Debt Check. (Admin)"


def test_the_log_gives_the_dice_of_an_entry_that_has_nothing_else():
    fined = (Added(thing=Fine(id="f", amount=500)),)
    entries = [
        Entry(title="Stopped", dice=(4, 1)),
        Entry(title="Stopped"),
        Entry(title="Stopped", dice=(4, 1), events=fined),
    ]
    log = LogPage(as_record(crew()), [Logged(3 - n, entry, "Sam") for n, entry in enumerate(entries)], {})
    assert Said(log_page(log)).lines == [
        "**#3** Stopped · 🎲 4, 1 (Sam)",
        "**#2** Stopped (Sam)",
        "**#1** Stopped · On the books: Fine of 500cr (Sam)",
    ]


async def test_the_log_gives_an_entry_with_no_sentence_by_its_headline_and_first_detail(books):
    await books.aboard()
    await books.do(EditCrew(name="Gannet"), reason="Repainted")
    await books.play(EditCharacter(target="Ada", stress=5, min_stress=3), StepStress(target="Ada", by=1))
    await books.play(AddNote(note="x" * 100), AddNote(note="x" * 101))
    await books.do(AddDebt(amount=1), entered=(20,))
    assert undated(await books.show("log")) == [
        "**#9** The crew took on 1 Debt. Debt Check passed. (Admin, dice entered)",
        "**#8** Noted (Admin)",
        f"**#7** Noted · {'x' * 100} (Admin)",
        "**#6** Stress now: Ada 6 (Admin)",
        "**#5** Character edited · Minimum Stress now: Ada 3 (and 1 more) (Admin)",
        "**#4** Crew edited · Tin Widow is now called Gannet: *Repainted* (Admin)",
    ]


@pytest.mark.parametrize(
    ("last", "shown", "turns"),
    [
        (None, "13 to 8", {"Older": "7"}),
        (99, "13 to 8", {"Older": "7"}),
        (12, "12 to 7", {"Newer": "18", "Older": "6"}),
        (7, "7 to 2", {"Newer": "13", "Older": "1"}),
        (6, "6 to 1", {"Newer": "12"}),
    ],
)
async def test_the_log_turns_by_six_entries(books, last, shown, turns):
    await books.bring_in([{}] * 12)
    page = log_page(await reports.log(books.ctx(), await books.record(), last))
    assert page.embed.footer == f"Entries {shown} of 13"
    assert {button.label: button.custom_id.rpartition(":")[2] for button in page.controls[1:]} == turns


async def test_the_log_dates_the_top_of_each_evening(books):
    await books.open()
    for wait in (0, DAY, 0):
        books.services.clock.now += wait
        await books.do(AddOutlaw(amount=1))
    assert [line[:4] for line in (await books.show("log")).lines] == ["<t:1", "**#4", "**#3", "<t:1", "**#2", "**#1"]


async def test_a_brief_is_no_block_quote_in_the_middle_of_a_line_of_the_log(books):
    await books.open()
    await books.play(AddJob(title="Heist", worth=1), EditJob(target="Heist", brief="Go"))
    assert "Job edited · The brief for Heist: Go (Admin)" in await books.show("log")


@pytest.mark.parametrize(
    "steps",
    [[(AddDebt(amount=2), 20)], [(Borrow(loan="repair"), 20)], [StartLeave(port_class="B"), (FinishLeave(), 20)]],
)
async def test_the_log_gives_a_check_that_was_passed_on_the_way(books, steps):
    await books.open(debt=5)
    await books.play(*steps)
    assert "Debt Check passed." in (await books.show("log")).lines[1]


async def test_the_log_tells_a_fine_from_a_failed_check_apart_from_one_that_the_warden_gave(books):
    await books.open(outlaw=9)
    await books.play((Check(track="outlaw"), 1, 1), AddFine(amount=500))
    by_hand, rolled = (await books.show("log")).lines[1:3]
    assert "Check" not in by_hand and "fined 500cr. Outlaw Check failed." in rolled
