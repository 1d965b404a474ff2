"""A database that is locked, damaged or cut off, a bot that is stopping, and workers that die."""

import asyncio
import sqlite3
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import aclosing, closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import Connection, select, text
from sqlalchemy.exc import OperationalError, ProgrammingError

from bot.errors import Conflict, Damaged, HostError, InDoubt, Unavailable
from bot.records import StoredPerson
from bot.rules.actions.debt import ReduceDebt
from bot.rules.actions.warden import EditCrew
from bot.rules.refusal import Refusal
from bot.service import unit_of_work
from bot.service.context import Services
from bot.service.requests import Rearrange, Register
from bot.service.transfer import imports
from bot.service.unit_of_work import Redelivered, Restarting
from bot.service.use_cases import deletion, play, registry, upkeep
from bot.service.workers import Workers
from bot.store import crews as stored_crews
from bot.store import database, ledger, people
from bot.store import migrate as migrating
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.schema import crews
from tests.helpers.service import context
from tests.store.test_database import APP, bring_in, debt
from tests.store.test_stored_samples import STORED, revived

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
async def services(db, workers):
    made = Services(db, workers=workers)
    await registry.register(context(made), Register(name="Crew", debt=20))
    return made


@pytest.fixture
def impatient(monkeypatch):
    """SQLite hardly waits for a lock. This must be set up before the database is opened."""
    monkeypatch.setattr(database, "_BUSY_TIMEOUT", 0.001)


@pytest.fixture
def outsider(url):
    """Another program's connection to the same file."""
    with closing(sqlite3.connect(url.database, isolation_level=None)) as connection:
        yield connection


def person(number):
    return people.add(1, number, StoredPerson(str(number), f"Person {number}"))


@pytest.mark.usefixtures("impatient")
async def test_behind_a_lock_each_write_gives_up_at_its_own_deadline_or_goes_through_later(db, outsider):
    await db.commit(person(1))
    outsider.execute("BEGIN IMMEDIATE")
    patient = asyncio.create_task(db.commit(person(2)))
    with pytest.raises(Unavailable, match="locked"):
        await db.until(asyncio.get_running_loop().time()).commit(person(3))
    assert not patient.done()
    outsider.execute("ROLLBACK")
    await patient
    assert set(await people.names(db, 1, ["1", "2", "3"])) == {"1", "2"}


@pytest.mark.usefixtures("impatient")
async def test_closing_waits_for_the_writes_that_are_queued(url, outsider):
    db = Database(url)
    queued = asyncio.create_task(db.commit(person(1)))
    await asyncio.sleep(0)
    await db.aclose()
    assert outsider.execute("SELECT name FROM people").fetchall() == [("Person 1",)]
    await queued


@pytest.mark.usefixtures("impatient")
async def test_an_erased_name_leaves_the_write_ahead_log_once_an_outside_reader_has_finished(db, outsider, monkeypatch):
    monkeypatch.setattr(database, "_SCRUB_RETRY", 0)
    journal = Path(f"{db.url.database}-wal")
    await db.commit(person(1))
    outsider.execute("BEGIN")
    outsider.execute("SELECT * FROM people").fetchall()
    await db.commit(people.erase(1, 1))
    await db.scrub()
    retrying = db._writer._scrubbing
    await db.scrub()
    assert b"Person 1" in journal.read_bytes() and db._writer._scrubbing is retrying and not retrying.done()
    checkpoint, tries = db._writer._checkpoint, []

    async def while_they_read():
        tries.append(await checkpoint())
        if len(tries) == 2:
            outsider.execute("ROLLBACK")
        return tries[-1]

    monkeypatch.setattr(db._writer, "_checkpoint", while_they_read)
    await retrying
    assert tries == [False, False, True]
    assert journal.read_bytes() == b""


@pytest.mark.usefixtures("impatient")
async def test_each_erasure_behind_a_reader_is_tried_again_once_a_minute(db, outsider, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) % 2 == 0:
            outsider.execute("ROLLBACK")

    monkeypatch.setattr(database, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    for number in (1, 2):
        await db.commit(person(number))
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM people").fetchall()
        await db.commit(people.erase(1, number))
        await db.scrub()
        await asyncio.wait_for(db._writer._scrubbing, 5)
        assert pauses == [60, 60] * number


@pytest.mark.usefixtures("impatient")
async def test_closing_does_not_wait_for_an_outside_reader(url, outsider):
    async with aclosing(Database(url)) as db:
        await db.commit(person(1))
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM people").fetchall()
        await db.scrub()
    await asyncio.sleep(0)
    assert db._writer._scrubbing.cancelled()


@pytest.fixture
async def threads_end_before_the_loop():
    """When aiosqlite cannot open a file, it does not wait for its thread, which still has to report to the loop."""
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        if thread.daemon:  # the loop's own threads are not, and end only with it
            thread.join(30)


@pytest.mark.usefixtures("threads_end_before_the_loop")
async def test_damage_an_outage_and_a_bug_are_told_apart(url, tmp_path):
    async with aclosing(Database(url)) as db:
        with pytest.raises(ProgrammingError):
            await db.read(text("SELECT 1; SELECT 2"))
    Path(url.database).write_text("A letter home, and no database." * 9)
    for path, expected in ((url.database, Damaged), (tmp_path / "unmounted" / "books.db", Unavailable)):
        async with aclosing(Database(url.set(database=str(path)))) as db:
            failures = await asyncio.gather(
                db.read(select(crews)), db.commit(person(1)), db.commit(person(2)), return_exceptions=True
            )
            assert [type(failure) for failure in failures] == [expected] * 3
            await db.scrub()


async def test_a_change_that_is_still_queued_when_the_bot_stops_is_refused(services):
    services.closed = True
    with pytest.raises(Restarting, match="nothing was changed"):
        await play.act(context(services), ReduceDebt(amount=1))


async def test_a_change_that_has_used_up_its_time_in_the_queue_is_not_begun(services, monkeypatch):
    monkeypatch.setattr(unit_of_work, "PATIENCE", 0)
    with pytest.raises(Unavailable, match="used up the time"):
        await play.act(context(services), ReduceDebt(amount=1))


async def test_an_interaction_acts_once(services):
    ctx = context(services)
    await play.act(ctx, ReduceDebt(amount=1))
    with pytest.raises(Redelivered):
        await play.act(ctx, ReduceDebt(amount=1))
    assert await debt(services) == 19


async def test_a_change_that_always_conflicts_gives_up(services, monkeypatch):
    attempts = []

    @unit_of_work.serialized
    async def change(ctx):
        attempts.append(ctx)
        raise Conflict

    monkeypatch.setattr(unit_of_work, "_ATTEMPTS", 3)
    with pytest.raises(Conflict):
        await change(context(services))
    assert len(attempts) == 3


async def test_a_commit_stays_in_doubt_if_the_database_cannot_say_how_it_went(services, monkeypatch):
    def cut_off(_):
        raise OperationalError("COMMIT", None, ConnectionResetError())

    async def out_of_reach(*_):
        raise Unavailable

    monkeypatch.setattr(Connection, "commit", cut_off)
    monkeypatch.setattr(ledger, "has_interaction", out_of_reach)
    with pytest.raises(InDoubt):
        await play.act(context(services), ReduceDebt(amount=1))


async def hidden(services):
    return await services.db.scalars(select(crews.c.guild_id).where(crews.c.hidden))


@pytest.mark.parametrize(("error", "is_left"), [(Refusal("The name is taken."), False), (InDoubt(), True)])
async def test_an_import_that_fails_at_the_end_is_erased_unless_it_may_have_gone_through(
    services, monkeypatch, error, is_left
):
    async def fail(*_):
        raise error

    monkeypatch.setattr(imports, "_unhide", fail)
    with pytest.raises(type(error)):
        await bring_in(services, [{}] * 3)
    assert await hidden(services) == ([2] if is_left else [])


async def test_an_import_stops_with_the_bot_and_is_left_to_its_own_shards_upkeep(services):
    services.closed = True
    with pytest.raises(Restarting):
        await bring_in(services, [{}] * 3)
    assert (
        await ledger.last_number(services.db, *await services.db.scalars(select(crews.c.id).where(crews.c.hidden))) == 0
    )
    for serves, left in ((False, [2]), (True, [])):
        await upkeep.sweep(services, APP, {1, 2}, lambda _, serves=serves: serves)
        assert await hidden(services) == left


async def test_a_long_log_is_erased_in_short_commits(services, monkeypatch):
    monkeypatch.setattr(deletion, "_CHUNK", 4)
    crew_id = (await bring_in(services, [{}] * 9)).record.id
    await deletion.delete(context(services, 2), 10)
    commit, lengths = services.db.commit, []

    async def counted(*writes):
        await commit(*writes)
        lengths.append(await ledger.last_number(services.db, crew_id))

    monkeypatch.setattr(services.db, "commit", counted)
    await deletion.erase(services, crew_id)
    assert lengths == [6, 2, 0]


@pytest.mark.parametrize("limit", ["entries", "size"])
async def test_imports_may_fill_their_allowance_exactly(services, monkeypatch, limit):
    await bring_in(services, [{}] * 2, guild=3)
    used = getattr(await stored_crews.imported(services.db, 3), limit)
    await registry.rearrange(context(services, 3), Rearrange(edit=EditCrew(name="Copy")))
    monkeypatch.setattr(imports, "ALLOWANCE", imports.ALLOWANCE._replace(**{limit: 2 * used - 1}))
    with pytest.raises(Refusal, match="limit for imports"):
        await bring_in(services, [{}] * 2, guild=3)
    monkeypatch.setattr(imports, "ALLOWANCE", imports.ALLOWANCE._replace(**{limit: 2 * used}))
    assert (await bring_in(services, [{}] * 2, guild=3)).record.revision == 3


async def test_rows_that_refer_to_nothing_stop_a_migration(sqlite_url, tmp_path):
    path = revived(next(dump for dump in STORED if "0007" in dump.name), tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM crews")
    with pytest.raises(HostError, match="rows that refer to nothing"):
        await migrate(sqlite_url.set(database=str(path)))


async def test_two_processes_that_start_together_migrate_once(sqlite_url, monkeypatch):
    known_revision, looks = migrating._known_revision, []

    def before_the_other_had_finished(connection):
        looks.append(known_revision(connection))
        return looks[-1] if len(looks) > 1 else None

    await migrate(sqlite_url)
    monkeypatch.setattr(migrating, "_known_revision", before_the_other_had_finished)
    assert await migrate(sqlite_url) == migrating.revisions()[0]
    assert [path.name for path in Path(sqlite_url.database).parent.iterdir()] == ["books.db"], "nor is a copy made"


class Pool(ThreadPoolExecutor):
    """A thread in place of a process, which takes a second to start. `breaks` of them in a row are dead."""

    breaks, started = 0, 0

    def __init__(self, **_):
        super().__init__(1)
        Pool.started += 1
        self.is_dead = Pool.started <= Pool.breaks

    def submit(self, task):
        if self.is_dead:
            raise BrokenExecutor
        return super().submit(task)


@pytest.fixture
def pools(monkeypatch):
    monkeypatch.setattr("bot.service.workers.ProcessPoolExecutor", Pool)
    monkeypatch.setattr(Pool, "started", 0)
    made = Workers()
    yield made
    made.abort()


async def test_a_worker_that_has_died_is_replaced_once_for_each_task(pools, monkeypatch):
    monkeypatch.setattr(Pool, "breaks", 3)
    with pytest.raises(Refusal, match="cut off on the bot's side"):
        await pools.files.run(int, "1")
    assert (await pools.files.run(int, "2"), Pool.started) == (2, 4)


async def test_no_worker_starts_after_the_bot_has_stopped(pools):
    pools.abort()
    with pytest.raises(Refusal, match="cut off"):
        await pools.reports.run(int, "1")
    assert Pool.started == 0


async def test_an_idle_worker_makes_way_for_the_other_and_a_busy_one_does_not(pools):
    for worker in (pools.files, pools.files, pools.reports, pools.files):
        await worker.run(int)
    assert Pool.started == 3
    async with pools.files.turn:
        await pools.reports.run(int)
    await pools.files.run(int)
    assert Pool.started == 4


async def test_a_server_may_have_three_tasks_on_the_way(pools):
    release = asyncio.Event()

    async def task(guild_id=1):
        async with pools.admit(guild_id, pools.files):
            await release.wait()

    for _ in range(2):
        tasks = [asyncio.create_task(task(guild_id)) for guild_id in (1, 1, 1, 1, 2)]
        await asyncio.sleep(0)
        release.set()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        release.clear()
        assert [type(outcome) for outcome in outcomes] == [*[type(None)] * 3, Refusal, type(None)]
