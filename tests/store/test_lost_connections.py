"""A database server that hangs or hangs up. Except with `--slow`, a SQLite file stands in for it."""

import asyncio
import sqlite3
from contextlib import aclosing

import psycopg
import pytest
from sqlalchemy import URL, text
from sqlalchemy.exc import OperationalError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Damaged, HostError, InDoubt, Unavailable
from bot.records import StoredPerson
from bot.store import database, engines, people
from bot.store.database import Database
from bot.store.migrate import migrate

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def server(db):
    """The database, with the time limits that PostgreSQL is given."""
    db._writer._is_sqlite = False
    return db


def person(number):
    return people.add(1, number, StoredPerson(str(number), "Name"))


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


async def test_sqlite_is_never_cut_off_while_it_waits_for_the_disk(db, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)
    await db.commit(person(1))
    assert await stored(with_time_left(db)) == {"1"}


async def test_a_write_that_shares_a_transaction_with_one_whose_time_runs_out_goes_into_the_next(db, monkeypatch):
    fail(monkeypatch, TimeoutError())
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 100)  # Windows' clock can stand still this long
    late = asyncio.create_task(db.until(100).commit(person(1)))
    await asyncio.create_task(db.commit(person(2)))
    assert isinstance(late.exception(), Unavailable) and await stored(db) == {"2"}


async def test_a_commit_that_the_driver_fails_does_not_go_through_with_the_next(db, monkeypatch):
    def disk_error(_):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch, pytest.raises(InDoubt):
        patch.setattr(db._writer.connections.engine.dialect, "do_commit", disk_error)
        await db.commit(person(1))
    await db.commit(person(2))
    assert await stored(db) == {"2"}


async def test_a_write_on_a_connection_that_had_dropped_is_tried_once_more(db, monkeypatch):
    fail(monkeypatch, dropped(), dropped(), dropped())
    with pytest.raises(Unavailable):
        await db.commit(person(1))
    await db.commit(person(2))
    assert await stored(db) == {"2"}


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


@pytest.mark.parametrize(
    ("errors", "outcomes"),
    [([OSError(), None], [Unavailable, Unavailable]), ([Damaged(), Damaged(), None], [Damaged, type(None)])],
)
async def test_an_outage_fails_every_waiting_write_at_once_and_damage_only_its_own(db, monkeypatch, errors, outcomes):
    fail(monkeypatch, *errors)
    ended = await asyncio.gather(db.commit(person(1)), db.commit(person(2)), return_exceptions=True)
    assert [type(outcome) for outcome in ended] == outcomes


async def test_closing_leaves_the_database_in_one_file(url, tmp_path):
    async with aclosing(Database(url)) as db:
        await db.commit(person(1))
        await stored(db)
    assert [path.name for path in tmp_path.iterdir()] == ["books.db"]


async def test_an_error_for_the_log_leaves_out_what_people_typed(db):
    with pytest.raises(ProgrammingError) as raised:
        await db.read(text("SELECT :name; SELECT 2"), name="Vasquez")
    assert "Vasquez" not in str(raised.value)


def test_an_error_with_no_words_is_named_by_its_kind():
    with pytest.raises(HostError, match="Cannot use it: TimeoutError"), engines.errors_explained("Cannot use it"):
        raise TimeoutError


@pytest.mark.parametrize(("options", "seconds"), [({}, "10"), ({"connect_timeout": "3"}, "3")])
def test_postgres_has_ten_seconds_to_answer_unless_its_url_says_otherwise(options, seconds):
    url = engines.engine(URL.create("postgresql", database="books", query=options)).url  # which does not connect
    assert (url.drivername, url.query["connect_timeout"]) == ("postgresql+psycopg", seconds)


def test_an_idle_connection_to_postgres_is_probed_after_a_minute():
    assert engines.engine(URL.create("postgresql", database="books")).url.query["keepalives_idle"] == "60"
