import pytest

from bot.rules.actions.debt import Borrow
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.state.entry import Entry
from bot.rules.state.events import Removed
from bot.rules.state.losses import credits_lost
from tests.helpers.rules import character, crew, do, seated

ADA = character("Ada", credits=100)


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


def test_a_character_whose_adding_is_undone_loses_no_credits():
    assert credits_lost(Entry(events=[Removed(thing=ADA)])) == 0
