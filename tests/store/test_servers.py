import pytest

from bot.store import crews, servers


@pytest.mark.usefixtures("three_crews")
async def test_a_purge_goes_ahead_on_its_last_day_and_not_before(db):
    for days, left in ((29, 2), (30, 0)):
        await db.commit(*servers.set_presence([1], servers.Presence(7, absent_days=days)), *servers.purge(1, 30))
        assert (await crews.count(db, 1), await crews.count(db, 2)) == (left, 1)
