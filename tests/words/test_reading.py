"""The pages that only read: results from the log, the log, the recap, the odds, the rules and the lists."""

from types import SimpleNamespace

import pytest

from bot.records import Home, Listing, Logged
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire, LoyaltySave, RollForAll
from bot.rules.actions.debt import AddDebt
from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.lasting import AddNote, RemoveNote
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.warden import AddFine, AddReward, EditCrew
from bot.rules.state.entry import Entry
from bot.service.permissions import read_access
from bot.service.requests import OneOff, ReadRules, Retire, SecretCheck
from bot.service.story import evenings
from bot.service.use_cases import recaps, reports
from bot.service.use_cases.reports import CrewList
from bot.views import crews, help, odds, server
from bot.views.logbook import log_page
from bot.views.markup import clip, some_of
from bot.views.message import Button, Style
from bot.views.pages import MAX_SECTION, MAX_TEXT, Block, page_of
from bot.views.recap import public_copy
from tests.helpers.without_discord import DAY, SAM, Said

DEBT = Check(track="debt")


def undated(said):
    return [line for line in said.lines if not line.startswith("<t:")]


async def test_the_log_gives_an_entry_with_no_sentence_by_its_headline_and_first_detail(books):
    await books.aboard()
    await books.do(EditCrew(name="Gannet"), reason="Repainted")
    await books.play(EditCharacter(target="Ada", stress=5, min_stress=3), StepStress(target="Ada", by=1))
    await books.play(AddNote(note="x" * 100), AddNote(note="x" * 101))
    await books.do(AddDebt(amount=1), entered=(20,))
    assert undated(await books.show("log")) == [
        "**#9** The crew took on 1 Debt. (Admin, dice entered)",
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


async def test_an_entry_from_the_log_has_its_time_and_can_be_taken_back_only_while_it_stands(books):
    await books.bring_in([{"reason": "By hand"}])
    await books.play(AddOutlaw(amount=1), AddOutlaw(amount=2))
    await books.undo()
    assert (await books.opened(1)).lines == ["*By hand*"]
    assert (await books.opened(3)).lines == ["Outlaw 0 → 1", "<t:1800000000:f>"]
    assert ["Take back" in (await books.opened(number)).labels for number in range(1, 6)] == [
        False,
        False,
        True,
        False,
        False,
    ]
    assert [(await books.opened(number)).reply.embed.footer for number in (1, 4)] == [
        "Imported · #1",
        "Admin · #4 · undone",
    ]


@pytest.mark.parametrize(
    ("steps", "headline", "lines"),
    [
        ([AddNote(note="x" * 81), RemoveNote()], f"Note removed: {'x' * 79}…", []),
        ([AddFine(amount=500)], "Fine added: 500cr", ["Paying takes an Outlaw Check."]),
        ([AddReward(kind="cargo", note="x" * 72)], f"Reward added: Cargo ({'x' * 72})", []),
        (
            [AddReward(kind="cargo", note="x" * 73)],
            f"Reward added: Cargo ({'x' * 72}…",
            [f"Reward: Cargo ({'x' * 73})"],
        ),
        ([AddJob(title="Heist", worth=1), EditJob(title="Raid")], "Job edited", ["Heist is now called Raid."]),
        ([SetHouseRules(changes={"borrowing": False})], "House rules changed", ["Borrowing: yes → no"]),
        (
            [Hire(name="Pike", salary=5, loyalty=95), (LoyaltySave(), 92)],
            "Loyalty save: Pike failed",
            ["🎲 **92** against Loyalty 95, but 90–99 always fails · Pike"],
        ),
        (
            [
                Hire(name="Pike", salary=5, loyalty=7),
                Hire(name="Quill", salary=5, loyalty=8),
                (DEBT, 15),
                (RollForAll(), 7, 7),
            ],
            "Loyalty saves: 1 of 2 quit",
            [
                "🎲 **07** against Loyalty 7 · **Pike quits** (Headhunter)",
                "🎲 **07** against Loyalty 8 · **Quill stays** (Headhunter)",
            ],
        ),
    ],
)
async def test_a_result_says_each_thing_once(books, steps, headline, lines):
    await books.open(debt=15)
    said = await books.play(*steps)
    assert (said.reply.text, said.lines) == (f"**{headline}**", lines)


async def test_an_entry_written_by_hand_that_moved_no_score_keeps_its_title(books):
    await books.bring_in([{"action": {"key": "add_outlaw", "arguments": {}}}])
    assert (await books.opened(1)).text == "**Outlaw added**"


async def test_a_one_off_that_would_not_fit_gives_its_rows_by_name_and_the_last_order(books):
    said = await books.do(OneOff(check=DEBT, score=18), *[18] * 45, 3)
    assert said.lines == [
        "🎲 **18** against Debt 18",
        "**Consolidation**",
        *["**Consolidation (rolled again: 18)**"] * 44,
        "**Anxiety (rolled again: 3)**",
        "**Everyone gains 1 Stress.**",
    ]


def told(day=None, reason="Something happened", **more):
    at = {"at": f"2026-01-{day:02}T20:00:00Z"} if day else {}
    return {"reason": reason, **at, **more}


async def test_a_recap_of_several_pages_starts_with_the_newest_evening(books):
    await books.bring_in([*(told(1, f"Early {number}") for number in range(30)), told(2, "Late")])
    first, second = await books.recap(1), await books.recap(2)
    assert first.lines[:5] == ["<t:1767384000:D>", "- Entry: *Late*.", "", "<t:1767297600:D>", "- Entry: *Early 0*."]
    assert (len(first.lines), second.lines[:2]) == (24, ["<t:1767297600:D>", "- Entry: *Early 20*."])
    assert (first.reply.embed.footer, first.labels) == ("Page 1 of 2", ["Next", "Show the table"])
    assert (await books.recap(9)).text == second.text
    assert public_copy("id", "", second.reply.embed, "Sam").embed.footer == "Shown by Sam · Page 2 of 2"


async def test_a_recap_of_one_page_is_in_the_order_that_it_happened(books):
    await books.bring_in([told(1, "Early"), told(2, "Late")])
    assert await books.story() == ["Entry: *Early*.", "Entry: *Late*."]
    assert (await books.recap()).reply.embed.footer is None


async def test_an_evening_is_dated_by_the_first_time_that_it_has(books):
    await books.bring_in([told(), told(3, reason=None)])
    assert (await books.recap(last=1)).reply.text == "**Recap**"
    assert (await books.recap(last=2)).reply.text == "**Recap** · <t:1767470400:D>"


@pytest.mark.parametrize(("earliest", "has_earlier"), [(told(1), True), (told(1, reason=None), False)])
async def test_earlier_is_offered_only_if_there_is_more_to_tell(books, monkeypatch, earliest, has_earlier):
    monkeypatch.setattr(recaps, "_CHUNK", 3)
    await books.bring_in([earliest, *[told(2, reason=None)] * 7, *(told(3, str(number)) for number in range(4))])
    found = await recaps.recap(books.ctx(), await books.record())
    assert (len(found.evenings), found.previous_ends_at) == (1, 8 if has_earlier else None)


async def test_a_long_run_of_nothing_is_not_read_to_its_end(books):
    await books.bring_in(
        [*[told(2, reason=None)] * evenings.MAX_ENTRIES, *(told(3, str(number)) for number in range(4))]
    )
    assert "Earlier" in (await books.recap()).labels
    nothing = await books.recap(last=evenings.MAX_ENTRIES)
    assert (nothing.body, nothing.labels) == ("Nothing has happened yet.", [])


@pytest.mark.parametrize(
    ("debt", "glance"),
    [
        (0, "After borrowing: 5%, and at worst **Dividend**."),
        (17, "At worst **Lockout**.\nAfter borrowing: 90%, and at worst **Foreclosure**, by way of Consolidation."),
        (
            19,
            "At worst **Foreclosure**, by way of Consolidation.\nAfter borrowing: 100%, and at worst **Foreclosure**.",
        ),
        (20, "At worst **Foreclosure**."),
    ],
)
async def test_the_odds_at_a_glance(books, debt, glance):
    await books.open(debt=debt, outlaw=2)
    assert (await books.show("odds")).reply.embed.sections == [
        (f"Debt {debt}: {debt * 5}% to fail", glance),
        ("Outlaw 2: 10% to fail", "At worst **Fine**.\nAt Outlaw 3: 15%."),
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


async def test_a_search_that_fits_several_topics_gives_the_sentence_of_each(books):
    await books.open()
    assert (await books.do(ReadRules(topic="Wounds may"))).reply.text == "**Shore Leave**"
    several = await books.do(ReadRules(topic="warp cores"))
    assert [line[:60] for line in several.lines] == [
        "**Debt**: Wages, upkeep, simple repairs, fuel and warp cores",
        "**Outlaw**: The crew may also **take** 1 Outlaw for an under",
    ]
    assert (await books.do(ReadRules(topic="table"))).lines[1] == "**Debt table**: see the menu"


@pytest.mark.parametrize(
    ("edit", "difference"),
    [
        ({"name": "Frozen", "effect": "frozen"}, None),
        ({"name": "Iced", "effect": "frozen"}, "12 is **Iced** in place of Frozen."),
        ({"name": "Frozen", "effect": "anxiety"}, "12 is **Frozen**, with another effect."),
        ({"name": "Iced"}, "12 is **Iced** in place of Frozen, with no effect."),
    ],
)
async def test_the_rules_warn_where_they_speak_of_a_row_that_the_crew_has_changed(books, edit, difference):
    await books.open()
    await books.do(EditRow(table="debt", roll=12, text="Brr.", **edit))
    warnings = [line for line in (await books.do(ReadRules(topic="Conditions"))).lines if line.startswith("⚠️")]
    assert warnings == ([f"⚠️ This crew's own Debt table differs: {difference}"] if difference else [])
    assert "⚠️" not in await books.do(ReadRules(topic="Shadow work"))


async def test_a_row_with_no_effect_is_given_by_its_letter(books):
    await books.open(debt=12)
    await books.do(EditRow(table="debt", roll=12, name="Iced", text="Brr."))
    row = await books.do(ReadRules(topic="debt 12"))
    assert row.lines == ["● `12` **Iced** (Debt table)", "*Brr.*"] and "can come up now" in row.reply.embed.footer
    assert "● `12` **Iced**: Brr." in await books.do(ReadRules(topic="Debt table"))


async def test_the_rules_of_leave_follow_the_house(books):
    await books.open()
    await books.do(SetHouseRules(changes={"leave_checks_twice": True, "leave_cost": 0}))
    said = await books.do(ReadRules(topic="Shore Leave"))
    assert "there is also a check at the start" in said and "costs no Debt, by house rule." in said
    assert "at classes A, B, C and X.†" in said


async def test_help_for_a_retired_crew_says_how_to_bring_it_back(books):
    await books.open(SAM)
    await books.do(Retire())
    said = Said(help.help_page(await read_access(books.ctx(SAM)), [], may_register=False, has_crews=True))
    assert "Tin Widow is retired" in said and "As the Warden" not in said


@pytest.mark.parametrize(
    ("fitting", "may_register", "buttons"),
    [
        ([], True, ["Register a crew", "Try a practice roll"]),
        (["A", "B"], True, ["Try a practice roll", "Register a crew"]),
        ([], False, ["Try a practice roll"]),
    ],
)
def test_help_puts_the_likelier_step_first_and_highlights_only_that(fitting, may_register, buttons):
    shown = help.help_page(None, fitting, may_register=may_register, has_crews=False).rows[0]
    assert [button.label for button in shown] == buttons
    assert [button.style for button in shown] == [Style.PRIMARY, Style.PLAIN][: len(buttons)]


def listing(name):
    return Listing(name, name, 0, 0, Home(1), None, False, 1, "not_added")


def test_a_list_that_would_be_empty_in_public_is_shown_in_private():
    only_private = Said(crews.crew_list(CrewList([], [listing("Hush")], admin=False)))
    assert only_private.reply.private and "Hush" in only_private and only_private.labels == []
    mixed = Said(crews.crew_list(CrewList([listing("Loud")], [listing("Hush")], admin=False)))
    assert not mixed.reply.private and "Hush" not in mixed and mixed.labels == ["All that I can see"]


def test_the_idle_list_with_no_crews_and_with_many_wardens():
    assert Said(crews.longest_idle([], 1)).lines == ["No crews."]
    lines = Said(crews.longest_idle([(listing("A"), list("WXYZ")), (listing("B"), [])], 1)).lines
    assert [line.rpartition(" · ")[2] for line in lines] == ["W, X, Y and 1 more", "no Warden"]


@pytest.mark.parametrize(("names", "ending"), [("ABCDE", "**D** and **E**,"), ("ABCDEFG", "**E** and 2 more,")])
def test_the_only_warden_is_told_of_five_crews(names, ending):
    assert ending in server.only_warden(list(names)).text


def test_text_is_cut_and_names_are_counted_only_past_the_limit():
    assert (clip("abcd", 4), clip("abcde", 4)) == ("abcd", "abc…")
    assert (some_of("abcdefgh"), some_of("abcdefghi")) == (
        "a, b, c, d, e, f, g and h",
        "a, b, c, d, e, f, g, h and 1 more",
    )


@pytest.mark.parametrize(
    ("blocks", "pages"),
    [
        ([Block("x")] * 25, 1),
        ([Block("x")] * 26, 2),
        ([Block("x" * (MAX_TEXT - 4)), Block("x", heading="h")], 1),
        ([Block("x" * (MAX_TEXT - 3)), Block("x", heading="h")], 2),
        ([Block("x", controls=[Button("b", "b")])] * 15, 1),
        ([Block("x", controls=[Button("b", "b")])] * 16, 2),
        ([Block("x" * (MAX_TEXT + 1))], 1),
    ],
)
def test_a_page_is_filled_to_its_limits(blocks, pages):
    last = page_of(blocks, 9)
    assert (last.number, last.total) == (pages, pages)
    assert [button.label for button in last.buttons(str)] == ["Previous"] * (pages - 1)


@pytest.mark.parametrize(("length", "sections"), [(MAX_SECTION - 2, 1), (MAX_SECTION - 1, 2)])
def test_blocks_share_a_section_while_they_fit(length, sections):
    assert len(page_of([Block("x" * length, "h"), Block("x", "h")]).embed().sections) == sections


async def test_a_long_story_in_brief_ends_with_no_order_if_its_last_row_has_none(books):
    await books.open(debt=18)
    await books.do(EditRow(table="debt", roll=3, name="Nothing", text="Carry on."))
    said = await books.do(SecretCheck(check=DEBT), *[18] * 45, 3)
    assert said.lines[-1] == "**Nothing (rolled again: 3)**"


@pytest.mark.parametrize(
    ("nothing_for", "is_more", "story", "labels"),
    [(5, True, ["Entry: *Long ago*."], ["Show the table"]), (6, True, [], ["Earlier"]), (6, False, [], [])],
)
async def test_a_recap_reaches_back_only_so_many_entries(books, monkeypatch, nothing_for, is_more, story, labels):
    monkeypatch.setattr(recaps, "MAX_ENTRIES", 6)
    log = [*[told(1, "Long ago")] * is_more, *(told(2 + day, reason=None) for day in range(nothing_for))]
    await books.bring_in(log)
    said = await books.recap(last=len(log))
    assert ([line[2:] for line in said.lines if line.startswith("- ")], said.labels) == (story, labels)
    assert ("Only bookkeeping here." in said) == ("Earlier" in labels)


async def test_an_evening_longer_than_the_limit_is_told_in_parts(books):
    await books.bring_in([told(1, str(number)) for number in range(evenings.MAX_ENTRIES + 1)])
    found = await recaps.recap(books.ctx(), await books.record(), evenings.MAX_ENTRIES + 1)
    assert ([len(evening.entries) for evening in found.evenings], found.previous_ends_at) == ([evenings.MAX_ENTRIES], 1)


async def test_a_recap_says_that_an_open_job_is_shadow_work(books):
    await books.open()
    await books.do(AddJob(title="Heist", worth=2, shadow=True))
    assert "Heist, shadow work worth 2" in (await books.recap()).text.partition("Still open")[2]


async def test_a_loyalty_save_can_roll_00(books):
    await books.open()
    await books.do(Hire(name="Pike", salary=5, loyalty=5))
    assert "**00**" in await books.do(LoyaltySave(target="Pike"), 0)


async def test_an_earlier_evenings_entry_that_is_undone_and_redone_is_not_news(books):
    await books.open()
    await books.do(AddOutlaw(amount=2))
    books.services.clock.now += DAY
    await books.undo()
    await books.redo()
    await books.do(AddOutlaw(amount=1))
    assert "back an earlier entry" not in await books.recap()
