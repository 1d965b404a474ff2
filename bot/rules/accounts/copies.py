"""Figures that were copied from a sheet after the entry that is taken back.

Nobody can know whether such a figure included what the entry did. The books keep it, and the order gets an "if".
"""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from bot.rules.accounts.books import difference
from bot.rules.accounts.sheets import is_a_final_notice
from bot.rules.actions.roster import AddCharacter
from bot.rules.engine.naming import ById
from bot.rules.paper import WHOLE_CREW, Holder
from bot.rules.replay import Played
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Drawn, Figure, LeftOut, Rested, SheetField, Unsure
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character
from bot.rules.tables.rows import sheet_fields
from bot.rules.take_back import Replays


def in_the_books(replays: Replays) -> Iterator[Unsure]:
    """What the entry had put in the books, until a correction wrote over it."""
    taken = replays.with_it.played.get(replays.number)
    figures: list[tuple[Character | None, SheetField]] = [(None, "credits")]
    figures += [
        (character, field) for character in replays.without_it.crew.characters for field in get_args(SheetField)
    ]
    for character, field in figures:
        if taken and _copies(taken, character, field):
            continue  # the entry was itself a copy, which never changed the sheet
        figure = Figure(thing=character, field=field) if character else Figure(field="purse")
        copies = _copies_that_stand(replays, character, field)
        written_over = sum(
            difference(figure, with_it.before, without_it.before)
            for number, with_it, without_it in replays.later()
            if number in copies
        )
        if written_over:
            name = character.name if character else None
            yield Unsure(character=name, field=field, amount=written_over, copied_in=copies)


def of_credits_on_paper(
    replays: Replays, to_take_off: Counter[Holder], entry: Entry, seating: Seating
) -> dict[Holder, list[Unsure]]:
    """Credits that went on a sheet, whose balance has been copied into the books since."""
    found: dict[Holder, list[Unsure]] = {}
    for character in replays.without_it.crew.characters:
        copies = _copies_that_stand(replays, character, "credits")
        player = seating.played_by.get(character.id)
        was_left_out = any(
            left_out.name == character.name or (left_out.person and left_out.person == player)
            for left_out in entry.all(LeftOut)
        )
        for holder, amount in to_take_off.items():
            is_their_own = holder.character == character.name or (holder.person and holder.person == player)
            is_shared = holder == WHOLE_CREW and not was_left_out
            if copies and amount and (is_their_own or is_shared):
                unsure = Unsure(
                    character=character.name, field="credits", amount=amount, shared=is_shared, copied_in=copies
                )
                found.setdefault(holder, []).append(unsure)
    return found


def of_newcomers(replays: Replays, entry: Entry, seating: Seating) -> Iterator[Unsure]:
    """What the entry ordered of everyone, for characters who were only on paper then and are on the roster now."""
    for character in _newcomers(replays, entry, seating):
        for field, amount in _orders_to_everyone(entry):
            is_tracked = field != "credits" or replays.without_it.crew.house_rules.track_credits
            if is_tracked and not any(_resets(played, character, field) for _, played, _ in replays.later()):
                copies = _copies_that_stand(replays, character, field)
                yield Unsure(character=character.name, field=field, amount=amount, copied_in=copies)


def _orders_to_everyone(entry: Entry) -> Iterator[tuple[SheetField, int | None]]:
    if entry.first(Rested):
        yield "stress", None
    for row in entry.all(Drawn):
        for field in sheet_fields(row)[:1]:
            yield field, None if field == "credits" else 1


def _newcomers(replays: Replays, entry: Entry, seating: Seating) -> Iterator[Character]:
    crew, taken = replays.without_it.crew, replays.with_it.played.get(replays.number)
    roster_then = taken.before.characters if taken else ()
    had_a_character = {seating.played_by.get(character.id) for character in roster_then}
    was_away = {left_out.person for left_out in entry.all(LeftOut)}
    joined = {added.thing.id for _, played, _ in replays.later() for added in played.entry.all(Added)}
    for character in crew.characters:
        if player := seating.played_by.get(character.id):
            was_on_paper = player not in had_a_character | was_away
        else:  # an unclaimed character is a spare, unless someone could be playing it
            was_on_paper = not roster_then or seating.has_role or bool(seating.without_a_character(crew))
        if character.id in joined and was_on_paper:
            yield character


def _copies_that_stand(replays: Replays, character: Character | None, field: SheetField) -> tuple[int, ...]:
    """The later entries that copied the figure, unless a leave or a Final Notice has set it anew since."""
    numbers = []
    for number, played, _ in replays.later():
        if _copies(played, character, field):
            numbers.append(number)
        elif _resets(played, character, field):
            numbers.clear()
    return tuple(numbers)


def _copies(played: Played, character: Character | None, field: SheetField) -> bool:
    if field not in played.action.fields_copied():
        return False
    if isinstance(played.action, AddCharacter):
        return character is not None and any(added.thing.id == character.id for added in played.entry.all(Added))
    return played.action.target == (ById(id=character.id) if character else None)


def _resets(played: Played, character: Character | None, field: SheetField) -> bool:
    if field == "credits" and is_a_final_notice(played.events):
        return not any(other.away for other in played.before.characters if character and other.id == character.id)
    if field == "stress" and character and played.entry.first(Rested):
        return difference(Figure(thing=character, field=field), played.before, played.after) > 0
    return False
