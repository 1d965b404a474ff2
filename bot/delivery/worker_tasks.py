"""What the worker processes run. It imports no discord.py, which would double a worker's size."""

from functools import partial

from bot.errors import Unreadable
from bot.records import CrewRecord
from bot.service.log_reader import LogLocation, opened
from bot.service.requests import ExportFormat
from bot.service.transfer import exports
from bot.service.transfer.exports import Exportable
from bot.views import crews, odds, wiki
from bot.views.message import Reply
from bot.views.words.titles import title_of


def chart_of(record: CrewRecord, location: LogLocation) -> Reply:
    from bot.views.chart import chart  # matplotlib costs a second and 50 MB, so it waits until someone asks

    with opened(location) as log:
        return chart(record, log.oldest_first())


def statement_of(record: CrewRecord, location: LogLocation) -> Reply:
    from bot.views.statement import statement  # it draws the chart

    with opened(location) as log:
        return statement(record, log.oldest_first())


def earlier_chart_of(record: CrewRecord, location: LogLocation, *, revision: int) -> Reply:
    """Returns the chart as it was when the log ended at that entry."""
    from bot.views.chart import chart

    with opened(location) as log:
        return chart(record, log.as_it_was_at(revision))


def tally_of(record: CrewRecord, location: LogLocation) -> Reply:
    with opened(location) as log:
        return odds.tally(record, log)


def export_of(source: Exportable, location: LogLocation, format: ExportFormat, upload_limit: int) -> Reply:
    """Returns a reply with the crew's file. If its books do not load, the file has them raw, as they are stored."""
    name = source.listing.name
    with opened(location) as log:
        try:
            if format == "json":
                pieces = partial(exports.as_json, source.crew(), log, title_of)
            else:
                pieces = partial(wiki.as_markdown, source.crew(), log)
            file = exports.to_upload(pieces, upload_limit)
            return crews.export(name, location.length, format, file)
        except Unreadable:
            raw = exports.to_upload(partial(exports.as_stored, source.document, log), upload_limit)
            return crews.export(name, location.length, format, raw, readable=False)
