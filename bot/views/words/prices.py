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
    when = "now and at its end" if house.leave_checks_twice else "at its end"
    return f"{cost}, then a check {when} with {failure_percent(debt)} to fail" if debt else f"{cost}, and no check"


def of_lying_low(crew: Crew) -> str:
    at_its_end = [
        *([f"Outlaw {crew.outlaw} → {max(crew.outlaw - LYING_LOW, 0)}"] if crew.outlaw else []),
        *([f"a check with {failure_percent(crew.debt)} to fail"] if crew.debt else []),
    ]
    return f"No Debt. At its end, {', and '.join(at_its_end)}" if at_its_end else "No Debt, and no check"


def of_answering(crew: Crew, thing: Thing, *, odds: bool) -> str | None:
    """For the buttons that answer it, where its own line does not say. `odds` would go stale on a result."""
    match thing:
        case Fine(pay_now=False):
            return f"Paying takes an Outlaw Check{_to_fail(crew.outlaw) * odds}."
        case Fine():
            return "A ticket is paid later, with an Outlaw Check."
        case Leave() if crew.debt:
            return f"Finishing takes a Debt Check{_to_fail(crew.debt) * odds}."
        case Matter(kind="bribe"):
            return "Refusing means arrest."
        case Matter(kind=kind) if kind in ARRESTS:
            return (
                "Resisting adds 1 Outlaw."
                if crew.outlaw < MAX_SCORE
                else "At Outlaw 20, resisting fails another Outlaw Check instead."
            )
        case Matter(kind="payroll"):
            return f"Paying all takes {cr(sum(one.salary for one in undecided(crew, thing)))}. The unpaid may quit."
        case Matter(gear=("items",)):
            return "**Replaced** clears everyone's items at once."
        case Matter(kind="headhunter"):
            return "Whoever fails a Loyalty save quits."
    return None


def _to_fail(score: int) -> str:
    return f" ({failure_percent(score)})"
