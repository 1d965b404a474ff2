"""Importing, retiring and deleting crews, setup and privacy."""

import json

from sqlalchemy import select, update

from bot.service.transfer import imports
from bot.store.database import Write
from bot.store.schema import crews, metadata
from tests.helpers.table import Table


async def everything_stored(table):
    return str([await table.services.db.read(select(each)) for each in metadata.sorted_tables])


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


async def test_a_retired_crew_is_read_only_and_can_still_be_found(table):
    await table.open(outlaw=10)
    bribe = await table.do("outlawcheck", dice="6 1")
    await table.do("crew retire")
    assert "retired" in await table.press(bribe, "Refuse")
    await table.refused("undo", "retired")
    assert (await table.do("crew status")).labels == ["Crew", "Recap"]
    assert "**Tin Widow** (retired)" in await table.do("crew list")
    assert await table.suggestions("log", "crew") == {"Tin Widow (retired)": "Tin Widow"}
    await table.do("crew restore")
    assert not (await table.press(bribe, "Refuse")).private


async def test_deleting_takes_the_name_and_waits_until_the_file_is_saved(table):
    await table.open(debt=12)
    await table.say("crew board")
    form = await table.say("crew delete", by=table.admin)
    assert form.modal["title"] == "Delete Tin Widow"
    assert "nothing was deleted" in await table.submit(form, by=table.admin, name="Tin")
    before = await table.file()
    handed = await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="tin widow")
    assert handed.private and await handed.message.attachments[0].read() == before == await table.file()
    await table.restart()
    announced = await table.press(handed, "I have saved it", by=table.admin)
    assert not announced.private and "Crew deleted" in announced and handed.message.attachments
    assert table.channel.pinned_messages() == []
    assert not [word for word in ("Widow", "Warden", "Player") if word in await everything_stored(table)]


async def test_a_crew_that_changed_after_its_file_was_made_is_not_deleted(table):
    await table.open(debt=12)
    handed = await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="Tin Widow")
    await table.do("debt reduce", amount=1)
    assert "has changed" in await table.press(handed, "I have saved it", by=table.admin)
    assert (await table.crew())["debt"] == 11


async def test_an_unreadable_crew_spoils_no_other_and_can_be_handed_over_and_deleted(table, caplog):
    await table.open(debt=12)
    await table.do("crew register", by=table.admin, name="Broken")
    await table.services.db.commit(
        Write(update(crews).where(crews.c.name == "Broken").values(document='{"format":2,"cr'))
    )
    assert "Debt 12" in await table.do("crew status", by=table.player)
    assert "damaged" in await table.say("crew status", crew="Broken")
    handed = await table.submit(
        await table.say("crew delete", by=table.admin, crew="Broken"), by=table.admin, name="Broken"
    )
    assert (await handed.message.attachments[0].read()).startswith(b'{"format":2,"cr\n')
    await table.press(handed, "I have saved it", by=table.admin)
    assert "Broken" not in await table.do("crew list")
    caplog.clear()


async def test_a_crew_whose_export_was_not_delivered_is_not_deleted(table, caplog):
    await table.open()
    form = await table.say("crew delete", by=table.admin)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.admin.submit_modal(form.result, {"name": "Tin Widow"})
    assert "Tin Widow" in await table.do("crew list")
    assert not [message for message in table.channel.history() if message.attachments]
    caplog.clear()


async def test_setup_lets_a_role_register_as_the_warden(table):
    role = table.guild.create_role("Wardens")
    holder = table.member("Holder", role)
    await table.open()
    assert "anyone at all" in await table.say("setup", by=table.admin, warden_role=table.guild.default_role)
    shown = await table.say("setup", by=table.admin, warden_role=role)
    await table.do("crew register", by=holder, name="Theirs", warden=table.player)
    await table.do("outlaw add", by=holder, crew="Theirs", amount=1)
    await table.refused("outlaw add", "You are not in", by=holder, crew="Tin Widow", amount=1)
    await table.press(shown, "Admins only", by=table.admin)
    await table.refused("crew register", "Only a server admin", by=holder, name="More")


async def test_erasing_leaves_no_id_or_name_in_this_server_and_keeps_the_game(table, tmp_path):
    await table.open(debt=1)
    await table.do("character add", by=table.player, name="Vasquez")
    await table.do("debtcheck", by=table.player)
    await table.refused("debtcheck", "moments ago", by=table.player)
    before = await table.export()
    privacy = await table.say("privacy", by=table.player)
    assert "earlier exports" in await table.press(privacy, "Erase", by=table.player)
    assert not [word for word in (str(table.player.id), "Player") if word in await everything_stored(table)]
    assert not [file for file in tmp_path.iterdir() if b"Player" in file.read_bytes()]
    assert "Someone" in await table.do("log") and await table.export() == before
    await table.refused("outlawcheck", "You are not in", by=table.player)
