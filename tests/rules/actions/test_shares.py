from dataclasses import replace

import pytest

from bot.rules.actions.debt import Borrow
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.jobs import PayJob, ShadowJob
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.roster import AddCharacter
from bot.rules.engine.request import Question
from bot.rules.refusal import Stale
from bot.rules.state.events import LeftOut, Split
from bot.rules.state.seating import Player
from tests.helpers.rules import after, asked, character, crew, do, each, seated
from tests.helpers.without_discord import SAM

ADA = character("Ada", credits=100)
PAIR = crew(debt=10, characters=[character("A", credits=5000), character("B", credits=5000)])


def undecided(players):
    return seated(*["undecided"] * players)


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
    assert ("If only some of them share" in str(question.value)) == has_a_way_to_pick


@pytest.mark.parametrize(
    ("action", "check"),
    [(Payday(), []), (PayJob(), []), (ShadowJob(reward="cargo", payday=True), []), (Borrow(loan="cash"), [20])],
)
def test_half_a_roster_is_asked_how_to_split(action, check):
    half = crew(debt=5, characters=[character("A"), character("B", away=True)])
    answers = asked(half, action, among=undecided(2))
    paid = {label: do(half, answer, 5, 5, *check, among=undecided(2)) for label, answer in answers.items()}
    assert {label: (each(one.crew, "credits"), one.crew.purse) for label, one in paid.items()} == {
        "Split 3 ways": ([3333, 0], 1),
        "Roster only": ([10_000, 0], 0),
        "Away tonight": ([10_000, 0], 0),
    }
    assert set(paid["Away tonight"].seating.players.values()) == {Player(away=True, share="undecided")}
    split = Split(total=10_000, each=3333, characters=("A",), others=2, players=("p0", "p1"), into="characters")
    assert split in paid["Split 3 ways"].events


@pytest.mark.parametrize("label", ["Split 3 ways", "Roster only", "Away tonight"])
def test_an_answer_holds_only_for_the_people_that_were_asked_about(label):
    answer = asked(PAIR, Payday(), among=undecided(1))[label]
    for since in (undecided(2), seated("yes"), seated("away", "undecided")):
        with pytest.raises(Stale, match="Who shares has changed"):
            do(PAIR, answer, among=since)


def test_a_full_roster_no_roster_and_a_bill_that_the_purse_covers_are_never_asked():
    assert each(after(PAIR, Payday(), 1, 1), "credits") == [6000, 6000]
    assert after(crew(purse=7), Payday(), 1, 1, among=undecided(4)) == crew(purse=7)
    assert after(replace(PAIR, purse=9), SpendCredits(amount=9), among=undecided(1)) == PAIR
    for action in (ShareOut(amount=9), SpendCredits(amount=9)):
        assert list(asked(PAIR, action, among=undecided(1))) == ["Split 3 ways", "Roster only", "Away tonight"]


def test_with_no_roster_a_split_says_who_is_away_and_who_has_no_share():
    events = do(crew(), Payday(), 1, 1, among=seated("yes", "no", "away")).events
    assert [event for event in events if isinstance(event, LeftOut)] == [
        LeftOut(person="p2"),
        LeftOut(person="p1", away=False),
    ]


@pytest.mark.parametrize(("count", "ending"), [(10, "**P9** have"), (12, "**P9** and 2 more have")])
async def test_the_question_of_who_shares_names_ten_players(books, count, ending):
    await books.open(*(replace(SAM, user_id=100 + number, name=f"P{number}") for number in range(count)))
    await books.do(AddCharacter(name="Ada"))
    assert f"{ending} no character on the roster" in await books.refused(Payday())
