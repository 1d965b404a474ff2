"""Which effects of a taken-back entry stay in the books, which later entry keeps each, and which bills change."""

from collections import defaultdict
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.rules.rewind.replay import Played
from bot.rules.rewind.take_back import Replays
from bot.rules.state.changes import changes
from bot.rules.state.crew import Crew, pieces_of
from bot.rules.state.events import Added, Billed, Change, Changed, Figure, Rebilled, Removed, Stayed
from bot.rules.state.things import Condition, Matter, Thing

# How a figure fails to be reversed: it does not move, it moves by another amount, or its thing is no longer there.
How = Literal["unchanged", "by_another_amount", "gone"]


class _Cause(NamedTuple):
    """Why some figures stay. The figures with one cause share one event."""

    number: int  # the later entry
    how: How


def what_stays(replays: Replays) -> list[Stayed]:
    """Return the figures that the entry changed but that a later entry keeps the take back from changing back.

    For example, if the entry added 2 Debt and a later one corrected Debt to 5, Debt stays at 5.
    """
    taken_back = replays.taken_back
    if taken_back is None:
        return []
    crew = replays.without_it.crew
    figures_by_cause: dict[_Cause, list[Figure]] = defaultdict(list)
    for figure in _figures_changed(taken_back.before, taken_back.after):
        effect_then = difference(figure, taken_back.after, taken_back.before)
        effect_now = difference(figure, replays.with_it.crew, crew)
        if effect_now == effect_then:
            continue  # the take back reverses it exactly
        number = _last_entry_to_alter_the_effect(figure, replays)
        if number is None:
            continue
        if effect_now != 0:  # the take back still moves the figure, but not by what the entry did
            figures_by_cause[_Cause(number, "by_another_amount")].append(figure)
        elif _is_in_the_books(figure, crew):
            figures_by_cause[_Cause(number, "unchanged")].append(figure)
        else:
            # A thing that has gone is named once, however many of its fields the entry changed.
            gone = figures_by_cause[_Cause(number, "gone")]
            whole_thing = Figure(thing=figure.thing)
            if whole_thing not in gone:
                gone.append(whole_thing)

    stayed = []
    for cause, figures in sorted(figures_by_cause.items()):
        action = replays.with_it.played[cause.number].action
        stayed.append(Stayed(number=cause.number, action=action.logged(), how=cause.how, figures=tuple(figures)))
    return stayed


def bills_changed(replays: Replays) -> list[Rebilled]:
    """Return an event for each later bill that comes to another total, or is paid in other parts, without the entry."""
    changed = []
    for number, with_it, without_it in replays.later():
        before = _total_billed(with_it)
        after = _total_billed(without_it)
        if before != after or (after and _parts_paid(with_it) != _parts_paid(without_it)):
            changed.append(Rebilled(number=number, before=before, after=after))
    return changed


def _total_billed(played: Played) -> int:
    return sum(event.amount for event in played.events if isinstance(event, Billed))


def _parts_paid(played: Played) -> list[int]:
    """Return what the purse and each character paid through the books, in a form that two replays can compare."""
    paid = [event for event in played.events if isinstance(event, Changed) and event.field in ("credits", "purse")]
    return [change.step for change in paid]


def _last_entry_to_alter_the_effect(figure: Figure, replays: Replays) -> int | None:
    """Return the number of the last entry that changed how far apart the two replays are on that figure, if any."""
    for number, with_it, without_it in reversed(replays.later()):
        apart_before = difference(figure, with_it.before, without_it.before)
        apart_after = difference(figure, with_it.after, without_it.after)
        if apart_after != apart_before:
            return number
    return None


def difference(figure: Figure, crew: Crew, other: Crew) -> int:
    """Return how much higher the figure is in the first crew. For one that is not a number, 1 if it differs at all."""
    value = _value(figure, crew)
    other_value = _value(figure, other)
    if isinstance(value, int) and isinstance(other_value, int):
        return value - other_value
    return 0 if value == other_value else 1


def _value(figure: Figure, crew: Crew) -> object:
    """Return the figure in that crew: a field's value, None if its thing is not there, or with no field a count."""
    if figure.field is None:
        assert figure.thing
        return _count_alike(figure.thing, crew)
    if figure.thing is None:
        return getattr(crew, figure.field)
    for thing in crew.things_in(figure.thing.list_name):
        if thing.id == figure.thing.id:
            return getattr(thing, figure.field)
    return None


def _is_in_the_books(figure: Figure, crew: Crew) -> bool:
    """Whether the crew still has what the figure belongs to."""
    if figure.thing is None:
        return True  # the figure is the crew's own
    if figure.field is None:
        return _count_alike(figure.thing, crew) > 0
    return figure.thing.id in crew.things


def _count_alike(thing: Thing, crew: Crew) -> int:
    """Count the crew's things that are like this one. Ids are ignored, since a repeated row makes a new id."""
    wanted = _identity(thing)
    count = 0
    for other in crew.things_in(thing.list_name):
        for piece in pieces_of(other):
            if _identity(piece) == wanted:
                count += 1
    return count


def _identity(thing: Thing) -> str:
    """Return what makes two things alike: the label, less a condition's note unless that names a Lockout's port."""
    if isinstance(thing, Condition) and thing.kind != "lockout":
        return replace(thing, note=None).label
    return thing.label


def _figures_changed(before: Crew, after: Crew) -> list[Figure]:
    """Return each figure that differs between the two crews, once."""
    figures = []
    for change in changes(before, after):
        for figure in _figures_in(change, before):
            if figure not in figures and difference(figure, after, before) != 0:
                figures.append(figure)
    return figures


def _figures_in(change: Change, before: Crew) -> list[Figure]:
    """Return the figures that one change is about. Each piece of broken gear is a figure of its own."""
    match change:
        case Added(thing=thing) | Removed(thing=thing) | Changed(thing=Matter() as thing, field="gear"):
            return [Figure(thing=piece) for piece in pieces_of(thing)]
        case Changed(id=str(thing_id), field=field):
            return [Figure(thing=before.things[thing_id], field=field)]
        case Changed(field=field) if field != "name":  # a take back leaves the crew's name alone
            return [Figure(field=field)]
    return []
