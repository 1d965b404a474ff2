"""Debt rising and falling."""

from typing import Literal

from bot.rules.checks import check
from bot.rules.events import LeftOver, Remark
from bot.rules.model import MAX_SCORE, Positive, Score
from bot.rules.purse import pay_out
from bot.rules.refusal import Refusal
from bot.rules.things import Until
from bot.rules.turn import Action, Question, Turn

Loan = Literal["cash", "upgrade", "repair", "cybermods"]

_GOODS: dict[Loan, Remark] = {
    "upgrade": "borrowed_upgrade",
    "repair": "borrowed_repair",
    "cybermods": "borrowed_cybermods",
}


def gain_debt(turn: Turn, amount: int, *, force: bool = False) -> None:
    """The caller makes the check, because a loan pays out first and Shore Leave rolls at its end."""
    turn.obey("credit_limit", force=force)
    if turn.crew.debt + amount > MAX_SCORE:
        raise Refusal(_past_the_cap(turn, amount) + " Work some off first.")
    turn.set(debt=turn.crew.debt + amount)


def reduce_debt(turn: Turn, amount: int) -> None:
    debt = turn.crew.debt
    if amount > debt:
        turn.tell(LeftOver(track="debt", amount=amount - debt))
    if amount and debt:
        end_conditions(turn, "Debt is reduced")
        _set_debt(turn, max(debt - amount, 0))


def end_conditions(turn: Turn, *reached: Until) -> None:
    turn.set(conditions=[condition for condition in turn.crew.conditions if condition.terms.until not in reached])


def _set_debt(turn: Turn, debt: int) -> None:
    turn.set(debt=debt)
    if debt == 0:
        end_conditions(turn, "Debt is reduced", "Debt is 0")


def _past_the_cap(turn: Turn, amount: int) -> str:
    return f"Debt never passes {MAX_SCORE}, and {amount:,} more would take it to {turn.crew.debt + amount:,}."


class AddDebt(Action):
    title = "Debt added"
    amount: Positive
    force: bool = False

    def apply(self, turn: Turn) -> None:
        turn.obey("credit_limit", force=self.force)
        if 0 < (fits := MAX_SCORE - turn.crew.debt) < self.amount:
            offer = turn.offer(f"Add {fits} and roll", self.but(amount=fits))
            raise Question(_past_the_cap(turn, self.amount), offers=[offer])
        gain_debt(turn, self.amount, force=self.force)
        check(turn, "debt")


class ReduceDebt(Action):
    title = "Debt reduced"
    amount: Positive

    def apply(self, turn: Turn) -> None:
        if turn.crew.debt == 0:
            raise Refusal("Debt is already 0, so there is nothing to reduce.")
        reduce_debt(turn, self.amount)


class SetDebt(Action):
    title = "Debt corrected"
    value: Score

    def apply(self, turn: Turn) -> None:
        _set_debt(turn, self.value)


class Borrow(Action):
    title = "Borrowed"
    for_players = True
    loan: Loan

    def apply(self, turn: Turn) -> None:
        if not turn.crew.house_rules.borrowing:
            raise Refusal("This table plays without borrowing. The Warden can change that with `/houserules`.")
        gain_debt(turn, 1)
        turn.need_room()
        if self.loan == "cash":
            pay_out(turn, "loan")
        else:
            turn.remark(_GOODS[self.loan])
        check(turn, "debt")
