import pytest
from sqlalchemy import select

from bot.service.requests import Register
from bot.service.use_cases import registry, upkeep
from bot.store import crews
from bot.store import servers as stored_servers
from bot.store.schema import metadata
from bot.store.servers import Presence
from tests.helpers.service import APP, context, sweep
from tests.helpers.table import DAY

APPLICATION = 77
GUILD = 1


async def is_kept_a_day_later(books, presence, present=(), is_served=True):
    await books.open()
    yesterday = upkeep.today(books.services)
    await books.services.db.commit(*stored_servers.set_presence([GUILD], presence._replace(counted_day=yesterday)))
    books.services.clock.now += DAY
    await upkeep.sweep(books.services, APPLICATION, present, lambda _: is_served)
    return await crews.count(books.services.db, GUILD) == 1


async def test_a_server_is_purged_once_the_bot_has_seen_it_gone_on_thirty_days(services):
    await sweep(services, {1})
    await upkeep.removed(services, APP, 1)
    assert await sweep(services, set(), step=1000) == [1]
    assert await sweep(services, set(), days=40, step=0) == [1]
    assert await sweep(services, set(), days=28) == [1]
    await sweep(services, set())
    assert [row for table in metadata.sorted_tables for row in await services.db.read(select(table))] == []


async def test_coming_back_starts_the_count_again_and_other_servers_are_left_alone(services):
    await registry.register(context(services, 2), Register(name="Crew"))
    await sweep(services, {1, 2})
    await sweep(services, set(), days=20)
    await sweep(services, {1})
    assert await sweep(services, set(), days=20) == [1]


async def test_a_server_that_plays_without_the_bots_user_has_a_long_silence(services, monkeypatch):
    monkeypatch.setattr(upkeep, "DAYS_OF_SILENCE", 40)
    await upkeep.removed(services, APP, 1)
    await sweep(services, set(), days=29)
    await upkeep.used_without_the_bot(services, APP, 1)
    assert await sweep(services, set(), days=39) == [1]
    assert await sweep(services, set()) == []


@pytest.mark.parametrize("stranger", [{"application": APP + 1}, {"serves": lambda _: False}])
async def test_another_application_or_shard_never_purges(services, stranger):
    await sweep(services, {1})
    assert await sweep(services, set(), days=35, **stranger) == [1]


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
