"""Using up what the crew holds."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.income import Payday
from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Guard, Offer, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew, still_open
from bot.rules.state.model import model
from bot.rules.state.things import Reward, Thing
from bot.rules.text import name_key


@model
class Voucher(Thing):
    """A character's travel voucher, as something to pick. Its id is theirs."""

    shelf: Literal["vouchers"] = "vouchers"
    holder: str

    @property
    def label(self) -> str:
        return f"Travel voucher: {self.holder}"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return "voucher", "travel voucher", self.holder, f"voucher: {self.holder}", f"{self.holder}'s voucher"


def usable(crew: Crew) -> list[Reward | Voucher]:
    return [*crew.rewards, *(Voucher(id=one.id, holder=one.name) for one in crew.characters if one.vouchers)]


@request("use_reward", "Reward used")
class UseReward(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        held = game.target(self._candidates(game), "reward or voucher")
        if isinstance(held, Voucher):
            if held.id in game.actor.others:
                game.need_warden("use the voucher of someone else's character")
            holder = still_open(game.crew.characters, held.id)
            game.put(replace(holder, vouchers=holder.vouchers - 1))
            game.remind("lockdown", "assurance")
        elif held.kind == "lie_low":
            raise Refusal("Lying low is a Shore Leave.", advice="Press **Lie low** on the console.")
        else:
            game.remove(held)
            if held.kind == "cargo":
                game.remark("cargo_used")
                game.offers.append(Offer("Payday", Payday(cargo=held.id), [Guard(on="amount", thing=held.id)]))

    def _candidates(self, game: Game) -> list[Reward | Voucher]:
        """A player who types just "voucher" means their own."""
        held = usable(game.crew)
        own = [voucher for voucher in held if voucher.id in game.actor.own]
        says_voucher = isinstance(self.target, str) and name_key(self.target) in ("voucher", "travelvoucher")
        return own if own and says_voucher else held
