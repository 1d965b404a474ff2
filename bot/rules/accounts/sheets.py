"""What a take back means for paper: credits that never passed through the books, Stats lost, and gear."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.rules.paper import Holder, on_paper, stats_lost
from bot.rules.replay import Played, Replay
from bot.rules.state.events import (
    Billed,
    Changed,
    Drawn,
    Event,
    LeftOut,
    OnPaper,
    Overstressed,
    Rested,
    Seized,
    Split,
    Stayed,
)
from bot.rules.take_back import Replays


def credits_to_take_off(replays: Replays, recorded: Iterable[Event]) -> Counter[Holder]:
    """What each sheet holds only because of the entry, which may also have changed how many shared in later ones."""
    with_it, without_it = _credits_by_entry(replays.with_it, replays), _credits_by_entry(replays.without_it, replays)
    with_it.setdefault(replays.number, on_paper(recorded))  # an entry from 1.0.0 is not replayed
    for number, as_it_went, as_it_goes in replays.later():
        if as_it_went.before.characters and not as_it_goes.before.characters:
            # The roster is gone, but its people were paid then and still have it on their sheets.
            del with_it[number], without_it[number]
        elif replays.own_share and number in replays.own_share.numbers:
            with_it[number][Holder(person=replays.own_share.person)] += _through_the_character(as_it_went, as_it_goes)
    totals: Counter[Holder] = Counter()
    for holder in dict.fromkeys(holder for credits in (*with_it.values(), *without_it.values()) for holder in credits):
        emptied_at = max(_final_notices(holder, replays), default=0)
        totals[holder] += sum(credits[holder] for number, credits in with_it.items() if number > emptied_at)
        totals[holder] -= sum(credits[holder] for number, credits in without_it.items() if number > emptied_at)
    return totals


def _through_the_character(as_it_went: Played, as_it_goes: Played) -> int:
    """What a split or a crew bill gave the character whose adding is taken back. Its player has that on paper."""
    total = 0
    for character in as_it_went.before.characters:
        if character.id in as_it_goes.before.things:
            continue
        for event in as_it_went.events:
            match event:
                case Split(each=int(each)):
                    total += each
                case Changed(field="credits") if event.id == character.id and as_it_went.entry.all(Billed):
                    total += event.step
    return total


def corrections(wanted: Counter[Holder], recorded: Iterable[Event]) -> list[OnPaper]:
    """What must be added to the entry's own events, so that reversing them all takes off just what is wanted."""
    missing = wanted.copy()
    missing.subtract(on_paper(recorded))
    return [
        OnPaper(person=holder.person, character=holder.character, amount=amount)
        for holder, amount in missing.items()
        if amount
    ]


def stat_corrections(replays: Replays, recorded: Iterable[Event]) -> list[Overstressed]:
    """The same for Stats, since the entry may have been what pushed Stress past 20 in a later one."""
    missing = _stats_lost(replays.with_it, replays)
    missing.subtract(_stats_lost(replays.without_it, replays))
    if replays.number in replays.with_it.played:
        missing.subtract(stats_lost(recorded))
    return [Overstressed(name=name, points=points) for name, points in missing.items() if points]


def changed_seizures(replays: Replays) -> Iterator[Seized]:
    """With credits untracked, only the players know what a Final Notice took."""
    for number, with_it, without_it in replays.later():
        if without_it.before.house_rules.track_credits or not is_a_final_notice(without_it.events):
            continue
        reached_then = {character.id for character in with_it.before.present}
        reached_now = {character.id for character in without_it.before.present}
        for character in replays.without_it.crew.characters:
            if (character.id in reached_then) != (character.id in reached_now):
                yield Seized(character=character.name, number=number, after_all=character.id in reached_now)


def later_on_every_sheet(replays: Replays, *, credits: bool, stress: bool) -> Iterator[Stayed]:
    """The last Final Notice and the last leave, which set a sheet's figure whatever the entry had put there."""
    later = [(number, played) for number, played, _ in replays.later()]
    seizures = [(number, played) for number, played in later if is_a_final_notice(played.events)]
    rests = [(number, played) for number, played in later if played.entry.first(Rested)]
    if credits and seizures:
        number, played = seizures[-1]
        yield Stayed(number=number, action=played.action.logged(), how="seized")
    if stress and rests:
        number, played = rests[-1]
        yield Stayed(number=number, action=played.action.logged(), how="rested")


def is_a_final_notice(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Drawn) and event.effect == "final_notice" for event in events)


def _final_notices(holder: Holder, replays: Replays) -> Iterator[int]:
    """The later ones that reached that sheet, with the entry or without it."""
    for number, with_it, without_it in replays.later():
        if not is_a_final_notice(with_it.events):
            continue
        if holder.character is None:
            if LeftOut(person=holder.person) not in with_it.entry.events:
                yield number
        elif any(holder.character in _present(played, replays) for played in (with_it, without_it)):
            yield number


def _present(played: Played, replays: Replays) -> list[str | None]:
    return [_name_now(character.name, played, replays) for character in played.before.present]


def _credits_by_entry(replay: Replay, replays: Replays) -> dict[int, Counter[Holder]]:
    by_entry: dict[int, Counter[Holder]] = {}
    for number, played in replay.played.items():
        by_entry[number] = Counter()
        for holder, amount in on_paper(played.events).items():
            if holder.character is None:
                by_entry[number][holder] += amount
            elif name := _name_now(holder.character, played, replays):
                by_entry[number][Holder(character=name)] += amount
    return by_entry


def _stats_lost(replay: Replay, replays: Replays) -> Counter[str]:
    lost: Counter[str] = Counter()
    for played in replay.played.values():
        for name_then, points in stats_lost(played.events).items():
            if name := _name_now(name_then, played, replays):
                lost[name] += points
    return lost


def _name_now(name_then: str, played: Played, replays: Replays) -> str | None:
    """Events name characters, who may have been renamed since. One who is no longer aboard needs no order."""
    ids = [character.id for character in played.before.characters if character.name == name_then]
    return next((character.name for character in replays.without_it.crew.characters if character.id in ids), None)
