"""Which rows a statement reaches, where there are others much like them."""

import json
from dataclasses import replace

import pytest

from bot.records import Board, CrewRecord, Home, PostedMessage, StoredOffer, StoredPerson
from bot.rules.state.crew import Crew
from bot.rules.state.events import LoggedAction
from bot.store import boards, crews, messages, offers, people, servers

SERVERS = {"a": 1, "b": 1, "c": 2}  # by crew


def record(crew_id):
    return CrewRecord(crew_id, SERVERS[crew_id], Home(ord(crew_id)), Crew(name=crew_id), revision=1)


@pytest.fixture(autouse=True)
async def three_crews(db):
    await db.commit(*(write for crew_id in SERVERS for write in crews.save(None, record(crew_id))))


async def stale(db):
    return {board.crew_id: board.stale for board in await boards.known(db)}


async def test_a_board_is_stale_when_it_is_behind_or_was_marked(db):
    await db.commit(*(boards.replace_with(Board(crew_id, 5, ord(crew_id), revision=1))[-1] for crew_id in SERVERS))
    await db.commit(boards.mark_stale("a"), *crews.save(record("c"), replace(record("c"), revision=2)))
    assert await stale(db) == {"a": True, "b": False, "c": True}


async def test_giving_up_on_a_board_leaves_the_one_that_has_replaced_it(db):
    await db.commit(*boards.replace_with(Board("a", 5, 11, revision=1)))
    await db.commit(*boards.list_for_take_down("a", 10))
    assert (await stale(db), await boards.old(db)) == ({"a": False}, [])
    await db.commit(*boards.list_for_take_down("a", 11))
    assert (await stale(db), await boards.old(db)) == ({}, [(11, 1, 5)])


async def test_a_crew_that_moves_forgets_only_its_own_messages_in_other_channels(db):
    posted = [PostedMessage(*place, controls=()) for place in (("a", 5, 10), ("a", 6, 11), ("b", 6, 12))]
    await db.commit(*(write for message in posted for write in messages.add(message)))
    await db.commit(messages.forget_outside("a", 5))
    assert [*await messages.of_crew(db, "a"), *await messages.of_crew(db, "b")] == [posted[0], posted[2]]


async def test_a_servers_wardens_are_listed_by_crew_and_by_name(db):
    seats = [("a", "Zed", True), ("a", "Ada", True), ("a", "Bo", False), ("b", "Cy", True), ("c", "Di", True)]
    for user_id, (crew_id, name, warden) in enumerate(seats):
        person = StoredPerson(name, name)
        await db.commit(people.add(SERVERS[crew_id], user_id, person), people.add_member(crew_id, name, warden=warden))
    assert await people.wardens_by_crew(db, 1) == {"a": ["Ada", "Zed"], "b": ["Cy"]}


async def test_a_servers_people_are_forgotten_with_its_last_crew_whatever_other_servers_have(db):
    await db.commit(people.add(1, 7, StoredPerson("here", "Ada")), people.add(2, 7, StoredPerson("there", "Ada")))
    for crew_id, is_known in (("a", True), ("b", False)):
        await db.commit(crews.hide(crew_id), crews.forget_people_without_crews(1))
        assert bool(await people.find(db, 1, 7)) == is_known
    assert await people.find(db, 2, 7)


async def test_a_purge_goes_ahead_on_its_last_day_and_not_before(db):
    for days, left in ((29, 2), (30, 0)):
        await db.commit(*servers.set_presence([1], servers.Presence(7, absent_days=days)), *servers.purge(1, 30))
        assert (await crews.count(db, 1), await crews.count(db, 2)) == (left, 1)


async def test_a_server_with_no_crews_has_all_of_its_allowance_for_imports(db):
    assert await crews.imported(db, 3) == (0, 0)


def offer(offer_id, label="Reveal", **arguments):
    return StoredOffer(offer_id, "a", offer_id, None, LoggedAction(key="check", arguments=arguments), label)


async def test_an_offer_lapses_and_is_swept_away_at_the_same_moment(db):
    await db.commit(offers.add(offer("o"), revision=1, expires_at=100))
    for now, is_open in ((99, True), (100, False)):
        assert bool(await offers.find(db, 1, "o", now)) == is_open
        await db.commit(offers.expire(now))
        assert bool(await offers.of_guild(db, 1)) == is_open


async def test_an_old_reveal_answers_no_call_and_an_old_button_is_a_question_of_its_own(db):
    for version, each in ((2, offer("old")), (2, offer("other", "Roll again")), (3, offer("new", calls=["c1"]))):
        write = offers.add(each, revision=1, expires_at=100)
        (row,) = write.rows
        document = json.dumps(json.loads(row["document"]) | {"format": version})
        await db.commit(write._replace(rows=[row | {"document": document, "idempotency_key": None}]))
    found = {each.idempotency_key: each.request.arguments for each in await offers.of_guild(db, 1)}
    assert found == {"old": {"calls": []}, "other": {}, "new": {"calls": ["c1"]}}


async def test_a_crew_with_a_role_may_have_players_whom_the_bot_has_not_seen():
    assert replace(record("a"), role_id=9).seating.has_role and not record("a").seating.has_role
