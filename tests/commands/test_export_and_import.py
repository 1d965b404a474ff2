"""`/crew export` and `/crew import`."""

import json

import pytest
from sqlalchemy import select

from bot.service.transfer import exports, imports
from bot.store.schema import metadata
from bot.views import crews
from tests.helpers.table import Table, everything_stored


async def test_a_crew_moves_with_its_log_and_none_of_its_access(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="12")
    file, abroad = ("notes.txt", await table.file()), Table(table.env, table.services)
    await table.refused("crew import", "already has", by=table.admin, file=file)
    assert "server admin" in await abroad.say("crew import", file=file)
    await abroad.do("crew import", by=abroad.admin, file=file)
    assert await abroad.crew() == await table.crew()
    assert "Imported" in await abroad.do("log")
    await abroad.refused("undo", "nothing to undo", by=abroad.admin)
    assert "has rolled none" in await abroad.press(await abroad.do("odds"), "Your d20s")
    await table.do("crew import", by=table.admin, file=file, name="Copy")
    await table.refused("debtcheck", "You are not in", crew="Copy")


async def test_a_file_that_fails_late_leaves_nothing(table):
    file = json.dumps({"crew": {"name": "A"}, "log": [{}] * 900 + [{"debt": 99}]}).encode()
    before = await everything_stored(table)
    assert "debt** must be at most 20" in await table.say("crew import", by=table.admin, file=("a.json", file))
    assert await everything_stored(table) == before


async def test_the_barest_log_still_shows(table):
    file = json.dumps({"crew": {"name": "A", "debt": 3}, "log": [{"dice": [12]}, {}]}).encode()
    await table.do("crew import", by=table.admin, file=("a.json", file))
    assert "🎲 12" in await table.do("log")
    assert "after 3 actions" in await table.do("crew chart")


async def test_what_one_server_may_import_is_limited_and_deleting_makes_room(table, monkeypatch):
    monkeypatch.setattr(imports, "ALLOWANCE", imports.ALLOWANCE._replace(entries=1500))
    file = "a.json", json.dumps({"name": "A", "log": [{}] * 900}).encode()
    await table.do("crew import", by=table.admin, file=file)
    assert "1,500 log entries" in await table.say("crew import", by=table.admin, file=file, name="B")
    await table.press(
        await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="A"),
        "I have",
        by=table.admin,
    )
    assert "ledger" not in [each.name for each in metadata.sorted_tables if await table.services.db.read(select(each))]
    await table.do("crew import", by=table.admin, file=file, name="B")


async def test_an_import_keeps_what_was_undone_and_does_not_repeat_the_last_letter(table):
    await table.open(debt=12)
    last = await table.do("debtcheck", dice="3")
    await table.do("undo")
    await table.do("crew import", by=table.admin, file=("a.json", await table.file()), name="Copy")
    assert "· undone" in await table.do("log", by=table.admin, crew="Copy")
    again = await table.do("debtcheck", by=table.admin, crew="Copy", dice="3")
    assert again.message.embeds[0].description != last.message.embeds[0].description


async def test_an_export_is_private_and_names_nobody(table):
    role = table.guild.create_role("Crew")
    await table.open(debt=12, role=role)
    assert (await table.say("crew export", by=table.player)).private
    file = (await table.file()).decode()
    assert not [
        word
        for word in (
            "Admin",
            "Player",
            *(str(x.id) for x in (table.admin, table.player, table.channel, table.guild, role)),
        )
        if word in file
    ]


async def test_an_export_is_named_without_losing_accented_letters(table):
    await table.open("Étoile Noire, Straße 7")
    assert (await table.say("crew export")).message.attachments[0].filename == "étoile-noire-strasse-7-715379.json"


@pytest.mark.parametrize(
    ("entries", "is_small_enough", "warning"),
    [(200_000, True, None), (200_001, True, "limit of 200,000 log entries"), (5, False, "limit of size")],
)
def test_an_export_that_could_not_be_imported_says_so(entries, is_small_enough, warning):
    said = crews.export("Tin Widow", entries, "json", exports.Packed(b"{}", "", importable=is_small_enough)).text
    assert warning in said and "cannot be imported" in said if warning else "reads it, in any server" in said
