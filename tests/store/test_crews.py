import pytest

from bot.records import StoredPerson
from bot.store import crews, people


@pytest.mark.usefixtures("three_crews")
async def test_a_servers_people_are_forgotten_with_its_last_crew_whatever_other_servers_have(db):
    await db.commit(people.add(1, 7, StoredPerson("here", "Ada")), people.add(2, 7, StoredPerson("there", "Ada")))
    for crew_id, is_known in (("a", True), ("b", False)):
        await db.commit(crews.hide(crew_id), crews.forget_people_without_crews(1))
        assert bool(await people.find(db, 1, 7)) == is_known
    assert await people.find(db, 2, 7)


@pytest.mark.usefixtures("three_crews")
async def test_a_server_with_no_crews_has_all_of_its_allowance_for_imports(db):
    assert await crews.imported(db, 3) == (0, 0)
