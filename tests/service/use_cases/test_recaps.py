from datetime import timedelta

import pytest

from bot.service.story import evenings
from bot.service.use_cases import recaps, reports
from tests.helpers.logs import START
from tests.helpers.written_logs import written_entry


def written(day, key="payday"):
    """An entry of a file, made on that day."""
    return {"at": (START + timedelta(days=day)).isoformat(), "action": {"key": key}}


async def recap(books, last=None):
    return await recaps.recap(books.ctx(), await books.record(), last)


@pytest.mark.parametrize(
    ("earliest", "has_earlier"), [(written_entry(1), True), (written_entry(1, reason=None), False)]
)
async def test_earlier_is_offered_only_if_there_is_more_to_tell(books, monkeypatch, earliest, has_earlier):
    monkeypatch.setattr(recaps, "_CHUNK", 3)
    await books.bring_in(
        [earliest, *[written_entry(2, reason=None)] * 7, *(written_entry(3, str(number)) for number in range(4))]
    )
    found = await recaps.recap(books.ctx(), await books.record())
    assert (len(found.evenings), found.previous_ends_at) == (1, 8 if has_earlier else None)


async def test_a_long_run_of_nothing_is_not_read_to_its_end(books):
    await books.bring_in(
        [
            *[written_entry(2, reason=None)] * evenings.MAX_ENTRIES,
            *(written_entry(3, str(number)) for number in range(4)),
        ]
    )
    assert "Earlier" in (await books.recap()).labels
    nothing = await books.recap(last=evenings.MAX_ENTRIES)
    assert (nothing.body, nothing.labels) == ("Nothing has happened yet.", [])


@pytest.mark.parametrize(
    ("nothing_for", "is_more", "story", "labels"),
    [(5, True, ["Entry: *Long ago*."], ["Show the table"]), (6, True, [], ["Earlier"]), (6, False, [], [])],
)
async def test_a_recap_reaches_back_only_so_many_entries(books, monkeypatch, nothing_for, is_more, story, labels):
    monkeypatch.setattr(recaps, "MAX_ENTRIES", 6)
    log = [
        *[written_entry(1, "Long ago")] * is_more,
        *(written_entry(2 + day, reason=None) for day in range(nothing_for)),
    ]
    await books.bring_in(log)
    said = await books.recap(last=len(log))
    assert ([line[2:] for line in said.lines if line.startswith("- ")], said.labels) == (story, labels)
    assert ("Only bookkeeping here." in said) == ("Earlier" in labels)


async def test_an_evening_longer_than_the_limit_is_told_in_parts(books):
    await books.bring_in([written_entry(1, str(number)) for number in range(evenings.MAX_ENTRIES + 1)])
    found = await recaps.recap(books.ctx(), await books.record(), evenings.MAX_ENTRIES + 1)
    assert ([len(evening.entries) for evening in found.evenings], found.previous_ends_at) == ([evenings.MAX_ENTRIES], 1)


async def test_a_recap_of_fewer_than_four_lines_adds_earlier_evenings(books):
    first = [written(0, "register"), written(0), written(0, "add_players")]
    await books.bring_in([*first, *[written(1)] * 4])

    four_lines = await recap(books)
    assert ([len(evening.parts) for evening in four_lines.evenings], four_lines.previous_ends_at) == ([4], 3)
    three_lines = await recap(books, last=6)
    assert ([len(evening.parts) for evening in three_lines.evenings], three_lines.previous_ends_at) == ([1, 3], None)


async def test_an_evening_of_more_than_250_entries_is_told_in_parts(books):
    await books.bring_in([written(0, "register"), *[written(0)] * 250])
    assert (await recap(books, last=250)).previous_ends_at is None
    assert (await recap(books, last=251)).previous_ends_at == 1


async def test_a_button_from_before_a_backup_was_restored_opens_the_newest_page(books):
    await books.bring_in([written(0)] * 7)
    assert (await recap(books, last=99)).last == 8
    page = await reports.log(books.ctx(), await books.record(), 99)
    assert [logged.number for logged in page.entries] == [8, 7, 6, 5, 4, 3]
