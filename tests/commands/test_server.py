"""Importing, retiring and deleting crews, setup and privacy."""

import json

from sqlalchemy import select, update

from bot.service.transfer import imports
from bot.store.database import Write
from bot.store.schema import crews, metadata
from tests.helpers.table import Table


async def everything_stored(t):
    return str([await t.services.db.read(select(table)) for table in metadata.sorted_tables])


async def test_a_crew_moves_with_its_log_and_none_of_its_access(t):
    await t.open(debt=12)
    await t.do("debtcheck", dice="12")
    file, abroad = ("notes.txt", await t.file()), Table(t.env, t.services)
    await t.refused("crew import", "already has", by=t.admin, file=file)
    assert "server admin" in await abroad.say("crew import", file=file)
    await abroad.do("crew import", by=abroad.admin, file=file)
    assert await abroad.crew() == await t.crew()
    assert "Imported" in await abroad.do("log")
    await abroad.refused("undo", "nothing to undo", by=abroad.admin)
    assert "has rolled none" in await abroad.press(await abroad.do("odds"), "Your d20s")
    await t.do("crew import", by=t.admin, file=file, name="Copy")
    await t.refused("debtcheck", "You are not in", crew="Copy")


async def test_a_file_that_fails_late_leaves_nothing(t):
    file = json.dumps({"crew": {"name": "A"}, "log": [{}] * 900 + [{"debt": 99}]}).encode()
    before = await everything_stored(t)
    assert "debt** must be at most 20" in await t.say("crew import", by=t.admin, file=("a.json", file))
    assert await everything_stored(t) == before


async def test_the_barest_log_still_shows(t):
    file = json.dumps({"crew": {"name": "A", "debt": 3}, "log": [{"dice": [12]}, {}]}).encode()
    await t.do("crew import", by=t.admin, file=("a.json", file))
    assert "🎲 12" in await t.do("log")
    assert "after 3 actions" in await t.do("crew chart")


async def test_what_one_server_may_import_is_limited_and_deleting_makes_room(t, monkeypatch):
    monkeypatch.setattr(imports, "ALLOWANCE", imports.ALLOWANCE._replace(entries=1500))
    file = "a.json", json.dumps({"name": "A", "log": [{}] * 900}).encode()
    await t.do("crew import", by=t.admin, file=file)
    assert "1,500 log entries" in await t.say("crew import", by=t.admin, file=file, name="B")
    await t.press(await t.submit(await t.say("crew delete", by=t.admin), by=t.admin, name="A"), "I have", by=t.admin)
    assert "ledger" not in [table.name for table in metadata.sorted_tables if await t.services.db.read(select(table))]
    await t.do("crew import", by=t.admin, file=file, name="B")


async def test_an_import_keeps_what_was_undone_and_does_not_repeat_the_last_letter(t):
    await t.open(debt=12)
    last = await t.do("debtcheck", dice="3")
    await t.do("undo")
    await t.do("crew import", by=t.admin, file=("a.json", await t.file()), name="Copy")
    assert "· undone" in await t.do("log", by=t.admin, crew="Copy")
    again = await t.do("debtcheck", by=t.admin, crew="Copy", dice="3")
    assert again.message.embeds[0].description != last.message.embeds[0].description


async def test_a_retired_crew_is_read_only_and_can_still_be_found(t):
    await t.open(outlaw=10)
    bribe = await t.do("outlawcheck", dice="6 1")
    await t.do("crew retire")
    assert "retired" in await t.press(bribe, "Refuse")
    await t.refused("undo", "retired")
    assert (await t.do("crew status")).labels == ["Crew", "Recap"]
    assert "**Tin Widow** (retired)" in await t.do("crew list")
    assert await t.suggestions("log", "crew") == {"Tin Widow (retired)": "Tin Widow"}
    await t.do("crew restore")
    assert not (await t.press(bribe, "Refuse")).private


async def test_deleting_takes_the_name_and_waits_until_the_file_is_saved(t):
    await t.open(debt=12)
    await t.say("crew board")
    form = await t.say("crew delete", by=t.admin)
    assert form.modal["title"] == "Delete Tin Widow"
    assert "nothing was deleted" in await t.submit(form, by=t.admin, name="Tin")
    before = await t.file()
    handed = await t.submit(await t.say("crew delete", by=t.admin), by=t.admin, name="tin widow")
    assert handed.private and await handed.message.attachments[0].read() == before == await t.file()
    await t.restart()
    announced = await t.press(handed, "I have saved it", by=t.admin)
    assert not announced.private and "Crew deleted" in announced and handed.message.attachments
    assert t.channel.pinned_messages() == []
    assert not [word for word in ("Widow", "Warden", "Player") if word in await everything_stored(t)]


async def test_a_crew_that_changed_after_its_file_was_made_is_not_deleted(t):
    await t.open(debt=12)
    handed = await t.submit(await t.say("crew delete", by=t.admin), by=t.admin, name="Tin Widow")
    await t.do("debt reduce", amount=1)
    assert "has changed" in await t.press(handed, "I have saved it", by=t.admin)
    assert (await t.crew())["debt"] == 11


async def test_an_unreadable_crew_spoils_no_other_and_can_be_handed_over_and_deleted(t, caplog):
    await t.open(debt=12)
    await t.do("crew register", by=t.admin, name="Broken")
    await t.services.db.commit(Write(update(crews).where(crews.c.name == "Broken").values(document='{"format":2,"cr')))
    assert "Debt 12" in await t.do("crew status", by=t.player)
    assert "damaged" in await t.say("crew status", crew="Broken")
    handed = await t.submit(await t.say("crew delete", by=t.admin, crew="Broken"), by=t.admin, name="Broken")
    assert (await handed.message.attachments[0].read()).startswith(b'{"format":2,"cr\n')
    await t.press(handed, "I have saved it", by=t.admin)
    assert "Broken" not in await t.do("crew list")
    caplog.clear()


async def test_a_crew_whose_export_was_not_delivered_is_not_deleted(t, caplog):
    await t.open()
    form = await t.say("crew delete", by=t.admin)
    t.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await t.admin.submit_modal(form.result, {"name": "Tin Widow"})
    assert "Tin Widow" in await t.do("crew list")
    assert not [message for message in t.channel.history() if message.attachments]
    caplog.clear()


async def test_setup_lets_a_role_register_as_the_warden(t):
    role = t.guild.create_role("Wardens")
    holder = t.member("Holder", role)
    await t.open()
    assert "anyone at all" in await t.say("setup", by=t.admin, warden_role=t.guild.default_role)
    shown = await t.say("setup", by=t.admin, warden_role=role)
    await t.do("crew register", by=holder, name="Theirs", warden=t.player)
    await t.do("outlaw add", by=holder, crew="Theirs", amount=1)
    await t.refused("outlaw add", "You are not in", by=holder, crew="Tin Widow", amount=1)
    await t.press(shown, "Admins only", by=t.admin)
    await t.refused("crew register", "Only a server admin", by=holder, name="More")


async def test_erasing_leaves_no_id_or_name_in_this_server_and_keeps_the_game(t, tmp_path):
    await t.open(debt=1)
    await t.do("character add", by=t.player, name="Vasquez")
    await t.do("debtcheck", by=t.player)
    await t.refused("debtcheck", "moments ago", by=t.player)
    before = await t.export()
    privacy = await t.say("privacy", by=t.player)
    assert "earlier exports" in await t.press(privacy, "Erase", by=t.player)
    assert not [word for word in (str(t.player.id), "Player") if word in await everything_stored(t)]
    assert not [file for file in tmp_path.iterdir() if b"Player" in file.read_bytes()]
    assert "Someone" in await t.do("log") and await t.export() == before
    await t.refused("outlawcheck", "You are not in", by=t.player)
