"""Shore Leave, and lying low."""

from bot.rules.checks import check, lapse_fines
from bot.rules.crew import PORT_CLASSES
from bot.rules.debt import gain_debt
from bot.rules.effects import for_everyone
from bot.rules.events import Forced, Rested
from bot.rules.model import Id, PortClass
from bot.rules.outlaw import reduce_outlaw
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import Name
from bot.rules.things import Leave
from bot.rules.turn import Action, Turn
from bot.rules.warden import barred_from

_LYING_LOW = 2


class StartLeave(Action):
    title = "Shore Leave"
    for_players = True
    port_class: PortClass
    port: Name | None = None
    lie_low: bool = False
    force: bool = False

    def apply(self, turn: Turn) -> None:
        crew, cost = turn.crew, 0 if self.lie_low else turn.crew.house_rules.leave_cost
        if crew.leave:
            raise Refusal("The crew is already on leave. End that one with `/shoreleave finish`.")
        if self.lie_low:
            self._spend_the_chance(turn)
        else:
            gain_debt(turn, cost, force=self.force)
        self._clear_the_port(turn)
        lapse_fines(turn)
        turn.add(Leave(id=turn.new_id(), port_class=self.port_class, port=self.port, lie_low=self.lie_low))
        turn.remark("on_leave")
        turn.remind("lockdown", "assurance", "chaperone")
        if cost and crew.house_rules.leave_checks_twice:
            check(turn, "debt")

    def _spend_the_chance(self, turn: Turn) -> None:
        for reward in turn.crew.rewards:
            if reward.kind == "lie_low":
                turn.remove(reward)
                return
        raise Refusal("The crew has no chance to lie low. Shadow work earns one: see `/rules topic:Shadow work`.")

    def _clear_the_port(self, turn: Turn) -> None:
        if not turn.crew.under("lockout") or (self.port and not barred_from(turn, self.port)):
            return
        if self.force:
            turn.tell(Forced(condition="lockout"))
        elif self.port:
            raise Refusal(
                "**Lockout.** The crew is barred from **{}** until Debt is 0. "
                "Pick another port, or the Warden can overrule it with `force:True`.",
                self.port,
            )
        else:
            raise Refusal("**Lockout.** The crew is barred from a port, so say where this leave is with `port`.")


class FinishLeave(Action):
    title = "Leave over"
    for_players = True
    id: Id | None = None  # a button finishes only its own leave

    def apply(self, turn: Turn) -> None:
        leave = turn.crew.leave
        if self.id and (leave is None or leave.id != self.id):
            raise Stale
        if leave is None:
            raise Refusal("The crew is not on leave. Start one with `/shoreleave start`.")
        floor = turn.crew.house_rules.stress_floors[PORT_CLASSES.index(leave.port_class)]
        turn.remove(leave)
        turn.tell(Rested(floor=floor))
        for_everyone(turn, lambda one: one.but(stress=min(one.stress, max(floor, one.min_stress))))
        if leave.lie_low:
            reduce_outlaw(turn, _LYING_LOW)
        if turn.crew.debt:
            check(turn, "debt")
