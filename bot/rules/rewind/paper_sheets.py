"""What a take back means for paper sheets: credits that never passed through the books, and Stats that were lost."""

from collections import Counter
from collections.abc import Iterable

from bot.rules.rewind.replay import Played, Replay
from bot.rules.rewind.take_back import LaterEntry, Replays
from bot.rules.state.crew import Crew
from bot.rules.state.events import (
    Billed,
    Changed,
    Event,
    LeftOut,
    OnPaper,
    Overstressed,
    Split,
    Stayed,
)
from bot.rules.state.losses import is_a_final_notice
from bot.rules.state.paper import Holder, on_paper, stats_lost


def credits_to_take_off(replays: Replays, recorded: Iterable[Event]) -> Counter[Holder]:
    """Return the credits that each sheet has only because of the entry. `recorded` is the entry's own sheet events.

    Later entries count too: taking back a death, say, changes how many ways every Payday since was split.
    An amount below 0 is one that the sheet gets back, as when the entry was a bill.
    """
    crew = replays.without_it.crew
    with_it = _credits_by_entry(replays.with_it, crew)
    without_it = _credits_by_entry(replays.without_it, crew)
    if replays.number not in with_it:  # an entry from 1.0.0 cannot be replayed
        with_it[replays.number] = on_paper(recorded)

    own_share = replays.own_share
    for later in replays.later():
        had_a_roster = bool(later.with_it.before.characters)
        has_a_roster_now = bool(later.without_it.before.characters)
        if had_a_roster and not has_a_roster_now:
            # The taken-back entry added the only character. Without it, a later Payday goes straight to the players'
            # sheets, where it is written already. So nothing needs correcting.
            del with_it[later.number]
            del without_it[later.number]
        elif own_share and later.number in own_share.numbers:
            # The taken-back entry added a player's only character, so a later Payday gives that player a share in
            # their own name. What they wrote down for the character counts towards it, and the difference is ordered.
            with_it[later.number][Holder(person=own_share.person)] += _paid_through_the_character(later)

    totals: Counter[Holder] = Counter()
    for holder in _holders_in([*with_it.values(), *without_it.values()]):
        # A Final Notice empties a sheet, so nothing from before the last one is still on it.
        emptied_at = _last_emptied_at(holder, replays)
        totals[holder] = _total_since(emptied_at, holder, with_it) - _total_since(emptied_at, holder, without_it)
    return totals


def _holders_in(credits_of_entries: list[Counter[Holder]]) -> list[Holder]:
    """Return each holder once, in the order that they first appear."""
    holders = []
    for credits in credits_of_entries:
        for holder in credits:
            if holder not in holders:
                holders.append(holder)
    return holders


def _total_since(start: int, holder: Holder, credits_by_entry: dict[int, Counter[Holder]]) -> int:
    """Add up what the entries after number `start` put on that sheet."""
    return sum(credits[holder] for number, credits in credits_by_entry.items() if number > start)


def _paid_through_the_character(later: LaterEntry) -> int:
    """Return what a split gave to the character whose adding is taken back, or what a bill took, as a negative.

    Their player has written that on their sheet, and it counts towards the share that they now get in their own name.
    """
    is_a_bill = later.with_it.entry.first(Billed) is not None
    total = 0
    for character in later.with_it.before.characters:
        if character.id in later.without_it.before.things:
            continue
        for event in later.with_it.events:
            match event:
                case Split(each=int(share)):
                    total += share
                case Changed(field="credits") if is_a_bill and event.id == character.id:
                    total += event.step
                case Billed():
                    total += sum(part.amount for part in event.parts if part.character == character.name)
    return total


def credit_corrections(to_take_off: Counter[Holder], recorded: Iterable[Event]) -> list[OnPaper]:
    """Return the events to add to the entry's own, so that reversing them all takes off exactly `to_take_off`."""
    missing = to_take_off.copy()
    missing.subtract(on_paper(recorded))
    return [
        OnPaper(person=holder.person, character=holder.character, amount=amount)
        for holder, amount in missing.items()
        if amount
    ]


def stat_corrections(replays: Replays, recorded: Iterable[Event]) -> list[Overstressed]:
    """Return the events to add to the entry's own, so that reversing them all restores the right Stats.

    The entry's Stress may be what pushed a character past 20 in a later entry, which then cost them a point.
    """
    crew = replays.without_it.crew
    missing = _stats_lost(replays.with_it, crew)
    missing.subtract(_stats_lost(replays.without_it, crew))
    if replays.taken_back:
        missing.subtract(stats_lost(recorded))
    return [Overstressed(name=name, points=points) for name, points in missing.items() if points]


def last_final_notice(replays: Replays) -> list[Stayed]:
    """Name the last Final Notice since the entry, if any. It emptied the sheets, whatever the entry had put there."""
    for later in reversed(replays.later()):
        if is_a_final_notice(later.with_it.events):
            return [Stayed(number=later.number, action=later.with_it.action.logged(), how="seized")]
    return []


def _last_emptied_at(holder: Holder, replays: Replays) -> int:
    """Return the number of the last Final Notice since the entry that reached that sheet, or 0 if none did."""
    for later in reversed(replays.later()):
        if is_a_final_notice(later.with_it.events) and _was_present(holder, later, replays.without_it.crew):
            return later.number
    return 0


def _was_present(holder: Holder, later: LaterEntry, crew_now: Crew) -> bool:
    """Whether the sheet's owner was there for the later entry. A character need only be there in one of the replays."""
    if holder.character is None:
        return LeftOut(person=holder.person) not in later.with_it.entry.events
    for played in (later.with_it, later.without_it):
        for character in played.before.present:
            if _name_now(character.name, played, crew_now) == holder.character:
                return True
    return False


def _credits_by_entry(replay: Replay, crew_now: Crew) -> dict[int, Counter[Holder]]:
    """Return what each entry of the replay put on each sheet, with characters under the names that they have now."""
    by_entry: dict[int, Counter[Holder]] = {}
    for number, played in replay.played.items():
        credits: Counter[Holder] = Counter()
        for holder, amount in on_paper(played.events).items():
            if holder.character is None:
                credits[holder] += amount
            elif name := _name_now(holder.character, played, crew_now):
                credits[Holder(character=name)] += amount
        by_entry[number] = credits
    return by_entry


def _stats_lost(replay: Replay, crew_now: Crew) -> Counter[str]:
    """Return the points of Stats that each character lost over the whole replay, under the name that they have now."""
    lost: Counter[str] = Counter()
    for played in replay.played.values():
        for name_then, points in stats_lost(played.events).items():
            if name := _name_now(name_then, played, crew_now):
                lost[name] += points
    return lost


def _name_now(name_then: str, played: Played, crew_now: Crew) -> str | None:
    """Return the present name of a character whom an entry's events name, since they may have been renamed.

    Returns None for one who has left the roster, and so needs no order.
    """
    ids = [character.id for character in played.before.characters if character.name == name_then]
    for character in crew_now.characters:
        if character.id in ids:
            return character.name
    return None
