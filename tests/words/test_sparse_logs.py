"""Logs that were written by hand, which may leave out anything that the bot itself would have recorded."""

import pytest

from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, LoggedAction, Seated
from bot.service.story import evenings
from bot.views.chart import course_of
from bot.views.wiki import as_markdown
from bot.views.words.titles import headline

WHEN = "2026-01-02T20:00:00Z"


async def test_an_evening_with_no_date_is_on_the_wiki_page_as_undated(books, monkeypatch):
    monkeypatch.setattr(evenings, "MAX_ENTRIES", 1)  # or the import's own entry would give the evening its date
    await books.bring_in([{"title": "A brawl", "reason": "Over a debt"}])
    page = await books.read_log(lambda crew, log: "\n".join(as_markdown(crew, log)))
    assert page.index("### Undated") < page.index("Over a debt")


async def test_a_failed_check_with_no_score_beside_it_is_charted_at_the_score_that_it_was_rolled_against(books):
    check = {"type": "checked", "track": "debt", "score": 7, "faces": [3], "kept": 3}
    row = {"type": "drawn", "track": "debt", "name": "Anxiety", "text": "Pay."}
    await books.bring_in([{"events": [check, row]}])
    course = await books.read_log(lambda _, log: course_of(log.oldest_first()))
    assert [failure.score for failure in course.failures] == [7]


async def test_a_reversal_of_an_entry_that_is_not_in_the_log_is_told_without_it(books):
    rewound = {"type": "rewound", "direction": "undo", "number": 0, "action": {"key": "payday"}}
    await books.bring_in([{"at": WHEN, "events": [rewound]}])
    assert await books.story() == ["The Warden took back an earlier entry."]


async def test_a_job_with_no_name_is_called_by_its_label(books):
    job = {"shelf": "format_1", "id": "1", "words": "The *big* heist", "was": "jobs"}
    await books.bring_in([{"at": WHEN, "action": {"key": "add_job"}, "events": [{"type": "added", "thing": job}]}])
    (line,) = await books.story()
    assert r"The \*big\* heist" in line


async def test_a_part_of_a_take_back_gives_no_order_when_it_stands_alone(books):
    seized = {"type": "seized", "character": "Ada", "number": 1, "after_all": True}
    await books.bring_in([{"title": "A brawl", "events": [seized]}])
    assert (await books.opened(1)).orders == []


def row(name, effect=None, track="outlaw"):
    return {"type": "drawn", "track": track, "name": name, "text": "Pay.", "effect": effect}


def change(field, before, after, **whose):
    return {"type": "changed", "field": field, "before": before, "after": after, **whose}


def of_job(title):
    return {"id": title.lower(), "thing": {"shelf": "jobs", "id": title.lower(), "title": title}}


@pytest.mark.parametrize(
    ("key", "events", "line"),
    [
        ("add_debt", [], "Debt added."),
        ("check", [row("Fine", "fine")], "The crew faced **Fine**."),
        ("check", [row("Bribe", "bribe")], "The crew faced **Bribe**."),
        ("check", [row("Toll"), {"type": "priced", "face": 1, "amount": 500}], "The crew drew **Toll**."),
        ("check", [row(name, track="debt") for name in "ABC"], "The crew drew **B** and then **C**."),
        ("edit_contractor", [change("name", "Pike", "Quill")], "Someone was renamed Quill."),
    ],
)
async def test_a_sentence_claims_no_more_than_its_entry_records(books, key, events, line):
    await books.bring_in([{"action": {"key": key}, "events": events}])
    assert await books.story() == [line]


@pytest.mark.parametrize(
    ("events", "lines"),
    [
        (
            [{"type": "removed", "thing": {"shelf": "fines", "id": "1", "amount": 500}}],
            ["Off the books: Fine of 500cr"],
        ),
        (
            [change("stress", None, 5, subject="Ada"), change("credits", 70, None, subject="Ada")],
            ["Credits now: Ada none", "Stress now: Ada 5"],
        ),
        (
            [change("title", "Heist", "Raid", **of_job("Heist")), change("worth", 1, 2, **of_job("Haul"))],
            ["Heist is now called Raid.", "Haul is now worth 2, and not 1."],
        ),
        (
            [{"type": "rewound", "direction": "undo", "number": 0}, change("title", "Raid", "Heist", **of_job("Raid"))],
            ["Raid is now called Heist."],
        ),
        ([{"type": "seated", "person": "erased", "seat": "player", "character": "Ada"}], ["Someone plays Ada."]),
    ],
)
async def test_an_entry_with_no_action_is_shown_by_its_events(books, events, lines):
    await books.bring_in([{"events": events}])
    assert (await books.opened(1)).lines == lines


@pytest.mark.parametrize(
    ("key", "arguments", "title"),
    [
        ("edit_character", {"target": "Ada", "claim": True}, "Character claimed"),
        ("edit_character", {"target": "Ada", "claim": False}, "Character edited"),
        ("edit_character", {"target": "Ada", "claim": True, "stress": 5}, "Character edited"),
        ("edit_character", None, "Character edited"),
        ("add_character", {"target": "Ada", "claim": True}, "Character added"),
    ],
)
def test_only_an_edit_that_does_nothing_but_claim_is_called_a_claim(key, arguments, title):
    seated = Seated(person="sam", seat="player", character="Ada")
    entry = Entry(action=LoggedAction(key=key, arguments=arguments), events=[seated])
    assert headline(entry) == (f"{title}: Ada" if "claimed" in title else title)


def test_a_headline_gives_only_the_last_two_rows():
    rows = [Drawn(track="debt", name=name, text="Pay.") for name in "ABC"]
    assert headline(Entry(title="A bad night", events=rows)) == "A bad night: B, then C"


@pytest.mark.parametrize(
    ("key", "line"), [("call_check", "The Warden called for a check: *Customs*."), ("check", "Debt Check: *Customs*.")]
)
async def test_a_check_that_records_neither_its_call_nor_its_die_is_told_by_its_reason(books, key, line):
    await books.bring_in([{"action": {"key": key}, "reason": "Customs", "events": [change("purse", 1, 2)]}])
    assert await books.story() == [line]


@pytest.mark.parametrize(
    ("key", "event", "line"),
    [
        ("set_debt", change("debt", 3, 5), "Debt was corrected from 3 to 5."),
        ("set_debt", change("purse", 1, 2), "Debt stayed as it was."),
        ("add_outlaw", change("purse", 1, 2), "Outlaw stayed as it was."),
    ],
)
async def test_an_entry_with_no_score_beside_it_is_not_given_one(books, key, event, line):
    await books.bring_in([{"action": {"key": key}, "events": [event]}])
    assert await books.story() == [line]


def test_a_claim_that_does_not_record_its_character_keeps_its_title():
    claim = LoggedAction(key="edit_character", arguments={"target": "Ada", "claim": True})
    assert headline(Entry(action=claim)) == "Character claimed"


async def test_a_leave_is_found_among_other_things_that_ended_with_it(books):
    note = {"shelf": "matters", "id": "1", "kind": "note", "note": "Thirsty"}
    leave = {"shelf": "leave", "id": "2", "port_class": "B", "port": "Dock", "lie_low": True}
    events = [{"type": "removed", "thing": thing} for thing in (note, leave)]
    await books.bring_in([{"at": WHEN, "action": {"key": "finish_leave"}, "events": events}])
    (line,) = await books.story()
    assert line.startswith("The crew came back from lying low at Dock")


async def test_the_naming_of_a_job_that_does_not_say_which_job_gives_its_title(books):
    await books.bring_in([{"at": WHEN, "action": {"key": "name_job"}, "events": [{"type": "noted", "note": "Ice"}]}])
    assert await books.story() == ["Job named: *Ice*."]


def moving_debt(before, after, key="add_debt", **more):
    return {"at": WHEN, "action": {"key": key}, "events": [change("debt", before, after)], **more}


async def evening_on_the_wiki_page(books, *log):
    await books.bring_in(log, debt=7)
    return await books.read_log(lambda crew, entries: "\n".join(as_markdown(crew, entries)))


async def test_an_evening_never_starts_below_zero_though_its_entry_contradicts_itself(books):
    assert "**Debt 0 → 1**" in await evening_on_the_wiki_page(books, moving_debt(3, 9, debt=1))


@pytest.mark.parametrize(("after", "peak"), [(15, 15), (20, 20), (21, 7)])
async def test_a_score_that_only_a_change_gives_counts_towards_the_peak_if_it_is_in_range(books, after, peak):
    assert f"Debt peaked at {peak}" in await evening_on_the_wiki_page(books, moving_debt(3, after))


@pytest.mark.parametrize(
    ("key", "before", "after", "told"),
    [("add_debt", 3, None, "Debt added."), ("reduce_debt", None, 2, "Debt reduced.")],
)
async def test_a_change_with_one_side_missing_is_told_by_its_title_alone(books, key, before, after, told):
    await books.bring_in([moving_debt(before, after, key)])
    assert await books.story() == [told]
