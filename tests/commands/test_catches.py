"""A job's catch, which the Warden writes and which nobody else is ever shown."""

import json

import pytest

from tests.helpers.table import everything_stored, parts, text_of

CATCH = "The cargo is awake"
BEHEST = "8"


async def catches(table, by=None):
    card = await table.tap("Warden", by=by)
    return (await table.press(card, "Catches", by=by)).text if "Catches" in card.labels else ""


async def post(table, title="Ice run", catch=CATCH, **fields):
    return await table.tap("Warden", "Add a job", {"title": title, "catch": catch, **fields})


async def edit(table, **fields):
    return await table.tap("Warden", "More", "Edit a job", fields)


async def players_export(table, **options):
    seen = await table.say("crew export", by=table.player, **options)
    return (await seen.message.attachments[0].read()).decode()


async def test_only_a_warden_is_shown_it_and_only_in_private(table):
    await table.open(debt=9)
    await post(table, brief="Bring gloves")
    assert f"**Ice run**\n||{CATCH}||" in await catches(table)
    seen = [await table.tap("Brief", by=table.player), await table.say("log"), await table.tap("Recap")]
    places = [one.text for one in seen] + [text_of(message) for message in table.channel.history()]
    places += [await players_export(table), (await table.file(format="markdown")).decode()]
    assert not [text for text in places if CATCH in text]


async def test_a_wardens_export_has_it_and_says_so_and_an_import_keeps_it(table):
    await table.open(debt=9)
    await post(table)
    exported = await table.say("crew export")
    content = await exported.message.attachments[0].read()
    assert exported.private and "catch" in exported
    assert json.loads(content)["crew"]["jobs"][0]["catch"] == CATCH and content.count(CATCH.encode()) == 1
    table.channel = table.guild.create_text_channel("other")
    await table.say("crew import", by=table.admin, name="Copy", file=("a.json", content))
    assert CATCH in await catches(table, by=table.admin)


async def test_the_edit_form_is_filled_in_and_a_new_catch_alone_tells_the_table_nothing(table):
    await table.open(debt=9)
    await post(table, worth="2", brief="Bring gloves")
    form = await table.tap("Warden", "More", "Edit a job")
    shown = {part["custom_id"]: part["value"] for part in parts(form.modal) if part.get("value")}
    assert shown == {"title": "Ice run", "worth": "2", "brief": "Bring gloves", "catch": CATCH}

    public, entries = table.public(), await table.entries()
    saved = await table.submit(form, catch="It is asleep")
    assert saved.private and "The table is told nothing" in saved
    assert (table.public(), await table.entries()) == (public, entries)
    assert "It is asleep" in await catches(table)


async def test_an_emptied_brief_and_catch_are_removed(table):
    await table.open(debt=9)
    await post(table, brief="Bring gloves")
    assert "Ice run has no brief now." in await edit(table, brief="", catch="")
    assert await catches(table) == ""


async def test_with_several_jobs_the_edit_asks_which(table):
    await table.open(debt=9)
    await post(table)
    await post(table, "Tow", "")
    which = await table.tap("Warden", "More", "Edit a job")
    await table.submit(await table.choose(which, "Tow"), catch="It tows back")
    assert "**Tow**\n||It tows back||" in await catches(table)


async def test_jobs_that_look_alike_are_numbered_and_each_opens_with_its_own_catch(table):
    await table.open(debt=9)
    for catch in (CATCH, "It tows back", "It is asleep"):
        await post(table, catch=catch)
    which = await table.tap("Warden", "More", "Edit a job")
    labels = [option["label"] for control in which.controls for option in control.get("options", [])]
    assert labels == ["Ice run (worth 1)", "Ice run (worth 1) · 2", "Ice run (worth 1) · 3"]
    form = await table.choose(which, "· 2")
    assert [part["value"] for part in parts(form.modal) if part.get("custom_id") == "catch"] == ["It tows back"]


async def test_neither_the_command_nor_undo_touches_it(table):
    await table.open(debt=9)
    await post(table, brief="Gloves")
    await table.do("job edit", job="Ice run", title="Ore run", brief="Boots")
    assert CATCH in await catches(table)
    await edit(table, worth="3", catch="It is asleep")
    await table.do("undo")
    assert "It is asleep" in await catches(table)
    await table.do("job pay", job="Ore run")
    await table.do("undo")
    assert "It is asleep" in await catches(table)


@pytest.mark.parametrize("by_number", [False, True])
async def test_it_goes_and_returns_with_the_naming_of_a_creditors_job(table, by_number):
    await table.open(debt=9)
    await table.submit(
        await table.press(await table.do("debtcheck", dice=BEHEST), "Name the job"), title="A", catch=CATCH
    )
    await table.do("undo", **({"entry": await table.entries()} if by_number else {}))
    assert await catches(table) == ""
    await table.do("undo" if by_number else "redo")
    assert CATCH in await catches(table)


async def test_it_goes_with_its_crew(table):
    await table.open(debt=9)
    await post(table)
    assert CATCH in await everything_stored(table)
    handed = await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="Tin Widow")
    await table.press(handed, "I have saved it", by=table.admin)
    assert CATCH not in await everything_stored(table)


async def test_importing_a_players_export_gives_no_suggested_catch(table):
    await table.open(debt=9)
    await table.press(await table.press(await table.do("debtcheck", dice=BEHEST), "Suggest"), "Use it")
    content = (await players_export(table)).encode()
    table.channel = table.guild.create_text_channel("other")
    await table.do("crew import", by=table.admin, name="Copy", file=("a.json", content))
    assert await catches(table, by=table.admin) == ""
