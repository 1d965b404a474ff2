"""Suggestions, briefs and catches, as a Warden and a player meet them."""

import json
from dataclasses import replace

import pytest

from bot.decks.suggestions import SuggestedJob, all_suggestions, deck
from tests.helpers.table import labels_of, parts, text_of

SUGGEST = "Suggest (Warden)"
ROWS = {
    "Behest": "8",
    "Opportunity": "2",
    "Extortion": "19",
    "Nepotism": "6",
    "Consolidation": "18 3",
    "Chaperone": "14",
}


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


def name_of(suggestion):
    return suggestion.title if isinstance(suggestion, SuggestedJob) else suggestion.name


def on(card):
    """The suggestion that a card shows."""
    (found,) = [each for each in all_suggestions().values() if f"### {name_of(each)}\n" in card]
    return found


def filled(form):
    return {part["custom_id"]: part["value"] for part in parts(form.modal) if part.get("value")}


async def suggested(t, row):
    result = await t.do("debtcheck", dice=ROWS[row])
    return await t.press(result, SUGGEST)


async def named(t, row):
    card = await suggested(t, row)
    suggestion = on(card)
    await t.press(card, "Use it")
    return suggestion


async def jobs(t):
    return [(job["title"], job["worth"]) for job in (await t.crew())["jobs"]]


async def catches(t):
    card = await t.tap("Warden")
    return (await t.press(card, "Catches")).text if "Catches" in card.labels else ""


@pytest.mark.parametrize(
    ("row", "from_deck", "worth"),
    [("Behest", "work", 1), ("Opportunity", "opportunity", 2), ("Extortion", "extortion", 0)],
)
async def test_a_creditors_job_is_named_and_keeps_its_worth(t, row, from_deck, worth):
    await t.aboard(debt=20)
    result = await t.do("debtcheck", dice=ROWS[row])
    assert result.answers == ["Job done (Warden)", SUGGEST]
    before = await t.export()

    card = await t.press(result, SUGGEST)
    job = on(card)
    assert card.private and job.deck == from_deck and f"{row} · Worth {worth}" in card
    assert card.labels == ["Use it", "Edit", "Another", "Write my own", "Cancel"]
    assert await t.export() == before

    used = await t.press(card, "Use it")
    assert not used.private and f"**Job named: {job.title}**" in used
    assert f"{row} · Worth {worth}\n> {job.brief}" in used
    assert await jobs(t) == [(job.title, worth)]
    assert labels_of(result.message) == ["Job done (Warden)", "Console"]
    assert f"The creditor spelled out its **{row}**: {job.title}." in await t.tap("Recap")


async def test_the_catch_is_only_ever_in_a_spoiler_on_a_wardens_card(t):
    await t.aboard(debt=20)
    card = await suggested(t, "Opportunity")
    job = on(card)
    assert f"||{job.catch}||" in card
    assert filled(await t.press(card, "Edit")) == {"title": job.title, "brief": job.brief}
    await t.press(card, "Use it")
    assert f"||{job.catch}||" in await catches(t)

    brief = await t.tap("Brief", by=t.player)
    assert brief.private and job.brief in brief
    places = [brief.text, (await t.say("log")).text, (await t.tap("Recap")).text, (await t.file()).decode()]
    places += [(await t.file(format="markdown")).decode(), *map(text_of, t.channel.history())]
    assert not [text for text in places if job.catch[:30] in text]

    await t.do("job pay", job=job.title)
    assert await catches(t) == ""


async def test_an_import_keeps_the_catch_and_a_key_from_elsewhere_has_none(t):
    await t.open(debt=20)
    job = await named(t, "Behest")
    export = await t.export()
    export["crew"]["jobs"].append({"title": "Foreign", "suggestion": "not-here"})
    t.channel = t.guild.create_text_channel("other")
    await t.say("crew import", by=t.admin, name="Copy", file=("a.json", json.dumps(export).encode()))
    card = await t.tap("Warden", "Catches", by=t.admin)
    assert job.catch in card and "Foreign" not in card


@pytest.mark.parametrize(
    ("edits", "keeps_it"),
    [
        ({"title": "Mine"}, True),
        ({"brief": "Mine"}, True),
        ({"brief": ""}, True),
        ({"title": "A", "brief": "B"}, False),
    ],
)
async def test_edit_loses_the_catch_only_with_both_title_and_brief(t, edits, keeps_it):
    await t.open(debt=20)
    card = await suggested(t, "Behest")
    job = on(card)
    await t.submit(await t.press(card, "Edit"), **edits)
    assert (job.catch in await catches(t)) == keeps_it
    assert (await t.crew())["used_suggestions"] == ([job.key] if keeps_it else [])


async def test_so_does_the_command_and_undo_brings_it_back(t):
    await t.open(debt=20)
    job = await named(t, "Behest")
    await t.do("job edit", job=job.title, title="Ice run", brief=job.brief)
    assert "The brief for Ice run:\n> Gloves" in await t.do("job edit", job="Ice run", title="Ice run", brief="Gloves")
    assert job.catch in await catches(t)
    edited = await t.do("job edit", job="Ice run", title="Ore run", brief="Boots")
    assert job.key not in edited and "uggestion" not in edited
    assert await catches(t) == ""
    await t.do("undo")
    assert job.catch in await catches(t)


async def test_write_my_own_opens_empty_and_gives_no_catch(t):
    await t.open(debt=20)
    form = await t.press(await suggested(t, "Opportunity"), "Write my own")
    assert filled(form) == {}
    await t.submit(form, title="Ice run")
    assert await jobs(t) == [("Ice run", 2)]
    assert await catches(t) == "" and "Brief" not in (await t.tap()).labels


async def test_a_refused_edit_keeps_the_suggestion_and_what_was_typed(t):
    await t.open(debt=20)
    card = await suggested(t, "Nepotism")
    contractor = on(card)
    refused = await t.submit(await t.press(card, "Edit"), name="Bo", loyalty="lots", flaw="")
    assert "Loyalty must be a whole number" in refused and on(refused) == contractor
    assert filled(await t.press(refused, "Try again")).keys() == {"name", "salary", "loyalty"}


async def test_a_contractor_keeps_their_flaw(t):
    await t.open(debt=20)
    card = await suggested(t, "Nepotism")
    contractor = on(card)
    assert "Write my own" not in card.labels
    assert f"> {contractor.flaw}" in await t.press(card, "Use it")
    crew = await t.crew()
    (hired,) = crew["contractors"]
    assert (hired["name"], hired["salary"], hired["loyalty"]) == (
        contractor.name,
        contractor.salary,
        contractor.loyalty,
    )
    assert crew["matters"] == [] and crew["used_suggestions"] == [contractor.key]
    await t.do("contractor edit", name=contractor.name, new_name="Bo")
    assert f"a month\n-# {contractor.flaw}" in await t.tap()


async def test_a_policy_stays_until_the_next_creditor(t):
    await t.open(debt=20, creditor="Halcyon")
    creditor = await named(t, "Consolidation")
    assert (await t.crew())["used_suggestions"] == [creditor.key]
    await t.do("crew edit", creditor=creditor.name.upper())
    assert f"Policy: {creditor.policy}" in await t.tap()
    assert f"- Policy: {creditor.policy}" in (await t.file(format="markdown")).decode()
    assert "The policy has gone with its creditor." in await t.do("crew edit", creditor="Tethys")
    assert "Policy" not in await t.tap()
    assert (await t.file(format="markdown")).decode().count(creditor.policy) == 1
    assert f"Their policy:\n> {creditor.policy}" in await t.do("undo")
    await t.do("debtcheck", dice=ROWS["Consolidation"])
    await t.do("crew edit", creditor=creditor.name)
    assert "Policy" not in await t.tap()


async def test_an_agent_comes_with_a_habit_and_goes_with_the_job(t):
    await t.open(debt=20)
    await t.do("debtcheck", dice="14")
    card = await suggested(t, "Chaperone")  # it came up again, and is still unnamed
    agent = on(card)
    used = await t.press(card, "Use it")
    assert f"**Agent named: {agent.name}**" in used and f"> {agent.habit}" in used and "barred" not in used
    assert (await t.crew())["used_suggestions"] == [agent.key]
    console = await t.tap()
    assert f"**Chaperone** ({agent.name})" in console and agent.habit in console
    assert SUGGEST not in (await t.do("debtcheck", dice="14")).labels
    await t.do("undo")
    undone = await t.do("undo")
    assert "The agent is unnamed again." in undone and SUGGEST in undone.labels
    assert f"The agent is {agent.name}." in await t.do("redo")
    await t.do("job pay")
    assert agent.habit not in await t.tap()
    assert (await t.file(format="markdown")).decode().count(agent.habit) == 1


async def test_the_wardens_card_lists_what_is_unnamed(t):
    await t.open(debt=20)
    assert (await t.tap("Warden", "Suggest")).labels == ["A job", "Shadow work", "Cancel"]
    for faces in ROWS.values():
        await t.do("debtcheck", dice=faces)
    await t.do("job add", title="Behest", worth=3)  # the Warden's own, whatever it is called
    menu = await t.tap("Warden", "Suggest")
    options = {option["label"]: option["description"] for option in menu.controls[0]["options"]}
    assert options == {
        "Behest": "A job worth 1",
        "Opportunity": "A job worth 2",
        "Extortion": "A job worth 0",
        "Nepotism": "A contractor",
        "Consolidation": "A creditor",
        "Chaperone": "An agent",
    }
    assert on(await t.choose(menu, "Chaperone")).deck == "agents"
    assert not [label for label in (await t.tap()).labels if label.startswith("Suggest")]


async def test_a_job_from_an_edited_row_is_unnamed_too(t):
    await t.open(debt=20)
    await t.do("debtcheck", dice="8")
    await t.submit(await t.say("table edit", table="debt", roll=8), name="Errand", effect="Extortion")
    assert on(await suggested(t, "Behest")).deck == "extortion"
    await t.do("table reset", table="debt", roll=8)
    assert on(await t.choose(await t.tap("Warden", "Suggest"), "Errand")).deck == "extortion"


async def test_so_is_one_that_an_earlier_release_left_with_its_rows_name(t):
    jobs = [{"title": title, "for_creditor": True} for title in ("Opportunity", "Ice run")]
    await t.say("crew import", by=t.admin, file=("a.json", json.dumps({"name": "Old", "jobs": jobs}).encode()))
    menu = await t.tap("Warden", "Suggest", by=t.admin)
    assert [option["label"] for option in menu.controls[0]["options"]] == ["Opportunity"]


async def test_two_things_from_one_check_have_a_button_each(t):
    await t.open(debt=20)
    result = await t.do("debtcheck", dice="18 8")
    assert result.answers[-2:] == ["Suggest · Consolidation (Warden)", "Suggest · Behest (Warden)"]
    assert SUGGEST not in (await t.do("condition add", kind="chaperone")).labels


async def test_a_new_job_is_posted_once_with_its_worth(t):
    await t.open(debt=5)
    card = await t.tap("Warden", "Suggest", "A job")
    job = on(card)
    form = await t.press(card, "Edit")
    assert filled(form)["worth"] == str(job.worth)
    assert f"Worth {job.worth}\n> {job.brief}" in await t.press(card, "Use it")
    assert await jobs(t) == [(job.title, job.worth)]
    await t.do("job drop", job=job.title)
    assert "not done twice" in await t.submit(form, title="Mine", brief="Mine too")


async def test_two_cards_cannot_open_one_suggestion_twice(t):
    await t.open(debt=20)
    cards = [await t.tap("Warden", "Suggest", "A job"), await suggested(t, "Behest")]
    while on(cards[1]) != on(cards[0]):
        cards[1] = await t.press(cards[1], "Another")
    await t.press(cards[0], "Use it")
    assert "already on the console" in await t.press(cards[1], "Use it")


async def test_two_jobs_with_one_title_are_told_apart_by_their_briefs(t):
    await t.open(debt=5)
    for brief in ("north", "south", "south"):
        await t.do("job add", title="Run", worth=1, brief=brief)
    both = ["Job: Run (worth 1) · north", "Job: Run (worth 1) · south"]
    assert list(await t.suggestions("job drop", "job")) == both
    assert (await t.say("job drop", job="Run")).labels == both
    assert (await t.say("job pay")).labels[:2] == [label.removeprefix("Job: ") for label in both]
    await t.tap("Warden", "End a job", {"job": "Run (worth 1) · south"})
    await t.choose(await t.tap("Warden", "Dismiss"), "south")
    assert [job["brief"] for job in (await t.crew())["jobs"]] == ["north"]


async def test_shadow_work_is_not_paid_in_debt_by_default(t):
    await t.open(debt=5, outlaw=9)
    card = await t.tap("Warden", "Suggest", "Shadow work")
    job = on(card)
    assert job.deck == "shadow" and "Shadow work, paid in kind" in await t.press(card, "Use it")
    assert f"{job.title} (shadow work, worth {job.worth})" in await t.tap()
    assert '"default": true' not in await t.tap("Warden", "End a job")
    await t.tap("Job done", {"paid_in": "Bribes"})
    crew = await t.crew()
    assert (crew["debt"], crew["outlaw"], crew["jobs"], crew["purse"]) == (5, 9 - job.worth, [], 0)
    assert "Shadow work came up" in await t.tap("Recap")


async def test_what_was_named_meanwhile_is_out_of_date(t):
    await t.open(debt=20)
    result = await t.do("debtcheck", dice="8")
    cards = [await t.press(result, SUGGEST) for _ in range(4)]
    form = await t.press(cards[3], "Write my own")
    await t.do("job edit", job="Behest", title="Ice run")
    before = await t.export()
    assert "already settled" in await t.press(cards[0], "Use it")
    assert "already settled" in await t.press(cards[1], "Edit")
    assert "no longer needs a name" in await t.press(cards[2], "Another")
    assert "already settled" in await t.submit(form, title="Ore run")
    assert await t.export() == before


async def test_another_survives_a_restart_and_passes_over_what_was_used(t):
    await t.open(debt=20)
    used = await named(t, "Opportunity")
    card = await suggested(t, "Opportunity")
    shown = [on(card)]
    await t.restart()
    while len(shown) < len(deck("opportunity")):
        card = await t.press(card, "Another")
        shown.append(on(card))
    assert len(set(shown)) == len(shown) and shown[-1] == used


async def test_a_suggestion_that_was_reworded_is_shown_again_before_it_is_used(t, monkeypatch):
    await t.open(debt=20)
    card = await suggested(t, "Behest")
    job = on(card)
    monkeypatch.setitem(all_suggestions(), job.key, replace(job, brief="Something else."))
    card = await t.press(card, "Use it")
    assert "has been rewritten" in card and "> Something else." in card
    monkeypatch.delitem(all_suggestions(), job.key)
    card = await t.press(card, "Use it")
    assert on(card).key != job.key and await jobs(t) == [("Behest", 1)]


async def test_naming_can_be_taken_back(t):
    await t.open(debt=20)
    await named(t, "Behest")
    number = await t.entries()
    await t.do("outlaw add", amount=1)
    taken_back = await t.do("undo", entry=number)
    assert SUGGEST in taken_back.labels and "is an unnamed Behest again." in taken_back
    crew = await t.crew()
    assert crew["jobs"][0]["brief"] is None and crew["used_suggestions"] == [] and await jobs(t) == [("Behest", 1)]


async def test_catches_come_a_few_at_a_time(t):
    await t.open(debt=20)
    posted = [await named(t, "Behest") for _ in range(4)]
    pages = await t.pages(await t.tap("Warden", "Catches"), "More catches")
    assert [[job.catch in page for job in posted] for page in pages] == [
        [True, True, True, False],
        [False, False, False, True],
    ]


async def test_a_brief_stays_text_and_is_told_once_in_the_wiki(t):
    await t.open(debt=5)
    assert "> \\*\\*Lose 9 Stress\\*\\*" in await t.do("job add", title="A", worth=1, brief="**Lose 9 Stress**")
    await t.tap("Warden", "Add a job", {"title": "B", "brief": "Bring\ngloves"})
    await t.do("job add", title="C", worth=1)
    await t.do("job edit", job="C", brief="Bring boots")
    assert "C has no brief now." in await t.do("undo")
    await t.do("redo")
    assert [label for label in (await t.tap()).labels if "Brief" in label] == ["Brief · A", "Brief · B", "Brief · C"]
    await t.do("job pay", job="B")
    await t.do("job edit", job="A", brief="Lose 9 Stress, twice")
    page = (await t.file(format="markdown")).decode()
    assert [page.count(brief) for brief in ("Lose 9 Stress", "Bring gloves", "Bring boots")] == [1, 1, 1]


async def test_the_longest_of_everything_fits_the_console(t):
    wide = "*" * 200
    crew = {
        "name": "*" * 60,
        "creditor": wide[:60],
        "policy": wide,
        "purse": 10**12,
        "contractors": [{"name": f"{n}{wide}"[:60], "salary": 1, "loyalty": 1, "flaw": wide} for n in range(30)],
        "jobs": [{"title": f"{n}{wide}"[:60], "brief": "*" * 300} for n in range(30)],
    }
    await t.say("crew import", by=t.admin, file=("a.json", json.dumps(crew).encode()))
    page = await t.say("crew status", by=t.admin)
    texts = [page.text]
    while "Next" in page.labels:
        page = await t.press(page, "Next", by=t.admin)
        texts.append(page.text)
    assert max(map(len, texts)) <= 4000 and sum(text.count("a month") for text in texts) == 30


@pytest.mark.parametrize(("row", "detail"), [("Consolidation", "policy"), ("Chaperone", "habit")])
@pytest.mark.parametrize("typed", ["Counts the spoons.", ""])
async def test_a_creditor_or_an_agent_can_be_edited(t, row, detail, typed):
    await t.open(debt=20)
    card = await suggested(t, row)
    suggestion = on(card)
    form = await t.press(card, "Edit")
    assert filled(form) == {"name": suggestion.name, detail: getattr(suggestion, detail)}
    await t.submit(form, **{"name": "Obol", detail: typed})
    console = await t.tap()
    assert "Obol" in console and getattr(suggestion, detail) not in console
    assert ("Counts the spoons." in console) == bool(typed)


async def test_more_catches_starts_again_if_jobs_have_ended_since(t):
    await t.open(debt=20)
    first, *others = [await named(t, "Behest") for _ in range(4)]
    page = await t.tap("Warden", "Catches")
    await t.do("job pay", job=first.title)
    page = await t.press(page, "More catches")
    assert [job.catch in page for job in (first, *others)] == [False, True, True, True]


async def test_suggest_from_the_log_is_refused_once_the_job_has_a_name(t):
    await t.open(debt=20)
    await t.do("debtcheck", dice=ROWS["Behest"])
    from_the_log = await t.choose(await t.say("log"), f"#{await t.entries()}")
    await t.do("job edit", job="Behest", title="Ice run")
    assert "already settled" in await t.press(from_the_log, SUGGEST)


async def test_a_contractor_can_be_hired_without_the_flaw(t):
    await t.open(debt=20)
    card = await suggested(t, "Nepotism")
    await t.submit(await t.press(card, "Edit"), flaw="")
    (hired,) = (await t.crew())["contractors"]
    assert hired.get("flaw") is None
