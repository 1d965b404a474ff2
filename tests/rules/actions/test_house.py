import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.house import EditRow, ResetRows, read_floors
from bot.rules.refusal import Refusal
from bot.rules.tables.rows import stock_row_at
from tests.helpers.rules import EARLY_CHAIN, after, crew, do, drawn, row_edit


def test_at_most_one_row_rolls_again_whether_by_editing_or_resetting():
    for before, action in (
        (crew(), row_edit("debt", 2, "Twist", "consolidation")),
        (EARLY_CHAIN, ResetRows(table="debt", roll=18)),
    ):
        with pytest.raises(Refusal, match="rows 2 and 18"):
            do(before, action)
    assert after(EARLY_CHAIN, ResetRows(table="debt", sure=True)) == crew()


def test_any_face_edits_its_whole_band_with_an_effect_of_that_table():
    edited = after(crew(outlaw=20), row_edit("outlaw", 8, "Warning", None))
    assert [drawn(do(edited, Check(track="outlaw"), face)) for face in (6, 10)] == [["Warning"]] * 2
    with pytest.raises(Refusal, match="no effect called"):
        do(crew(), row_edit("outlaw", 8, "Warning", "frozen"))


@pytest.mark.parametrize("typed", ["2 3 4 5 10", "2,3,4,5,10", "S2 A3 B4 C5 X10", "x: 10, s: 2, a: 3, b: 4, c: 5"])
def test_ways_of_writing_stress_floors(typed):
    assert read_floors(typed) == (2, 3, 4, 5, 10)


@pytest.mark.parametrize("typed", ["2 3 4", "23456", "S2 S3 B4 C5 X6", "2 3 4 5 -6"])
def test_bad_stress_floors(typed):
    with pytest.raises(Refusal, match="five floors"):
        read_floors(typed)


def test_floors_may_be_spaced_out_but_not_without_end():
    assert read_floors("2 3 4 5".ljust(30) + "6") == (2, 3, 4, 5, 6)
    with pytest.raises(Refusal, match="not five floors"):
        read_floors("2 3 4 5".ljust(3000) + "6")


def test_a_row_that_is_edited_back_to_its_stock_wording_is_no_longer_an_edit():
    stock = stock_row_at("debt", 3)
    edited = after(crew(), EditRow(table="debt", roll=3, name="Dread", text="Boo."))
    as_it_was = EditRow(table="debt", roll=3, name=stock.name, text=stock.letters[0], effect=stock.key)
    assert after(edited, as_it_was).table_edits == ()
