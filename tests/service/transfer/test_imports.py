import asyncio

import pytest
from sqlalchemy import func, select

from bot.errors import InDoubt
from bot.rules.actions.creditor import EditCrew
from bot.rules.refusal import Refusal
from bot.service.context import Services
from bot.service.requests import Import, Rearrange, Register
from bot.service.transfer import crew_file, imports
from bot.service.unit_of_work import Restarting
from bot.service.use_cases import registry, upkeep
from bot.store import crews as stored_crews
from bot.store import ledger, schema
from bot.store.schema import crews
from tests.helpers.service import APP, bring_in, context, record_of, sweep


@pytest.fixture
async def local_services(quickest, db, monkeypatch):
    """With a crew called Long. A file is read on this thread, and not by a worker."""

    async def here(task, *arguments):
        return task(*arguments)

    made = Services(db)
    monkeypatch.setattr(made.workers.files, "run", here)
    await registry.register(context(made), Register(name="Long"))
    return made


async def hidden(services):
    return await services.db.scalars(select(crews.c.guild_id).where(crews.c.hidden))


@pytest.mark.parametrize(
    ("name", "size", "cause"), [(None, 10 * 2**20 + 1, "limit of 10 MiB"), ("long", 10 * 2**20, "already")]
)
async def test_a_file_that_is_too_large_or_is_given_a_taken_name_is_not_downloaded(local_services, name, size, cause):
    with pytest.raises(Refusal, match=cause):
        await imports.import_crew(context(local_services), Import(name=name), size, download=None)


async def test_nothing_is_stored_of_a_file_whose_own_name_is_taken(local_services, monkeypatch):
    monkeypatch.setattr(local_services.db, "commit", None)
    with pytest.raises(Refusal, match="already"):
        await bring_in(local_services, [{}], guild=1)


async def test_a_log_that_takes_several_commits_keeps_its_order_and_its_last_job(local_services, monkeypatch):
    monkeypatch.setattr(crew_file, "_CHUNK_ENTRIES", 2)
    log = [{"reason": str(number)} for number in range(1, 6)]
    log[2]["action"] = {"key": "pay_job"}
    crew_id = (await bring_in(local_services, log)).record.id
    assert [logged.entry.reason for logged in await ledger.between(local_services.db, crew_id, 1, 5)] == list("12345")
    assert (await ledger.last_job(local_services.db, crew_id)).number == 3


@pytest.mark.sqlite_only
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


@pytest.mark.sqlite_only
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


@pytest.mark.sqlite_only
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


async def test_an_import_that_is_cut_off_is_never_seen_and_is_swept_away(services, monkeypatch):
    async def killed(*_):
        raise asyncio.CancelledError

    monkeypatch.setattr(imports, "_unhide", killed)
    with pytest.raises(asyncio.CancelledError):
        await bring_in(services, [{}] * 900)
    with pytest.raises(Refusal, match="no crew here"):
        await record_of(context(services, 2))
    await sweep(services, {1, 2})
    assert await services.db.scalars(select(func.count()).select_from(schema.ledger)) == [1]
