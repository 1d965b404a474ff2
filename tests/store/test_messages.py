import pytest

from bot.records import PostedMessage
from bot.store import messages


@pytest.mark.usefixtures("three_crews")
async def test_a_crew_that_moves_forgets_only_its_own_messages_in_other_channels(db):
    posted = [PostedMessage(*place, controls=()) for place in (("a", 5, 10), ("a", 6, 11), ("b", 6, 12))]
    await db.commit(*(write for message in posted for write in messages.add(message)))
    await db.commit(messages.forget_outside("a", 5))
    assert [*await messages.of_crew(db, "a"), *await messages.of_crew(db, "b")] == [posted[0], posted[2]]
