from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import EditContractor
from bot.rules.actions.income import Payday
from bot.rules.actions.purse import AddCredits, GiveCredits, SetCredits, SpendCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.credits import Adjustment
from bot.rules.engine.game import Actor
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Billed, OnPaper
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import MAX_CREDITS
from bot.rules.state.paper import Holder, on_paper
from tests.helpers.rules import (
    PLAYER,
    PLAYS_A,
    TRIO,
    after,
    asked,
    character,
    contractor,
    crew,
    do,
    each,
    holding,
    money,
    seated,
)

NO_TRACKING = HouseRules(track_credits=False)
ADA = character("Ada", credits=100)
PAIR = crew(debt=10, characters=[character("A", credits=5000), character("B", credits=5000)])
PLAYS_A_ALONE = Actor(own=frozenset("a"))
FROZEN = replace(TRIO, conditions=crew("frozen").conditions)
ON_PAPER = replace(TRIO, house_rules=HouseRules(track_credits=False))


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


@pytest.mark.parametrize("action", [AddCredits(amount=5), SetCredits(amount=5)])
def test_a_crew_that_does_not_track_credits_has_no_balance_to_change(action):
    with pytest.raises(Refusal, match="keeps credits on its sheets"):
        do(crew(house_rules=NO_TRACKING), action)


def test_a_bill_of_one_credit_is_paid():
    assert after(crew(purse=5), SpendCredits(amount=1)).purse == 4


def test_who_shares_a_bill_is_asked_only_if_the_books_must_divide_some_of_it():
    before, undecided = crew(purse=50, characters=[ADA]), seated("undecided")
    assert after(before, SpendCredits(amount=50), among=undecided).purse == 0
    assert list(asked(before, SpendCredits(amount=51), among=undecided)) == [
        "Split 2 ways",
        "Roster only",
        "Away tonight",
    ]
    assert "Roster only" in asked(before, SpendCredits(amount=51, from_sheets=True), among=undecided)


def test_a_shortfall_counts_even_one_credit_from_a_players_sheet():
    with pytest.raises(Question) as question:
        do(crew(characters=[character("Ada")]), SpendCredits(amount=3), among=seated("yes"))
    assert "**2cr short**" in str(question.value) and "own sheet: 1cr in all" in str(question.value)


@pytest.mark.parametrize(("own", "cause"), [({"ada"}, "Who pays the 5cr?"), ((), "You have no character")])
def test_a_player_who_spends_is_asked_who_pays_or_told_that_they_have_no_character(own, cause):
    with pytest.raises(Question) as question:
        do(crew(characters=[ADA]), SpendCredits(amount=5), by=Actor(own=frozenset(own)))
    assert str(question.value).startswith(cause)


def test_a_player_who_names_nobody_is_asked_who_pays():
    answers = asked(PAIR, SpendCredits(amount=2000), by=PLAYS_A_ALONE)
    paid = {label: each(after(PAIR, answer, by=PLAYS_A_ALONE), "credits") for label, answer in answers.items()}
    assert paid == {"My character": [3000, 5000], "Crew bill": [4000, 4000]}


@pytest.mark.parametrize(
    ("who", "labels"),
    [
        (PLAYER, ["Crew bill"]),
        (Actor(own=frozenset("ab")), ["My character: A", "My character: B", "Crew bill"]),
        (Actor(warden=True, player=True), ["Crew bill"]),
        (Actor(warden=True, player=False, own=frozenset("a")), ["My character", "Crew bill"]),
    ],
)
def test_who_else_is_asked_who_pays(who, labels):
    assert list(asked(PAIR, SpendCredits(amount=1), by=who)) == labels


def test_nobody_is_asked_who_pays_without_a_roster_or_when_frozen():
    assert after(crew(purse=9), SpendCredits(amount=4), by=PLAYER).purse == 5
    with pytest.raises(Refusal, match="Frozen"):
        do(replace(PAIR, conditions=crew("frozen").conditions), SpendCredits(amount=1), by=PLAYS_A_ALONE)


def test_a_sheet_pays_its_even_part_and_never_what_a_character_cannot():
    uneven = crew(characters=[character("A", credits=100), character("B", credits=600)])
    paid = do(uneven, SpendCredits(amount=1000), among=seated("yes", "away", "no"))
    assert each(paid.crew, "credits") == [0, 33] and on_paper(paid.events) == {Holder("p0"): -333}
    with pytest.raises(Refusal, match="100cr short"):
        do(uneven, SpendCredits(amount=1200), among=seated("yes"))
    assert on_paper(do(crew(), SpendCredits(amount=5), among=seated("yes", "yes")).events) == {
        Holder("p0"): -3,
        Holder("p1"): -2,
    }


def test_a_signed_amount_adjusts_and_stops_at_zero():
    staffed = replace(PAIR, purse=10, contractors=(contractor("Bo"),))
    assert each(after(staffed, EditCharacter(target="a", credits=Adjustment(by=500))), "credits") == [5500, 5000]
    assert after(staffed, SetCredits(amount=Adjustment(by=-10))).purse == 0
    assert after(staffed, EditContractor(target="bo", salary=Adjustment(by=-500))).contractors[0].salary == 1000
    with pytest.raises(Refusal, match="below 0, by 1cr"):
        do(staffed, SetCredits(amount=Adjustment(by=-11)))


def test_with_no_roster_the_first_players_pay_the_odd_credits():
    (bill,) = do(crew(), SpendCredits(amount=11), among=seated("yes", "yes", "yes")).events
    assert [part.amount for part in bill.parts] == [-4, -4, -3]


def test_a_shortfall_says_what_the_purse_and_the_players_own_sheets_cover():
    poor = crew(purse=100, characters=[character("A", credits=50), character("B", credits=900, away=True)])
    with pytest.raises(Question) as question:
        do(poor, SpendCredits(amount=700), among=seated("yes"))
    assert str(question.value).splitlines() == [
        "That takes 700cr, and the crew is **250cr short** in the books.",
        "- The purse has 100cr.",
        "- A has 50cr.",
        "- Anyone with no character pays from their own sheet: 300cr in all.",
        "- B is away, and is left out.",
        "",
        "If your sheets hold more, **Paid from sheets** empties the purse, and orders the other 600cr off them evenly.",
    ]


def test_a_player_with_many_characters_can_still_choose_a_crew_bill():
    many = crew(characters=[character(f"C{number}") for number in range(25)])
    for own, first in ((1, "My character"), (2, "My character: C0"), (25, "My character: C0")):
        by = Actor(own=frozenset(each(many, "id")[:own]))
        labels = list(asked(many, SpendCredits(amount=1), by=by))
        assert (labels[0], labels[-1], len(labels)) == (first, "Crew bill", min(own + 1, 25))


@pytest.mark.parametrize(("to", "left"), [("B", (100, [0, 50, 0])), ("the purse", (150, [0, 0, 0]))])
def test_giving(to, left):
    assert money(after(TRIO, GiveCredits(giver="a", target=to, amount=50), by=PLAYS_A)) == left


@pytest.mark.parametrize(
    ("before", "gift", "cause"),
    [
        (TRIO, GiveCredits(giver="a", target="B", amount=51), "1cr short"),
        (TRIO, GiveCredits(giver="a", target="A", amount=1), "already has"),
        (TRIO, GiveCredits(giver="b", target="A", amount=1), "Only the Warden"),
        (FROZEN, GiveCredits(giver="a", target="B", amount=1), "Frozen"),
        (ON_PAPER, GiveCredits(giver="a", target="B", amount=1), "on its sheets"),
    ],
)
def test_gifts_that_are_refused(before, gift, cause):
    with pytest.raises(Refusal, match=cause):
        do(before, gift, by=PLAYS_A)


def test_with_no_roster_and_no_purse_a_bill_goes_on_the_sheets_at_once():
    assert do(crew(), SpendCredits(amount=5), by=PLAYER).events == [Billed(amount=5, from_sheets=True)]
    assert list(asked(crew(purse=1), SpendCredits(amount=5))) == ["Paid from sheets"]


def test_a_shortfall_counts_a_crowd_and_does_not_list_it():
    crowd = [character(f"C{number}", credits=1, away=number > 8) for number in range(18)]
    with pytest.raises(Question) as question:
        do(crew(characters=crowd), SpendCredits(amount=700))
    assert "- The 9 characters who are here have 9cr.\n- 9 are away, and are left out." in str(question.value)


def test_paid_from_sheets_takes_even_parts_off_the_books_as_far_as_each_holds_theirs():
    before = crew(purse=600, characters=[character("A", credits=3000), character("B", credits=500)])
    game = do(before, SpendCredits(amount=7202, from_sheets=True), among=seated("yes"))
    assert (game.crew.purse, each(game.crew, "credits")) == (0, [799, 0])
    assert game.events[0].parts == (OnPaper(person="p0", amount=-2200), OnPaper(character="B", amount=-1701))


def test_paid_from_sheets_in_an_older_entry_leaves_the_characters_alone():
    before = crew(purse=600, characters=[character("A", credits=300)])
    game = do(before, SpendCredits(amount=5000, from_sheets=True, characters_untouched=True))
    assert (game.crew.purse, each(game.crew, "credits")) == (0, [300])


@pytest.mark.parametrize(("action", "balance"), [(AddCredits(amount=5), 75), (SetCredits(amount=5), 5)])
def test_a_player_changes_their_own_credits_even_while_frozen_and_is_asked_if_they_name_nobody(action, balance):
    before = crew("frozen", debt=12, characters=[character("A", credits=70), character("B")])
    (for_their_own,) = asked(before, action, by=PLAYS_A).values()
    assert each(do(before, for_their_own, by=PLAYS_A).crew, "credits") == [balance, 0]
    with pytest.raises(WardenOnly):
        do(before, action, by=PLAYER)


@pytest.mark.parametrize("from_sheets", [False, True])
def test_with_everyone_away_only_the_purse_can_pay(from_sheets):
    before = crew(purse=100, characters=[character("A", credits=900, away=True)])
    with pytest.raises(Refusal, match="The purse has 100cr, and everyone is away"):
        do(before, SpendCredits(amount=500, from_sheets=from_sheets))
