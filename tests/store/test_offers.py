import json

import pytest

from bot.records import StoredOffer
from bot.rules.state.events import LoggedAction
from bot.store import offers


def offer(offer_id, label="Reveal", **arguments):
    return StoredOffer(offer_id, "a", offer_id, None, LoggedAction(key="check", arguments=arguments), label)


@pytest.mark.usefixtures("three_crews")
async def test_an_offer_lapses_and_is_swept_away_at_the_same_moment(db):
    await db.commit(offers.add(offer("o"), revision=1, expires_at=100))
    for now, is_open in ((99, True), (100, False)):
        assert bool(await offers.find(db, 1, "o", now)) == is_open
        await db.commit(offers.expire(now))
        assert bool(await offers.of_guild(db, 1)) == is_open


@pytest.mark.usefixtures("three_crews")
async def test_an_old_reveal_answers_no_call_and_an_old_button_is_a_question_of_its_own(db):
    for version, each in ((2, offer("old")), (2, offer("other", "Roll again")), (3, offer("new", calls=["c1"]))):
        write = offers.add(each, revision=1, expires_at=100)
        (row,) = write.rows
        document = json.dumps(json.loads(row["document"]) | {"format": version})
        await db.commit(write._replace(rows=[row | {"document": document, "idempotency_key": None}]))
    found = {each.idempotency_key: each.request.arguments for each in await offers.of_guild(db, 1)}
    assert found == {"old": {"calls": []}, "other": {}, "new": {"calls": ["c1"]}}
