"""What the worker processes run. It imports no discord.py, which would double a worker's size."""

import os
from functools import cache, partial
from importlib import import_module
from tempfile import TemporaryDirectory

from bot.errors import Unreadable
from bot.records import CrewRecord
from bot.service.log_reader import LogLocation, opened
from bot.service.requests import ExportFormat
from bot.service.transfer import exports
from bot.service.transfer.exports import Exportable
from bot.views import crews, odds, wiki
from bot.views.message import Reply
from bot.views.words.titles import title_of


@cache
def _load_matplotlib() -> None:
    """Imports matplotlib with only its bundled fonts. It costs a second and 50 MB, so it waits until someone asks.

    A scan of the system's fonts can outlast a chart's time limit. matplotlib saves the list of fonts that it found,
    and this short one must not take the place of the list that other programs use.
    """
    with TemporaryDirectory() as folder:
        os.environ.update(MPL_IGNORE_SYSTEM_FONTS="1", MPLCONFIGDIR=folder)
        import_module("matplotlib.font_manager")


def chart_of(record: CrewRecord, location: LogLocation) -> Reply:
    _load_matplotlib()
    from bot.views.chart import chart

    with opened(location) as log:
        return chart(record, log.oldest_first())


def statement_of(record: CrewRecord, location: LogLocation) -> Reply:
    _load_matplotlib()
    from bot.views.statement import statement

    with opened(location) as log:
        return statement(record, log.oldest_first())


def earlier_chart_of(record: CrewRecord, location: LogLocation, *, revision: int) -> Reply:
    """Returns the chart as it was when the log ended at that entry."""
    _load_matplotlib()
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
                pieces = partial(exports.as_json, source.crew(), log, title_of, source.catches)
            else:
                pieces = partial(wiki.as_markdown, source.crew(), log)
            file = exports.to_upload(pieces, upload_limit)
            return crews.export(name, location.length, format, file, has_catches=bool(source.catches))
        except Unreadable:
            raw = exports.to_upload(partial(exports.as_stored, source.document, log), upload_limit)
            return crews.export(name, location.length, format, raw, readable=False)
