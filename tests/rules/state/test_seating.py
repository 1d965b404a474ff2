import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.roster import AddCharacter
from bot.rules.state.seating import Player, Seating, brought_up_to_date
from tests.helpers.rules import character, crew
from tests.helpers.without_discord import KIM, LEE, SAM

ROSTER = crew(characters=[character("Ada", away=True), character("Brann"), character("Cole")])


@pytest.mark.parametrize(
    ("player", "characters_away", "is_here"),
    [
        (Player(share="no"), [True, False], True),
        (Player(share="no"), [True, True], False),
        (Player(share="no"), [], True),
        (Player(share="yes"), [True], True),
        (Player(share="no", away=True), [False], False),
    ],
)
def test_a_player_with_no_share_is_here_if_an_unclaimed_character_is(player, characters_away, is_here):
    roster = crew(characters=[character(f"C{number}", away=away) for number, away in enumerate(characters_away)])
    assert Seating({"p": player}).is_here("p", roster) == is_here


@pytest.mark.parametrize("had", [[], ["Ada"]])
def test_what_was_said_of_a_player_lapses_when_they_gain_a_character(had):
    claims = {name.lower(): "p0" for name in had}
    before = Seating({"p0": Player(away=True, share="yes")}, played_by=claims)
    updated = brought_up_to_date(before.with_claim("brann", "p0"), ROSTER, before, ROSTER)
    assert updated.players == {"p0": Player()}


async def test_having_no_share_lapses_with_the_roster(books):
    await books.open(SAM, KIM, LEE)
    await books.do(AddCharacter(name="Spare"))
    await books.answer(Payday(), "Roster only", 1, 1)
    await books.undo()
    await books.undo()
    assert (await books.do(Payday(), 1, 2)).orders == ["Split 3,000cr between you, on your sheets."], (
        "the answer lapsed with the character that it was about"
    )
