"""The kinds of matter: what waits for an answer, or lasts until someone ends it."""

from typing import Literal, NamedTuple

from bot.rules.state.model import Track

MatterKind = Literal[
    "bribe",
    "imprisonment",
    "execution",
    "termination",
    "nepotism",
    "payroll",
    "headhunter",
    "consolidation",
    "debt_call",
    "outlaw_call",
    "custody",
    "repossession",
    "located",
    "replacements",
    "note",
]


class Kind(NamedTuple):
    """What is true of every matter of one kind."""

    label: str
    single: bool = False  # the matter does not stack, so it does not count towards the limit of open things either
    lasting: bool = False  # the matter waits for no answer, and is listed after those that do


MATTERS: dict[MatterKind, Kind] = {
    "bribe": Kind("Bribe"),
    "imprisonment": Kind("Arrest: Imprisonment", single=True),
    "execution": Kind("Arrest: Execution", single=True),
    "termination": Kind("Termination order", single=True),
    "nepotism": Kind("Nepotism: a contractor to name"),
    "payroll": Kind("Payroll Issue"),
    "headhunter": Kind("Headhunter"),
    "consolidation": Kind("Consolidation: a creditor to name", single=True),
    "debt_call": Kind("Called Debt Check"),
    "outlaw_call": Kind("Called Outlaw Check"),
    "custody": Kind("In custody", single=True, lasting=True),
    "repossession": Kind("A repossession squad is coming", single=True, lasting=True),
    "located": Kind("The authorities know where the crew is", single=True, lasting=True),
    "replacements": Kind("To replace", single=True, lasting=True),
    "note": Kind("Note"),
}

ARRESTS: tuple[MatterKind, ...] = ("imprisonment", "execution", "termination")
# The law has stopped the crew, and waits for its answer.
STOPS: tuple[MatterKind, ...] = ("bribe", *ARRESTS)
# Contractors are tempted to quit, and each must be dealt with.
TEMPTATIONS: tuple[MatterKind, ...] = ("payroll", "headhunter")
# The Warden has called for a check, and a player has yet to roll it.
CALLS: dict[Track, MatterKind] = {"debt": "debt_call", "outlaw": "outlaw_call"}
