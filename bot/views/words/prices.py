"""What a choice costs, shown before its last tap."""

from bot.rules.actions.contractors import undecided
from bot.rules.actions.debt import LOAN_COST
from bot.rules.actions.leave import LYING_LOW
from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.matters import ARRESTS
from bot.rules.state.model import MAX_SCORE
from bot.rules.state.things import Fine, Leave, Matter, Thing
from bot.rules.tables.odds import failure_percent


def of_borrowing(crew: Crew) -> str:
    debt = crew.debt + LOAN_COST
    return f"Debt {crew.debt} → {debt}, then a check with {failure_percent(debt)} to fail"


def of_taking_outlaw(crew: Crew) -> str:
    if crew.outlaw == MAX_SCORE:
        return f"Outlaw stays {MAX_SCORE}, the authorities find you, and a check fails at once (100%)"
    raised = crew.outlaw + 1
    return f"Outlaw {crew.outlaw} → {raised}, with no check now and {failure_percent(raised)} to fail the next"


def of_leave(crew: Crew) -> str:
    house = crew.house_rules
    debt = crew.debt + house.leave_cost
    cost = f"Debt {crew.debt} → {debt}" if house.leave_cost else "No Debt"
    if debt == 0:
        return f"{cost}, and no check"
    when = "now and at its end" if house.leave_checks_twice else "at its end"
    return f"{cost}, then a check {when} with {failure_percent(debt)} to fail"


def of_lying_low(crew: Crew) -> str:
    at_its_end = []
    if crew.outlaw:
        lowered = max(crew.outlaw - LYING_LOW, 0)
        at_its_end.append(f"Outlaw {crew.outlaw} → {lowered}")
    if crew.debt:
        at_its_end.append(f"a check with {failure_percent(crew.debt)} to fail")
    if not at_its_end:
        return "No Debt, and no check"
    return f"No Debt. At its end, {', and '.join(at_its_end)}"


def of_answering(crew: Crew, thing: Thing, *, with_odds: bool) -> str | None:
    """What the buttons that answer an open thing will cost, or None if its own line says enough.

    A result is shown without odds, since it is never drawn again and they would go out of date.
    """
    match thing:
        case Fine(pay_now=False):
            odds = _chance_to_fail(crew.outlaw) if with_odds else ""
            return f"Paying takes an Outlaw Check{odds}."
        case Fine():
            return "A ticket is paid later, with an Outlaw Check."
        case Leave() if crew.debt:
            odds = _chance_to_fail(crew.debt) if with_odds else ""
            return f"Finishing takes a Debt Check{odds}."
        case Matter(kind="bribe"):
            return "Refusing means arrest."
        case Matter(kind=kind) if kind in ARRESTS:
            if crew.outlaw < MAX_SCORE:
                return "Resisting adds 1 Outlaw."
            return "At Outlaw 20, resisting fails another Outlaw Check instead."
        case Matter(kind="payroll"):
            wages = sum(contractor.salary for contractor in undecided(crew, thing))
            return f"Paying all takes {cr(wages)}. The unpaid may quit."
        case Matter(gear=("items",)):
            return "**Replaced** clears everyone's items at once."
        case Matter(kind="headhunter"):
            return "Whoever fails a Loyalty save quits."
    return None


def _chance_to_fail(score: int) -> str:
    return f" ({failure_percent(score)})"
