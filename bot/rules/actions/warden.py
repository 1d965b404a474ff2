"""What the Warden does by hand: naming what a result left blank, joining mid-campaign, and overruling."""

from dataclasses import replace

from bot.rules.actions.checks import Check
from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Guard, Offer, request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.events import Wrote
from bot.rules.state.model import Positive
from bot.rules.state.things import CONDITIONS, Condition, ConditionKind, Fine, Job, Reward, RewardKind, Thing
from bot.rules.text import TypedLetter, TypedName, TypedNote, loose_key


def drop(game: Game, thing: Thing) -> None:
    """Remove an open thing unsettled. If it is the creditor's job, that upsets them, so a Debt Check is offered."""
    game.remove(thing)
    if isinstance(thing, Job) and thing.for_creditor:
        game.remark("creditor_upset")
        guards = Guard(on="last_check", track="debt"), Guard(on="amount", thing=thing.id)
        game.offers.append(Offer("Roll Debt Check", Check(track="debt", again=True), guards))


def barred_port(crew: Crew, port: str) -> str | None:
    """Return the port as its Lockout spells it, or None if the crew is not barred from it."""
    for barred in crew.barred_ports:
        if loose_key(barred) == loose_key(port):
            return barred
    return None


def _need_another_port(game: Game, port: str) -> None:
    if barred := barred_port(game.crew, port):
        raise Refusal("The crew is already barred from **{}**. Each Lockout bars another port.", barred)


@request("dismiss", "Dismissed")
class Dismiss(Action):
    """Remove any open thing, without settling it."""

    def apply(self, game: Game) -> None:
        drop(game, game.target(game.crew.open_things, "open thing"))


@request("name_port", "Port named")
class NamePort(Action):
    """Name the port that a Lockout bars."""

    describes = True

    port: TypedName

    def apply(self, game: Game) -> None:
        lockout = game.target(game.crew.conditions, "Lockout")
        if lockout.note:
            raise Stale
        _need_another_port(game, self.port)
        game.put(replace(lockout, note=self.port))


@request("write_letter", "A letter")
class WriteLetter(Action):
    """Write to the crew, as the creditor or anyone else. Nothing in the books changes."""

    letter: TypedLetter
    sender: TypedName | None = None

    def apply(self, game: Game) -> None:
        game.emit(Wrote(text=self.letter, signed=self.sender))


@request("add_condition", "Condition added")
class AddCondition(Action):
    kind: ConditionKind
    note: TypedNote | None = None

    def apply(self, game: Game) -> None:
        if self.kind != "lockout" and game.crew.under(self.kind):
            raise Refusal(f"The crew is already under **{CONDITIONS[self.kind].name}**, and conditions do not stack.")
        if self.kind == "lockout" and self.note:
            _need_another_port(game, self.note)
        game.add(Condition(id=game.new_id(), kind=self.kind, note=self.note))
        game.remind(self.kind)


@request("lift_condition", "Condition lifted")
class LiftCondition(Action):
    def apply(self, game: Game) -> None:
        game.remove(game.target(game.crew.conditions, "condition"))


@request("add_fine", "Fine added")
class AddFine(Action):
    amount: Positive

    def apply(self, game: Game) -> None:
        game.add(Fine(id=game.new_id(), amount=self.amount))


@request("add_reward", "Reward added")
class AddReward(Action):
    kind: RewardKind
    note: TypedNote | None = None

    def apply(self, game: Game) -> None:
        game.add(Reward(id=game.new_id(), kind=self.kind, note=self.note))
