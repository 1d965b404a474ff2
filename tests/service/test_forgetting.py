"""What is erased, after how long, and what is left alone."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.records import Board
from bot.service import pacing
from bot.service.use_cases import deletion, posted, servers, upkeep
from bot.store import crews
from bot.store import servers as stored_servers
from bot.store.servers import Presence
from tests.helpers.table import Clock
from tests.helpers.without_discord import DAY, SAM

APPLICATION = 77
GUILD = 1


async def is_kept_a_day_later(books, presence, present=(), is_served=True):
    await books.open()
    yesterday = upkeep.today(books.services)
    await books.services.db.commit(*stored_servers.set_presence([GUILD], presence._replace(counted_day=yesterday)))
    books.services.clock.now += DAY
    await upkeep.sweep(books.services, APPLICATION, present, lambda _: is_served)
    return await crews.count(books.services.db, GUILD) == 1


@pytest.mark.parametrize(
    ("presence", "is_kept"),
    [
        (Presence(APPLICATION, absent_days=28), True),
        (Presence(APPLICATION, absent_days=29), False),
        (Presence(None, absent_days=398), True),
        (Presence(None, absent_days=399), False),
    ],
)
async def test_a_server_is_purged_on_the_30th_day_or_if_the_bot_was_never_seen_there_the_400th(
    books, presence, is_kept
):
    assert await is_kept_a_day_later(books, presence) == is_kept


async def test_a_server_on_another_process_is_not_taken_for_one_that_has_gone(books):
    assert await is_kept_a_day_later(books, Presence(APPLICATION, absent_days=29), is_served=False)


async def test_no_day_is_counted_against_a_server_that_the_bot_is_in(books):
    assert await is_kept_a_day_later(books, Presence(APPLICATION, absent_days=29), present=[GUILD])
    assert await stored_servers.presences(books.services.db) == {GUILD: Presence(APPLICATION)}


async def test_a_deleted_crew_cannot_be_read_out_of_the_databases_files(books):
    def is_on_disk():
        database = Path(books.services.db.url.database)
        return any(b"Tin Widow" in file.read_bytes() for file in database.parent.glob(f"{database.name}*"))

    await books.open()
    assert is_on_disk()
    crew = await deletion.delete(books.ctx(), 1)
    await deletion.erase(books.services, crew.id)
    assert not is_on_disk()


async def test_a_console_that_may_name_someone_who_was_erased_is_redrawn_by_the_next_start(books):
    await books.open(SAM)
    record = await books.record()
    await posted.save_board(books.ctx(), Board(record.id, 1, 100, record.revision))
    assert [board.stale for board in await posted.known_boards(books.services)] == [False]
    await servers.erase_caller(books.ctx(SAM))
    assert [board.stale for board in await posted.known_boards(books.services)] == [True]


@pytest.mark.parametrize(("took", "rest"), [(0.01, 0.02), (5, 0.25)])
async def test_long_work_leaves_the_writer_free_for_longer_than_it_held_it_up_to_a_limit(monkeypatch, took, rest):
    clock = Clock(now=100)

    async def wait(seconds):
        clock.now += seconds

    loop = SimpleNamespace(time=clock)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(get_running_loop=lambda: loop, sleep=wait))
    await pacing.paced(wait(took))
    assert clock.now == pytest.approx(100 + took + rest)
