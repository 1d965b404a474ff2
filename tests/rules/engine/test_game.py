import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor
from bot.rules.actions.debt import AddDebt, ReduceDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.jobs import AddJob, PayJob
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.warden import AddCondition
from bot.rules.dice import Dice
from bot.rules.engine.game import Game, perform
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Checked, Reminded, Repeated
from bot.rules.state.seating import Seating
from bot.rules.state.things import Matter
from tests.helpers.rules import PLAYER, WARDEN, NoRolls, after, asked, character, contractor, crew, do, events_of
from tests.helpers.steps import DEBT


def test_what_ends_a_condition_does_not_warn_of_it():
    under = crew("lockdown", "assurance", debt=5)
    assert not [event for event in do(under, PayJob(), 1, 1).events if isinstance(event, Reminded)]
    assert Reminded(condition="lockdown") in do(under, PayJob(worth=0)).events


def test_a_kind_that_does_not_stack_is_opened_once_however_a_rule_adds_it():
    game = Game(crew(), Check(track="debt"), Dice(NoRolls()), WARDEN, Seating(), {})
    for sentence in ("prison", "execution"):
        game.add(Matter(id=game.new_id(), kind="custody", sentence=sentence))
    assert [held.sentence for held in game.crew.matters] == ["prison"]


@pytest.mark.parametrize(
    ("action", "reminders"),
    [
        (AddJob(title="Heist", worth=1), ["lockdown", "assurance", "chaperone"]),
        (TakeOutlaw(favor="fuel"), ["lockdown", "assurance"]),
        (TakeOutlaw(favor="contact"), []),
        (UseReward(target="voucher"), ["lockdown", "assurance"]),
        (DismissContractor(), ["assurance"]),
        (DismissContractor(fate="died"), []),
        (AddCondition(kind="frozen"), ["frozen"]),
    ],
)
def test_a_condition_is_mentioned_on_what_it_bears_on(action, reminders):
    aboard = {"characters": [character("Ada", vouchers=1)], "contractors": [contractor("Bo")]}
    game = do(crew("lockdown", "assurance", "chaperone", debt=5, **aboard), action)
    assert [event.condition for event in events_of(game, Reminded)] == reminders


@pytest.mark.parametrize("face", [5, 20])
def test_what_does_not_stack_is_said_to_have_come_up_again(face):
    once = after(crew(debt=20), DEBT, face)
    again = do(once, DEBT, face)
    assert (again.crew, events_of(again, Repeated)) == (once, [Repeated(thing=once.matters[0])])


def test_players_enter_dice_only_by_house_rule():
    def enter(before):
        return perform(before, Check(track="debt"), Dice(NoRolls(), entered=[20]), PLAYER)

    with pytest.raises(WardenOnly):
        enter(crew())
    assert events_of(enter(after(crew(), SetHouseRules(changes={"players_enter_dice": True}))), Checked)[0].kept == 20


def test_the_warden_is_offered_to_force_what_a_condition_forbids():
    limited = crew("credit_limit", debt=4)
    assert asked(limited, AddDebt(amount=1)) == {"Force it": AddDebt(amount=1, force=True)}
    with pytest.raises(Refusal, match="Only the Warden can force") as refusal:
        do(limited, StartLeave(port_class="S"), by=PLAYER)
    assert not isinstance(refusal.value, Question)


def test_a_player_is_told_what_only_the_warden_can_do():
    with pytest.raises(Refusal, match="Only the Warden can use `force`"):
        do(crew(), StartLeave(port_class="S", force=True), by=PLAYER)


def test_a_player_cannot_take_the_wardens_actions():
    with pytest.raises(WardenOnly):
        do(crew(debt=5), ReduceDebt(amount=1), by=PLAYER)
