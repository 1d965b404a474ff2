import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.rules.actions.checks import Check
from bot.rules.actions.income import Payday
from bot.rules.actions.purse import AddCredits, SpendCredits
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.engine.game import Actor
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import MAX_CREDITS
from tests.helpers.rules import PLAYER, after, character, crew, do, each

PLAYS_A = Actor(own=frozenset("a"), others=frozenset("b"))


def holding(purse, *balances, **fields):
    return crew(
        purse=purse,
        characters=[character(name, credits=n) for name, n in zip("ABCDEFGH", balances, strict=False)],
        **fields,
    )


def test_income_is_split_evenly_among_those_present():
    roster = [character("A"), character("B"), character("C"), character("D", away=True)]
    paid = after(crew(characters=roster), Payday(), 7, 3)
    assert (each(paid, "credits"), paid.purse) == ([3333, 3333, 3333, 0], 1)


@settings(derandomize=True)
@given(st.integers(0, 30), st.lists(st.integers(0, 30), max_size=8), st.data())
def test_a_bill_matches_paying_it_one_credit_at_a_time(purse, balances, data):
    assume(purse or balances)
    amount = data.draw(st.integers(1, purse + sum(balances) + 1))
    before = holding(purse, *balances)
    if amount > purse + sum(balances):
        with pytest.raises(Question, match="1cr short"):
            do(before, SpendCredits(amount=amount))
        return
    parts = [0] * len(balances)
    for _ in range(amount - purse):
        parts[min((n for n in range(len(parts)) if parts[n] < balances[n]), key=parts.__getitem__)] += 1
    paid = after(before, SpendCredits(amount=amount))
    assert paid.purse == max(purse - amount, 0)
    assert sorted(had - has for had, has in zip(balances, each(paid, "credits"), strict=True)) == sorted(parts)


def test_paid_from_sheets_moves_only_the_purse_and_frozen_blocks_it_too():
    with pytest.raises(Question) as short:
        do(holding(10), SpendCredits(amount=50))
    (offer,) = short.value.offers
    assert after(holding(10), offer.request) == holding(0)
    with pytest.raises(Refusal, match="Frozen"):
        do(crew("frozen"), offer.request)


def test_a_player_spends_only_their_own_characters_credits():
    assert each(after(holding(99, 10, 10), SpendCredits(amount=4, target="a"), by=PLAYS_A), "credits") == [6, 10]
    with pytest.raises(WardenOnly):
        do(holding(99, 10, 10), SpendCredits(amount=4, target="b"), by=PLAYS_A)


@pytest.mark.parametrize("action", [Payday(), AddCredits(amount=2)])
def test_the_limit_on_credits_is_refused_before_any_roll(action):
    with pytest.raises(Refusal, match="1,000,000,000,000cr"):
        do(holding(MAX_CREDITS - 1, 0), action)


def test_untracked_credits_never_move():
    paper = holding(5, 5, debt=16, house_rules=HouseRules(track_credits=False))
    assert (
        after(paper, Payday(), 1, 1)
        == after(paper, SpendCredits(amount=900))
        == after(paper, Check(track="debt"), 16)
        == paper
    )


def test_removing_a_character_asks_where_the_credits_go():
    with pytest.raises(Question) as asked:
        do(holding(1, 10), RemoveCharacter(target="a", fate="left"))
    assert [after(holding(1, 10), offer.request) for offer in asked.value.offers] == [holding(11), holding(1)]


def test_stress_follows_its_minimum_up_but_is_never_set_below_it():
    assert each(after(crew(), AddCharacter(name="A", min_stress=5), by=PLAYER), "stress") == [5]
    with pytest.raises(Refusal, match="never below"):
        do(crew(), AddCharacter(name="A", stress=3, min_stress=5))


@pytest.mark.parametrize("change", [{"credits": 5}, {"min_stress": 1}, {"target": "b", "stress": 5}])
def test_edits_that_are_the_wardens(change):
    with pytest.raises(WardenOnly):
        do(holding(0, 0, 0), EditCharacter(**{"target": "a"} | change), by=PLAYS_A)


def test_the_roster_has_a_limit_and_no_twins():
    with pytest.raises(Refusal, match="already has"):
        do(holding(0, 0, 0), EditCharacter(target="a", new_name="b"))
    with pytest.raises(Refusal, match="at most 30"):
        do(crew(characters=[character(f"N{n}") for n in range(30)]), AddCharacter(name="More"))
