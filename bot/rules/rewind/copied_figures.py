"""Figures that were copied from a sheet after the entry that is taken back.

Say a Payday gave Ada 5,000cr, and the Warden later set her credits to what her sheet showed. Nobody can know whether
that figure included the Payday. So when the Payday is taken back the books keep the figure, and her order gets an "if".

In this file, a *copy* is an entry that set a figure from a sheet, and a `character` of None stands for the purse.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple, get_args

from bot.rules.actions.roster import AddCharacter
from bot.rules.engine.naming import ById
from bot.rules.rewind.replay import Played
from bot.rules.rewind.take_back import Replays
from bot.rules.rewind.what_stays import difference
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Drawn, Figure, LeftOut, Rested, SheetField, Unsure
from bot.rules.state.losses import is_a_final_notice
from bot.rules.state.paper import WHOLE_CREW, Holder
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character
from bot.rules.tables.rows import sheet_fields


class _Order(NamedTuple):
    """A change that an entry told everyone to make on their sheets."""

    field: SheetField
    amount: int | None  # None if it differs from sheet to sheet, as after a leave or a Final Notice


def unsure_book_figures(replays: Replays) -> list[Unsure]:
    """Return an `Unsure` for each figure that the taken-back entry changed, and that a later copy overwrote."""
    unsure = _overwritten(replays, None, "credits")
    for character in replays.without_it.crew.characters:
        for field in get_args(SheetField):
            unsure += _overwritten(replays, character, field)
    return unsure


def _overwritten(replays: Replays, character: Character | None, field: SheetField) -> list[Unsure]:
    """Return the `Unsure` for one figure, or `[]` if no copy overwrote what the taken-back entry did to it."""
    if replays.taken_back and _is_a_copy(replays.taken_back, character, field):
        return []  # the entry was itself a copy, which never changed the sheet
    figure = Figure(thing=character, field=field) if character else Figure(field="purse")
    copies = _copies_that_stand(replays, character, field)
    amount = 0
    for later in replays.later():
        if later.number in copies:
            amount += difference(figure, later.with_it.before, later.without_it.before)
    if amount == 0:
        return []
    name = character.name if character else None
    return [Unsure(character=name, field=field, amount=amount, copied_in=copies)]


def whose_credits_it_copied(replays: Replays) -> list[Character]:
    """Return the character whose credits the taken-back entry itself copied from a sheet, if there is one."""
    taken_back = replays.taken_back
    characters = replays.without_it.crew.characters
    return [character for character in characters if taken_back and _is_a_copy(taken_back, character, "credits")]


def added_up(unsure: list[Unsure]) -> list[Unsure]:
    """Return one order where there are two for a figure, as when a bill came partly from the books, partly on paper."""
    orders = [order for order in unsure if order.amount is None]
    amounts: Counter[Unsure] = Counter()
    for order in unsure:
        amounts[replace(order, amount=None)] += order.amount or 0
    return [replace(order, amount=amount) for order, amount in amounts.items() if amount] + orders


def unsure_paper_credits(
    replays: Replays, to_take_off: Counter[Holder], entry: Entry, seating: Seating
) -> dict[Holder, list[Unsure]]:
    """Return an `Unsure` for each character whose balance was copied from a sheet that the entry paid or billed.

    Say a Payday put 900cr on Ada's sheet, and her balance was typed into the books later. The bot cannot know whether
    that included the 900cr, so the take back says "If the figure copied in #7 included this, Ada takes 900cr off."
    The results are grouped by the key in `to_take_off` that they concern.
    """
    found: dict[Holder, list[Unsure]] = {}
    for character in replays.without_it.crew.characters:
        copied_in = _copies_that_stand(replays, character, "credits")
        if not copied_in:
            continue
        player = seating.played_by.get(character.id)
        for holder, amount in to_take_off.items():
            is_their_own = _is_their_sheet(holder, character, player)
            is_shared = holder == WHOLE_CREW and not _was_left_out(entry, character, player)
            if amount and (is_their_own or is_shared):
                unsure = Unsure(
                    character=character.name, field="credits", amount=amount, shared=is_shared, copied_in=copied_in
                )
                found.setdefault(holder, []).append(unsure)
    return found


def _is_their_sheet(holder: Holder, character: Character, player: str | None) -> bool:
    """Whether the holder is that character, or their player from before the character was on the roster."""
    if holder.character == character.name:
        return True
    return player is not None and holder.person == player


def _was_left_out(entry: Entry, character: Character, player: str | None) -> bool:
    """Whether the entry left out that character, or their player."""
    for left_out in entry.all(LeftOut):
        if _is_their_sheet(Holder(person=left_out.person, character=left_out.name), character, player):
            return True
    return False


def unsure_for_newcomers(replays: Replays, entry: Entry, seating: Seating) -> list[Unsure]:
    """Return what the entry ordered of everyone, for characters who were only on paper then and have joined since."""
    tracks_credits = replays.without_it.crew.house_rules.track_credits
    unsure = []
    for character in newcomers(replays, entry, seating):
        for field, amount in _orders_to_everyone(entry):
            if field == "credits" and not tracks_credits:
                continue
            if any(_is_a_reset(later.with_it, character, field) for later in replays.later()):
                continue
            copies = _copies_that_stand(replays, character, field)
            unsure.append(Unsure(character=character.name, field=field, amount=amount, copied_in=copies))
    return unsure


def _orders_to_everyone(entry: Entry) -> list[_Order]:
    orders = []
    if entry.first(Rested):
        orders.append(_Order("stress", amount=None))
    for row in entry.all(Drawn):
        fields = sheet_fields(row)
        if not fields:
            continue
        chief_field = fields[0]
        if chief_field == "credits":
            orders.append(_Order("credits", amount=None))  # a Final Notice takes whatever is there
        else:
            orders.append(_Order(chief_field, amount=1))  # every other row adds 1
    return orders


def newcomers(replays: Replays, entry: Entry, seating: Seating) -> list[Character]:
    """Return the characters who joined the roster after the entry, and may have followed its orders on paper."""
    joined_since = set()
    for later in replays.later():
        for added in later.with_it.entry.all(Added):
            joined_since.add(added.thing.id)
    return [
        character
        for character in replays.without_it.crew.characters
        if character.id in joined_since and _was_played_on_paper(character, replays, entry, seating)
    ]


def _was_played_on_paper(character: Character, replays: Replays, entry: Entry, seating: Seating) -> bool:
    """Whether someone may have been playing the character, off the roster, when the entry was made."""
    roster_then = replays.taken_back.before.characters if replays.taken_back else ()
    player = seating.played_by.get(character.id)
    if player is None:
        # An unclaimed character is a spare, unless there is someone who could be playing it.
        players_without_one = seating.without_a_character(replays.without_it.crew)
        return not roster_then or seating.has_role or bool(players_without_one)
    had_another_character = any(seating.played_by.get(other.id) == player for other in roster_then)
    was_left_out = any(left_out.person == player for left_out in entry.all(LeftOut))
    return not had_another_character and not was_left_out


def _copies_that_stand(replays: Replays, character: Character | None, field: SheetField) -> tuple[int, ...]:
    """Return the numbers of the later entries that copied the figure, since a leave or Final Notice last reset it."""
    numbers = []
    for later in replays.later():
        if _is_a_copy(later.with_it, character, field):
            numbers.append(later.number)
        elif _is_a_reset(later.with_it, character, field):
            numbers.clear()
    return tuple(numbers)


def _is_a_copy(played: Played, character: Character | None, field: SheetField) -> bool:
    """Whether the entry set that figure to a value from a sheet."""
    action = played.action
    if field not in action.fields_copied():
        return False
    if isinstance(action, AddCharacter):
        added_ids = [added.thing.id for added in played.entry.all(Added)]
        return character is not None and character.id in added_ids
    if character is None:
        return action.target is None
    return action.target == ById(id=character.id)


def _is_a_reset(played: Played, character: Character | None, field: SheetField) -> bool:
    """Whether the entry set that figure whatever it was before: a Final Notice for credits, or a leave for Stress."""
    if field == "credits" and is_a_final_notice(played.events):
        if character is None:
            return True
        away_ids = [other.id for other in played.before.characters if other.away]
        return character.id not in away_ids
    if field == "stress" and character and played.entry.first(Rested):
        lowered_by = difference(Figure(thing=character, field=field), played.before, played.after)
        return lowered_by > 0
    return False
