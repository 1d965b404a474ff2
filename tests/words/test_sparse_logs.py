"""Logs that were written by hand, which may leave out anything that the bot itself would have recorded."""

import asyncio

from bot.service import evenings
from bot.service.log_reader import locate, opened
from bot.views.chart import course_of
from bot.views.wiki import as_markdown

WHEN = "2026-01-02T20:00:00Z"


async def read(b, reader):
    record = await b.record()

    def as_a_worker_does():
        with opened(locate(b.services, record.id, record.revision)) as log:
            return reader(record.crew, log)

    return await asyncio.to_thread(as_a_worker_does)


async def test_an_evening_with_no_date_is_on_the_wiki_page_as_undated(b, monkeypatch):
    monkeypatch.setattr(evenings, "MAX_ENTRIES", 1)  # or the import's own entry would give the evening its date
    await b.bring_in([{"title": "A brawl", "reason": "Over a debt"}])
    page = await read(b, lambda crew, log: "\n".join(as_markdown(crew, log)))
    assert page.index("### Undated") < page.index("Over a debt")


async def test_a_failed_check_with_no_score_beside_it_is_charted_at_the_score_that_it_was_rolled_against(b):
    check = {"type": "checked", "track": "debt", "score": 7, "faces": [3], "kept": 3}
    row = {"type": "drawn", "track": "debt", "name": "Anxiety", "text": "Pay."}
    await b.bring_in([{"events": [check, row]}])
    course = await read(b, lambda _, log: course_of(log.oldest_first()))
    assert [failure.score for failure in course.failures] == [7]


async def test_a_reversal_of_an_entry_that_is_not_in_the_log_is_told_without_it(b):
    rewound = {"type": "rewound", "direction": "undo", "number": 0, "action": {"key": "payday"}}
    await b.bring_in([{"at": WHEN, "events": [rewound]}])
    assert await b.story() == ["The Warden took back an earlier entry."]


async def test_a_job_with_no_name_is_called_by_its_label(b):
    job = {"shelf": "format_1", "id": "1", "words": "The *big* heist", "was": "jobs"}
    await b.bring_in([{"at": WHEN, "action": {"key": "add_job"}, "events": [{"type": "added", "thing": job}]}])
    (line,) = await b.story()
    assert r"The \*big\* heist" in line


async def test_a_part_of_a_take_back_gives_no_order_when_it_stands_alone(b):
    seized = {"type": "seized", "character": "Ada", "number": 1, "after_all": True}
    await b.bring_in([{"title": "A brawl", "events": [seized]}])
    assert (await b.opened(1)).orders == []
