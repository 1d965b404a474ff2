"""What a crew can have: people on the roster, and everything that is open."""

from abc import abstractmethod
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import model_validator

from bot.rules.credits import cr
from bot.rules.model import STARTING_STRESS, Credits, Id, Loyalty, Model, PortClass, Score, Stress
from bot.rules.text import Name, Note

ConditionKind = Literal["credit_limit", "lockdown", "assurance", "frozen", "chaperone", "lockout"]
RewardKind = Literal["lie_low", "cargo", "salvage_lead", "drugs", "ship_work", "cyberware", "contact"]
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
]
Until = Literal["Debt is reduced", "Debt is 0", "the next job is done"]


class Terms(NamedTuple):
    name: str
    rule: str
    until: Until


CONDITIONS: dict[ConditionKind, Terms] = {
    "credit_limit": Terms("Credit Limit", "No new Debt and no Shore Leave", "Debt is reduced"),
    "lockdown": Terms("Lockdown", "No leaving this system", "Debt is reduced"),
    "assurance": Terms("Assurance", "The creditor must approve major moves, jobs and hires", "Debt is reduced"),
    "frozen": Terms("Frozen", "No spending credits", "Debt is reduced"),
    "chaperone": Terms(
        "Chaperone", "The creditor's agent, who must not be harmed, comes along", "the next job is done"
    ),
    "lockout": Terms("Lockout", "Barred from one port", "Debt is 0"),
}
REWARDS: dict[RewardKind, str] = {
    "lie_low": "A chance to lie low",
    "cargo": "Cargo",
    "salvage_lead": "Salvage lead",
    "drugs": "Drugs",
    "ship_work": "Ship work",
    "cyberware": "Cyberware",
    "contact": "Contact on retainer",
}
MATTERS: dict[MatterKind, str] = {
    "bribe": "Bribe",
    "imprisonment": "Arrest: Imprisonment",
    "execution": "Arrest: Execution",
    "termination": "Termination order",
    "nepotism": "Nepotism: a contractor to name",
    "payroll": "Payroll Issue",
    "headhunter": "Headhunter",
    "consolidation": "Consolidation: a creditor to name",
    "debt_call": "Called Debt Check",
    "outlaw_call": "Called Outlaw Check",
}
ARRESTS: tuple[MatterKind, ...] = ("imprisonment", "execution", "termination")
STOPS: tuple[MatterKind, ...] = ("bribe", *ARRESTS)


def _noted(label: str, note: str | None) -> str:
    return f"{label}: {note}" if note else label


class Thing(Model):
    shelf: ClassVar[str]  # the field of Crew that holds it
    id: Id

    @property
    @abstractmethod
    def label(self) -> str:
        """What it is called in suggestions and in the log."""

    @property
    def aliases(self) -> tuple[str | None, ...]:
        """Shorter ways of typing it."""
        return ()


class Person(Thing):
    name: Name

    @property
    def label(self) -> str:
        return self.name


class Character(Person):
    shelf = "characters"
    stress: Stress = STARTING_STRESS
    min_stress: Stress = STARTING_STRESS
    credits: Credits = 0
    vouchers: Credits = 0
    away: bool = False

    @model_validator(mode="after")
    def _stress_is_at_least_its_minimum(self) -> Self:
        if self.stress < self.min_stress:
            raise ValueError(f"has stress {self.stress}, below its min_stress of {self.min_stress}")
        return self


class Contractor(Person):
    shelf = "contractors"
    salary: Credits
    loyalty: Loyalty


class Condition(Thing):
    shelf = "conditions"
    kind: ConditionKind
    note: Note | None = None  # for a Lockout, the port

    @property
    def terms(self) -> Terms:
        return CONDITIONS[self.kind]

    @property
    def label(self) -> str:
        return _noted(self.terms.name, self.note)

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.kind, self.terms.name, self.note


class Job(Thing):
    shelf = "jobs"
    title: Name
    worth: Score = 1
    for_creditor: bool = False

    @property
    def label(self) -> str:
        return f"Job: {self.title} (worth {self.worth})"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return (self.title,)


class Fine(Thing):
    shelf = "fines"
    amount: Credits
    pay_now: bool = False

    @property
    def label(self) -> str:
        return f"Fine of {cr(self.amount)}"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return (cr(self.amount),)


class Reward(Thing):
    shelf = "rewards"
    kind: RewardKind
    note: Note | None = None

    @property
    def label(self) -> str:
        return _noted(REWARDS[self.kind], self.note)

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.kind, self.kind.replace("_", " "), REWARDS[self.kind], self.note


class Matter(Thing):
    """Something that waits for an answer."""

    shelf = "matters"
    kind: MatterKind
    amount: Credits = 0
    contractors: tuple[Id, ...] = ()
    note: Note | None = None

    @property
    def label(self) -> str:
        return f"Bribe of {cr(self.amount)}" if self.kind == "bribe" else _noted(MATTERS[self.kind], self.note)


class Leave(Thing):
    shelf = "leave"
    port_class: PortClass
    port: Name | None = None
    lie_low: bool = False

    @property
    def label(self) -> str:
        where = f"{self.port} (class {self.port_class})" if self.port else f"a class {self.port_class} port"
        return f"{'Lying low' if self.lie_low else 'Shore Leave'} at {where}"


SHELVES = tuple(kind.shelf for kind in (Character, Contractor, Condition, Job, Fine, Reward, Matter, Leave))
