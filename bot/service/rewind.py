"""Undo and redo. Each restores a saved crew, and saves the current one on the opposite stack."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.changes import changes
from bot.rules.events import Rewound
from bot.rules.refusal import Refusal
from bot.service.call import Call
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.seats import Level, active_seat
from bot.store import ledger
from bot.store.ledger import Step

Direction = Literal["undo", "redo"]

_NOTHING = {
    "undo": "There is nothing to undo. Undo covers the game, not registration, names, access or house rules.",
    "redo": "There is nothing to redo. Redo follows `/undo`, and any new action ends it.",
}


@dataclass(frozen=True)
class Rewind:
    receipt: Receipt
    direction: Direction
    next: Rewound | None  # what one more step the same way would take


@in_turn
async def rewind(call: Call, direction: Direction) -> Rewind:
    seat = await active_seat(call, Level.WARDEN)
    account, draft = seat.account, Draft(call, seat)
    source, target = ("undo_at", "redo_at") if direction == "undo" else ("redo_at", "undo_at")
    if (top := getattr(account, source)) is None:
        raise Refusal(_NOTHING[direction])

    async def read(number: int) -> tuple[Step, Rewound]:
        step, entry = await ledger.step(call.db, account.id, number)
        return step, Rewound(direction=direction, number=step.origin, title=entry.headline)

    step, taken = await read(top)
    following = (await read(step.below))[1] if step.below else None
    crew = account.crew.rewound_to(step.before)
    draft.step = Step(step.origin, getattr(account, target), account.crew)
    draft.edit(crew=crew, **{source: step.below, target: account.revision + 1})
    draft.events += taken, *changes(account.crew, crew)
    return Rewind(await draft.commit(direction.title()), direction, following)
