"""A connection that is lost during a commit. Nobody is told that nothing changed unless that is certain."""

import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from bot.errors import InDoubt
from bot.records import Board
from bot.rules.actions.debt import ReduceDebt
from bot.service.context import Services
from bot.service.requests import Register
from bot.service.use_cases import deletion, play, posted, registry, servers
from bot.store import crews, ledger
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.helpers.relay import Relay
from tests.helpers.service import context, record_of


@pytest.fixture
async def relayed(postgres_url):
    """The relay, and services that reach PostgreSQL through it. They have a crew at Debt 20."""
    await migrate(postgres_url)
    async with Relay(postgres_url) as relay, aclosing(Database(relay.url)) as db:
        services = Services(db)
        await registry.register(context(services), Register(name="Crew", debt=20))
        yield relay, services


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_change_is_made_once_whether_or_not_its_late_commit_arrives(relayed, arrives):
    relay, services = relayed
    relay.cut_next_commit(arrives=arrives)
    receipt = await play.act(context(services), ReduceDebt(amount=1))
    record = await record_of(context(services))
    assert (receipt.logged.number, record.revision, record.crew.debt) == (2, 2, 19)


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_deletion_is_made_whether_or_not_its_late_commit_arrives(relayed, arrives):
    relay, services = relayed
    relay.cut_next_commit(arrives=arrives)
    await deletion.delete(context(services), 1)
    assert await crews.count(services.db, 1) == 0


async def test_a_transaction_that_was_dropped_in_silence_does_not_keep_its_crew_locked(relayed):
    relay, services = relayed
    relay.cut_next_commit(arrives=False, after=60)
    assert (await play.act(context(services), ReduceDebt(amount=1))).record.crew.debt == 19


@pytest.mark.parametrize("arrives", [True, False])
async def test_so_are_a_new_board_a_wardens_role_and_an_erasure(relayed, arrives):
    relay, services = relayed
    crew_id = (await record_of(context(services))).id
    await posted.save_board(context(services), Board(crew_id, 1, message_id=10, revision=1))
    for change in (
        posted.save_board(context(services), Board(crew_id, 1, message_id=11, revision=1)),
        servers.set_warden_role(context(services), 5),
        servers.erase_caller(context(services)),
    ):
        relay.cut_next_commit(arrives=arrives)
        await change
    assert (await posted.board_of(services, crew_id)).message_id == 11
    assert [old.message_id for old in await posted.to_take_down(services)] == [10]
    assert (await servers.warden_role(context(services)), await servers.known_name(services, 1, 1)) == (5, None)


async def test_a_log_is_not_erased_while_a_commit_that_unhides_its_crew_is_on_its_way(relayed):
    relay, services = relayed
    record = await record_of(context(services))
    await services.db.commit(crews.hide(record.id))
    relay.cut_next_commit(arrives=True)
    with pytest.raises(InDoubt):
        await services.db.commit(crews.unhide(record))
    await services.db.commit(ledger.remove_above(record.id, 0))
    assert await ledger.last_number(services.db, record.id) == 1


@pytest.mark.parametrize(("cuts", "outcome", "debt"), [(1, "Receipt", 19), (2, "InDoubt", 20)])
async def test_a_server_that_may_yet_commit_is_tried_again_and_never_said_to_have_failed(
    sqlite_url, monkeypatch, cuts, outcome, debt
):
    await migrate(sqlite_url)
    commit, errors = Connection.commit, [OperationalError("COMMIT", None, ConnectionResetError())] * cuts

    def cut_off(connection):
        if errors:
            raise errors.pop()
        commit(connection)

    async with aclosing(Database(sqlite_url)) as db:
        services = Services(db)
        await registry.register(context(services), Register(name="Crew", debt=20))
        db._writer._is_sqlite = False  # so that the file stands in for a server
        monkeypatch.setattr(Connection, "commit", cut_off)
        (ended,) = await asyncio.gather(play.act(context(services), ReduceDebt(amount=1)), return_exceptions=True)
        assert (type(ended).__name__, (await record_of(context(services))).crew.debt) == (outcome, debt)
