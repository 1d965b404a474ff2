import pytest

from bot.rules.credits import Adjustment, read_balance, read_credits
from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_CREDITS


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
    ("typed", "balance"),
    [("500", 500), ("+500", Adjustment(by=500)), ("- 1.5k", Adjustment(by=-1500)), ("\u2212$5", Adjustment(by=-5))],
)
def test_a_signed_amount_adjusts(typed, balance):
    assert read_balance(typed) == balance


def test_the_largest_amount_can_be_typed():
    assert read_credits("1000b") == MAX_CREDITS
    with pytest.raises(Refusal, match="past the limit"):
        read_credits(str(MAX_CREDITS + 1))


def test_an_amount_that_could_be_read_two_ways_says_why():
    with pytest.raises(Refusal, match=r"1,234k\*\* is ambiguous: that mark could be a decimal point"):
        read_credits("1,234k")
