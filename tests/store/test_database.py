import asyncio
import gzip
import json
import sys
from contextlib import aclosing

import pytest
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import OperationalError

from bot.errors import Conflict, InDoubt, Unavailable
from bot.records import StoredPerson
from bot.rules.actions.checks import Check
from bot.rules.actions.debt import ReduceDebt
from bot.rules.refusal import Refusal
from bot.service import log_reader
from bot.service.context import Services
from bot.service.requests import Import, Register
from bot.service.transfer import imports
from bot.service.use_cases import deletion, play, registry, upkeep
from bot.store import people
from bot.store.database import Database
from bot.store.files import snapshot
from bot.store.migrate import migrate
from bot.store.schema import crews, ledger, metadata
from tests.helpers.postgres import drop_every_connection
from tests.helpers.relay import Relay
from tests.helpers.service import context, exported, record_of
from tests.helpers.table import Clock

APP, DAY = 7, 86400


@pytest.fixture
async def services(db, workers):
    made = Services(db, clock=Clock(), workers=workers)
    await registry.register(context(made), Register(name="Crew", debt=20))
    return made


async def debt(services):
    return (await record_of(context(services))).crew.debt


async def bring_in(services, log, guild=2):
    file = json.dumps({"name": "Long", "log": log}).encode()

    async def download():
        return file

    return await imports.import_crew(context(services, guild), Import(), len(file), download)


async def test_two_processes_changing_one_crew_lose_no_update(services, url):
    async with aclosing(Database(url)) as second:
        both = [services, Services(second)] * 9
        await asyncio.gather(*(play.act(context(each), ReduceDebt(amount=1)) for each in both))
    assert await debt(services) == 2


async def test_two_processes_answering_one_question_act_once(services, url):
    async with aclosing(Database(url)) as second:
        answers = (
            play.act(context(each, idempotency_key="q"), ReduceDebt(amount=1))
            for each in [services, Services(second)] * 3
        )
        outcomes = await asyncio.gather(*answers, return_exceptions=True)
    assert (await debt(services), sum(isinstance(outcome, Refusal) for outcome in outcomes)) == (19, 5)


async def test_a_write_that_fails_takes_its_own_action_with_it_and_no_other(db):
    def person(number, user_id):
        return people.add(1, user_id, StoredPerson(str(number), "Name"))

    actions = [person(1, 1)], [person(2, 2), person(3, 1)], [person(4, 4)]
    outcomes = await asyncio.gather(*(db.commit(*writes) for writes in actions), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    assert set(await people.names(db, 1, ["1", "2", "3", "4"])) == {"1", "4"}


async def test_a_caller_that_gives_up_does_not_disturb_the_others(db):
    writes = [people.add(1, user_id, StoredPerson(str(n), "Name")) for n, user_id in enumerate((1, 1, 2))]
    *impatient, patient = (asyncio.create_task(db.commit(write)) for write in writes)
    await asyncio.sleep(0)
    for task in impatient:
        task.cancel()
    await patient
    assert set(await people.names(db, 1, ["0", "1", "2"])) == {"0", "2"}


async def test_sqlite_commits_reach_the_disk_and_erasures_overwrite(sqlite_url):
    async with aclosing(Database(sqlite_url)) as db, db._writer.connections.lend() as writer:
        names = "journal_mode", "synchronous", "foreign_keys", "secure_delete"
        assert [(await writer.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in names] == ["wal", 2, 1, 1]


@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize(
    "change", [lambda ctx: play.act(ctx, ReduceDebt(amount=1)), lambda ctx: deletion.delete(ctx, 1)]
)
async def test_a_commit_that_is_cut_off_is_reported_as_it_really_went(services, monkeypatch, change, landed):
    commit = Connection.commit

    def cut_off(connection):
        if landed:
            commit(connection)
        raise OperationalError("COMMIT", None, ConnectionResetError())

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "commit", cut_off)
        (outcome,) = await asyncio.gather(change(context(services)), return_exceptions=True)
    may_yet_land = not landed and services.db.url.get_backend_name() == "postgresql"
    assert (isinstance(outcome, Unavailable), isinstance(outcome, InDoubt)) == (not landed, may_yet_land)
    await registry.register(context(services, 2), Register(name="Next"))
    assert (
        bool(
            await services.db.scalars(
                select(crews.c.id).where(crews.c.guild_id == 1, ~crews.c.hidden, crews.c.debt == 20)
            )
        )
        != landed
    )


async def test_a_check_makes_five_round_trips_to_postgres(postgres_url):
    await migrate(postgres_url)
    async with Relay(postgres_url) as relay, aclosing(Database(relay.url)) as db:
        services = Services(db)
        await registry.register(context(services), Register(name="Crew", debt=12))
        before = relay.round_trips
        await play.act(context(services, entered=(20,)), Check(track="debt"))
        assert relay.round_trips - before == 5  # the read, BEGIN, the crew, its entry and COMMIT


async def test_the_first_read_and_the_first_write_after_postgres_restarts_both_work(postgres_url):
    await migrate(postgres_url)
    async with aclosing(Database(postgres_url)) as db:
        await db.commit(people.add(1, 1, StoredPerson("1", "Before")))
        await asyncio.gather(*(people.names(db, 1, ["1"]) for _ in range(8)))  # so that every reader is connected
        drop_every_connection(postgres_url)
        await db.commit(people.add(1, 2, StoredPerson("2", "After")))
        assert await people.names(db, 1, ["1", "2"]) == {"1": "Before", "2": "After"}


async def test_a_connection_that_drops_at_the_commit_is_in_doubt_and_is_not_tried_again(postgres_url, monkeypatch):
    await migrate(postgres_url)
    commit, tries = Connection.commit, []

    def dropped_first(connection):
        tries.append(connection)
        drop_every_connection(postgres_url)
        commit(connection)

    monkeypatch.setattr(Connection, "commit", dropped_first)
    async with aclosing(Database(postgres_url)) as db:
        with pytest.raises(InDoubt):
            await db.commit(people.add(1, 1, StoredPerson("1", "Name")))
        assert len(tries) == 1
        assert await people.names(db, 1, ["1"]) == {}


@pytest.mark.parametrize("length", [log_reader.CHUNK - 2, log_reader.CHUNK - 1, log_reader.CHUNK, 1001])
async def test_a_log_is_read_whole_whatever_its_length(services, length):
    await bring_in(services, [{"reason": str(n)} for n in range(length)])
    content = (await exported(context(services, 2))).upload.content
    assert content.startswith(b'{\n  "format": ') and b'\n    "name": "Long",\n' in content
    log = json.loads(content)["log"]
    assert [entry["reason"] for entry in log] == [*map(str, range(length)), None]

    def backwards(location):
        with log_reader.opened(location) as whole:
            return [logged.number for logged in whole.newest_first()]

    (crew_id,) = await services.db.scalars(select(crews.c.id).where(crews.c.name == "Long"))
    numbers = await asyncio.to_thread(backwards, log_reader.locate(services, crew_id, length + 1))
    assert numbers == list(range(length + 1, 0, -1))


async def test_an_export_too_big_to_upload_is_compressed_or_says_that_it_cannot_be(services):
    await bring_in(services, [{}] * 50)
    whole, packed, neither = [await exported(context(services, 2), limit) for limit in (10**6, 2000, 100)]
    assert gzip.decompress(packed.upload.content) == whole.upload.content and packed.upload.name == "long.json.gz"
    assert neither.upload is None and "past Discord's limit" in neither.text


async def test_an_import_that_is_cut_off_is_never_seen_and_is_swept_away(services, monkeypatch):
    async def killed(*_):
        raise asyncio.CancelledError

    monkeypatch.setattr(imports, "_unhide", killed)
    with pytest.raises(asyncio.CancelledError):
        await bring_in(services, [{}] * 900)
    with pytest.raises(Refusal, match="no crew here"):
        await record_of(context(services, 2))
    await sweep(services, {1, 2})
    assert await services.db.scalars(select(func.count()).select_from(ledger)) == [1]


async def sweep(services, present, *, days=1, step=1, application=APP, serves=lambda _: True):
    """The bot runs on that many days, `step` days apart. Returns the servers that still have a crew."""
    for _ in range(days):
        services.clock.now += step * DAY
        await upkeep.sweep(services, application, present, serves)
    return await services.db.scalars(select(crews.c.guild_id).order_by(crews.c.guild_id))


async def test_a_server_is_purged_once_the_bot_has_seen_it_gone_on_thirty_days(services):
    await sweep(services, {1})
    await upkeep.removed(services, APP, 1)
    assert await sweep(services, set(), step=1000) == [1]
    assert await sweep(services, set(), days=40, step=0) == [1]
    assert await sweep(services, set(), days=28) == [1]
    await sweep(services, set())
    assert [row for table in metadata.sorted_tables for row in await services.db.read(select(table))] == []


async def test_coming_back_starts_the_count_again_and_other_servers_are_left_alone(services):
    await registry.register(context(services, 2), Register(name="Crew"))
    await sweep(services, {1, 2})
    await sweep(services, set(), days=20)
    await sweep(services, {1})
    assert await sweep(services, set(), days=20) == [1]


async def test_a_server_that_plays_without_the_bots_user_has_a_long_silence(services, monkeypatch):
    monkeypatch.setattr(upkeep, "DAYS_OF_SILENCE", 40)
    await upkeep.removed(services, APP, 1)
    await sweep(services, set(), days=29)
    await upkeep.used_without_the_bot(services, APP, 1)
    assert await sweep(services, set(), days=39) == [1]
    assert await sweep(services, set()) == []


@pytest.mark.parametrize("stranger", [{"application": APP + 1}, {"serves": lambda _: False}])
async def test_another_application_or_shard_never_purges(services, stranger):
    await sweep(services, {1})
    assert await sweep(services, set(), days=35, **stranger) == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no file modes")
def test_only_its_owner_can_read_a_backup(template, tmp_path):
    snapshot(template, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
