import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest
from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError

from bot import dispatch
from bot.errors import Conflict, InDoubt, Unavailable
from bot.records import Board, Home
from bot.rules.actions.checks import Check
from bot.rules.actions.debt import ReduceDebt
from bot.rules.refusal import Refusal
from bot.service import unit_of_work
from bot.service.context import Services
from bot.service.requests import AddPlayers, Register
from bot.service.unit_of_work import Redelivered, Restarting
from bot.service.use_cases import deletion, play, players, posted, registry, servers
from bot.store import ledger, schema
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.helpers.relay import Relay
from tests.helpers.service import context, record_of
from tests.helpers.steps import CRIME
from tests.helpers.without_discord import SAM


async def debt(services):
    return (await record_of(context(services))).crew.debt


@pytest.mark.sqlite_only
async def test_a_change_that_is_still_queued_when_the_bot_stops_is_refused(services):
    services.closed = True
    with pytest.raises(Restarting, match="nothing was changed"):
        await play.act(context(services), ReduceDebt(amount=1))


@pytest.mark.sqlite_only
async def test_a_change_that_has_used_up_its_time_in_the_queue_is_not_begun(services, monkeypatch):
    monkeypatch.setattr(unit_of_work, "PATIENCE", 0)
    with pytest.raises(Unavailable, match="used up the time"):
        await play.act(context(services), ReduceDebt(amount=1))


@pytest.mark.sqlite_only
async def test_an_interaction_acts_once(services):
    ctx = context(services)
    await play.act(ctx, ReduceDebt(amount=1))
    with pytest.raises(Redelivered):
        await play.act(ctx, ReduceDebt(amount=1))
    assert await debt(services) == 19


@pytest.mark.sqlite_only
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


@pytest.mark.sqlite_only
async def test_a_commit_stays_in_doubt_if_the_database_cannot_say_how_it_went(services, monkeypatch):
    def cut_off(_):
        raise OperationalError("COMMIT", None, ConnectionResetError())

    async def out_of_reach(*_):
        raise Unavailable

    monkeypatch.setattr(Connection, "commit", cut_off)
    monkeypatch.setattr(ledger, "has_interaction", out_of_reach)
    with pytest.raises(InDoubt):
        await play.act(context(services), ReduceDebt(amount=1))


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_change_is_made_once_whether_or_not_its_late_commit_arrives(relayed, arrives):
    relay, services = relayed
    relay.cut_next_commit(arrives=arrives)
    receipt = await play.act(context(services), ReduceDebt(amount=1))
    record = await record_of(context(services))
    assert (receipt.logged.number, record.revision, record.crew.debt) == (2, 2, 19)


async def test_a_transaction_that_was_dropped_in_silence_does_not_keep_its_crew_locked(relayed):
    relay, services = relayed
    relay.cut_next_commit(arrives=False, after=60)
    assert (await play.act(context(services), ReduceDebt(amount=1))).record.crew.debt == 19


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_new_board_a_wardens_role_and_an_erasure_outlast_a_late_commit(relayed, arrives):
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
                select(schema.crews.c.id).where(
                    schema.crews.c.guild_id == 1, ~schema.crews.c.hidden, schema.crews.c.debt == 20
                )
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


async def test_a_thread_that_an_older_release_stored_alone_learns_its_channel_at_the_next_change(books):
    await books.open()
    await dispatch.answer(None, replace(books.ctx(parent_id=7), here=Home(1, parent_id=7)), CRIME)
    assert (await books.record()).home == Home(1, parent_id=7)


async def test_a_commit_leaves_all_that_is_needed_to_announce_it_without_the_database(books):
    await books.open()
    commits = []
    books.services.on_commit = commits.append
    ctx = books.ctx()
    await players.add_players(ctx, AddPlayers(users=(SAM,)))

    assert [(commit.before.revision, commit.after.revision) for commit in commits] == [(1, 2)]
    assert (ctx.trail.logged.number, ctx.trail.access.record.revision) == (2, 2)
    assert [ctx.trail.names[person] for person in ctx.trail.logged.entry.people] == ["Sam"]
    assert (ctx.trail.logged.entry.dice, ctx.trail.logged.entry.entered) == ((), 0)
