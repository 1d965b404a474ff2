from itertools import pairwise

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.house import EditRow
from bot.rules.dice import Dice
from bot.rules.engine.game import perform
from bot.rules.state.events import Drawn
from bot.rules.tables.rows import STOCK, stock_row_at
from tests.helpers.rules import WARDEN, NoRolls, after, crew, drawn, events_of
from tests.helpers.steps import DEBT

WORST = crew(debt=20, outlaw=20, creditor="Halcyon")


def letters(subject, check, *faces):
    sent, memory = [], {}
    for _ in range(7):
        game = perform(subject, check, Dice(NoRolls(), replayed=faces), WARDEN, letters=memory)
        sent.append(game.events[1] if drawn(game) else game.events[0])
        memory = game.letters
    return sent


@pytest.mark.parametrize(("track", "row"), [(track, row) for track, rows in STOCK.items() for row in rows])
def test_every_row_has_three_letters_and_never_repeats_one(track, row):
    second = [3] if row.key in ("consolidation", "fine", "bribe") else []
    sent = letters(WORST, Check(track=track), row.faces[0], *second)
    assert len({one.text for one in sent}) == 3 and all(a.text != b.text for a, b in pairwise(sent))
    assert {one.signed for one in sent} == {"Halcyon" if track == "debt" else None}


def test_a_pass_gets_a_line_and_a_house_row_keeps_its_one_text():
    assert len({one.letter for one in letters(crew(), DEBT, 20)}) == 3
    edited = after(WORST, EditRow(table="debt", roll=3, name="Audit", text="Ours", effect="anxiety"))
    assert {one.text for one in letters(edited, DEBT, 3)} == {"Ours"}


def test_a_rows_letters_take_turns_in_order():
    letters = stock_row_at("debt", 3).letters
    sent, last_sent = [], {}
    for _ in letters:
        game = perform(crew(debt=9), DEBT, Dice(NoRolls(), replayed=[3]), WARDEN, letters=last_sent)
        sent += [row.text for row in events_of(game, Drawn)]
        last_sent = game.letters
    assert sent == [*letters[1:], letters[0]]
