"""Everything that a take back has to say besides the new values in the books."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.actions.income import Payday
from bot.rules.rewind import copied_figures, paper_sheets, what_stays, working_out
from bot.rules.rewind.take_back import Replays
from bot.rules.rewind.undo import off_roster, sheet_events
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Figure, Rebilled, Remarked, SheetEvent, Stayed, Unsure, WorkOut
from bot.rules.state.losses import is_a_final_notice
from bot.rules.state.paper import WHOLE_CREW, Holder, on_paper
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character
from bot.rules.tables.effects import GEAR_OF_ROWS


class Aftermath(NamedTuple):
    """What the players are told about a take back."""

    sheets: list[SheetEvent]  # what they must reverse on paper
    later: list[Stayed | Rebilled]  # the later entries that keep a part of it, or that change without it


def aftermath_of(replays: Replays, seating: Seating) -> Aftermath:
    """Compare the two replays, to say what the take back changes on the sheets and what it leaves as it is."""
    entry = replays.entry
    crew = replays.without_it.crew
    recorded = sheet_events(entry, crew)
    to_take_off = paper_sheets.credits_to_take_off(replays, recorded)

    for character in copied_figures.whose_credits_it_copied(replays):
        to_take_off[Holder(character=character.name)] = 0  # only the books were wrong, so the sheet has no error

    unsure = copied_figures.unsure_book_figures(replays)
    unsure += copied_figures.unsure_for_newcomers(replays, entry, seating)
    for holder, unsure_credits in copied_figures.unsure_paper_credits(replays, to_take_off, entry, seating).items():
        unsure += unsure_credits
        # An order with an "if" takes the place of the plain one, unless someone else still needs the plain one.
        covers_everyone = len(unsure_credits) == len(crew.characters) and off_roster(crew, seating) == "nobody"
        if holder != WHOLE_CREW or covers_everyone:
            to_take_off[holder] = 0

    to_work_out = working_out.figures_to_work_out(replays, seating)
    newcomers = tuple(character.name for character in copied_figures.newcomers(replays, entry, seating))
    for order in working_out.for_newcomers(replays, newcomers):
        to_work_out.append(order)
        unsure = [other for other in unsure if other.field != order.field or other.character not in newcomers]
    for holder in to_take_off:
        if any(_takes_in(order, holder, crew) for order in to_work_out):
            to_take_off[holder] = 0

    to_reverse = [event for event in recorded if not _has_happened_again(event, replays)]
    to_reverse += paper_sheets.credit_corrections(to_take_off, recorded)
    to_reverse += paper_sheets.stat_corrections(replays, recorded)
    to_reverse += to_work_out
    to_reverse += copied_figures.added_up(unsure)

    stayed = _without_the_unsure(what_stays.what_stays(replays), unsure, crew)
    if not any(order.field == "credits" for order in to_work_out):
        stayed += _emptied_since(replays, entry, seating)
    stayed += _payday_for_cargo(replays, entry)
    already_named = {event.number for event in stayed}
    bills = [
        bill
        for bill in what_stays.bills_changed(replays)
        if bill.before != bill.after or bill.number not in already_named
    ]
    return Aftermath(sheets=to_reverse, later=[*stayed, *bills])


def _takes_in(order: WorkOut, holder: Holder, crew: Crew) -> bool:
    """Whether the order has that sheet's credits worked out again, so that it needs no step as well."""
    if order.field != "credits":
        return False
    if order.characters:
        return holder.character in order.characters
    books_keep_some = crew.house_rules.track_credits and bool(crew.characters)
    return holder.person is not None or not books_keep_some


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


def _emptied_since(replays: Replays, entry: Entry, seating: Seating) -> list[Stayed]:
    """Name any later Final Notice that has emptied the credits which the entry changed on paper."""
    crew = replays.without_it.crew
    credits_are_on_paper = off_roster(crew, seating) != "nobody" or not crew.house_rules.track_credits
    seized_credits_on_paper = credits_are_on_paper and is_a_final_notice(entry.events)
    moved_credits_on_paper = any(on_paper(entry.events).values())
    if seized_credits_on_paper or moved_credits_on_paper:
        return paper_sheets.last_final_notice(replays)
    return []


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
    if event.effect == "final_notice":
        return working_out.last_to_empty_every_sheet(replays) > replays.number
    later_effects = {row.effect for later in replays.later() for row in later.with_it.entry.all(Drawn)}
    return event.effect in GEAR_OF_ROWS and event.effect in later_effects
