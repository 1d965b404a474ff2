"""Take backs among entries that an older release wrote, or that today's rules would not play as they were logged."""

import json

import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.roster import RemoveCharacter
from bot.service.requests import AddPlayers, TakeBack
from bot.store import ledger
from bot.views import notices
from tests.helpers.without_discord import LEE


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


async def test_a_reversal_of_an_entry_with_no_sentence_gives_its_title(books):
    undo = {"at": "2026-01-02T20:00:00Z", "events": [{"type": "rewound", "direction": "undo", "number": 1}]}
    await books.bring_in([{"at": "2026-01-01T20:00:00Z", "title": "A brawl"}, undo])
    assert await books.story() == ["The Warden took back an earlier entry (A brawl)."]


async def test_what_the_first_release_dismissed_is_quoted_by_its_label(books):
    dismissed = {"title": "Dismissed", "events": [{"type": "removed", "label": "Fine of 500cr"}]}
    await books.bring_in([dismissed])
    assert await books.story() == ["The Warden struck off “Fine of 500cr”."]


def test_a_question_from_the_first_release_had_no_label_to_repeat():
    assert [notices.answered(label).text for label in ("", "Yes")] == ["-# Answered", "-# Answered: Yes"]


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


async def test_the_first_release_is_told_from_its_titles_and_labels(books):
    called = {"title": "Outlaw Check called", "reason": "Customs", "events": [{"type": "added", "label": "A check"}]}
    job = {"type": "removed", "label": "Job: Heist (worth 2)"}
    done = {"title": "Shadow work done", "events": [job, {"type": "added", "label": "Cargo"}]}
    await books.bring_in([called, done])
    assert await books.story() == [
        "The Warden called for an Outlaw Check: *Customs*.",
        "The crew finished Heist in the shadows, for Cargo.",
    ]
    assert (await books.opened(2)).lines == ["On the books: Cargo", "Off the books: Job: Heist (worth 2)"]
