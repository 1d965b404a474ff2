"""The log, newest first."""

from collections.abc import Mapping
from dataclasses import replace

from bot.records import Logged
from bot.service.use_cases.reports import LOG_PAGE, LogPage
from bot.views.markup import plain
from bot.views.message import Button, Control, Menu, Option, Reply, in_rows
from bot.views.pages import MAX_SECTION, Block, page_of
from bot.views.results import entered_dice
from bot.views.verbs import Verb, custom_id
from bot.views.words import books, events, rewinds
from bot.views.words.titles import title_and_result, title_of

_MAX_LINES = 6
_MAX_SUMMARY = MAX_SECTION - 50


def log_page(log: LogPage) -> Reply:
    record = log.record
    page = page_of(_summary(logged, log.names) for logged in log.entries)
    shown = log.entries[: len(page.blocks)]
    newest, oldest = shown[0].number, shown[-1].number
    options = [Option(f"#{one.number} {title_and_result(one.entry)}{_mark(one)}", str(one.number)) for one in shown]
    controls: list[Control] = [Menu("Open an entry", custom_id(Verb.ENTRY, record.id), options)]
    if newest < record.revision:
        controls.append(Button("Newer", custom_id(Verb.LOG, record.id, newest + LOG_PAGE)))
    if oldest > 1:
        controls.append(Button("Older", custom_id(Verb.LOG, record.id, oldest - 1)))
    footer = f"Entries {newest:,} to {oldest:,} of {record.revision:,}"
    return Reply("**Log**", replace(page, total=1).embed(record.crew.name, [footer]), in_rows(controls))


def _mark(logged: Logged) -> str:
    return f" · {rewinds.mark(logged)}" if logged.undone else ""


def _summary(logged: Logged, names: Mapping[str, str]) -> Block:
    entry, title = logged.entry, plain(title_of(logged.entry))
    struck_out = logged.undone and not rewinds.what_stays(entry)
    heading = f"#{logged.number} {f'~~{title}~~' if struck_out else title}{_mark(logged)}"
    summary = "Imported" if entry.imported else plain(logged.author or "Someone")
    summary += f" · <t:{int(entry.at.timestamp())}:f>" if entry.at else ""
    reason = f"*{plain(entry.reason)}*" if entry.reason else ""
    told = [*events.in_brief(entry, names), *(line for line, _ in books.changed(entry))]
    bare_dice = f"🎲 {', '.join(map(str, entry.dice))}" if entry.dice and not told else ""
    lines = [line for line in (reason, entered_dice(entry), bare_dice, *told) if line]
    for index, line in enumerate(lines):
        if index == _MAX_LINES or len(summary) + len(line) > _MAX_SUMMARY:
            return Block(f"{summary}\n…and {len(lines) - index} more in the full entry", heading)
        summary += f"\n{line}"
    return Block(summary, heading)
