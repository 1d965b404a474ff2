"""Who is paid and who pays, at the edges: one credit, no roster, no tracking, and answers that have aged."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import PaySalary
from bot.rules.actions.debt import Borrow
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.credits import read_credits
from bot.rules.engine.game import Actor
from bot.rules.engine.request import Guard, Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.entry import Entry
from bot.rules.state.events import Billed, Removed, Split
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.losses import credits_lost
from bot.rules.state.things import Fine
from tests.helpers.rules import after, asked, character, contractor, crew, do, each, events_of, seated

UNTRACKED = HouseRules(track_credits=False)
ADA = character("Ada", credits=100)


def only(game, kind):
    (event,) = events_of(game, kind)
    return event


@pytest.mark.parametrize("faces", [(11, 1), (1, 11)])
def test_a_payday_is_rolled_on_two_d10s(faces):
    with pytest.raises(Refusal, match="is a d10"):
        do(crew(), Payday(), *faces)


@pytest.mark.parametrize(
    ("seating", "share"),
    [
        (seated(), None),
        (seated("yes", "yes"), 450),
        (seated("yes", "undecided"), 450),
        (seated("yes", "undecided", "undecided", "no", "away"), 300),
        (replace(seated("yes", "yes"), has_role=True), None),
        (replace(seated("away"), has_role=True), None),
    ],
)
def test_with_no_roster_a_sum_is_divided_only_if_every_player_is_known(seating, share):
    split = only(do(crew(), ShareOut(amount=900), among=seating), Split)
    assert (split.into, split.each) == ("sheets", share)


def test_with_no_roster_a_payday_names_nobody_while_one_player_is_undecided():
    split = only(do(crew(), Payday(), 1, 1, among=seated("yes", "undecided")), Split)
    assert (split.each, split.players) == (None, ())


def test_with_no_roster_and_every_player_away_nothing_is_shared_out():
    with pytest.raises(Refusal, match="Everyone is away"):
        do(crew(), ShareOut(amount=900), among=seated("away", "away"))


@pytest.mark.parametrize(
    ("before", "seating", "purse"),
    [
        (crew(purse=1000), seated(), 99),
        (crew(purse=1000), seated("yes", "yes"), 100),
        (crew(purse=1000, house_rules=UNTRACKED), seated(), 1000),
    ],
)
def test_a_tracked_purse_keeps_only_the_odd_credits_of_what_it_shares_out(before, seating, purse):
    assert after(before, ShareOut(amount=901, from_purse=True), among=seating).purse == purse


def test_sharing_out_cannot_take_a_balance_past_the_limit():
    rich = crew(characters=[character("Ada", credits=10**12 - 5)])
    assert each(after(rich, ShareOut(amount=5)), "credits") == [10**12]
    with pytest.raises(Refusal):
        do(rich, ShareOut(amount=6))


@pytest.mark.parametrize("action", [AddCredits(amount=5), SetCredits(amount=5)])
def test_a_crew_that_does_not_track_credits_has_no_balance_to_change(action):
    with pytest.raises(Refusal, match="keeps credits on its sheets"):
        do(crew(house_rules=UNTRACKED), action)


def test_a_bill_of_one_credit_is_paid():
    assert after(crew(purse=5), SpendCredits(amount=1)).purse == 4


def test_who_shares_a_bill_is_asked_only_if_the_books_must_divide_some_of_it():
    before, undecided = crew(purse=50, characters=[ADA]), seated("undecided")
    assert after(before, SpendCredits(amount=50), among=undecided).purse == 0
    assert list(asked(before, SpendCredits(amount=51), among=undecided)) == ["Split 2 ways", "Roster only"]
    assert only(do(before, SpendCredits(amount=51, from_sheets=True), among=undecided), Billed).rest == 1


def test_an_answer_about_shares_is_remembered_though_the_purse_has_come_to_cover_the_bill():
    answer = asked(crew(characters=[ADA]), SpendCredits(amount=50), among=seated("undecided"))["Split 2 ways"]
    game = do(crew(purse=50, characters=[ADA]), answer, among=seated("undecided"))
    assert game.seating.players["p0"].share == "yes"


def test_an_answer_for_two_shares_is_stale_once_there_are_three():
    answer = asked(crew(characters=[ADA]), Payday(), among=seated("undecided"))["Split 2 ways"]
    with pytest.raises(Stale, match="Who shares has changed"):
        do(crew(characters=[ADA, character("Brann")]), answer, 1, 1, among=seated("undecided"))


def test_an_older_answer_that_names_no_players_still_works():
    assert each(after(crew(characters=[ADA]), Payday(ways=2), 1, 1, among=seated("undecided")), "credits") == [1100]


@pytest.mark.parametrize(
    ("players", "words", "has_a_way_to_pick"),
    [(1, "**P0** has no", False), (2, "**P1** have no", True), (11, "**P9** and 1 more have no", True)],
)
def test_the_question_about_shares_names_up_to_ten_players(players, words, has_a_way_to_pick):
    with pytest.raises(Question) as question:
        do(crew(characters=[ADA]), Payday(), among=seated(*["undecided"] * players))
    assert words in str(question.value)
    assert ("If only some of them do" in str(question.value)) == has_a_way_to_pick


def test_a_shortfall_counts_even_one_credit_from_a_players_sheet():
    with pytest.raises(Question) as question:
        do(crew(characters=[character("Ada")]), SpendCredits(amount=3), among=seated("yes"))
    assert str(question.value).startswith(
        "That takes 3cr. Players' own sheets pay 1cr, which leaves 2cr, "
        "and the crew has 0cr in the books: **2cr short**."
    )


@pytest.mark.parametrize(("own", "cause"), [({"ada"}, "Who pays the 5cr?"), ((), "You have no character")])
def test_a_player_who_spends_is_asked_who_pays_or_told_that_they_have_no_character(own, cause):
    with pytest.raises(Question) as question:
        do(crew(characters=[ADA]), SpendCredits(amount=5), by=Actor(own=frozenset(own)))
    assert str(question.value).startswith(cause)


@pytest.mark.parametrize("contractor_id", ["bo", None])
def test_paying_salaries_from_the_sheets_holds_only_while_those_salaries_stand(contractor_id):
    before = crew(debt=10, characters=[ADA], contractors=[contractor("Bo"), contractor("Cy")])
    owing = after(before, Check(track="debt"), 10)
    with pytest.raises(Question) as question:
        do(owing, PaySalary(contractor=contractor_id))
    (offer,) = question.value.offers
    assert list(offer.guards) == [Guard(on="amount", thing=contractor_id or owing.matters[0].id)]


def test_a_picked_fine_is_paid_even_if_its_id_reads_as_another_fines_amount():
    picked, other = Fine(id="0000000000000700", amount=500), Fine(id="f", amount=700)
    paid = after(crew(purse=1000, fines=[picked, other]), PayAtOffice(target=picked.id), 20)
    assert (paid.purse, paid.fines) == (500, (other,))


@pytest.mark.parametrize(
    ("action", "faces", "lost"),
    [
        (RemoveCharacter(fate="died", credits="lost"), (), 100),
        (RemoveCharacter(fate="died", credits="purse"), (), 0),
        (Borrow(loan="cash"), (1, 2, 16), 1600),
    ],
)
def test_only_credits_that_were_in_the_books_and_went_to_nobody_count_as_lost(action, faces, lost):
    game = do(crew(debt=16, characters=[ADA]), action, *faces, among=seated("yes"))
    assert credits_lost(Entry(events=game.events)) == lost


def test_a_loan_that_went_to_the_purse_is_lost_whole_to_its_final_notice():
    game = do(crew(debt=16, characters=[character("Ada", away=True)]), Borrow(loan="cash"), 1, 2, 16)
    assert credits_lost(Entry(events=game.events)) == 3000


@pytest.mark.parametrize(("credits", "words"), [(0, ""), (1500, ", 1,500cr")])
def test_a_character_is_written_out_with_their_credits_if_they_have_any(credits, words):
    assert character("Ada", credits=credits).in_full == f"Ada (Stress 2, minimum 2{words})"


def test_an_amount_that_could_be_read_two_ways_says_why():
    with pytest.raises(Refusal, match=r"1,234k\*\* is ambiguous: that mark could be a decimal point"):
        read_credits("1,234k")


def test_a_character_whose_adding_is_undone_loses_no_credits():
    assert credits_lost(Entry(events=[Removed(thing=ADA)])) == 0
