"""Everything that a take back has to say besides the new values in the books."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.actions.income import Payday
from bot.rules.rewind import copied_figures, paper_sheets, what_stays
from bot.rules.rewind.take_back import Replays
from bot.rules.rewind.undo import off_roster, sheet_events
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Figure, LeftOut, Remarked, SheetEvent, SheetField, Stayed, Unsure
from bot.rules.state.paper import WHOLE_CREW, on_paper
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character
from bot.rules.tables.effects import GEAR_OF_ROWS
from bot.rules.tables.rows import sheet_fields


class Aftermath(NamedTuple):
    """What the players are told about a take back."""

    sheets: list[SheetEvent]  # what they must reverse on paper
    stayed: list[Stayed]  # what is not reversed, because of a later entry


def aftermath_of(replays: Replays, entry: Entry, seating: Seating) -> Aftermath:
    """Compare the two replays, to say what taking back `entry` changes on the sheets and what it leaves as it is."""
    crew = replays.without_it.crew
    recorded = sheet_events(entry, crew)
    to_take_off = paper_sheets.credits_to_take_off(replays, recorded)

    unsure = copied_figures.unsure_book_figures(replays)
    unsure += copied_figures.unsure_for_newcomers(replays, entry, seating)
    for holder, unsure_credits in copied_figures.unsure_paper_credits(replays, to_take_off, entry, seating).items():
        unsure += unsure_credits
        # An order with an "if" takes the place of the plain one, unless someone else still needs the plain one.
        covers_everyone = len(unsure_credits) == len(crew.characters) and off_roster(crew, seating) == "nobody"
        if holder != WHOLE_CREW or covers_everyone:
            to_take_off[holder] = 0

    to_reverse = [event for event in recorded if not _has_happened_again(event, replays)]
    to_reverse += paper_sheets.credit_corrections(to_take_off, recorded)
    to_reverse += paper_sheets.stat_corrections(replays, recorded)
    to_reverse += paper_sheets.changed_seizures(replays)
    to_reverse += unsure

    stayed = _without_the_unsure(what_stays.what_stays(replays), unsure, crew)
    stayed += _staying_on_paper(replays, entry, seating)
    stayed += _payday_for_cargo(replays, entry)
    return Aftermath(sheets=to_reverse, stayed=stayed)


def _without_the_unsure(stayed: list[Stayed], unsure: list[Unsure], crew: Crew) -> list[Stayed]:
    """Drop the figures that have an order with an "if", since that order already says why the books keep them."""
    remaining = []
    for event in stayed:
        figures = tuple(figure for figure in event.figures if not _is_unsure(figure, unsure, crew))
        if figures:
            remaining.append(replace(event, figures=figures))
    return remaining


def _is_unsure(figure: Figure, unsure: list[Unsure], crew: Crew) -> bool:
    """Whether one of the orders with an "if" is about that figure."""
    if not isinstance(figure.thing, Character):
        return figure.field == "purse" and any(order.character is None for order in unsure)
    # Orders use the name that the character has now, while the figure has the character as they were.
    for character in crew.characters:
        if character.id == figure.thing.id:
            return any(order.character == character.name and order.field == figure.field for order in unsure)
    return False


def _staying_on_paper(replays: Replays, entry: Entry, seating: Seating) -> list[Stayed]:
    """Name any later Final Notice or leave that has overwritten the credits or Stress that the entry put on paper."""
    crew = replays.without_it.crew
    has_unseen_sheets = off_roster(crew, seating) != "nobody"
    changed_by_rows: set[SheetField] = set()
    for row in entry.all(Drawn):
        changed_by_rows.update(sheet_fields(row))

    stayed = []
    credits_are_on_paper = has_unseen_sheets or not crew.house_rules.track_credits
    seized_credits_on_paper = credits_are_on_paper and "credits" in changed_by_rows
    moved_credits_on_paper = any(on_paper(entry.events).values())
    if seized_credits_on_paper or moved_credits_on_paper:
        stayed += paper_sheets.last_final_notice(replays)

    # A leave's end moves Stress too, but it cannot be taken back once another leave has started.
    if "stress" in changed_by_rows and has_unseen_sheets:
        stayed += paper_sheets.last_leave(replays)
    return stayed


def _payday_for_cargo(replays: Replays, entry: Entry) -> list[Stayed]:
    """If the entry used cargo, name the next Payday that the Warden granted by hand, which may have been for it.

    A Payday from the cargo's own button needs no such warning, since it stops the take back altogether.
    """
    if Remarked(remark="cargo_used") not in entry.events:
        return []
    for later in replays.later():
        action = later.with_it.action
        if isinstance(action, Payday) and action.cargo is None:
            return [Stayed(number=later.number, action=action.logged(), how="perhaps_its_payday")]
    return []


def _has_happened_again(event: SheetEvent, replays: Replays) -> bool:
    """Whether the event is a row that a later entry drew too, so that there is nothing to reverse.

    Gear that broke again stays broken, and credits that were seized again from everyone stay seized.
    """
    if not isinstance(event, Drawn):
        return False
    breaks_gear = event.effect in GEAR_OF_ROWS
    seizes_credits = event.effect == "final_notice"
    if not (breaks_gear or seizes_credits):
        return False
    for later in replays.later():
        entry = later.with_it.entry
        drew_the_same_row = any(row.effect == event.effect for row in entry.all(Drawn))
        reached_everyone = entry.first(LeftOut) is None
        if drew_the_same_row and (breaks_gear or reached_everyone):
            return True
    return False
