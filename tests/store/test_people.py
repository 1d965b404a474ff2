import pytest

from bot.records import StoredPerson
from bot.store import people
from tests.helpers.rows import SERVERS


@pytest.mark.usefixtures("three_crews")
async def test_a_servers_wardens_are_listed_by_crew_and_by_name(db):
    seats = [("a", "Zed", True), ("a", "Ada", True), ("a", "Bo", False), ("b", "Cy", True), ("c", "Di", True)]
    for user_id, (crew_id, name, warden) in enumerate(seats):
        person = StoredPerson(name, name)
        await db.commit(people.add(SERVERS[crew_id], user_id, person), people.add_member(crew_id, name, warden=warden))
    assert await people.wardens_by_crew(db, 1) == {"a": ["Ada", "Zed"], "b": ["Cy"]}
