"""Filling in and testing guards, so that a button lapses only when something that it depends on has changed."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.actions.checks import check_name
from bot.rules.actions.contractors import undecided
from bot.rules.engine.game import Action
from bot.rules.engine.naming import ById
from bot.rules.engine.preview import obstacle
from bot.rules.engine.request import Guard
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.matters import STOPS
from bot.rules.state.things import Character, Contractor, Job, Matter
from bot.rules.tables.rows import faces_of, row_at

_GUARDS_ON_A_PRICE = ("score", "leave_price", "jobs")
_GUARDS_ON_A_THING = ("amount", "wages")


class PriceChanged(Stale):
    """The price that a button or form showed is no longer the price."""

    worth_retyping = True  # its form opens again with the new price


def as_of_now(record: CrewRecord, guard: Guard) -> Guard:
    """Return the guard with its current value filled in, for a button that is about to be shown."""
    return replace(guard, value=_value(record, guard))


def has_changed(record: CrewRecord, guard: Guard) -> bool:
    """Whether the guarded value has changed in a way that should stop the button from acting."""
    now = _value(record, guard)
    if guard.on == "wages":  # they fall as contractors are dealt with, and nobody minds paying less
        return int(now or 0) > int(guard.value or 0)
    if guard.on == "purse":  # a fuller purse only leaves less to come off the sheets
        return int(now or 0) < int(guard.value or 0)
    if now is None:  # the thing has gone, and a rule that needs it refuses by itself
        return False
    return now != guard.value


def need_unchanged(record: CrewRecord, guards: Iterable[Guard], action: Action | None = None) -> None:
    """Refuse if a guarded value has changed. If someone else has settled the `action` meanwhile, say that instead."""
    changed = next((guard for guard in guards if has_changed(record, guard)), None)
    if changed is None:
        return
    is_for_one_thing = action is not None and isinstance(action.target, ById)
    if action and is_for_one_thing and isinstance(already_settled := obstacle(record.crew, action), Stale):
        raise already_settled
    what_changed = _what_changed(record.crew, changed)
    if changed.on in _GUARDS_ON_A_PRICE:
        raise PriceChanged("{}, so nothing was done.", what_changed)
    if changed.on in _GUARDS_ON_A_THING:
        raise Stale("{}, so nothing was done.", what_changed, advice="The console has a fresh button for it.")
    raise Stale("{}, so nothing was done.", what_changed)


def _value(record: CrewRecord, guard: Guard) -> str | None:
    """Return the guarded value as text short enough for a custom id, or None if there is nothing to guard."""
    crew = record.crew
    track = guard.track
    match guard.on:
        case "anything":
            return str(record.revision)
        case "score":
            return str(crew.score(track))
        case "last_check":
            return _digest(record.checked_at.get(track))
        case "row":
            row = row_at(crew, track, guard.face or 1)
            only_letter = row.letters if len(row.letters) == 1 else None
            return _digest((row.name, row.key, only_letter))
        case "stop":
            stop_ids = [stop.id for stop in crew.open_matters(*STOPS)]
            return _digest(stop_ids) if stop_ids else None
        case "amount":
            return _digest(_amount(crew, guard.thing))
        case "wages":
            return str(_amount(crew, guard.thing) or 0)
        case "jobs":
            return _digest([(job.id, job.worth) for job in crew.jobs])
        case "roster":
            return _digest(sorted(character.id for character in crew.characters))
        case "leave_price":
            return _digest((crew.debt, crew.house_rules.leave_cost, crew.house_rules.leave_checks_twice))
        case "purse":
            return str(crew.purse)
        case "ways":
            return str(record.seating.ways(crew))


def _amount(crew: Crew, thing_id: str | None) -> int | None:
    """Return a thing's credits, salary or worth, or the wages that a matter still asks for. None if it has gone."""
    match crew.things.get(thing_id or ""):
        case None:
            return None
        case Character(credits=amount) | Contractor(salary=amount) | Job(worth=amount):
            return amount
        case Matter() as matter:
            return sum(contractor.salary for contractor in undecided(crew, matter))
    return 0  # so that a button made while the thing was gone, such as cargo's Payday, lapses if it comes back


def _digest(value: object) -> str | None:
    """Return a checksum of up to eight characters. Buttons store it, so what goes into it must keep its `repr`."""
    if value is None:
        return None
    checksum = zlib.crc32(repr(value).encode())
    return f"{checksum:x}"


def _what_changed(crew: Crew, guard: Guard) -> str:
    """Return the opening words of the refusal, for a guard that is already known to have changed."""
    track = guard.track
    match guard.on:
        case "anything":
            return "The crew's books have changed since"
        case "score":
            return f"{track.title()} has changed since, to {crew.score(track)}"
        case "last_check":
            return f"Another {check_name(track)} has been rolled since"
        case "row":
            return f"The {track.title()} table's row for {faces_of(track, guard.face or 1)} has been edited since"
        case "stop":
            return f"The law has stopped the crew since ({crew.open_matters(*STOPS)[-1].label})"
        case "amount":
            return f"{crew.things[guard.thing or ''].label} has changed since"
        case "wages":
            return "A salary has risen since"
        case "jobs":
            return "The jobs have changed since"
        case "roster":
            return "The roster has changed since"
        case "leave_price":
            return "The price of leave has changed since"
        case "purse":
            return "The purse holds less than it did, perhaps because this bill has been paid"
        case "ways":
            return "Who shares has changed since"
