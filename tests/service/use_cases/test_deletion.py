from pathlib import Path

import pytest

from bot.errors import InDoubt
from bot.service.use_cases import deletion
from bot.store import crews, ledger
from tests.helpers.service import bring_in, context, record_of

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_deletion_is_made_whether_or_not_its_late_commit_arrives(relayed, arrives):
    relay, services = relayed
    relay.cut_next_commit(arrives=arrives)
    await deletion.delete(context(services), 1)
    assert await crews.count(services.db, 1) == 0


async def test_a_log_is_not_erased_while_a_commit_that_unhides_its_crew_is_on_its_way(relayed):
    relay, services = relayed
    record = await record_of(context(services))
    await services.db.commit(crews.hide(record.id))
    relay.cut_next_commit(arrives=True)
    with pytest.raises(InDoubt):
        await services.db.commit(crews.unhide(record))
    await services.db.commit(ledger.remove_above(record.id, 0))
    assert await ledger.last_number(services.db, record.id) == 1


async def test_a_deleted_crew_cannot_be_read_out_of_the_databases_files(books):
    def is_on_disk():
        database = Path(books.services.db.url.database)
        return any(b"Tin Widow" in file.read_bytes() for file in database.parent.glob(f"{database.name}*"))

    await books.open()
    assert is_on_disk()
    crew = await deletion.delete(books.ctx(), 1)
    await deletion.erase(books.services, crew.id)
    assert not is_on_disk()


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
