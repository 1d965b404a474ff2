"""The log, newest first."""

from collections.abc import Mapping
from dataclasses import replace

from bot.records import Logged
from bot.rules.actions.catalog import is_quiet
from bot.rules.actions.checks import check_name
from bot.rules.actions.creditor import EditCrew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Rewound
from bot.service.story.evenings import is_story, split_into_evenings
from bot.service.use_cases.reports import LOG_PAGE, LogPage
from bot.views.markup import plain
from bot.views.message import Button, Control, Menu, Option, Reply, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id
from bot.views.words import changes, events, rewinds, sentences
from bot.views.words.clauses import clauses
from bot.views.words.titles import headline, title_and_result, verdict

_MAX_DETAIL = 100  # characters. A longer detail is left for whoever opens the entry


def log_page(log: LogPage) -> Reply:
    """As many of the entries as fit, each in a line, with a menu to open one and buttons to turn the page."""
    record = log.record
    # The page runs from newest to oldest, and a date stands above the newest entry of each evening.
    dated_numbers = {evening[0].number for evening in split_into_evenings(log.entries)}
    summaries = [_summary(logged, log.names, dated=logged.number in dated_numbers) for logged in log.entries]
    page = page_of(summaries)
    shown = log.entries[: len(page.blocks)]
    newest = shown[0].number
    oldest = shown[-1].number

    options = [_menu_option(logged) for logged in shown]
    controls: list[Control] = [Menu("Open an entry", custom_id(Verb.ENTRY, record.id), options)]
    if newest < record.revision:
        controls.append(Button("Newer", custom_id(Verb.LOG, record.id, newest + LOG_PAGE)))
    if oldest > 1:
        controls.append(Button("Older", custom_id(Verb.LOG, record.id, oldest - 1)))

    # The Older button shows the entries that did not fit, so the footer must not say "Page 1 of 2".
    only_page = replace(page, total=1)
    footer = f"Entries {newest:,} to {oldest:,} of {record.revision:,}"
    return Reply("**Log**", only_page.embed(record.crew.name, [footer]), in_rows(controls))


def _menu_option(logged: Logged) -> Option:
    entry = logged.entry
    title = headline(entry) if entry.first(Rewound) else title_and_result(entry)
    return Option(f"#{logged.number} {title}{_undone_mark(logged)}", str(logged.number))


def _undone_mark(logged: Logged) -> str:
    return f" · {rewinds.mark(logged)}" if logged.undone else ""


def _summary(logged: Logged, names: Mapping[str, str], *, dated: bool) -> Block:
    """The entry's line in the log: its number, what happened, and who did it."""
    entry = logged.entry
    description = _description(entry, names)
    if logged.undone and not rewinds.what_stays(entry):
        description = f"~~{description}~~"
    signature = "Imported" if entry.imported else plain(logged.author or "Someone")
    if entry.entered:
        signature += ", dice entered"
    text = f"**#{logged.number}** {description}{_undone_mark(logged)} ({signature})"
    if dated and entry.at:
        text = f"<t:{int(entry.at.timestamp())}:D>\n{text}"
    return Block(text)


def _description(entry: Entry, names: Mapping[str, str]) -> str:
    """What happened: the recap's sentence if the entry has one, and otherwise its headline."""
    if _has_a_sentence(entry):
        return _with_its_checks(sentences.sentence([entry]), entry)
    description = _headline_with_a_detail(entry, names)
    if entry.reason:
        description += f": *{plain(entry.reason)}*"
    return description


def _with_its_checks(sentence: str, entry: Entry) -> str:
    """The recap's sentence, then the verdict of any check that it does not name. The recap has no room for those."""
    untold = [check for check in entry.all(Checked) if f" {check_name(check.track)}" not in sentence]
    return " ".join([sentence, *(f"{check_name(check.track)} {verdict(check)}." for check in untold)])


def _has_a_sentence(entry: Entry) -> bool:
    # The clause for an edit of the crew is about its creditor, and says nothing useful of a new name or channel.
    if entry.key == EditCrew.key and not is_story(entry):
        return False
    return bool(clauses(entry, answers_earlier_clause=False))


def _headline_with_a_detail(entry: Entry, names: Mapping[str, str]) -> str:
    """The headline, then the first detail if it is short: "Crew edited · A is now called B (and 2 more)"."""
    heading = plain(headline(entry))
    details = _details(entry, names)
    if not details:
        return heading
    first_detail = _on_one_line(details[0])
    if len(first_detail) > _MAX_DETAIL:
        return heading
    # A quiet action, such as a tap on Stress, is clear from its detail alone.
    text = first_detail if is_quiet(entry) else f"{heading} · {first_detail}"
    text = text.removesuffix(".")
    if len(details) > 1:
        text += f" (and {len(details) - 1} more)"
    return text


def _on_one_line(text: str) -> str:
    """The text with no bold and no line breaks. A block quote loses its mark, which works only at a line's start."""
    lines = text.replace("**", "").splitlines()
    return " ".join(line.removeprefix("> ") for line in lines)


def _details(entry: Entry, names: Mapping[str, str]) -> list[str]:
    """The lines of the entry's result, with the changes to the books first."""
    if entry.dice and not entry.events:  # an entry that was written by hand
        faces = ", ".join(str(face) for face in entry.dice)
        return [f"🎲 {faces}"]
    details = list(changes.changed(entry))
    if not entry.first(Rewound):
        details.extend(events.story(entry, names))
    return details
