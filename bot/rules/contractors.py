"""Contractors: hiring them, paying them, and whether they stay."""

from bot.rules.crew import MAX_CONTRACTORS, Crew, pick, still_open
from bot.rules.events import Kept, Saved
from bot.rules.model import Credits, Id, Loyalty
from bot.rules.purse import Billing
from bot.rules.refusal import Refusal, Stale
from bot.rules.roster import need_free_name
from bot.rules.text import Name
from bot.rules.things import Contractor, Matter, MatterKind
from bot.rules.turn import Action, Turn

TEMPTATIONS: tuple[MatterKind, ...] = ("payroll", "headhunter")
_ALWAYS_FAILS = 90


def concerned(crew: Crew, matter_id: str, contractor_id: str) -> tuple[Matter, Contractor]:
    """The subject of a button on a Payroll Issue or a Headhunter."""
    matter = still_open(crew.matters, matter_id)
    if contractor_id not in matter.contractors:
        raise Stale
    return matter, still_open(crew.contractors, contractor_id)


def _settle(turn: Turn, matter: Matter, contractor: Contractor) -> None:
    if rest := tuple(other for other in matter.contractors if other != contractor.id):
        turn.put(matter.but(contractors=rest))
    else:
        turn.remove(matter)


def _let_go(turn: Turn, contractor: Contractor) -> None:
    for matter in turn.crew.waiting(*TEMPTATIONS):
        _settle(turn, matter, contractor)
    turn.remove(contractor)


def _save(turn: Turn, contractor: Contractor, matter: Matter | None) -> None:
    face = turn.dice.roll(100)
    passed = face < min(contractor.loyalty, _ALWAYS_FAILS)
    turn.tell(Saved(name=contractor.name, loyalty=contractor.loyalty, face=face, passed=passed, at_stake=bool(matter)))
    if matter and passed:
        _settle(turn, matter, contractor)
    elif matter:
        _let_go(turn, contractor)


class Hire(Billing):
    title = "Contractor hired"
    name: Name
    salary: Credits
    loyalty: Loyalty
    bonus: Credits = 0
    nepotism: Id | None = None

    def apply(self, turn: Turn) -> None:
        if self.nepotism:
            turn.remove(still_open(turn.crew.waiting("nepotism"), self.nepotism))
        if len(turn.crew.contractors) >= MAX_CONTRACTORS:
            raise Refusal(f"A crew can have at most {MAX_CONTRACTORS} contractors. `/contractor dismiss` makes room.")
        hired = Contractor(id=turn.new_id(), name=self.name, salary=self.salary, loyalty=self.loyalty)
        need_free_name(turn.crew.contractors, hired)
        self.bill(turn, self.bonus)
        turn.add(hired)
        turn.remark("on_the_tab" if turn.crew.debt else "off_the_tab")
        if not self.nepotism:
            turn.remind("assurance")


class EditContractor(Action):
    title = "Contractor edited"
    amends = True
    contractor: str
    name: Name | None = None
    salary: Credits | None = None
    loyalty: Loyalty | None = None

    def apply(self, turn: Turn) -> None:
        changes = self.model_dump(exclude={"contractor"}, exclude_none=True)
        edited = pick(turn.crew.contractors, self.contractor, "contractor").but(**changes)
        need_free_name(turn.crew.contractors, edited)
        turn.put(edited)


class DismissContractor(Action):
    title = "Contractor dismissed"
    contractor: str

    def apply(self, turn: Turn) -> None:
        _let_go(turn, pick(turn.crew.contractors, self.contractor, "contractor"))
        turn.remind("assurance")


class LoyaltySave(Action):
    """Settles the contractor's oldest open matter. With none, it only reports."""

    title = "Loyalty save"
    for_players = True
    contractor: str

    def apply(self, turn: Turn) -> None:
        contractor = pick(turn.crew.contractors, self.contractor, "contractor")
        _save(turn, contractor, next((m for m in turn.crew.matters if contractor.id in m.contractors), None))


class RiskLoyalty(Action):
    title = "Loyalty save"
    for_players = True
    id: Id
    contractor: Id

    def apply(self, turn: Turn) -> None:
        matter, contractor = concerned(turn.crew, self.id, self.contractor)
        _save(turn, contractor, matter)


class PaySalary(Billing):
    title = "Salary paid"
    for_players = True
    id: Id
    contractor: Id

    def apply(self, turn: Turn) -> None:
        matter, contractor = concerned(turn.crew, self.id, self.contractor)
        if matter.kind != "payroll":
            raise Stale
        self.bill(turn, contractor.salary)
        turn.tell(Kept(name=contractor.name))
        _settle(turn, matter, contractor)
