"""The Warden's hand: naming what a result left blank, joining mid-campaign, and overruling."""

from bot.rules.checks import Check
from bot.rules.crew import pick, still_open
from bot.rules.model import Id, Positive
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import Name, Note, name_key
from bot.rules.things import CONDITIONS, Condition, ConditionKind, Fine, Job, Reward, RewardKind, Thing
from bot.rules.turn import Action, Turn


def drop(turn: Turn, thing: Thing) -> None:
    turn.remove(thing)
    if isinstance(thing, Job) and thing.for_creditor:
        turn.remark("creditor_upset")
        turn.offers.append(turn.offer("Roll Debt Check", Check(track="debt")))


def name_creditor(turn: Turn, name: str) -> None:
    turn.set(creditor=name)
    for matter in turn.crew.waiting("consolidation"):
        turn.remove(matter)


def barred_from(turn: Turn, port: str) -> bool:
    return any(c.kind == "lockout" and c.note and name_key(c.note) == name_key(port) for c in turn.crew.conditions)


def _need_another_port(turn: Turn, port: str) -> None:
    if barred_from(turn, port):
        raise Refusal("The crew is already barred from **{}**. Each Lockout bars another port.", port)


class EditCrew(Action):
    title = "Crew edited"
    amends = True
    name: Name | None = None
    creditor: Name | None = None

    def apply(self, turn: Turn) -> None:
        if self.name:
            turn.set(name=self.name)
        if self.creditor:
            name_creditor(turn, self.creditor)


class Dismiss(Action):
    title = "Dismissed"
    id: Id

    def apply(self, turn: Turn) -> None:
        drop(turn, still_open(turn.crew.open_things, self.id))


class NameCreditor(Action):
    title = "New creditor"
    id: Id
    name: Name

    def apply(self, turn: Turn) -> None:
        still_open(turn.crew.waiting("consolidation"), self.id)
        name_creditor(turn, self.name)


class NamePort(Action):
    title = "Port named"
    id: Id
    port: Name

    def apply(self, turn: Turn) -> None:
        lockout = still_open(turn.crew.conditions, self.id)
        if lockout.note:
            raise Stale
        _need_another_port(turn, self.port)
        turn.put(lockout.but(note=self.port))


class AddCondition(Action):
    title = "Condition added"
    kind: ConditionKind
    note: Note | None = None

    def apply(self, turn: Turn) -> None:
        if self.kind != "lockout" and turn.crew.under(self.kind):
            raise Refusal(f"The crew is already under **{CONDITIONS[self.kind].name}**, and conditions do not stack.")
        if self.kind == "lockout" and self.note:
            _need_another_port(turn, self.note)
        turn.add(Condition(id=turn.new_id(), kind=self.kind, note=self.note))
        turn.remind(self.kind)


class LiftCondition(Action):
    title = "Condition lifted"
    condition: str

    def apply(self, turn: Turn) -> None:
        turn.remove(pick(turn.crew.conditions, self.condition, "condition"))


class AddFine(Action):
    title = "Fine added"
    amount: Positive

    def apply(self, turn: Turn) -> None:
        turn.add(Fine(id=turn.new_id(), amount=self.amount))


class AddReward(Action):
    title = "Reward added"
    kind: RewardKind
    note: Note | None = None

    def apply(self, turn: Turn) -> None:
        turn.add(Reward(id=turn.new_id(), kind=self.kind, note=self.note))
