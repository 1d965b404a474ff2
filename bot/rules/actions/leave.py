"""Shore Leave, and lying low."""

from dataclasses import replace

from bot.rules.actions.checks import roll_check, turn_fines_into_tickets
from bot.rules.actions.debt import gain_debt
from bot.rules.actions.outlaw import reduce_outlaw
from bot.rules.actions.warden import barred_port
from bot.rules.engine.game import Action, Forceable, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.events import Reminded, Rested
from bot.rules.state.model import PortClass
from bot.rules.state.things import Character, Leave
from bot.rules.tables.effects import for_everyone
from bot.rules.text import TypedName

LYING_LOW = 2  # how far Outlaw falls


@request("start_leave", "Shore Leave")
class StartLeave(Forceable):
    """Start a Shore Leave. When the crew lies low, the target, if any, is the chance that it spends."""

    for_players = True

    port_class: PortClass
    port: TypedName | None = None
    lie_low: bool = False

    def apply(self, game: Game) -> None:
        house_rules = game.crew.house_rules
        if game.crew.leave:
            raise Refusal("The crew is already on leave.", advice="**Finish leave**, on the console, ends that one.")
        if self.lie_low:
            self._spend_the_chance(game)
        else:
            gain_debt(game, house_rules.leave_cost)
        self._need_an_open_port(game)
        turn_fines_into_tickets(game)
        game.add(Leave(id=game.new_id(), port_class=self.port_class, port=self.port, lie_low=self.lie_low))
        game.remark("on_leave")
        if game.crew.chance_to_lie_low and not self.lie_low:
            game.remark("could_lie_low")
        game.remind("lockdown", "assurance", "chaperone")
        game.remind_of_custody()
        if house_rules.leave_checks_twice and game.crew.debt and not self.lie_low:
            roll_check(game, "debt")

    def _spend_the_chance(self, game: Game) -> None:
        chances = [reward for reward in game.crew.rewards if reward.kind == "lie_low"]
        if self.target:
            game.remove(game.target(chances, "chance to lie low"))
        elif chances:
            game.remove(chances[0])
        else:
            raise Refusal("The crew has no chance to lie low.", advice="Shadow work earns one.")

    def _need_an_open_port(self, game: Game) -> None:
        """Forbid the leave if the crew is, or may be, barred from its port."""
        if not game.crew.under("lockout"):
            return
        if self.port is None:
            game.forbid("lockout", "The crew is barred from a port, so this leave must name its port.")
        elif barred := barred_port(game.crew, self.port):
            game.forbid("lockout", "The crew is barred from **{}** until Debt is 0.", barred)
        else:  # only the table can tell whether this is a barred port by another name
            game.emit(Reminded(condition="lockout", ports=tuple(game.crew.barred_ports)))


@request("finish_leave", "Leave over")
class FinishLeave(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        under_way = [game.crew.leave] if game.crew.leave else []
        if not under_way and self.target is None:
            raise Refusal("The crew is not on leave.", advice="**Shore Leave**, on the Crew card, starts one.")
        leave = game.target(under_way, "leave")
        floor = game.crew.house_rules.floor(leave.port_class)
        game.remove(leave)
        game.emit(Rested(floor=floor))
        for_everyone(game, lambda character: _rested(character, floor))
        game.remind_of_custody()
        if leave.lie_low:
            reduce_outlaw(game, LYING_LOW)
        if game.crew.debt:
            roll_check(game, "debt")


def _rested(character: Character, floor: int) -> Character:
    """Lower Stress to the port's floor, or to Minimum Stress if that is higher. Leave never raises it."""
    lowest = max(floor, character.min_stress)
    return replace(character, stress=min(character.stress, lowest))
