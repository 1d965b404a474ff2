"""What the worker processes run. It imports no discord.py, which would double a worker's size."""

from functools import partial

from bot.errors import Unreadable
from bot.records import CrewRecord
from bot.service import exports
from bot.service.chapters import chapters
from bot.service.exports import Exportable
from bot.service.history import LogLocation, opened
from bot.service.requests import ExportFormat
from bot.views import crews, odds, recap, wiki
from bot.views.message import Reply
from bot.views.words.titles import title_of


def chart_of(record: CrewRecord, log: LogLocation) -> Reply:
    from bot.views.chart import chart  # matplotlib costs a second and 50 MB, so it waits until someone asks

    with opened(log) as history:
        return chart(record, history)


def odds_of(record: CrewRecord, log: LogLocation, page_number: int) -> Reply:
    with opened(log) as history:
        return odds.odds(record, history, page_number)


def recap_of(record: CrewRecord, log: LogLocation, last: int | None, before: int | None) -> Reply:
    with opened(log) as history:
        return recap.recap(record, next(chapters(history.newest_first(last))), before)


def export_of(source: Exportable, log: LogLocation, format: ExportFormat, upload_limit: int) -> Reply:
    name = source.listing.name
    with opened(log) as history:
        try:
            if format == "json":
                pieces = partial(exports.as_json, source.crew(), history, title_of)
            else:
                pieces = partial(wiki.as_markdown, source.crew(), history)
            return crews.export(name, log.length, format, exports.packed(pieces, upload_limit))
        except Unreadable:
            raw = exports.packed(partial(exports.as_stored, source.document, history), upload_limit)
            return crews.export(name, log.length, format, raw, readable=False)
