from dataclasses import replace

from tests.helpers.rows import record


async def test_a_crew_with_a_role_may_have_players_whom_the_bot_has_not_seen():
    assert replace(record("a"), role_id=9).seating.has_role and not record("a").seating.has_role
