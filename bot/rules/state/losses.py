"""Credits that left the books and went to nobody."""

from collections.abc import Iterable

from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, Departed, Drawn, Event, Removed, Split
from bot.rules.state.things import Character


def credits_lost(entry: Entry) -> int:
    """Return the credits that the entry lost with a character who died or left, or to a Final Notice."""
    if entry.first(Departed):
        departed = [removed.thing for removed in entry.all(Removed) if isinstance(removed.thing, Character)]
        # The net change is whatever of theirs went to the purse.
        return departed[0].credits - _net_change(entry) if departed else 0
    if is_a_final_notice(entry.events):
        # A loan arrives before its check and is seized with the rest, so it never shows in the net change.
        return _income_to_the_books(entry) - _net_change(entry)
    return 0


def _net_change(entry: Entry) -> int:
    return sum(change.step for change in entry.all(Changed) if change.field in ("credits", "purse"))


def is_a_final_notice(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Drawn) and event.effect == "final_notice" for event in events)


def _income_to_the_books(entry: Entry) -> int:
    """Return what the entry paid to characters and the purse, without the shares that went on players' own sheets."""
    income = 0
    for split in entry.all(Split):
        if split.into in ("characters", "purse"):
            on_players_sheets = split.others * (split.each or 0)
            income += split.total - on_players_sheets
    return income
