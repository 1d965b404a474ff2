"""Every action, by the key that logs and waiting buttons know it by."""

from bot.rules.actions import (
    attendance,
    checks,
    contractors,
    creditor,
    debt,
    house,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    quiet,
    rewards,
    roster,
    unnamed,
    warden,
)
from bot.rules.engine.game import Action
from bot.rules.engine.request import by_key
from bot.rules.state.entry import Entry

ACTIONS = by_key(
    Action,
    attendance,
    checks,
    contractors,
    creditor,
    debt,
    house,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    quiet,
    rewards,
    roster,
    unnamed,
    warden,
)


def kind_of(entry: Entry) -> type[Action] | None:
    """Return the class of the entry's action, or None if it is no action of the game or was written by hand."""
    return ACTIONS.get(entry.key or "")


def is_quiet(entry: Entry) -> bool:
    """Whether the entry is a tap on Stress or attendance, which is not announced and which undo passes over."""
    kind = kind_of(entry)
    return kind is not None and kind.quiet
