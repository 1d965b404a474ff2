"""Entries as someone might write them in a file, leaving out what the bot itself would have recorded."""

from bot.views.wiki import as_markdown

WHEN = "2026-01-02T20:00:00Z"


def written_entry(day=None, reason="Something happened", **more):
    at = {"at": f"2026-01-{day:02}T20:00:00Z"} if day else {}
    return {"reason": reason, **at, **more}


def written_change(field, before, after, **whose):
    return {"type": "changed", "field": field, "before": before, "after": after, **whose}


def moving_debt(before, after, key="add_debt", **more):
    return {"at": WHEN, "action": {"key": key}, "events": [written_change("debt", before, after)], **more}


async def evening_on_the_wiki_page(books, *log):
    await books.bring_in(log, debt=7)
    return await books.read_log(lambda crew, entries: "\n".join(as_markdown(crew, entries)))
