import asyncio
import itertools
from contextlib import aclosing

import pytest
from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError

from bot.rules.debt import ReduceDebt
from bot.service import play, registry, reports, upkeep
from bot.service.call import Books, Call, User
from bot.store import people
from bot.store.database import Conflict, Database, InDoubt, Unavailable
from bot.store.schema import crews, metadata
from tests.commands.table import Clock

_ids = itertools.count(1)
APP, DAY = 7, 86400


def call(books, guild=1):
    return Call(books, next(_ids), guild, guild, User(1, "Admin"), admin=True)


@pytest.fixture
async def books(db):
    books = Books(db, clock=Clock())
    await registry.register(call(books), registry.Registration(name="Crew", debt=20))
    return books


async def debt(books):
    return (await reports.status(call(books))).account.crew.debt


async def test_two_processes_changing_one_crew_lose_no_update(books, url):
    async with aclosing(Database(url)) as second:
        both = [books, Books(second)] * 9
        await asyncio.gather(*(play.act(call(each), ReduceDebt(amount=1)) for each in both))
    assert await debt(books) == 2


async def test_a_write_that_fails_takes_its_own_action_with_it_and_no_other(db):
    def person(number, user_id):
        return people.add(1, user_id, people.Person(str(number), "Name"))

    actions = [person(1, 1)], [person(2, 2), person(3, 1)], [person(4, 4)]
    outcomes = await asyncio.gather(*(db.commit(*writes) for writes in actions), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    assert set(await people.names(db, 1, ["1", "2", "3", "4"])) == {"1", "4"}


@pytest.mark.parametrize("landed", [True, False])
async def test_a_commit_that_is_cut_off_is_reported_as_it_really_went(books, monkeypatch, landed):
    commit = Connection.commit

    def cut_off(connection):
        if landed:
            commit(connection)
        raise OperationalError("COMMIT", None, ConnectionResetError())

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "commit", cut_off)
        (outcome,) = await asyncio.gather(play.act(call(books), ReduceDebt(amount=1)), return_exceptions=True)
    assert (isinstance(outcome, Unavailable), isinstance(outcome, InDoubt)) == (not landed, False)
    await play.act(call(books), ReduceDebt(amount=5))
    assert await debt(books) == (14 if landed else 15)


async def sweep(books, present, *, days=0, application=APP, serves=lambda _: True):
    books.clock.now += days * DAY
    await upkeep.sweep(books, application, present, serves)
    return await books.db.scalars(select(crews.c.guild_id).order_by(crews.c.guild_id))


async def test_a_server_is_purged_thirty_days_after_it_removed_the_bot(books):
    await sweep(books, {1})
    assert await sweep(books, set(), days=100) == [1]
    assert await sweep(books, set(), days=29.9) == [1]
    await sweep(books, set(), days=0.2)
    assert [row for table in metadata.sorted_tables for row in await books.db.read(select(table))] == []


async def test_coming_back_stops_the_clock_and_other_servers_are_left_alone(books):
    await registry.register(call(books, 2), registry.Registration(name="Crew"))
    for guild in (1, 2):
        await upkeep.removed(books, APP, guild)
    assert await sweep(books, {1}, days=40) == [1]
    assert await sweep(books, set(), days=1) == [1]


@pytest.mark.parametrize("stranger", [{"application": APP + 1}, {"serves": lambda _: False}])
async def test_another_application_or_shard_never_purges(books, stranger):
    await sweep(books, {1})
    for _ in range(3):
        assert await sweep(books, set(), days=40, **stranger) == [1]
    assert await sweep(books, set()) == [1]


async def test_a_caller_that_gives_up_does_not_disturb_the_others(db):
    writes = [people.add(1, user_id, people.Person(str(n), "Name")) for n, user_id in enumerate((1, 1, 2))]
    *impatient, patient = (asyncio.create_task(db.commit(write)) for write in writes)
    await asyncio.sleep(0)
    for task in impatient:
        task.cancel()
    await patient
    assert set(await people.names(db, 1, ["0", "1", "2"])) == {"0", "2"}
