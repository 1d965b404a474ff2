"""Importing, retiring and deleting crews, setup and privacy."""

import gzip
import json

from sqlalchemy import select

from bot.store.schema import metadata
from bot.ui import files
from tests.commands.table import Table, text_of


async def everything_stored(t):
    return str([await t.books.db.read(select(table)) for table in metadata.sorted_tables])


async def test_a_crew_moves_with_its_log_and_none_of_its_access(t):
    await t.open(debt=12)
    await t.do("debtcheck", dice="12")
    file, abroad = ("notes.txt", await t.file()), Table(t.env, t.books)
    assert "already has" in await t.refused("crew import", by=t.admin, file=file)
    assert "server admin" in await abroad.say("crew import", file=file)
    await abroad.do("crew import", by=abroad.admin, file=file)
    assert await abroad.crew() == await t.crew()
    assert "Imported" in await abroad.do("log")
    assert "nothing to undo" in await abroad.refused("undo", by=abroad.admin)
    assert "None rolled yet" in await abroad.do("odds")
    await t.do("crew import", by=t.admin, file=file, name="Copy")
    await t.refused("debtcheck", crew="Copy")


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


async def test_an_export_too_big_to_upload_is_compressed_and_imports(t, monkeypatch):
    await t.open(debt=12)
    whole = await t.file()
    monkeypatch.setattr(files, "MAX_FILE", 100)
    packed = await t.file()
    assert gzip.decompress(packed) == whole
    assert "Debt 12" in await t.do("crew import", by=t.admin, file=("a.json.gz", packed), name="Copy")


async def test_a_retired_crew_is_read_only_and_out_of_sight(t):
    await t.open(outlaw=10)
    bribe = await t.do("outlawcheck", dice="6 1")
    await t.refused("crew retire", by=t.player)
    await t.do("crew retire")
    assert "retired" in await t.press(bribe, "Refuse")
    assert "retired" in await t.refused("undo", crew="Tin Widow")
    assert "no active crew" in await t.refused("crew status")
    assert "No crews" in await t.do("crew list") and await t.suggestions("debtcheck", "crew") == {}
    assert (await t.do("crew status", crew="Tin Widow")).controls == []
    assert list(await t.suggestions("crew restore", "crew")) == ["Tin Widow"]
    await t.do("crew restore")
    assert not (await t.press(bribe, "Refuse")).private


async def test_deleting_takes_the_name_and_hands_over_the_export(t):
    await t.open(debt=12)
    await t.say("crew board")
    assert "server admin" in await t.refused("crew delete")
    assert "nothing was deleted" in await t.submit(await t.say("crew delete", by=t.admin), by=t.admin, name="Tin")
    before = await t.file()
    handed = await t.submit(await t.say("crew delete", by=t.admin), by=t.admin, name="tin widow")
    assert handed.private and await handed.message.attachments[0].read() == before
    (announced,) = handed.result.followups
    assert not announced.ephemeral and "Crew deleted" in text_of(announced)
    assert t.channel.pinned_messages() == []
    assert not [word for word in ("Widow", "Warden", "Player") if word in await everything_stored(t)]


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
    await t.refused("outlaw add", by=holder, crew="Tin Widow", amount=1)
    await t.press(shown, "Admins only", by=t.admin)
    await t.refused("crew register", by=holder, name="More")


async def test_erasing_leaves_no_id_or_name_in_this_server_and_keeps_the_game(t, tmp_path):
    await t.open(debt=1)
    await t.do("character add", by=t.player, name="Vasquez")
    await t.do("debtcheck", by=t.player)
    await t.refused("debtcheck", by=t.player)
    before = await t.export()
    privacy = await t.say("privacy", by=t.player)
    assert "backups and earlier exports remain" in await t.press(privacy, "Erase", by=t.player)
    assert not [word for word in (str(t.player.id), "Player") if word in await everything_stored(t)]
    assert not [file for file in tmp_path.iterdir() if b"Player" in file.read_bytes()]
    assert "Someone" in await t.do("log") and await t.export() == before
    await t.refused("outlawcheck", by=t.player)
