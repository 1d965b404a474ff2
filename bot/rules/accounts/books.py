"""Which effects of a taken-back entry stay in the books, and which later entry keeps each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.rules.state.changes import changes
from bot.rules.state.crew import Crew, pieces_of
from bot.rules.state.events import Added, Changed, Figure, Removed, Stayed
from bot.rules.state.things import Condition, Matter, Thing
from bot.rules.take_back import Replays

How = Literal["unchanged", "by_another_amount", "gone"]


def what_stays(replays: Replays) -> list[Stayed]:
    taken = replays.with_it.played.get(replays.number)
    if taken is None:
        return []  # an entry from 1.0.0
    by_keeper: dict[tuple[int, How], list[Figure]] = defaultdict(list)
    for figure in _figures_changed(taken.before, taken.after):
        effect = difference(figure, taken.after, taken.before)
        reversed_now = difference(figure, replays.with_it.crew, replays.without_it.crew)
        keepers = entries_that_bear_on(figure, replays) if reversed_now != effect else []
        if not keepers:
            continue
        if reversed_now:
            by_keeper[keepers[-1], "by_another_amount"].append(figure)
        elif figure.thing is None or _is_on_the_books(figure, replays.without_it.crew):
            by_keeper[keepers[-1], "unchanged"].append(figure)
        elif (gone := Figure(thing=figure.thing)) not in by_keeper[keepers[-1], "gone"]:
            by_keeper[keepers[-1], "gone"].append(gone)
    return [
        Stayed(number=number, action=replays.with_it.played[number].action.logged(), how=how, figures=tuple(figures))
        for (number, how), figures in sorted(by_keeper.items())
    ]


def entries_that_bear_on(figure: Figure, replays: Replays) -> list[int]:
    """The later entries after which the taken-back one makes another difference to the figure than it did before."""
    found = []
    for number, with_it, without_it in replays.later():
        before = difference(figure, with_it.before, without_it.before)
        if difference(figure, with_it.after, without_it.after) != before:
            found.append(number)
    return found


def difference(figure: Figure, crew: Crew, other: Crew) -> int:
    """How much higher the figure is in the first crew. For one that is not a number, 1 if it differs at all."""
    value, other_value = _value(figure, crew), _value(figure, other)
    if isinstance(value, int) and isinstance(other_value, int):
        return value - other_value
    return int(value != other_value)


def _value(figure: Figure, crew: Crew) -> object:
    if figure.field is None:
        assert figure.thing
        return _count_alike(figure.thing, crew)
    if figure.thing is None:
        return getattr(crew, figure.field)
    for thing in crew.things_in(figure.thing.list_name):
        if thing.id == figure.thing.id:
            return getattr(thing, figure.field)
    return None


def _is_on_the_books(figure: Figure, crew: Crew) -> bool:
    assert figure.thing
    return figure.thing.id in crew.things if figure.field else _count_alike(figure.thing, crew) > 0


def _count_alike(thing: Thing, crew: Crew) -> int:
    """Things are compared by what they are, since a row that comes up again opens one with a new id."""
    identities = [_identity(piece) for other in crew.things_in(thing.list_name) for piece in pieces_of(other)]
    return identities.count(_identity(thing))


def _identity(thing: Thing) -> str:
    if isinstance(thing, Condition) and thing.kind != "lockout":
        return replace(thing, note=None).label
    return thing.label


def _figures_changed(before: Crew, after: Crew) -> list[Figure]:
    figures = dict.fromkeys(figure for change in changes(before, after) for figure in _figures_in(change, before))
    return [figure for figure in figures if difference(figure, after, before)]


def _figures_in(change: object, before: Crew) -> Iterator[Figure]:
    match change:
        case Added(thing=thing) | Removed(thing=thing) | Changed(thing=Matter() as thing, field="gear"):
            yield from (Figure(thing=piece) for piece in pieces_of(thing))
        case Changed(id=str(thing_id), field=field):
            yield Figure(thing=before.things[thing_id], field=field)
        case Changed(field=field) if field != "name":  # a take back leaves the crew's name alone
            yield Figure(field=field)
