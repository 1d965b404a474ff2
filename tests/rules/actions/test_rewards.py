import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.rewards import UseReward
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.things import Reward
from tests.helpers.rules import PLAYER, after, character, crew, do, each

LIE_LOW = Reward(id="r", kind="lie_low")


@pytest.mark.parametrize(("kind", "offered"), [("cargo", [Payday(cargo="r")]), ("drugs", [])])
def test_cargo_can_be_swapped_for_a_payday(kind, offered):
    game = do(crew(rewards=[Reward(id="r", kind=kind)]), UseReward(target=kind), by=PLAYER)
    assert [offer.request for offer in game.offers] == offered


def test_using_rewards_and_vouchers():
    holders = [character("A", vouchers=1), character("B", vouchers=1)]
    stocked = crew(characters=holders, rewards=[LIE_LOW, Reward(id="s", kind="ship_work")])
    plays_b = Actor(own=frozenset("b"), others=frozenset("a"))
    assert after(stocked, UseReward(target="Ship work"), by=PLAYER).rewards == (LIE_LOW,)
    assert each(after(stocked, UseReward(target="voucher"), by=plays_b), "vouchers") == [1, 0]
    with pytest.raises(WardenOnly):
        do(stocked, UseReward(target="A"), by=plays_b)
    with pytest.raises(Refusal, match="Lie low"):
        do(stocked, UseReward(target="lie low"))
