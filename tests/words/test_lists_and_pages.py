"""The pages that people read, such as help, the log and the console: what is on each, and how it turns."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.records import Home, Listing, Logged
from bot.rules.actions.checks import Check
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.warden import AddFine, EditCrew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.things import Fine, Job, Matter
from bot.service.access import CrewAccess, Level
from bot.service.requests import AddPlayers, Rearrange
from bot.service.transfer.exports import Packed
from bot.service.use_cases.recaps import Recap
from bot.service.use_cases.reports import ConsoleData, CrewList, LogPage
from bot.views import crews, help, rules_pages
from bot.views.console import console
from bot.views.logbook import log_page
from bot.views.markup import plain
from bot.views.message import Button, Divider
from bot.views.odds import odds
from bot.views.pages import Block, page_of
from bot.views.recap import recap
from bot.views.verbs import Verb, custom_id
from bot.views.wiki import as_markdown
from tests.helpers.rules import as_record, character, crew
from tests.helpers.without_discord import SAM, Said


def ids(reply):
    return {control.label: control.custom_id for control in reply.controls if isinstance(control, Button)}


@pytest.mark.parametrize(
    ("blocks", "number", "footer", "turns_to"),
    [
        (25, 1, "", {}),
        (26, 1, "Page 1 of 2", {"Next": "2"}),
        (51, 2, "Page 2 of 3", {"Previous": "1", "Next": "3"}),
        (51, 9, "Page 3 of 3", {"Previous": "2"}),
    ],
)
def test_a_page_says_which_it_is_and_turns_to_its_neighbors(blocks, number, footer, turns_to):
    page = page_of([Block("Line")] * blocks, number)
    assert (page.embed().footer, {button.label: button.custom_id for button in page.buttons(str)}) == (footer, turns_to)


def test_a_block_of_buttons_alone_leaves_no_blank_line():
    assert page_of([Block("One"), Block(""), Block("Two")]).embed().text == "One\nTwo"


def test_a_name_cannot_start_a_numbered_list():
    assert [plain(name) for name in ("1. Ada", "2) Ada", "1.5 Ada")] == ["1\\. Ada", "2\\) Ada", "1.5 Ada"]


def listings(name, count):
    return [Listing("id", f"{name} {n}", 0, 0, Home(1), None, False, 1, "player") for n in range(count)]


def test_turning_a_page_of_crews_keeps_the_private_ones_as_hidden_as_they_were():
    found = CrewList(listings("Open", 26), listings("Hidden", 1), admin=True)
    public, whole = crews.crew_list(found), crews.crew_list(found, everything=True)
    assert (public.private, "Hidden" in Said(public)) == (False, False)
    assert (whole.private, "Hidden" in Said(whole)) == (True, True)
    assert ids(public) == {
        "Next": custom_id(Verb.CREWS, "", 2, ""),
        "All that I can see": custom_id(Verb.CREWS, "", 1, "all"),
        "Longest idle": custom_id(Verb.IDLE_CREWS, "", 1),
    }
    assert ids(whole)["Next"] == custom_id(Verb.CREWS, "", 2, "all")


@pytest.mark.parametrize(("entries", "words"), [(200_000, "`/crew import` reads it"), (200_001, "200,000 log entries")])
def test_an_export_warns_only_past_what_an_import_takes(entries, words):
    assert words in crews.export("Tin Widow", entries, "json", Packed(b"", "", importable=True)).text


def test_an_export_that_is_only_too_large_blames_its_size():
    assert "limit of size" in crews.export("Tin Widow", 200_000, "json", Packed(b"", "", importable=False)).text


def access(level):
    return level and CrewAccess(as_record(crew()), None, level)


@pytest.mark.parametrize(
    ("level", "may_register", "for_wardens", "labels"),
    [
        (None, False, False, ["Try a practice roll"]),
        (None, True, True, ["Register a crew", "Try a practice roll"]),
        (Level.PLAYER, False, False, ["Try a practice roll"]),
        (Level.WARDEN, False, True, ["Try a practice roll"]),
        (Level.WARDEN, True, True, ["Try a practice roll", "Register a crew"]),
    ],
)
def test_help_fits_what_its_reader_may_do(level, may_register, for_wardens, labels):
    said = Said(help.help_page(access(level), [], may_register=may_register, has_crews=True))
    assert ("As the Warden" in said, said.labels) == (for_wardens, labels)
    assert "`/log` `/odds`" in said


@pytest.mark.parametrize("has_crews", [False, True])
def test_help_points_to_the_list_of_crews_only_if_there_are_any(has_crews):
    assert ("/crew list" in help.help_page(None, [], may_register=False, has_crews=has_crews).text) == has_crews


def test_help_names_five_of_the_crews_that_fit():
    assert (
        "fits: A, B, C, D, E and 2 more." in help.help_page(None, [*"ABCDEFG"], may_register=False, has_crews=True).text
    )


def test_a_search_of_the_rules_gives_each_rows_effect_and_a_menu_of_what_it_found():
    said = Said(rules_pages.rules_page(None, "lock"))
    (menu,) = said.reply.controls
    assert [option.label for option in menu.options] == ["Lockdown", "Lockout"]
    assert said.lines[::2] == ["○ `7` **Lockdown** (Debt table)", "○ `17` **Lockout** (Debt table)"]
    assert said.lines[1].endswith("No leaving this system until Debt is reduced.")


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


@pytest.mark.parametrize(("debt", "starts"), [(0, "After borrowing: 5%"), (1, "At worst **Dividend**.")])
def test_the_odds_give_a_worst_row_once_a_check_can_fail(debt, starts):
    assert odds(as_record(crew(debt=debt))).embed.sections[0].text.startswith(starts)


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


def notes(count):
    return crew(matters=[Matter(id=f"n{number}", kind="note", note=f"Note {number}") for number in range(count)])


def test_a_recap_with_only_open_things_says_so_once_and_can_be_shown():
    found = Recap(as_record(notes(24)), 1, [], {}, None)
    first, second = (Said(recap(found, page, latest=True, may_show=True)) for page in (1, 2))
    assert first.lines[:3] == ["Nothing has happened yet.", "", "**Still open**"]
    assert second.lines[0] == "**Still open**" and len(second.lines) == 2
    assert first.labels == ["Next", "Show the table"]
    assert ids(first.reply)["Next"] == custom_id(Verb.RECAP_PAGE, "crew", 1, 2, "latest")


def test_a_recap_drops_nothing_when_its_escapes_fill_a_message():
    starred = [Matter(id=f"n{number}", kind="note", note="*" * 200) for number in range(12)]
    found = Recap(as_record(crew(matters=starred)), 1, [], {}, None)
    pages = [recap(found, page, latest=True, may_show=True).embed for page in (1, 2)]
    assert pages[1].footer == "Page 2 of 2" and sum(page.text.count("\\*" * 200) for page in pages) == 12


async def test_a_single_evening_is_dated_only_in_the_recaps_title(books):
    await books.open()
    await books.do(AddFine(amount=500))
    said = await books.recap()
    assert "<t:" in said.reply.text and "<t:" not in said.body


def test_an_empty_recap_has_nothing_to_show():
    said = Said(recap(Recap(as_record(crew()), 1, [], {}, None), latest=True, may_show=True))
    assert (said.body, said.labels) == ("Nothing has happened yet.", [])


def wiki_page(books, entries=()):
    log = SimpleNamespace(oldest_first=lambda: (Logged(number, entry) for number, entry in enumerate(entries, 1)))
    return "".join(as_markdown(books, log))


@pytest.mark.parametrize(("purse", "tracked", "is_given"), [(9, True, True), (0, True, False), (9, False, False)])
def test_the_wiki_page_gives_a_purse_only_if_the_books_keep_one(purse, tracked, is_given):
    books = crew(purse=purse, house_rules=HouseRules(track_credits=tracked))
    assert ("- Purse:" in wiki_page(books)) == is_given


def test_the_wiki_page_has_headings_only_for_what_the_crew_has():
    page = wiki_page(crew("frozen", creditor="Halcyon"))
    assert "## Conditions" in page and "## Fines" not in page and "- Owed to Halcyon" in page


@pytest.mark.parametrize(("in_the_morning", "headings"), [(3, 1), (4, 2)])
def test_a_short_evening_shares_its_date_with_the_next(in_the_morning, headings):
    def at(day, hour):
        return Entry(title="Docked", reason="For fuel", at=datetime(2026, 3, day, hour, tzinfo=UTC))

    page = wiki_page(crew(), [at(1, 1)] * 4 + [at(2, 1)] * in_the_morning + [at(2, 20)])
    assert page.count("### 2 March 2026") == headings


async def test_a_recap_that_opens_with_a_line_taller_than_a_screen_has_it_on_the_first_page(books, monkeypatch):
    monkeypatch.setattr("bot.views.recap._ROWS_ON_A_SCREEN", 2)
    await books.open()
    await books.do(AddOutlaw(amount=1), reason="They left without paying for the fuel, the berth or the broken door")
    first_page = await books.recap()
    assert "the broken door" in first_page and "Next" not in first_page.labels
