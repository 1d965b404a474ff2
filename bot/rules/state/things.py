"""What a crew can have: people on the roster, and everything that is open."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Literal, NamedTuple, Self, TypeGuard, get_args

from pydantic import model_validator

from bot.rules.credits import cr
from bot.rules.state.matters import MATTERS, MatterKind
from bot.rules.state.model import (
    STARTING_STRESS,
    Count,
    Credits,
    Id,
    Loyalty,
    PortClass,
    Score,
    Stress,
    SuggestionKey,
    model,
)
from bot.rules.text import Brief, Name, Note, RowText, counted, tidy

ListName = Literal["characters", "contractors", "conditions", "jobs", "fines", "rewards", "matters", "leave"]
ConditionKind = Literal["credit_limit", "lockdown", "assurance", "frozen", "chaperone", "lockout"]
RewardKind = Literal["lie_low", "cargo", "salvage_lead", "drugs", "ship_work", "cyberware", "contact"]
JobRow = Literal["behest", "opportunity", "extortion"]
Sentence = Literal["prison", "execution"]
Gear = Literal["armor", "items", "consumables"]

LIST_NAMES: tuple[ListName, ...] = get_args(ListName)


class Until(Enum):
    """What ends a condition."""

    DEBT_REDUCED = auto()
    DEBT_CLEARED = auto()
    JOB_DONE = auto()


class Terms(NamedTuple):
    """What a kind of condition is called, what it forbids, and what ends it."""

    name: str
    rule: str
    until: Until

    @property
    def ends(self) -> str:
        """The words that follow "until", such as "Debt is reduced"."""
        return _UNTIL[self.until]

    @property
    def in_full(self) -> str:
        """The rule with its end, such as "No spending credits until Debt is reduced"."""
        return f"{self.rule} until {self.ends}"


_UNTIL = {
    Until.DEBT_REDUCED: "Debt is reduced",
    Until.DEBT_CLEARED: "Debt is 0",
    Until.JOB_DONE: "the next job is done",
}

CONDITIONS: dict[ConditionKind, Terms] = {
    "credit_limit": Terms("Credit Limit", "No new Debt and no Shore Leave", Until.DEBT_REDUCED),
    "lockdown": Terms("Lockdown", "No leaving this system", Until.DEBT_REDUCED),
    "assurance": Terms("Assurance", "The creditor must approve major moves, jobs and hires", Until.DEBT_REDUCED),
    "frozen": Terms("Frozen", "No spending credits", Until.DEBT_REDUCED),
    "chaperone": Terms("Chaperone", "The creditor's agent, who must not be harmed, comes along", Until.JOB_DONE),
    "lockout": Terms("Lockout", "Barred from one port", Until.DEBT_CLEARED),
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
_SENTENCES: dict[Sentence, str] = {"prison": "bound for prison", "execution": "awaiting execution"}
_GEAR: dict[Gear, str] = {"armor": "best armor", "items": "most-used items", "consumables": "consumables"}


def gear_words(pieces: Collection[str]) -> list[str]:
    """Return what each of those pieces of gear is called, always in the same order."""
    return [words for gear, words in _GEAR.items() if gear in pieces]


def _with_note(label: str, note: str | None) -> str:
    return f"{label}: {note}" if note else label


@model
class Thing:
    """Anything that a crew has and that people can pick: a character, a job, a fine and so on."""

    # Logs store `list_name` under this key, and tell the types of thing apart by it. Code reads `list_name`.
    shelf: str
    id: Id

    @property
    def list_name(self) -> str:
        """The field of Crew that the thing belongs in, such as "jobs"."""
        return self.shelf

    @property
    def label(self) -> str:
        """What the thing is called in suggestions and in the log. Labels are never stored."""
        raise NotImplementedError

    @property
    def telling_detail(self) -> str | None:
        """What tells the thing from another with its label, if anything does."""
        return None

    @property
    def aliases(self) -> tuple[str | None, ...]:
        """What people may type instead of the label. A None, such as a missing note, is ignored."""
        return ()

    @property
    def details(self) -> tuple[str, ...]:
        """What follows the label on the console."""
        return ()

    @property
    def in_full(self) -> str:
        """The label with the figures needed to write the thing down again, as when an undo brings a contractor back."""
        return self.label


@model
class Named(Thing):
    """Someone on the roster: a character or a contractor."""

    name: Name

    @property
    def label(self) -> str:
        return self.name


@model
class Character(Named):
    shelf: Literal["characters"] = "characters"
    stress: Stress = STARTING_STRESS
    min_stress: Stress = STARTING_STRESS
    credits: Credits = 0
    vouchers: Count = 0
    away: bool = False

    @property
    def details(self) -> tuple[str, ...]:
        stress, *others = self.details_without_credits
        return stress, cr(self.credits), *others

    @property
    def details_without_credits(self) -> tuple[str, ...]:
        stress = f"Stress {self.stress}"
        if self.min_stress != STARTING_STRESS:
            stress += f" (min {self.min_stress})"
        details = [stress]
        if self.vouchers:
            details.append(counted(self.vouchers, "voucher"))
        if self.away:
            details.append("away")
        return tuple(details)

    @property
    def in_full(self) -> str:
        credits = f", {cr(self.credits)}" if self.credits else ""
        return f"{self.name} (Stress {self.stress}, minimum {self.min_stress}{credits})"

    @model_validator(mode="after")
    def _stress_is_at_least_its_minimum(self) -> Self:
        if self.stress < self.min_stress:
            raise ValueError(f"has stress {self.stress}, below its min_stress of {self.min_stress}")
        return self


@model
class Contractor(Named):
    shelf: Literal["contractors"] = "contractors"
    salary: Credits
    loyalty: Loyalty
    flaw: Note | None = None

    @property
    def details(self) -> tuple[str, ...]:
        return f"Loyalty {self.loyalty}", f"{cr(self.salary)} a month"

    @property
    def in_full(self) -> str:
        return f"{self.name} (contractor, {cr(self.salary)} a month, Loyalty {self.loyalty})"


@model
class Condition(Thing):
    """A restriction from the Debt table, such as Frozen. Only Lockouts stack, one for each port."""

    shelf: Literal["conditions"] = "conditions"
    kind: ConditionKind
    note: Note | None = None  # for a Lockout, the port, and for a Chaperone, the agent's name
    habit: Note | None = None  # for a Chaperone, what the agent is like

    @property
    def terms(self) -> Terms:
        return CONDITIONS[self.kind]

    @property
    def label(self) -> str:
        return _with_note(self.terms.name, self.note)

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.kind, self.terms.name, self.note

    @property
    def details(self) -> tuple[str, ...]:
        terms = self.terms.in_full
        return (terms[0].lower() + terms[1:],)


@model
class Job(Thing):
    shelf: Literal["jobs"] = "jobs"
    title: Name
    worth: Score = 1  # how much Debt it pays off
    for_creditor: bool = False  # a row of the Debt table demanded it
    unnamed_row: JobRow | None = None  # that row's effect, until the job is named. Format 3 did not say
    shadow: bool = False  # it is shadow work, which pays in kind
    brief: Brief | None = None  # what the crew is told
    suggestion: SuggestionKey | None = None  # the ready-made job that this one started from

    @property
    def title_and_worth(self) -> str:
        if self.shadow:
            return f"{self.title} (shadow work, worth {self.worth})"
        return f"{self.title} (worth {self.worth})"

    @property
    def label(self) -> str:
        return f"Job: {self.title_and_worth}"

    @property
    def telling_detail(self) -> str | None:
        return tidy(self.brief) if self.brief else None

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.title, self.title_and_worth, f"Job: {self.title}"


@model
class Fine(Thing):
    shelf: Literal["fines"] = "fines"
    amount: Credits
    pay_now: bool = False  # it can still be paid on the spot. Otherwise it is a ticket, to be paid at an office

    @property
    def label(self) -> str:
        return f"Fine of {cr(self.amount)}"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return (cr(self.amount),)

    @property
    def details(self) -> tuple[str, ...]:
        return ("payable on the spot" if self.pay_now else "a ticket",)


@model
class Reward(Thing):
    """Something earned by shadow work, and kept until it is used."""

    shelf: Literal["rewards"] = "rewards"
    kind: RewardKind
    note: Note | None = None

    @property
    def label(self) -> str:
        return _with_note(REWARDS[self.kind], self.note)

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.kind, REWARDS[self.kind], self.note


@model
class Matter(Thing):
    """Something that waits for an answer, or lasts until someone ends it."""

    shelf: Literal["matters"] = "matters"
    kind: MatterKind
    amount: Credits = 0  # for a bribe, its price
    contractors: tuple[Id, ...] = ()  # for a Payroll Issue or Headhunter, those who are still undecided
    note: Note | None = None
    sentence: Sentence | None = None  # for custody, what awaits the crew
    gear: tuple[Gear, ...] = ()  # for replacements, what is broken

    @property
    def label(self) -> str:
        name = MATTERS[self.kind].label
        if self.kind == "bribe":
            return f"{name} of {cr(self.amount)}"
        if self.sentence:
            return f"{name}, {_SENTENCES[self.sentence]}"
        if self.gear:
            return _with_note(name, ", ".join(gear_words(self.gear)))
        return _with_note(name, self.note)

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return self.kind, MATTERS[self.kind].label, self.note

    @property
    def details(self) -> tuple[str, ...]:
        if not self.contractors:
            return ()
        contractors = counted(len(self.contractors), "contractor")
        return (f"{contractors} undecided",)


@model
class Leave(Thing):
    """A Shore Leave that has started and not yet finished."""

    shelf: Literal["leave"] = "leave"
    port_class: PortClass
    port: Name | None = None
    lie_low: bool = False

    @property
    def where(self) -> str:
        return self.port or f"a class {self.port_class} port"

    @property
    def label(self) -> str:
        activity = "Lying low" if self.lie_low else "Shore Leave"
        if self.port:
            return f"{activity} at {self.port} (class {self.port_class})"
        return f"{activity} at {self.where}"


@model
class Format1Thing(Thing):
    """A thing in a log entry of format 1, which kept only the words that it was shown with."""

    shelf: Literal["format_1"] = "format_1"
    words: RowText
    was: ListName | None = None  # the list that it was in, where the words show that
    name: RowText | None = None

    @property
    def label(self) -> str:
        return self.words


OpenThing = Condition | Job | Fine | Reward | Matter | Leave


def is_matter(thing: Thing, *kinds: MatterKind) -> TypeGuard[Matter]:
    return isinstance(thing, Matter) and thing.kind in kinds
