"""The log, newest first."""

from collections.abc import Mapping
from dataclasses import replace

from bot.service.reports import LOG_PAGE, LogPage
from bot.store.ledger import Logged
from bot.ui import wording
from bot.ui.markup import plain
from bot.ui.message import Reply, button, custom_id, menu, packed
from bot.ui.pages import MAX_SECTION, Block, page_of
from bot.ui.results import entered_dice

_MAX_LINES = 6
_MAX_SUMMARY = MAX_SECTION - 50


def log_page(log: LogPage) -> Reply:
    account = log.account
    page = page_of(_summary(logged, log.names) for logged in log.entries)
    shown = log.entries[: len(page.blocks)]
    newest, oldest = shown[0].number, shown[-1].number
    options = [(f"#{number} {entry.headline}", str(number)) for number, entry, _ in shown]
    controls = [menu("Show an entry in full", custom_id("entry", account.id), options)]
    if newest < account.revision:
        controls.append(button("Newer", custom_id("log", account.id, newest + LOG_PAGE)))
    if oldest > 1:
        controls.append(button("Older", custom_id("log", account.id, oldest - 1)))
    footer = f"Entries {newest:,} to {oldest:,} of {account.revision:,}"
    return Reply(replace(page, total=1).card("Log", crew=account.crew.name, footer=[footer]), packed(controls))


def _summary(logged: Logged, names: Mapping[str, str]) -> Block:
    number, entry, author = logged
    heading = f"#{number} {plain(entry.title)}"
    summary = "Imported" if entry.imported else plain(author or "Someone")
    summary += f" · <t:{int(entry.at.timestamp())}:f>" if entry.at else ""
    reason = f"*{plain(entry.reason)}*" if entry.reason else ""
    told = [*wording.in_brief(entry.events, names), *(line for line, _ in wording.books(entry.events))]
    bare_dice = f"🎲 {', '.join(map(str, entry.dice))}" if entry.dice and not told else ""
    lines = [line for line in (reason, entered_dice(entry), bare_dice, *told) if line]
    for index, line in enumerate(lines):
        if index == _MAX_LINES or len(summary) + len(line) > _MAX_SUMMARY:
            return Block(f"{summary}\n…and {len(lines) - index} more in the full entry", heading)
        summary += f"\n{line}"
    return Block(summary, heading)
