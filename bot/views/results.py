"""One action as one message: the dice, the result, what to do on the sheets, then the books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.records import CrewRecord, Logged
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Checked, Departed, Drawn, Remarked, Removed, Repeated, Rewound, Saved
from bot.rules.state.matters import ARRESTS
from bot.rules.state.model import MAX_SCORE, TRACKS
from bot.rules.state.things import Condition, Thing, is_matter
from bot.rules.text import tidy
from bot.service.unit_of_work import Receipt
from bot.service.use_cases.play import Secret
from bot.service.use_cases.rewind import Rewind
from bot.views.buttons import answers
from bot.views.buttons.controls import (
    captured_buttons,
    controls_for,
    offer_buttons,
    suggest_buttons,
    with_distinct_controls,
)
from bot.views.console import console_button, statement_button
from bot.views.markup import clip, plain
from bot.views.message import Control, Embed, Reply, Tone, UserMenu, in_rows
from bot.views.pages import MAX_TEXT, Block, Page, page_of
from bot.views.verbs import Verb, custom_id
from bot.views.words import changes, events, prices, rewinds
from bot.views.words.titles import headline, title_and_result


def result(
    receipt: Receipt, page_number: int = 1, postscript: Sequence[Block] = (), extra: Sequence[Control] = ()
) -> Reply:
    """One page of an entry's message. A caller can add text at its end with `postscript`, and buttons with `extra`."""
    record = receipt.record
    logged = receipt.logged
    entry = logged.entry

    blocks = [*_story(entry, receipt.names), *_changes_and_buttons(record, entry)]
    reason_block_count = 1 if entry.reason else 0
    has_more_than_the_reason = len(blocks) > reason_block_count
    if entry.first(Rewound) and not has_more_than_the_reason:
        blocks.append(Block("That changes nothing in the books or on the sheets."))
    page = page_of([*blocks, *postscript], page_number)

    controls = [*page.controls, *offer_buttons(receipt.offers)]
    if _leaves_the_crew_on_the_run(record, entry):
        controls += captured_buttons(record)
    if _is_a_characters_death(entry) and not record.retired:
        controls.append(answers.ADD_MY_CHARACTER.button(record, detail=_player_of_the_dead(record, entry)))
    if any(remarked.remark in ("paid_in_full", "retired") for remarked in entry.all(Remarked)):
        controls.append(statement_button(record.id))
    controls.extend(extra)
    controls.extend(page.buttons(lambda to_page: custom_id(Verb.ENTRY, record.id, logged.number, to_page)))
    controls.append(console_button(record.id))

    author = "Imported" if entry.imported else logged.author
    footer = [author, f"#{logged.number}", rewinds.mark(logged)]
    embed = _embed(entry, page, crew_name=record.crew.name, footer=footer)
    return Reply(_headline(entry), embed, in_rows(controls), pings=receipt.pings)


def from_the_log(receipt: Receipt, page_number: int, *, warden: bool) -> Reply:
    """An entry opened from the log: its result, with its time, and for a Warden a button to take it back."""
    record = receipt.record
    logged = receipt.logged
    postscript = []
    if logged.entry.at:
        postscript.append(Block(f"<t:{int(logged.entry.at.timestamp())}:f>"))
    buttons = []
    if warden and not record.retired and _can_be_taken_back(logged):
        buttons.append(answers.TAKE_BACK.button(record, detail=logged.number))
    return result(receipt, page_number, postscript, buttons)


def registered(receipt: Receipt) -> Reply:
    """The result of registering a crew, with the first steps: adding players and pinning the console."""
    record = receipt.record
    standing = " · ".join(f"**{track.title()} {record.crew.score(track)}**" for track in TRACKS)
    add = "Everyone with the crew's role already plays. Add any others" if record.role_id else "Add the players"
    first_steps = f"{add} below, then pin the console. The whole game is played from there."
    reply = result(receipt, postscript=[Block(standing), Block(first_steps)], extra=[answers.PIN.button(record)])
    add_players = UserMenu("Add players", custom_id(Verb.ADD_PLAYERS, record.id))
    return replace(reply, rows=[[add_players], *reply.rows])


def rewound(rewind: Rewind) -> Reply:
    """The result of an undo or a redo, which ends by saying what another would do."""
    command = "undo" if rewind.undoing else "redo"
    if rewind.next:
        verb = "reverse" if rewind.undoing else "put back"
        title = plain(title_and_result(rewind.next.entry))
        postscript = f"Another {command} would {verb} #{rewind.next.number}: {title}."
    else:
        postscript = f"There is nothing more to {command}."
    stays = rewinds.what_stays(rewind.entry) if rewind.undoing else None
    if stays:
        postscript = f"Only {stays}. {postscript}"
    return result(rewind.receipt, postscript=[Block(postscript)])


def one_off(entry: Entry, author: str) -> Reply:
    """The result of a check that belongs to no crew."""
    page = _single_page(entry, names={})
    embed = _embed(entry, page, crew_name=None, footer=[tidy(author), "One-off roll, not stored"])
    return Reply(_headline(entry), embed)


def secret(check: Secret) -> Reply:
    """The private result of a secret check, with the button that reveals it."""
    page = _single_page(check.entry, check.names)
    footer = ["Secret: nothing changes until you reveal it"]
    embed = _embed(check.entry, page, crew_name=check.crew.name, footer=footer)
    buttons = offer_buttons([check.reveal])
    return Reply(_headline(check.entry), embed, in_rows(buttons), private=True)


def _can_be_taken_back(logged: Logged) -> bool:
    return logged.undoable and not logged.undone and not logged.entry.first(Rewound)


def _entered_dice(entry: Entry) -> str | None:
    """The footer's note of any dice that were rolled at the table, and not by the bot."""
    if not entry.entered:
        return None
    faces = ", ".join(str(face) for face in entry.dice[: entry.entered])
    return clip(f"Dice entered: {faces}", 250)


def _headline(entry: Entry) -> str:
    return f"**{plain(headline(entry))}**"


def _is_a_characters_death(entry: Entry) -> bool:
    return entry.key == RemoveCharacter.key and any(departed.fate == "died" for departed in entry.all(Departed))


def _player_of_the_dead(record: CrewRecord, entry: Entry) -> str:
    """The id of whoever played the character whom the entry removed, or "" if nobody did."""
    removed = entry.first(Removed)
    return record.played_by.get(removed.thing.id, "") if removed else ""


def _leaves_the_crew_on_the_run(record: CrewRecord, entry: Entry) -> bool:
    """Whether the entry is the resisting that the crew can still be captured for, or a rewind that returns to it."""
    resisted = record.crew.resisted
    if resisted is None or record.retired:
        return False
    if entry.first(Rewound):
        return Remarked(remark="on_the_run") in entry.events
    return any(removed.thing.id == resisted.id for removed in entry.all(Removed))


def _story(entry: Entry, names: Mapping[str, str]) -> Iterator[Block]:
    """The reason that was typed, then what happened and what to do on the sheets."""
    if entry.reason:
        yield Block(f"*{plain(entry.reason)}*")
    for line in events.story(entry, names):
        yield Block(line)


def _changes_and_buttons(record: CrewRecord, entry: Entry) -> Iterator[Block]:
    """The new values in the books, any reminders, and then the buttons for what is now open."""
    for line in changes.changed(entry):
        yield Block(line)
    for line in events.reminders(entry):
        yield Block(line)
    if not record.retired:
        yield from _answer_buttons(record, entry)
        yield from _suggest_buttons(record, entry)


def _answer_buttons(record: CrewRecord, entry: Entry) -> Iterator[Block]:
    """A block of buttons for each thing that the entry opened or changed, with their price unless it has been given."""
    touched_ids = {event.thing.id for event in entry.events if isinstance(event, Added | Changed) and event.thing}
    touched_ids |= {event.thing.id for event in entry.all(Repeated) if isinstance(event.thing, Condition)}
    touched = [thing for thing in record.crew.open_in_pieces if thing.id in touched_ids]
    answerable = [thing for thing in touched if controls_for(record, thing)]
    prices_given = set()
    # A result's buttons are all at its foot, so if they are for several things, each must name its own.
    for thing, controls, _ in with_distinct_controls(record, answerable, always_name=len(answerable) > 1):
        price = prices.of_answering(record.crew, thing, with_odds=False)
        if price and price not in prices_given and not _explains_its_price(entry, thing):
            prices_given.add(price)
            yield Block(price, controls=controls)
        else:
            yield Block("", controls=controls)


def _suggest_buttons(record: CrewRecord, entry: Entry) -> Iterator[Block]:
    """Suggest, for whatever a row or a rewind has left unnamed. What the Warden adds by hand is their own idea."""
    if not (entry.first(Drawn) or entry.first(Rewound)):
        return
    ids = {event.thing.id for event in entry.events if isinstance(event, Added | Changed | Repeated) and event.thing}
    things = [thing for thing in record.crew.open_things if thing.id in ids]
    if buttons := suggest_buttons(record, things):
        yield Block("", controls=buttons)


def _explains_its_price(entry: Entry, thing: Thing) -> bool:
    """Whether the entry's own words say what answering the thing costs, as a row's usually do."""
    if is_matter(thing, "payroll", "replacements"):  # the row gives no total, and does not say whose items are cleared
        return False
    if is_matter(thing, *ARRESTS) and entry.outlaw == MAX_SCORE:  # resisting can no longer add Outlaw
        return False
    if entry.first(Drawn):
        return True
    return any(remarked.remark in ("ticket", "on_leave") for remarked in entry.all(Remarked))


def _single_page(entry: Entry, names: Mapping[str, str]) -> Page:
    """The story of an entry that is not stored, and so can have no second page.

    If Consolidation has rolled again so often that it does not fit, the rows are given by name only.
    """
    page = page_of(_story(entry, names))
    if page.total == 1:
        return page
    in_brief = "\n".join(events.in_brief(entry))
    return page_of([Block(clip(in_brief, MAX_TEXT))])


def _embed(entry: Entry, page: Page, *, crew_name: str | None, footer: Sequence[str | None]) -> Embed:
    return page.embed(crew_name, [*footer, _entered_dice(entry)], _tone(entry))


def _tone(entry: Entry) -> Tone:
    rolls = [event for event in entry.events if isinstance(event, Checked | Saved)]
    if not rolls:
        return Tone.PLAIN
    if all(roll.passed for roll in rolls):
        return Tone.PASSED
    return Tone.FAILED
