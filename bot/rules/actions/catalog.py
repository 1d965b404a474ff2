"""Every action, by the key that logs and waiting buttons know it by."""

from bot.rules.actions import (
    attendance,
    checks,
    contractors,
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


def is_quiet(entry: Entry) -> bool:
    """Whether the entry is a tap on Stress or attendance, which is not announced and which undo passes over."""
    return entry.key in ACTIONS and ACTIONS[entry.key].quiet
