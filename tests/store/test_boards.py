from dataclasses import replace

import pytest

from bot.records import Board
from bot.store import boards, crews
from tests.helpers.rows import SERVERS, record


async def stale(db):
    return {board.crew_id: board.stale for board in await boards.known(db)}


@pytest.mark.usefixtures("three_crews")
async def test_a_board_is_stale_when_it_is_behind_or_was_marked(db):
    await db.commit(*(boards.replace_with(Board(crew_id, 5, ord(crew_id), revision=1))[-1] for crew_id in SERVERS))
    await db.commit(boards.mark_stale("a"), *crews.save(record("c"), replace(record("c"), revision=2)))
    assert await stale(db) == {"a": True, "b": False, "c": True}


@pytest.mark.usefixtures("three_crews")
async def test_giving_up_on_a_board_leaves_the_one_that_has_replaced_it(db):
    await db.commit(*boards.replace_with(Board("a", 5, 11, revision=1)))
    await db.commit(*boards.list_for_take_down("a", 10))
    assert (await stale(db), await boards.old(db)) == ({"a": False}, [])
    await db.commit(*boards.list_for_take_down("a", 11))
    assert (await stale(db), await boards.old(db)) == ({}, [(11, 1, 5)])
