"""Debt rising and falling."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.checks import roll_check
from bot.rules.actions.income import pay_out
from bot.rules.actions.shares import Sharing
from bot.rules.engine.game import Action, Forceable, Game
from bot.rules.engine.request import Guard, Offer, Question, request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.events import LeftOver, Remark
from bot.rules.state.model import MAX_SCORE, Id, Positive, Score
from bot.rules.state.things import Until

Loan = Literal["cash", "upgrade", "repair", "cybermods"]

LOAN_COST = 1  # in Debt
DEBT_SCORE = Guard(on="score", track="debt")

_GOODS: dict[Loan, Remark] = {
    "upgrade": "borrowed_upgrade",
    "repair": "borrowed_repair",
    "cybermods": "borrowed_cybermods",
}


def room_for_debt(crew: Crew) -> int:
    return MAX_SCORE - crew.debt


def gain_debt(game: Game, amount: int) -> None:
    """Raise Debt. The caller rolls the check, because a loan pays out first and Shore Leave rolls at its end."""
    game.need_not_under("credit_limit")
    if amount > room_for_debt(game.crew):
        raise Refusal(_past_the_cap(game, amount), advice="Work some off first.")
    game.crew = replace(game.crew, debt=game.crew.debt + amount)


def reduce_debt(game: Game, amount: int) -> None:
    """Lower Debt, no further than 0, and end the conditions that wait for a reduction."""
    debt = game.crew.debt
    if amount > debt:
        game.emit(LeftOver(track="debt", amount=amount - debt))
    if debt > 0:
        end_conditions(game, Until.DEBT_REDUCED)
        _set_debt(game, max(debt - amount, 0))
        if game.crew.debt == 0:
            game.remark("paid_in_full")


def end_conditions(game: Game, *reached: Until) -> None:
    """Lift every condition that lasts until one of those things happens."""
    standing = tuple(condition for condition in game.crew.conditions if condition.terms.until not in reached)
    game.crew = replace(game.crew, conditions=standing)


def _set_debt(game: Game, debt: int) -> None:
    game.crew = replace(game.crew, debt=debt)
    if debt == 0:
        end_conditions(game, Until.DEBT_REDUCED, Until.DEBT_CLEARED)


def _past_the_cap(game: Game, amount: int) -> str:
    """Return the sentence that says why that much more Debt does not fit."""
    return f"Debt never passes {MAX_SCORE}, and {amount:,} more would take it to {game.crew.debt + amount:,}."


@request("add_debt", "Debt added")
class AddDebt(Forceable):
    amount: Positive

    def apply(self, game: Game) -> None:
        game.need_not_under("credit_limit")
        fits = room_for_debt(game.crew)
        if 0 < fits < self.amount:
            offer = Offer(f"Add {fits} and roll", replace(self, amount=fits), [DEBT_SCORE])
            raise Question(_past_the_cap(game, self.amount), offers=[offer])
        gain_debt(game, self.amount)
        roll_check(game, "debt")


@request("reduce_debt", "Debt reduced")
class ReduceDebt(Action):
    amount: Positive

    def apply(self, game: Game) -> None:
        if game.crew.debt == 0:
            raise Refusal("Debt is already 0, so there is nothing to reduce.")
        reduce_debt(game, self.amount)


@request("set_debt", "Debt corrected")
class SetDebt(Action):
    """Correct Debt. This rolls no check, and lifts no condition unless it sets Debt to 0."""

    bookkeeping = True

    value: Score

    def apply(self, game: Game) -> None:
        lowered = self.value < game.crew.debt
        _set_debt(game, self.value)
        awaiting_a_reduction = tuple(
            condition.id for condition in game.crew.conditions if condition.terms.until is Until.DEBT_REDUCED
        )
        if lowered and awaiting_a_reduction:
            game.remark("not_a_reduction")
            count_it = CountAsReduced(conditions=awaiting_a_reduction, debt=self.value)
            game.offers.append(Offer("Count as reduced", count_it, [DEBT_SCORE]))


@request("count_as_reduced", "Counted as reduced")
class CountAsReduced(Action):
    """Treat a correction that lowered Debt as a reduction after all, and lift the conditions that waited for one."""

    bookkeeping = True

    conditions: tuple[Id, ...]  # those that stood at the correction. One that came later stays
    debt: Score | None = None  # the corrected Debt, so that the correction cannot be taken back while this stands

    def apply(self, game: Game) -> None:
        if self.debt is not None and self.debt != game.crew.debt:
            raise Refusal("There would have been no correction to count.")
        lifted = [condition for condition in game.crew.conditions if condition.id in self.conditions]
        if not lifted:
            raise Stale
        for condition in lifted:
            game.remove(condition)


@request("borrow", "Loan granted")
class Borrow(Sharing):
    for_players = True

    loan: Loan

    def apply(self, game: Game) -> None:
        if not game.crew.house_rules.borrowing:
            raise Refusal(
                "This table plays without borrowing, by house rule.",
                advice="The Warden can change that with `/houserules`.",
            )
        gain_debt(game, LOAN_COST)
        game.need_room_for_open_things()
        if self.loan == "cash":
            pay_out(game, "loan")
        else:
            game.remark(_GOODS[self.loan])
        roll_check(game, "debt")
