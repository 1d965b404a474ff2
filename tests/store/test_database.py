import asyncio
import sqlite3
import threading
from contextlib import aclosing, closing
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from sqlalchemy import Connection, select, text
from sqlalchemy.exc import OperationalError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Conflict, Damaged, InDoubt, Unavailable
from bot.records import StoredPerson
from bot.store import database, people
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.schema import crews
from tests.helpers.postgres import drop_every_connection


@pytest.fixture
def server(db):
    """The database, with the time limits that PostgreSQL is given."""
    db._writer._is_sqlite = False
    return db


def person(number):
    return people.add(1, number, StoredPerson(str(number), f"Person {number}"))


async def stored(db):
    return set(await people.names(db, 1, ["1", "2", "3"]))


def with_time_left(db):
    return db.until(asyncio.get_running_loop().time() + 30)


def fail(monkeypatch, *errors):
    """The next transactions raise these in turn, where None goes well."""
    execute, to_come = database._execute, list(errors)

    def failing(*arguments):
        if to_come and (error := to_come.pop(0)):
            raise error
        execute(*arguments)

    monkeypatch.setattr(database, "_execute", failing)


def dropped():
    return OperationalError("INSERT", None, ConnectionResetError(), connection_invalidated=True)


@pytest.fixture
def impatient(monkeypatch):
    """SQLite hardly waits for a lock. This must be set up before the database is opened."""
    monkeypatch.setattr(database, "_BUSY_TIMEOUT", 0.001)


@pytest.fixture
def outsider(url):
    """Another program's connection to the same file."""
    with closing(sqlite3.connect(url.database, isolation_level=None)) as connection:
        yield connection


@pytest.fixture
async def threads_end_before_the_loop():
    """When aiosqlite cannot open a file, it does not wait for its thread, which still has to report to the loop."""
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        if thread.daemon:  # the loop's own threads are not, and end only with it
            thread.join(30)


@pytest.mark.sqlite_only
async def test_a_commit_that_hangs_is_in_doubt_and_is_not_tried_again(server, monkeypatch):
    tries = []

    async def hang(connection):
        tries.append(connection)
        if len(tries) == 1:
            await asyncio.sleep(5)  # the limit cuts this short at once

    with monkeypatch.context() as patch:
        patch.setattr(database, "PATIENCE", 0)
        patch.setattr(AsyncConnection, "commit", hang)
        commits = (with_time_left(server).commit(person(number)) for number in (1, 2))
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
    assert ([type(outcome) for outcome in outcomes], len(tries)) == ([InDoubt, InDoubt], 1)
    await server.commit(person(3))
    assert await stored(server) == {"3"}, "what was left open does not join the next commit"


async def test_a_commit_that_postgres_holds_up_is_in_doubt_and_is_not_tried_again(postgres_url, monkeypatch):
    await migrate(postgres_url)
    with psycopg.connect(postgres_url.render_as_string(hide_password=False), autocommit=True) as outsider:
        outsider.execute("""
            CREATE SEQUENCE tries;
            CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN IF nextval(''tries'') = 1 THEN PERFORM pg_sleep(20); END IF; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER at_the_commit AFTER INSERT ON people INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION hang()
        """)
        async with aclosing(Database(postgres_url)) as db:
            with monkeypatch.context() as patch, pytest.raises(InDoubt):
                patch.setattr(database, "PATIENCE", 0.5)
                await with_time_left(db).commit(person(1))
            assert outsider.execute("SELECT last_value FROM tries").fetchone() == (1,)
            await db.commit(person(2))
            assert await stored(db) == {"2"}


@pytest.mark.sqlite_only
async def test_a_commit_that_has_begun_may_outlast_its_callers_deadline(server, monkeypatch):
    loop, commit = asyncio.get_running_loop(), AsyncConnection.commit
    time = loop.time

    async def slowly(connection):
        monkeypatch.setattr(loop, "time", lambda: time() + 60)
        await commit(connection)

    monkeypatch.setattr(database, "PATIENCE", 600)
    monkeypatch.setattr(AsyncConnection, "commit", slowly)
    await with_time_left(server).commit(person(1))
    assert await stored(server) == {"1"}


@pytest.mark.sqlite_only
async def test_sqlite_is_never_cut_off_while_it_waits_for_the_disk(db, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)
    await db.commit(person(1))
    assert await stored(with_time_left(db)) == {"1"}


@pytest.mark.sqlite_only
async def test_a_write_that_shares_a_transaction_with_one_whose_time_runs_out_goes_into_the_next(db, monkeypatch):
    fail(monkeypatch, TimeoutError())
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 100)  # Windows' clock can stand still this long
    late = asyncio.create_task(db.until(100).commit(person(1)))
    await asyncio.create_task(db.commit(person(2)))
    assert isinstance(late.exception(), Unavailable) and await stored(db) == {"2"}


@pytest.mark.sqlite_only
async def test_a_commit_that_the_driver_fails_does_not_go_through_with_the_next(db, monkeypatch):
    def disk_error(_):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch, pytest.raises(InDoubt):
        patch.setattr(db._writer.connections.engine.dialect, "do_commit", disk_error)
        await db.commit(person(1))
    await db.commit(person(2))
    assert await stored(db) == {"2"}


@pytest.mark.sqlite_only
async def test_a_write_on_a_connection_that_had_dropped_is_tried_once_more(db, monkeypatch):
    fail(monkeypatch, dropped(), dropped(), dropped())
    with pytest.raises(Unavailable):
        await db.commit(person(1))
    await db.commit(person(2))
    assert await stored(db) == {"2"}


@pytest.mark.sqlite_only
async def test_a_read_on_a_connection_that_had_dropped_is_tried_once_more(db, monkeypatch):
    await db.commit(person(1))
    execute, errors = AsyncConnection.execute, [dropped(), dropped(), dropped()]

    async def failing(*arguments):
        if errors:
            raise errors.pop()
        return await execute(*arguments)

    monkeypatch.setattr(AsyncConnection, "execute", failing)
    with pytest.raises(Unavailable):
        await stored(db)
    assert await stored(db) == {"1"}


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("errors", "outcomes"),
    [([OSError(), None], [Unavailable, Unavailable]), ([Damaged(), Damaged(), None], [Damaged, type(None)])],
)
async def test_an_outage_fails_every_waiting_write_at_once_and_damage_only_its_own(db, monkeypatch, errors, outcomes):
    fail(monkeypatch, *errors)
    ended = await asyncio.gather(db.commit(person(1)), db.commit(person(2)), return_exceptions=True)
    assert [type(outcome) for outcome in ended] == outcomes


@pytest.mark.sqlite_only
async def test_closing_leaves_the_database_in_one_file(url, tmp_path):
    async with aclosing(Database(url)) as db:
        await db.commit(person(1))
        await stored(db)
    assert [path.name for path in tmp_path.iterdir()] == ["books.db"]


@pytest.mark.sqlite_only
async def test_an_error_for_the_log_leaves_out_what_people_typed(db):
    with pytest.raises(ProgrammingError) as raised:
        await db.read(text("SELECT :name; SELECT 2"), name="Vasquez")
    assert "Vasquez" not in str(raised.value)


@pytest.mark.sqlite_only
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


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("impatient")
async def test_closing_waits_for_the_writes_that_are_queued(url, outsider):
    db = Database(url)
    queued = asyncio.create_task(db.commit(person(1)))
    await asyncio.sleep(0)
    await db.aclose()
    assert outsider.execute("SELECT name FROM people").fetchall() == [("Person 1",)]
    await queued


@pytest.mark.sqlite_only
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
    assert b"Person 1" in journal.read_bytes() and not retrying.done()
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


@pytest.mark.sqlite_only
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


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("impatient")
async def test_closing_does_not_wait_for_an_outside_reader(url, outsider):
    async with aclosing(Database(url)) as db:
        await db.commit(person(1))
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM people").fetchall()
        await db.scrub()
    await asyncio.sleep(0)
    assert db._writer._scrubbing.cancelled()


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("threads_end_before_the_loop")
async def test_damage_an_outage_and_a_bug_are_told_apart(url, tmp_path):
    async with aclosing(Database(url)) as db:
        with pytest.raises(ProgrammingError):
            await db.read(text("SELECT 1; SELECT 2"))
    Path(url.database).write_text("A letter home, and no database." * 9, encoding="utf-8")
    for path, expected in ((url.database, Damaged), (tmp_path / "unmounted" / "books.db", Unavailable)):
        async with aclosing(Database(url.set(database=str(path)))) as db:
            failures = await asyncio.gather(
                db.read(select(crews)), db.commit(person(1)), db.commit(person(2)), return_exceptions=True
            )
            assert [type(failure) for failure in failures] == [expected] * 3
            await db.scrub()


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
