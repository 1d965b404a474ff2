import pytest

from bot.rules.actions import lasting
from bot.rules.actions.lasting import ReplaceGear, Repossess
from bot.rules.actions.law import Escape
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_OPEN
from bot.rules.state.things import Fine
from tests.helpers.rules import PLAYER, after, crew, do, kinds, labels
from tests.helpers.steps import DEBT

WORST = crew(debt=20, outlaw=20, creditor="Halcyon")


def test_what_needs_replacing_is_one_line():
    worn = WORST
    for face in (13, 5, 13, 9):
        worn = after(worn, DEBT, face)
    assert labels(worn) == ["To replace: best armor, most-used items, consumables"]
    assert after(worn, lasting.ReplaceGear(), by=PLAYER) == WORST


def test_foreclosure_and_being_located_last_without_stacking():
    assert after(after(after(WORST, DEBT, 20), DEBT, 20), lasting.SettleRepossession()) == WORST
    located = after(after(WORST, AddOutlaw(amount=1), 20), AddOutlaw(amount=1), 20)
    assert kinds(located.matters) == ["located", "termination"]
    assert after(after(located, Escape()), lasting.LosePursuers()) == WORST


def test_a_note_counts_as_an_open_thing_and_what_lasts_does_not():
    nearly = crew(debt=20, fines=[Fine(id=str(n), amount=1) for n in range(MAX_OPEN - 1)])
    full = after(after(after(nearly, DEBT, 20), DEBT, 5), lasting.AddNote(note="Ypsilon"), by=PLAYER)
    with pytest.raises(Refusal, match="200"):
        do(full, lasting.AddNote(note="More"))
    assert after(full, lasting.RemoveNote(), by=PLAYER).open_count == MAX_OPEN - 1


def test_a_repossession_ends_once_the_warden_says_what_was_taken():
    assert after(after(crew(debt=20), DEBT, 20), Repossess(taken="The ship")).matters == ()


def test_replacing_the_last_piece_of_gear_clears_the_list():
    assert after(after(crew(debt=9), DEBT, 5), ReplaceGear(piece="armor")).matters == ()
