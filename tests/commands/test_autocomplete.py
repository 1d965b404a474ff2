"""What Discord offers while an option is being typed."""

import pytest


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [("Angered the creditor", ["Angered the creditor"]), ("x" * 100, ["x" * 100]), ("x" * 101, [])],
)
async def test_what_is_typed_is_suggested_once_and_only_if_discord_can_hold_it(table, typed, suggested):
    choices = await table.warden.autocomplete(table.channel, "debtcheck", "reason", typed)
    assert [choice["value"] for choice in choices] == suggested


async def test_restoring_suggests_only_retired_crews_and_takes_a_suggestion_as_it_was_shown(table):
    await table.open()
    await table.open("Gannet")
    await table.do("crew retire", crew="Gannet")
    assert await table.suggestions("crew restore", "crew") == {"Gannet (retired)": "Gannet"}
    assert list(await table.suggestions("log", "crew")) == ["Tin Widow", "Gannet (retired)"]
    elsewhere = await table.say("crew restore", where=table.guild.create_text_channel("lobby"))
    assert elsewhere.labels == ["Gannet"]
    assert "Gannet" in await table.do("crew restore", crew="Gannet (retired)")


@pytest.mark.parametrize(
    ("adding", "options", "command", "option", "label"),
    [
        ("job add", {"title": "Tow", "worth": 2}, "job pay", "job", "Job: Tow (worth 2)"),
        ("fine add", {"amount": "500"}, "fine pay", "fine", "Fine of 500cr"),
        ("reward add", {"kind": "cargo", "note": "Ice"}, "reward use", "reward", "Cargo: Ice"),
        ("condition add", {"kind": "lockdown"}, "condition lift", "condition", "Lockdown"),
        ("contractor hire", {"name": "Bo", "salary": "1", "loyalty": 5}, "contractor dismiss", "name", "Bo"),
    ],
)
async def test_stored_things_are_suggested_by_id_and_accepted_by_label(table, adding, options, command, option, label):
    await table.open(debt=5)
    await table.do("credits set", amount="500")
    await table.do(adding, **options)
    suggested = await table.suggestions(command, option, label[1:].upper())
    assert list(suggested) == [label]
    for typed in (suggested[label], label):
        await table.do(command, **{option: typed})
        await table.do("undo")


async def test_reasons_suggest_the_triggers(table):
    assert list(await table.suggestions("debtcheck", "reason", "cred")) == ["Angered the creditor", "cred"]
    assert list(await table.suggestions("debtcheck", "reason")) == ["A long spell without work", "Angered the creditor"]


async def test_suggestions_put_your_own_first_and_take_wildcards_literally(table):
    await table.do("crew register", by=table.admin, name="A 100% crew")
    await table.open()
    assert list(await table.suggestions("crew status", "crew", by=table.player)) == ["Tin Widow", "A 100% crew"]
    assert list(await table.suggestions("crew status", "crew", "%")) == ["A 100% crew"]
    assert await table.suggestions("crew status", "crew", "_\x00") == {}
