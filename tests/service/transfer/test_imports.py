"""What an import refuses before it does any work, and what it stores beside the log."""

import pytest

from bot.rules.refusal import Refusal
from bot.service.context import Services
from bot.service.requests import Import, Register
from bot.service.transfer import crew_file, imports
from bot.service.use_cases import registry
from bot.store import ledger
from tests.helpers.service import context
from tests.store.test_database import bring_in


@pytest.fixture
async def local_services(quickest, db, monkeypatch):
    """With a crew called Long. A file is read on this thread, and not by a worker."""

    async def here(task, *arguments):
        return task(*arguments)

    made = Services(db)
    monkeypatch.setattr(made.workers.files, "run", here)
    await registry.register(context(made), Register(name="Long"))
    return made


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
