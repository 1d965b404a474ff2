"""Databases and exports that earlier code wrote. They are never edited, and must always open whole."""

import json
import re
import sqlite3
from contextlib import aclosing, closing
from dataclasses import replace

import pytest
from sqlalchemy import URL, select

from bot.host.backups import move
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.refusal import Refusal
from bot.rules.state.events import Rewound
from bot.rules.state.model import to_data
from bot.service.catalog import unpacked
from bot.service.context import Services
from bot.service.requests import Redo, TakeBack
from bot.service.transfer.crew_file import entries_in, read_crew_file
from bot.service.use_cases import play, recaps, reports
from bot.service.use_cases.rewind import rewind
from bot.service.use_cases.take_back import take_back
from bot.store import crews as stored_crews
from bot.store import move as moving
from bot.store import offers
from bot.store.database import Database
from bot.store.documents import FORMAT, load_entry
from bot.store.migrate import migrate, revisions
from bot.store.schema import crews
from bot.store.schema import offers as offer_rows
from bot.views import logbook, results
from bot.views.console import console
from bot.views.recap import recap
from bot.views.words.titles import title_of
from tests.helpers.files import STORED, revived
from tests.helpers.service import context, exported, record_of


def holds(new, old):
    """Everything in `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(holds(new.get(key), value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def as_today(export):
    """Format 2 keeps a thing where format 1 kept its label, and tells the split apart from the Payday."""
    for entry in export["log"] if export["format"] == 1 else ():
        events, entry["events"] = entry["events"], []
        for event in events:
            if "label" in event:
                event = {"type": event["type"], "thing": {"words": event["label"]}}
            split = [{"type": "split", "each": event.pop("share")}] if event["type"] == "paid" else []
            entry["events"] += [event, *split]
    return export


def test_every_format_and_schema_has_a_sample():
    assert {json.loads(dump.with_suffix(".json").read_bytes())["format"] for dump in STORED} == {*range(1, FORMAT + 1)}
    assert {dump.stem.split("-")[1] for dump in STORED} == set(revisions())


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
async def test_a_database_opens_whole_and_can_still_redo(dump, tmp_path, empty_url, monkeypatch):
    old = revived(dump, tmp_path)
    if empty_url.get_backend_name() == "sqlite":
        await migrate(url := URL.create("sqlite", database=str(old)))
    else:
        monkeypatch.setattr(moving, "_CHUNK", 3)
        await move(old, url := empty_url)
    async with aclosing(Database(url)) as db:
        (guild_id, *_) = await db.scalars(select(crews.c.guild_id))
        ctx = context(Services(db), guild_id, crew_name="Tin Widow")
        saved = as_today(json.loads(dump.with_suffix(".json").read_bytes()))
        assert holds(json.loads((await exported(ctx)).upload.content), saved)
        record = await record_of(ctx)
        assert f"Debt {record.crew.debt}" in console(reports.ConsoleData(record)).layout[0]
        _, newest, undone, *_ = logbook.log_page(await reports.log(ctx, record)).embed.text.splitlines()
        assert "Undo" in newest and "undone" in undone
        for number, entry in enumerate(saved["log"], 1):
            receipt = await reports.entry(ctx, record, number)
            shown = results.result(receipt)
            assert f"#{number}" in shown.embed.footer
            if receipt.logged.entry.title:  # format 1 reads as it did, while later titles may be reworded
                assert entry["title"] in shown.text
            else:
                assert receipt.logged.entry.key == entry["action"]["key"]
        for offer_id in await db.scalars(select(offer_rows.c.id)):
            assert unpacked((await offers.find(db, guild_id, offer_id, now=0)).request)
        assert (await rewind(ctx, Redo())).receipt.record.crew.debt == record.crew.debt - 1


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
def test_an_export_opens_whole(dump):
    content = dump.with_suffix(".json").read_bytes()
    file, old = read_crew_file(content), as_today(json.loads(content))
    entries = [load_entry(document) for chunk in file.chunks for document in entries_in(chunk)]
    crew = to_data(file.crew)
    crew["jobs"] = [job | {"catch": file.catches.get(job["id"])} for job in crew["jobs"]]
    assert holds(crew, old["crew"])
    assert holds(
        [to_data(entry) | {"title": title_of(entry)} for entry in entries],
        [entry | {"imported": True} for entry in old["log"]],
    )


async def test_an_entry_that_format_1_wrote_is_recapped_and_taken_back_unless_another_follows(tmp_path):
    (dump,) = (dump for dump in STORED if "0003" in dump.stem)
    await migrate(url := URL.create("sqlite", database=str(revived(dump, tmp_path))))
    async with aclosing(Database(url)) as db:
        (guild_id,) = await db.scalars(select(crews.c.guild_id))
        ctx = context(Services(db), guild_id, crew_name="Tin Widow")
        before = await record_of(ctx)
        told = recap(await recaps.recap(ctx, before), latest=True, may_show=False)
        assert "finished Tow the hulk" in told.embed.text and "Vasquez and Äther joined" in told.embed.text
        titles = [entry["title"] for entry in json.loads(dump.with_suffix(".json").read_bytes())["log"]]
        with pytest.raises(Refusal, match=r"version 1\.0\.0"):
            await take_back(ctx, TakeBack(entry=titles.index("Job done") + 1))
        redone = (await rewind(replace(ctx, interaction_id=-2), Redo())).receipt
        await play.act(replace(ctx, interaction_id=-1), AddOutlaw(amount=1))
        after = (await take_back(ctx, TakeBack(entry=redone.logged.entry.first(Rewound).number))).record.crew
    assert after == replace(before.crew, outlaw=before.crew.outlaw + 1)


async def test_ids_in_old_text_go_from_the_database_and_from_an_import_and_names_stay_distinct(tmp_path):
    (dump,) = (dump for dump in STORED if "0003" in dump.stem)
    ids = "123456789012345678", "223456789012345678"

    def with_mentions(path):
        text = path.read_text(encoding="utf-8").replace("Tin Widow", f"Tin <#{ids[0]}>").replace("Halcyon", "@someone")
        return text.replace("Vasquez", f"<@{ids[0]}>").replace("Tow the hulk", f"<@!{ids[1]}>")

    (tmp_path / "mentions.sql").write_text(with_mentions(dump), encoding="utf-8")
    await migrate(url := URL.create("sqlite", database=str(old := revived(tmp_path / "mentions.sql", tmp_path))))
    assert not any(one.encode() in old.read_bytes() for one in ids)
    async with aclosing(Database(url)) as db:
        (guild_id,) = await db.scalars(select(crews.c.guild_id))
        ctx = context(Services(db), guild_id, crew_name="Tin #a-channel")
        migrated = (await rewind(ctx, Redo())).receipt.record.crew
    file = read_crew_file(with_mentions(dump.with_suffix(".json")).encode())
    assert not any(one in text for one in ids for chunk in file.chunks for text in entries_in(chunk))
    for crew in (migrated, file.crew):
        assert re.fullmatch(r"@someone \(\d\)", crew.characters[0].name) and crew.name == "Tin #a-channel"


async def test_a_crew_that_was_being_deleted_stays_hidden(tmp_path):
    (dump,) = (dump for dump in STORED if "0004" in dump.stem)
    with closing(sqlite3.connect(old := revived(dump, tmp_path))) as connection, connection:
        ((guild_id, crew_id),) = connection.execute("SELECT guild_id, id FROM crews")
        connection.execute("UPDATE crews SET guild_id = -guild_id, name_key = id")
    await migrate(url := URL.create("sqlite", database=str(old)))
    async with aclosing(Database(url)) as db:
        assert (await stored_crews.hidden(db), await stored_crews.count(db, guild_id)) == ([(guild_id, crew_id)], 0)
