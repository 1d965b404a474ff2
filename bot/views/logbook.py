"""The log, newest first."""

from collections.abc import Mapping
from dataclasses import replace

from bot.records import Logged
from bot.rules.actions.warden import EditCrew
from bot.rules.catalog import is_quiet
from bot.rules.state.entry import Entry
from bot.rules.state.events import Rewound
from bot.service.evenings import is_story, runs
from bot.service.use_cases.reports import LOG_PAGE, LogPage
from bot.views.markup import plain
from bot.views.message import Button, Control, Menu, Option, Reply, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id
from bot.views.words import changes, events, rewinds, sentences
from bot.views.words.clauses import clauses
from bot.views.words.titles import headline, title_and_result

_MAX_DETAIL = 100


def log_page(log: LogPage) -> Reply:
    record = log.record
    dated = {run[0].number for run in runs(log.entries)}
    page = page_of(_summary(logged, log.names, dated=logged.number in dated) for logged in log.entries)
    shown = log.entries[: len(page.blocks)]
    newest, oldest = shown[0].number, shown[-1].number
    options = [Option(f"#{one.number} {_in_the_menu(one.entry)}{_mark(one)}", str(one.number)) for one in shown]
    controls: list[Control] = [Menu("Open an entry", custom_id(Verb.ENTRY, record.id), options)]
    if newest < record.revision:
        controls.append(Button("Newer", custom_id(Verb.LOG, record.id, newest + LOG_PAGE)))
    if oldest > 1:
        controls.append(Button("Older", custom_id(Verb.LOG, record.id, oldest - 1)))
    footer = f"Entries {newest:,} to {oldest:,} of {record.revision:,}"
    return Reply("**Log**", replace(page, total=1).embed(record.crew.name, [footer]), in_rows(controls))


def _in_the_menu(entry: Entry) -> str:
    return headline(entry) if entry.first(Rewound) else title_and_result(entry)


def _mark(logged: Logged) -> str:
    return f" · {rewinds.mark(logged)}" if logged.undone else ""


def _summary(logged: Logged, names: Mapping[str, str], *, dated: bool) -> Block:
    entry, said = logged.entry, _said(logged.entry, names)
    struck_out = logged.undone and not rewinds.what_stays(entry)
    author = "Imported" if entry.imported else plain(logged.author or "Someone")
    date = f"<t:{int(entry.at.timestamp())}:D>\n" if dated and entry.at else ""
    signature = f"{author}{', dice entered' * bool(entry.entered)}"
    return Block(f"{date}**#{logged.number}** {f'~~{said}~~' if struck_out else said}{_mark(logged)} ({signature})")


def _said(entry: Entry, names: Mapping[str, str]) -> str:
    if clauses(entry, answering=False) and (is_story(entry) or entry.key != EditCrew.key):
        return sentences.sentence([entry])
    details = [*changes.changed(entry), *([] if entry.first(Rewound) else events.story(entry, names))]
    said = plain(headline(entry))
    if entry.dice and not entry.events:  # a log written by hand
        details = [f"🎲 {', '.join(map(str, entry.dice))}"]
    if details and len(brief := " ".join(details[0].replace("**", "").splitlines())) <= _MAX_DETAIL:
        more = f" (and {len(details) - 1} more)" if len(details) > 1 else ""
        said = (brief if is_quiet(entry) else f"{said} · {brief}").removesuffix(".") + more
    return said + (f": *{plain(entry.reason)}*" if entry.reason else "")
