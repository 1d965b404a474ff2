"""Using up what the crew holds."""

from bot.rules.crew import Crew, pick, still_open
from bot.rules.model import Id
from bot.rules.refusal import Refusal
from bot.rules.text import name_key
from bot.rules.things import Reward, Thing
from bot.rules.turn import Action, Turn


class Voucher(Thing):
    """A character's travel voucher, as something to pick. Its id is theirs."""

    holder: str

    @property
    def label(self) -> str:
        return f"Travel voucher: {self.holder}"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return "voucher", "travel voucher", self.holder, f"voucher: {self.holder}", f"{self.holder}'s voucher"


def usable(crew: Crew) -> list[Reward | Voucher]:
    return [*crew.rewards, *(Voucher(id=one.id, holder=one.name) for one in crew.characters if one.vouchers)]


def _use(turn: Turn, held: Reward | Voucher) -> None:
    if isinstance(held, Voucher):
        if held.id in turn.actor.others:
            turn.need_warden("use the voucher of someone else's character")
        holder = still_open(turn.crew.characters, held.id)
        turn.put(holder.but(vouchers=holder.vouchers - 1))
        turn.remind("lockdown", "assurance")
    elif held.kind == "lie_low":
        raise Refusal("Lying low is a Shore Leave. Start it with `/shoreleave start` and `lie_low:True`.")
    else:
        turn.remove(held)


class UseReward(Action):
    title = "Reward used"
    for_players = True
    reward: str

    def apply(self, turn: Turn) -> None:
        held = usable(turn.crew)
        own = [voucher for voucher in held if voucher.id in turn.actor.own and name_key(self.reward) == "voucher"]
        _use(turn, pick(own or held, self.reward, "reward or voucher"))


class Redeem(Action):
    title = "Reward used"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        _use(turn, still_open(turn.crew.rewards, self.id))
