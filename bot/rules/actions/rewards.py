"""Using up the crew's rewards and its characters' travel vouchers."""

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
    """A character's travel voucher, as something to pick. It has the character's id."""

    shelf: Literal["vouchers"] = "vouchers"
    holder: str  # the character's name

    @property
    def label(self) -> str:
        return f"Travel voucher: {self.holder}"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return "voucher", "travel voucher", self.holder, f"voucher: {self.holder}", f"{self.holder}'s voucher"


def usable(crew: Crew) -> list[Reward | Voucher]:
    """Return the crew's rewards, and one voucher for each character who has any."""
    vouchers = [Voucher(id=character.id, holder=character.name) for character in crew.characters if character.vouchers]
    return [*crew.rewards, *vouchers]


@request("use_reward", "Reward used")
class UseReward(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        chosen = game.target(self._candidates(game), "reward or voucher")
        if isinstance(chosen, Voucher):
            _use_voucher(game, chosen)
        else:
            _use_reward(game, chosen)

    def _candidates(self, game: Game) -> list[Reward | Voucher]:
        """Return what the target could be. A player who types just "voucher" means their own, if they have one."""
        everything = usable(game.crew)
        own_vouchers = [thing for thing in everything if thing.id in game.actor.own]
        says_voucher = isinstance(self.target, str) and name_key(self.target) in ("voucher", "travelvoucher")
        if says_voucher and own_vouchers:
            return own_vouchers
        return everything


def _use_voucher(game: Game, voucher: Voucher) -> None:
    if voucher.id in game.actor.others:
        game.need_warden("use the voucher of someone else's character")
    character = still_open(game.crew.characters, voucher.id)
    game.put(replace(character, vouchers=character.vouchers - 1))
    game.remind("lockdown", "assurance")


def _use_reward(game: Game, reward: Reward) -> None:
    if reward.kind == "lie_low":
        raise Refusal("Lying low is a Shore Leave.", advice="Press **Lie low** on the console.")
    game.remove(reward)
    if reward.kind == "cargo":
        game.remark("cargo_used")
        game.offers.append(Offer("Payday", Payday(cargo=reward.id), [Guard(on="amount", thing=reward.id)]))
