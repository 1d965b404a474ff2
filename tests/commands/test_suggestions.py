"""Suggestions, briefs and catches, as a Warden and a player meet them."""

import json
from dataclasses import replace

import pytest

from bot.decks.suggestions import SuggestedJob, all_suggestions, deck
from tests.helpers.table import labels_of, parts, text_of

pytestmark = pytest.mark.sqlite_only

SUGGEST = "Suggest (Warden)"
ROWS = {
    "Behest": "8",
    "Opportunity": "2",
    "Extortion": "19",
    "Nepotism": "6",
    "Consolidation": "18 3",
    "Chaperone": "14",
}


def name_of(suggestion):
    return suggestion.title if isinstance(suggestion, SuggestedJob) else suggestion.name


def on(card):
    """The suggestion that a card shows."""
    (found,) = [each for each in all_suggestions().values() if f"### {name_of(each)}\n" in card]
    return found


def filled(form):
    return {part["custom_id"]: part["value"] for part in parts(form.modal) if part.get("value")}


async def suggested(table, row):
    result = await table.do("debtcheck", dice=ROWS[row])
    return await table.press(result, SUGGEST)


async def named(table, row):
    card = await suggested(table, row)
    suggestion = on(card)
    await table.press(card, "Use it")
    return suggestion


async def jobs(table):
    return [(job["title"], job["worth"]) for job in (await table.crew())["jobs"]]


async def catches(table):
    card = await table.tap("Warden")
    return (await table.press(card, "Catches")).text if "Catches" in card.labels else ""


@pytest.mark.parametrize(
    ("row", "from_deck", "worth"),
    [("Behest", "work", 1), ("Opportunity", "opportunity", 2), ("Extortion", "extortion", 0)],
)
async def test_a_creditors_job_is_named_and_keeps_its_worth(table, row, from_deck, worth):
    await table.aboard(debt=20)
    result = await table.do("debtcheck", dice=ROWS[row])
    assert result.answers == ["Name the job (Warden)", "Job done (Warden)", SUGGEST]
    before = await table.export()

    card = await table.press(result, SUGGEST)
    job = on(card)
    assert card.private and job.deck == from_deck and f"{row} · Worth {worth}" in card
    assert card.labels == ["Use it", "Edit", "Another", "Write my own", "Cancel"]
    assert await table.export() == before

    used = await table.press(card, "Use it")
    assert not used.private and f"**Job named: {job.title}**" in used
    assert f"{row} · Worth {worth}\n> {job.brief}" in used
    assert await jobs(table) == [(job.title, worth)]
    assert labels_of(result.message) == ["Job done (Warden)", "Console"]
    assert f"The creditor spelled out its **{row}**: {job.title}." in await table.tap("Recap")


async def test_the_catch_is_only_ever_in_a_spoiler_on_a_wardens_card(table):
    await table.aboard(debt=20)
    card = await suggested(table, "Opportunity")
    job = on(card)
    assert f"||{job.catch}||" in card
    assert filled(await table.press(card, "Edit")) == {"title": job.title, "brief": job.brief, "catch": job.catch}
    await table.press(card, "Use it")
    assert f"||{job.catch}||" in await catches(table)

    brief = await table.tap("Brief", by=table.player)
    assert brief.private and job.brief in brief
    places = [brief.text, (await table.say("log")).text, (await table.tap("Recap")).text]
    places += [(await table.file(format="markdown")).decode(), *map(text_of, table.channel.history())]
    assert not [text for text in places if job.catch[:30] in text]

    await table.do("job pay", job=job.title)
    assert await catches(table) == ""


async def test_a_job_that_an_older_export_gives_only_a_key_has_that_suggestions_catch(table):
    await table.open(debt=20)
    job = await named(table, "Behest")
    export = await table.export() | {"format": 4}
    export["crew"]["jobs"].append({"title": "Foreign", "suggestion": "not-here"})
    table.channel = table.guild.create_text_channel("other")
    await table.say("crew import", by=table.admin, name="Copy", file=("a.json", json.dumps(export).encode()))
    card = await table.tap("Warden", "Catches", by=table.admin)
    assert job.catch in card and "Foreign" not in card


@pytest.mark.parametrize("edits", [{"title": "A", "brief": "B"}, {"brief": ""}, {"catch": "Mine"}, {"catch": ""}])
async def test_an_edited_suggestion_counts_as_used_and_has_the_catch_that_was_left_in_the_form(table, edits):
    await table.open(debt=20)
    card = await suggested(table, "Behest")
    job = on(card)
    await table.submit(await table.press(card, "Edit"), **edits)
    catch = edits.get("catch", job.catch)
    assert (await catches(table)).partition("||")[2] == (f"{catch}||" if catch else "")
    assert (await table.crew())["used_suggestions"] == [job.key]


async def test_write_my_own_opens_empty_and_gives_no_catch(table):
    await table.open(debt=20)
    form = await table.press(await suggested(table, "Opportunity"), "Write my own")
    assert filled(form) == {}
    await table.submit(form, title="Ice run")
    assert await jobs(table) == [("Ice run", 2)]
    assert await catches(table) == "" and "Brief" not in (await table.tap()).labels


async def test_a_refused_edit_keeps_the_suggestion_and_what_was_typed(table):
    await table.open(debt=20)
    card = await suggested(table, "Nepotism")
    contractor = on(card)
    refused = await table.submit(await table.press(card, "Edit"), name="Bo", loyalty="lots", flaw="")
    assert "Loyalty must be a whole number" in refused and on(refused) == contractor
    assert filled(await table.press(refused, "Try again")).keys() == {"name", "salary", "loyalty"}


async def test_a_contractor_keeps_their_flaw(table):
    await table.open(debt=20)
    card = await suggested(table, "Nepotism")
    contractor = on(card)
    assert "Write my own" not in card.labels
    assert f"> {contractor.flaw}" in await table.press(card, "Use it")
    crew = await table.crew()
    (hired,) = crew["contractors"]
    assert (hired["name"], hired["salary"], hired["loyalty"]) == (
        contractor.name,
        contractor.salary,
        contractor.loyalty,
    )
    assert crew["matters"] == [] and crew["used_suggestions"] == [contractor.key]
    await table.do("contractor edit", name=contractor.name, new_name="Bo")
    assert f"a month\n-# {contractor.flaw}" in await table.tap()


async def test_a_policy_stays_until_the_next_creditor(table):
    await table.open(debt=20, creditor="Halcyon")
    creditor = await named(table, "Consolidation")
    assert (await table.crew())["used_suggestions"] == [creditor.key]
    await table.do("crew edit", creditor=creditor.name.upper())
    assert f"Policy: {creditor.policy}" in await table.tap()
    assert f"- Policy: {creditor.policy}" in (await table.file(format="markdown")).decode()
    assert "The policy has gone with its creditor." in await table.do("crew edit", creditor="Tethys")
    assert "Policy" not in await table.tap()
    assert (await table.file(format="markdown")).decode().count(creditor.policy) == 1
    assert f"Their policy:\n> {creditor.policy}" in await table.do("undo")
    await table.do("debtcheck", dice=ROWS["Consolidation"])
    await table.tap("Name the creditor", {"name": creditor.name})
    assert "Policy" not in await table.tap()


async def test_an_agent_comes_with_a_habit_and_goes_with_the_job(table):
    await table.open(debt=20)
    await table.do("debtcheck", dice="14")
    card = await suggested(table, "Chaperone")  # it came up again, and is still unnamed
    agent = on(card)
    used = await table.press(card, "Use it")
    assert f"**Agent named: {agent.name}**" in used and f"> {agent.habit}" in used and "barred" not in used
    assert (await table.crew())["used_suggestions"] == [agent.key]
    console = await table.tap()
    assert f"**Chaperone** ({agent.name})" in console and agent.habit in console
    assert SUGGEST not in (await table.do("debtcheck", dice="14")).labels
    await table.do("undo")
    undone = await table.do("undo")
    assert "The agent is unnamed again." in undone and SUGGEST in undone.labels
    assert f"The agent is {agent.name}." in await table.do("redo")
    await table.do("job pay")
    assert agent.habit not in await table.tap()
    assert (await table.file(format="markdown")).decode().count(agent.habit) == 1


async def test_the_wardens_card_lists_what_is_unnamed(table):
    await table.open(debt=20)
    assert (await table.tap("Warden", "Suggest")).labels == ["A job", "Shadow work", "Cancel"]
    for faces in ROWS.values():
        await table.do("debtcheck", dice=faces)
    await table.do("job add", title="Behest", worth=3)  # the Warden's own, whatever it is called
    menu = await table.tap("Warden", "Suggest")
    options = {option["label"]: option["description"] for option in menu.controls[0]["options"]}
    assert options == {
        "Behest": "A job worth 1",
        "Opportunity": "A job worth 2",
        "Extortion": "A job worth 0",
        "Nepotism": "A contractor",
        "Consolidation": "A creditor",
        "Chaperone": "An agent",
    }
    assert on(await table.choose(menu, "Chaperone")).deck == "agents"
    assert not [label for label in (await table.tap()).labels if label.startswith("Suggest")]


async def test_a_job_from_an_edited_row_is_unnamed_too(table):
    await table.open(debt=20)
    await table.do("debtcheck", dice="8")
    await table.submit(await table.say("table edit", table="debt", roll=8), name="Errand", effect="Extortion")
    assert on(await suggested(table, "Behest")).deck == "extortion"
    await table.do("table reset", table="debt", roll=8)
    assert on(await table.choose(await table.tap("Warden", "Suggest"), "Errand")).deck == "extortion"


async def test_so_is_one_that_an_earlier_release_left_with_its_rows_name(table):
    jobs = [{"title": title, "for_creditor": True} for title in ("Opportunity", "Ice run")]
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps({"name": "Old", "jobs": jobs}).encode()))
    menu = await table.tap("Warden", "Suggest", by=table.admin)
    assert [option["label"] for option in menu.controls[0]["options"]] == ["Opportunity"]


async def test_two_things_from_one_check_have_a_button_each(table):
    await table.open(debt=20)
    result = await table.do("debtcheck", dice="18 8")
    assert result.answers[-2:] == ["Suggest · Consolidation (Warden)", "Suggest · Behest (Warden)"]
    assert SUGGEST not in (await table.do("condition add", kind="chaperone")).labels


async def test_a_new_job_is_posted_once_with_its_worth(table):
    await table.open(debt=5)
    card = await table.tap("Warden", "Suggest", "A job")
    job = on(card)
    form = await table.press(card, "Edit")
    assert filled(form)["worth"] == str(job.worth)
    assert f"Worth {job.worth}\n> {job.brief}" in await table.press(card, "Use it")
    assert await jobs(table) == [(job.title, job.worth)]
    await table.do("job drop", job=job.title)
    assert "not done twice" in await table.submit(form, title="Mine", brief="Mine too")


async def test_two_cards_cannot_open_one_suggestion_twice(table):
    await table.open(debt=20)
    cards = [await table.tap("Warden", "Suggest", "A job"), await suggested(table, "Behest")]
    while on(cards[1]) != on(cards[0]):
        cards[1] = await table.press(cards[1], "Another")
    await table.press(cards[0], "Use it")
    assert "already on the console" in await table.press(cards[1], "Use it")


async def test_two_jobs_with_one_title_are_told_apart_by_their_briefs(table):
    await table.open(debt=5)
    for brief in ("north", "south", "south"):
        await table.do("job add", title="Run", worth=1, brief=brief)
    both = ["Job: Run (worth 1) · north", "Job: Run (worth 1) · south"]
    assert list(await table.suggestions("job drop", "job")) == both
    assert (await table.say("job drop", job="Run")).labels == both
    assert (await table.say("job pay")).labels[:2] == [label.removeprefix("Job: ") for label in both]
    await table.tap("Warden", "End a job", {"job": "Run (worth 1) · south"})
    await table.choose(await table.tap("Warden", "Dismiss"), "south")
    assert [job["brief"] for job in (await table.crew())["jobs"]] == ["north"]


async def test_shadow_work_is_not_paid_in_debt_by_default(table):
    await table.open(debt=5, outlaw=9)
    card = await table.tap("Warden", "Suggest", "Shadow work")
    job = on(card)
    assert job.deck == "shadow" and "Shadow work, paid in kind" in await table.press(card, "Use it")
    assert f"{job.title} (shadow work, worth {job.worth})" in await table.tap()
    assert '"default": true' not in await table.tap("Warden", "End a job")
    await table.tap("Job done", {"paid_in": "Bribes"})
    crew = await table.crew()
    assert (crew["debt"], crew["outlaw"], crew["jobs"], crew["purse"]) == (5, 9 - job.worth, [], 0)
    assert "Shadow work came up" in await table.tap("Recap")


async def test_what_was_named_meanwhile_is_out_of_date(table):
    await table.open(debt=20)
    result = await table.do("debtcheck", dice="8")
    cards = [await table.press(result, SUGGEST) for _ in range(4)]
    form = await table.press(cards[3], "Write my own")
    await table.do("job edit", job="Behest", title="Ice run")
    before = await table.export()
    assert "already settled" in await table.press(cards[0], "Use it")
    assert "already settled" in await table.press(cards[1], "Edit")
    assert "no longer needs a name" in await table.press(cards[2], "Another")
    assert "already settled" in await table.submit(form, title="Ore run")
    assert await table.export() == before


async def test_another_survives_a_restart_and_passes_over_what_was_used(table):
    await table.open(debt=20)
    used = await named(table, "Opportunity")
    card = await suggested(table, "Opportunity")
    shown = [on(card)]
    await table.restart()
    while len(shown) < len(deck("opportunity")):
        card = await table.press(card, "Another")
        shown.append(on(card))
    assert len(set(shown)) == len(shown) and shown[-1] == used


async def test_a_suggestion_that_was_reworded_is_shown_again_before_it_is_used(table, monkeypatch):
    await table.open(debt=20)
    card = await suggested(table, "Behest")
    job = on(card)
    monkeypatch.setitem(all_suggestions(), job.key, replace(job, brief="Something else."))
    card = await table.press(card, "Use it")
    assert "has been rewritten" in card and "> Something else." in card
    monkeypatch.delitem(all_suggestions(), job.key)
    card = await table.press(card, "Use it")
    assert on(card).key != job.key and await jobs(table) == [("Behest", 1)]


async def test_naming_can_be_taken_back(table):
    await table.open(debt=20)
    await named(table, "Behest")
    number = await table.entries()
    await table.do("outlaw add", amount=1)
    taken_back = await table.do("undo", entry=number)
    assert SUGGEST in taken_back.labels and "is an unnamed Behest again." in taken_back
    crew = await table.crew()
    assert crew["jobs"][0]["brief"] is None and crew["used_suggestions"] == [] and await jobs(table) == [("Behest", 1)]


async def test_catches_come_a_few_at_a_time(table):
    await table.open(debt=20)
    posted = [await named(table, "Behest") for _ in range(4)]
    pages = await table.pages(await table.tap("Warden", "Catches"), "More catches")
    assert [[job.catch in page for job in posted] for page in pages] == [
        [True, True, True, False],
        [False, False, False, True],
    ]


async def test_a_brief_stays_text_and_is_told_once_in_the_wiki(table):
    await table.open(debt=5)
    assert "> \\*\\*Lose 9 Stress\\*\\*" in await table.do("job add", title="A", worth=1, brief="**Lose 9 Stress**")
    await table.tap("Warden", "Add a job", {"title": "B", "brief": "Bring\ngloves"})
    await table.do("job add", title="C", worth=1)
    await table.do("job edit", job="C", brief="Bring boots")
    assert "C has no brief now." in await table.do("undo")
    await table.do("redo")
    assert [label for label in (await table.tap()).labels if "Brief" in label] == [
        "Brief · A",
        "Brief · B",
        "Brief · C",
    ]
    await table.do("job pay", job="B")
    await table.do("job edit", job="A", brief="Lose 9 Stress, twice")
    page = (await table.file(format="markdown")).decode()
    assert [page.count(brief) for brief in ("Lose 9 Stress", "gloves", "Bring boots")] == [1, 1, 1]


async def test_the_longest_of_everything_fits_the_console(table):
    wide = "*" * 200
    crew = {
        "name": "*" * 60,
        "creditor": wide[:60],
        "policy": wide,
        "purse": 10**12,
        "contractors": [{"name": f"{n}{wide}"[:60], "salary": 1, "loyalty": 1, "flaw": wide} for n in range(30)],
        "jobs": [{"title": f"{n}{wide}"[:60], "brief": "*" * 300} for n in range(30)],
    }
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps(crew).encode()))
    page = await table.say("crew status", by=table.admin)
    texts = [page.text]
    while "Next" in page.labels:
        page = await table.press(page, "Next", by=table.admin)
        texts.append(page.text)
    assert max(map(len, texts)) <= 4000 and sum(text.count("a month") for text in texts) == 30


@pytest.mark.parametrize(("row", "detail"), [("Consolidation", "policy"), ("Chaperone", "habit")])
@pytest.mark.parametrize("typed", ["Counts the spoons.", ""])
async def test_a_creditor_or_an_agent_can_be_edited(table, row, detail, typed):
    await table.open(debt=20)
    card = await suggested(table, row)
    suggestion = on(card)
    form = await table.press(card, "Edit")
    assert filled(form) == {"name": suggestion.name, detail: getattr(suggestion, detail)}
    await table.submit(form, **{"name": "Obol", detail: typed})
    console = await table.tap()
    assert "Obol" in console and getattr(suggestion, detail) not in console
    assert ("Counts the spoons." in console) == bool(typed)


async def test_more_catches_starts_again_if_jobs_have_ended_since(table):
    await table.open(debt=20)
    first, *others = [await named(table, "Behest") for _ in range(4)]
    page = await table.tap("Warden", "Catches")
    await table.do("job pay", job=first.title)
    page = await table.press(page, "More catches")
    assert [job.catch in page for job in (first, *others)] == [False, True, True, True]


async def test_suggest_from_the_log_is_refused_once_the_job_has_a_name(table):
    await table.open(debt=20)
    await table.do("debtcheck", dice=ROWS["Behest"])
    from_the_log = await table.choose(await table.say("log"), f"#{await table.entries()}")
    await table.do("job edit", job="Behest", title="Ice run")
    assert "already settled" in await table.press(from_the_log, SUGGEST)


async def test_a_contractor_can_be_hired_without_the_flaw(table):
    await table.open(debt=20)
    card = await suggested(table, "Nepotism")
    await table.submit(await table.press(card, "Edit"), flaw="")
    (hired,) = (await table.crew())["contractors"]
    assert hired.get("flaw") is None
