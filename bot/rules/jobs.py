"""Work: paid in Debt, or from the shadows in kind."""

from typing import Literal

from bot.rules.checks import lapse_fines
from bot.rules.crew import pick, still_open
from bot.rules.debt import end_conditions, reduce_debt
from bot.rules.events import Noted
from bot.rules.model import Id, Positive, Score
from bot.rules.outlaw import reduce_outlaw
from bot.rules.purse import pay_out
from bot.rules.refusal import Refusal
from bot.rules.text import Name, Note
from bot.rules.things import Job, Reward, RewardKind
from bot.rules.turn import Action, Turn
from bot.rules.warden import drop

ShadowReward = Literal["bribes", "new_identity", RewardKind]

_FRESH_START = 5


def _finish(turn: Turn, job: Job | None, worth: int | None) -> int:
    """What every finished job does. Returns its worth."""
    turn.remind("lockdown", "assurance")
    if job:
        turn.remove(job)
    elif turn.crew.jobs:
        turn.remark("other_jobs_open")
    end_conditions(turn, "the next job is done")
    lapse_fines(turn)
    return worth if worth is not None else job.worth if job else 1


def _pay(turn: Turn, job: Job | None, worth: int | None) -> None:
    if worth := _finish(turn, job, worth):
        pay_out(turn, "payday")
        reduce_debt(turn, worth)
    else:
        turn.remark("unpaid_job")


def _listed(turn: Turn, typed: str | None) -> Job | None:
    return None if typed is None else pick(turn.crew.jobs, typed, "open job")


class AddJob(Action):
    title = "Job posted"
    name: Name
    worth: Score

    def apply(self, turn: Turn) -> None:
        turn.add(Job(id=turn.new_id(), title=self.name, worth=self.worth))
        turn.remind("lockdown", "assurance", "chaperone")


class EditJob(Action):
    title = "Job edited"
    amends = True
    job: str
    name: Name | None = None
    worth: Score | None = None

    def apply(self, turn: Turn) -> None:
        job = pick(turn.crew.jobs, self.job, "open job")
        turn.put(job.but(title=self.name or job.title, worth=job.worth if self.worth is None else self.worth))


class DropJob(Action):
    title = "Job dropped"
    job: str

    def apply(self, turn: Turn) -> None:
        drop(turn, pick(turn.crew.jobs, self.job, "open job"))


class PayJob(Action):
    title = "Job done"
    job: str | None = None
    worth: Score | None = None

    def apply(self, turn: Turn) -> None:
        _pay(turn, _listed(turn, self.job), self.worth)


class FinishJob(Action):
    title = "Job done"
    id: Id

    def apply(self, turn: Turn) -> None:
        _pay(turn, still_open(turn.crew.jobs, self.id), None)


class ShadowJob(Action):
    title = "Shadow work done"
    reward: ShadowReward
    job: str | None = None
    worth: Score | None = None
    amount: Positive | None = None
    payday: bool = False
    note: Note | None = None

    def apply(self, turn: Turn) -> None:
        if self.amount and self.reward != "bribes":
            raise Refusal("`amount` is how far `bribes` lower Outlaw. For any other reward, put it in `note`.")
        worth = _finish(turn, _listed(turn, self.job), self.worth)
        if self.reward == "bribes":
            turn.remark("bribes")
            reduce_outlaw(turn, self.amount or worth)
        elif self.reward == "new_identity":
            turn.remark("new_identity")
            turn.set(outlaw=min(turn.crew.outlaw, _FRESH_START))
        else:
            turn.add(Reward(id=turn.new_id(), kind=self.reward, note=self.note))
        if self.note and self.reward in ("bribes", "new_identity"):
            turn.tell(Noted(note=self.note))
        if self.payday:
            pay_out(turn, "payday")
