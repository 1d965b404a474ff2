"""Everything that a take back has to say besides the new values in the books."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.accounts import books, copies, sheets
from bot.rules.actions.income import Payday
from bot.rules.paper import WHOLE_CREW, on_paper
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Figure, LeftOut, Remarked, Rested, SheetEvent, Stayed, Unsure
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character
from bot.rules.tables.effects import GEAR_OF_ROWS
from bot.rules.tables.rows import sheet_fields
from bot.rules.take_back import Replays
from bot.rules.undo import off_roster, sheet_events


class Account(NamedTuple):
    sheets: list[SheetEvent]  # to be reversed on paper
    stayed: list[Stayed]


def account_for(replays: Replays, entry: Entry, seating: Seating) -> Account:
    crew = replays.without_it.crew
    recorded = sheet_events(entry, crew)
    to_take_off = sheets.credits_to_take_off(replays, recorded)
    unsure = [*copies.in_the_books(replays), *copies.of_newcomers(replays, entry, seating)]
    for holder, copied in copies.of_credits_on_paper(replays, to_take_off, entry, seating).items():
        unsure += copied
        covers_everyone = len(copied) == len(crew.characters) and off_roster(crew, seating) == "nobody"
        if holder != WHOLE_CREW or covers_everyone:
            to_take_off[holder] = 0  # the order with an "if" takes the place of the plain one

    stayed = _without_the_unsure(books.what_stays(replays), unsure, crew)
    stayed += _staying_on_paper(replays, entry, seating)
    stayed += _payday_for_cargo(replays, entry)
    to_reverse = [event for event in recorded if not _has_happened_again(event, replays)]
    to_reverse += sheets.corrections(to_take_off, recorded)
    to_reverse += sheets.stat_corrections(replays, recorded)
    return Account([*to_reverse, *sheets.changed_seizures(replays), *unsure], stayed)


def _without_the_unsure(stayed: list[Stayed], unsure: list[Unsure], crew: Crew) -> list[Stayed]:
    """An order with an "if" already names the entry that keeps its figure."""
    ids = {character.name: character.id for character in crew.characters}
    told = {(ids[event.character], event.field) if event.character else (None, "purse") for event in unsure}

    def is_told(figure: Figure) -> bool:
        return (figure.thing.id if isinstance(figure.thing, Character) else None, figure.field) in told

    left = [replace(event, figures=tuple(f for f in event.figures if not is_told(f))) for event in stayed]
    return [event for event in left if event.figures]


def _staying_on_paper(replays: Replays, entry: Entry, seating: Seating) -> list[Stayed]:
    crew = replays.without_it.crew
    fields = {field for row in entry.all(Drawn) for field in sheet_fields(row)}
    has_unseen_sheets = off_roster(crew, seating) != "nobody"
    seized_on_paper = "credits" in fields and (has_unseen_sheets or not crew.house_rules.track_credits)
    moved_credits = any(on_paper(entry.events).values()) or seized_on_paper
    moved_stress = has_unseen_sheets and ("stress" in fields or entry.first(Rested) is not None)
    return list(sheets.later_on_every_sheet(replays, credits=moved_credits, stress=moved_stress))


def _payday_for_cargo(replays: Replays, entry: Entry) -> list[Stayed]:
    """A Payday from the cargo's own button stops the take back. One granted by hand may or may not be for it."""
    if Remarked(remark="cargo_used") not in entry.events:
        return []
    for number, played, _ in replays.later():
        if isinstance(played.action, Payday) and played.action.cargo is None:
            return [Stayed(number=number, action=played.action.logged(), how="perhaps_its_payday")]
    return []


def _has_happened_again(event: SheetEvent, replays: Replays) -> bool:
    """Gear that a later row broke too stays broken, and credits that a later row seized from everyone stay seized."""
    if not isinstance(event, Drawn) or event.effect not in (*GEAR_OF_ROWS, "final_notice"):
        return False
    for _, played, _ in replays.later():
        is_the_same_row = any(row.effect == event.effect for row in played.entry.all(Drawn))
        if is_the_same_row and (event.effect in GEAR_OF_ROWS or not played.entry.first(LeftOut)):
            return True
    return False
