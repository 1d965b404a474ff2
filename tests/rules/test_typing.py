"""Input as people really type it."""

import pytest

from bot.rules.actions.warden import EditCrew
from bot.rules.credits import Adjustment, read_balance, read_credits
from bot.rules.dice import Dice, percentiles, read_faces
from bot.rules.engine.naming import matches
from bot.rules.refusal import Refusal
from bot.rules.state.things import Reward
from bot.rules.text import loose_key, name_key, tidy
from bot.views.markup import clip
from tests.helpers.rules import NoRolls


@pytest.mark.parametrize(
    "typed",
    [
        "3500",
        "3,500",
        "3 500",
        "3\u202f500",
        "3’500",
        "3500c",
        "3,500 CR",
        "3.5k",
        "3,5k",
        "3.5kcr",
        "3.500k",
        "3.500",
        " +3500 credits ",
        "3500.00",
        "3,500.00",
        "3.500,00",
        "$3500",
        "3500€",
        "cr 3,500",
        "3,500cr a month",
        "\uff13\uff15\uff10\uff10",
    ],
)
def test_ways_of_writing_3500(typed):
    assert read_credits(typed) == 3500


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("2mcr", 2_000_000), ("1bcr", 10**9), ("1.000.000", 1_000_000), (".5k", 500), ("0", 0), ("1.001k", 1001)],
)
def test_other_amounts(typed, amount):
    assert read_credits(typed) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3.000", "ambiguous"),
        ("1,500b", "limit"),
        (" ", r"\*\*\(blank\)\*\* is not an amount"),
        ("1,500k", "ambiguous"),
        ("0,500", "not an amount"),
        ("3.5", "whole"),
        ("35,00", "not an amount"),
        ("-5", "negative"),
        ("1e9", "not an amount"),
        ("lots", "not an amount"),
        ("1,000.000", "not an amount"),
        ("1000001m", "limit"),
        ("9" * 5000, "not an amount"),
    ],
)
def test_bad_amounts_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_credits(typed)


@pytest.mark.parametrize(
    "typed", ["7 3", "7, 3", "7+3", " 7 + 3 ", "7 and 3", "07;03", "7/3", "🎲 7 + 3", "(7, 3)", "\uff17、\uff13"]
)
def test_ways_of_writing_faces(typed):
    assert read_faces(typed) == (7, 3)


@pytest.mark.parametrize("typed", ["d20", "-3", "7.5", "1d10", ",", "9" * 5000, "1 " * 51])
def test_bad_faces(typed):
    with pytest.raises(Refusal):
        read_faces(typed)


def test_zero_is_ten_on_a_d10_and_zero_on_a_d100():
    dice = Dice(NoRolls(), [0, 0])
    assert [dice.roll(10), dice.roll(100)] == [10, 0]


@pytest.mark.parametrize(("sides", "face"), [(20, 0), (20, 21), (10, 11), (100, 100)])
def test_impossible_faces(sides, face):
    with pytest.raises(Refusal, match=f"d{sides}"):
        Dice(NoRolls(), [face]).roll(sides)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ripley's Äther", "ripley’s  A\u0308THER"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("İzmir", "izmir"),
        ("Tin Widow", "\uff34in\u00a0widow\u200b"),
    ],
)
def test_names_that_match(one, other):
    assert name_key(one) == name_key(other)


def test_accents_tell_names_apart():
    assert name_key("Äther") != name_key("Ather")


def test_names_become_one_printable_line():
    assert EditCrew(name=" Tin\n\x00Wid\u202eow\ud800 ").name == "Tin Widow"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 61, "at most 60"),
        (" \u200b", "blank"),
        *((mark, "blank") for mark in "\u3164\u2063\u2800\u0301\U000e0041"),
    ],
)
def test_bad_names(name, cause):
    with pytest.raises(Refusal, match=cause):
        EditCrew(name=name)


@pytest.mark.parametrize(
    ("typed", "balance"),
    [("500", 500), ("+500", Adjustment(by=500)), ("- 1.5k", Adjustment(by=-1500)), ("\u2212$5", Adjustment(by=-5))],
)
def test_a_signed_amount_adjusts(typed, balance):
    assert read_balance(typed) == balance


@pytest.mark.parametrize(
    ("pair", "readings"),
    [
        ((4, 7), [47]),
        ((40, 7), [47]),
        ((7, 40), [47]),
        ((0, 0), [0]),
        ((90, 10), [90]),
        ((10, 7), [17, 7]),
        ((47, 3), []),
        ((40, 70), []),
        ((11, 3), []),
        ((3, 11), []),
        ((100, 1), []),
    ],
)
def test_a_pair_of_d10s_as_a_d100(pair, readings):
    assert percentiles(*pair) == readings


@pytest.mark.parametrize("typed", ["Sao Bras", "são-brás.", "SAO BRAS!", "Sa\u2063o Bras"])
def test_finding_something_ignores_accents_and_punctuation(typed):
    assert loose_key(typed) == loose_key("São Brás")


def test_names_that_are_only_marks_stay_apart():
    assert loose_key("???") != loose_key("!!!") and loose_key("ハン") != loose_key("バン")


def test_an_invisible_character_makes_no_second_name():
    assert EditCrew(name="Tin\u2063 Widow").name == "Tin Widow"


def test_a_suggestion_that_was_cut_short_finds_its_thing():
    held = [Reward(id=f"r{n}", kind="contact", note=f"{n} {'x' * 150}") for n in range(2)]
    assert matches(held, clip(held[1].label, 100), "reward") == held[1:]
    with pytest.raises(Refusal, match="no reward"):
        matches(held, "…", "reward")


@pytest.mark.parametrize("pasted", ["Tin\x16 Widow", "\x00Tin\tWidow\x7f", "Tin\u200b\u00a0Widow\n"])
def test_what_cannot_be_printed_is_left_out_of_a_name(pasted):
    assert tidy(pasted) == "Tin Widow"
