import json

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.income import Payday
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.roster import RemoveCharacter
from bot.service import take_back_plan
from bot.service.requests import AddPlayers, Redo, TakeBack, Undo
from bot.store import ledger
from tests.helpers.steps import A_LEAVE, CRIME, DEBT
from tests.helpers.without_discord import LEE, SAM


async def stored(books, number):
    (raw,) = await ledger.raw_between(books.services.db, (await books.record()).id, number, number)
    return json.loads(raw.document)


async def test_the_last_entry_of_the_first_release_is_taken_back_from_the_books_as_they_are(books):
    await books.open(outlaw=3)
    await books.do(AddOutlaw(amount=2))
    changed = {"type": "changed", "field": "outlaw", "before": 3, "after": 5}
    await books.overwrite(2, {"format": 1, "log": [{"title": "Outlaw added", "events": [changed]}]})
    assert (await books.take_back(2)).lines == ["Outlaw 5 → 3"]


async def test_a_take_back_that_did_not_record_who_got_a_character_back_moves_no_share_later(books):
    await books.aboard()
    unrelated = await books.entry(AddOutlaw(amount=1))
    died = await books.entry(RemoveCharacter(target="Brann", fate="died"))
    await books.answer(Payday(), "Split 2 ways", 3, 3)
    returned = await books.entry(TakeBack(entry=died))
    document = await stored(books, returned)
    del document["log"][0]["events"][0]["players_back"]
    await books.overwrite(returned, document)
    assert (await books.take_back(unrelated)).lines == ["Outlaw 1 → 0"]


async def test_an_entry_that_cannot_be_played_again_stands_in_the_way_unless_the_take_back_cures_it(books):
    await books.aboard(credits=100)
    await books.do(AddPlayers(users=(LEE,)))
    unrelated = await books.entry(AddOutlaw(amount=1))
    first, second = [await books.entry(SpendCredits(amount=50, target="Ada")) for _ in range(2)]
    document = await stored(books, second)
    document["log"][0]["action"]["arguments"]["amount"] = 70
    await books.overwrite(second, document)
    assert f"#{second} (Credits spent) cannot be played again. It rests on" in await books.refused(
        TakeBack(entry=unrelated)
    )
    assert "Credits now: Ada 30cr" in await books.take_back(first)


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        (ReduceOutlaw(amount=1), "#4 (Outlaw reduced) depends on it. Without #2: Outlaw is already 0"),
        (None, "#4 (Outlaw added) cannot be played again. It was made by version 1.0.0"),
    ],
)
async def test_what_follows_an_entry_of_the_first_release_is_judged_by_the_books_that_it_left(books, later, cause):
    old = {"format": 1, "log": [{"title": "Outlaw added"}]}
    await books.open()
    await books.play(AddOutlaw(amount=1), AddPlayers(users=(LEE,)), later or AddOutlaw(amount=1))
    for number in (2,) if later else (2, 4):
        await books.overwrite(number, old)
    assert cause in await books.refused(TakeBack(entry=2))


@pytest.mark.parametrize(
    ("rewinds", "overlaps"),
    [
        ([Undo(), Undo(), Redo(), Redo()], False),
        ([TakeBack(entry=2), Undo()], False),
        ([TakeBack(entry=2)], True),
    ],
)
async def test_only_an_earlier_take_back_that_stands_shortens_the_reach_of_another(
    books, monkeypatch, rewinds, overlaps
):
    await books.open()
    await books.play(CRIME, CRIME, *rewinds)
    monkeypatch.setattr(take_back_plan, "REACH", len(rewinds))
    if overlaps:
        assert "entries can be played again without it" in await books.refused(TakeBack(entry=3))
    else:
        assert (await books.take_back(3)).lines == ["Outlaw 2 → 1"]


async def test_an_entry_from_the_first_release_that_is_in_the_way_is_called_by_its_own_title(books):
    await books.open()
    await books.play(CRIME, (Check(track="outlaw"), 20))
    await books.overwrite(3, {"format": 1, "log": [{"title": "Outlaw Check"}]})
    assert "because #3 (Outlaw Check) cannot be played again" in await books.refused(TakeBack(entry=2))


async def test_a_take_back_reaches_as_far_as_its_limit_and_no_further(books, monkeypatch):
    monkeypatch.setattr(take_back_plan, "REACH", 3)
    monkeypatch.setattr(take_back_plan, "_CHUNK", 2)
    await books.open()
    for amount in (1, 2, 3, 4, 5):
        await books.do(AddOutlaw(amount=amount))
    assert "Only the last 3 entries" in await books.refused(TakeBack(entry=2))
    assert "There is no entry #7. The log ends at #6." in await books.refused(TakeBack(entry=7))
    assert (await books.take_back(3)).lines == ["Outlaw 15 → 13"]
    assert "Only the last 3 entries" in await books.refused(TakeBack(entry=6)), "the replay must start at #3"


@pytest.mark.parametrize("checked_since", [True, False])
async def test_taking_back_the_last_check_lets_a_player_roll_at_once(books, checked_since):
    await books.aboard(debt=5)
    first = await books.entry(DEBT, 20)
    await books.play((DEBT, 20) if checked_since else AddOutlaw(amount=1))
    await books.take_back(first)
    if checked_since:
        assert "moments ago" in await books.refused(DEBT, by=SAM)
    else:
        assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_the_end_of_a_leave_cannot_be_taken_back_under_a_later_leave(books):
    await books.open()
    await books.play(*A_LEAVE, *A_LEAVE)
    assert "already on leave" in await books.refused(TakeBack(entry=3))
