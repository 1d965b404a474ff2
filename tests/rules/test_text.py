import pytest

from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.jobs import AddJob
from bot.rules.refusal import Refusal
from bot.rules.state.things import Character
from bot.rules.text import is_part_of, loose_key, name_key, tidy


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


@pytest.mark.parametrize("typed", ["Sao Bras", "são-brás.", "SAO BRAS!", "Sa\u2063o Bras"])
def test_finding_something_ignores_accents_and_punctuation(typed):
    assert loose_key(typed) == loose_key("São Brás")


def test_names_that_are_only_marks_stay_apart():
    assert loose_key("???") != loose_key("!!!") and loose_key("ハン") != loose_key("バン")


def test_an_invisible_character_makes_no_second_name():
    assert EditCrew(name="Tin\u2063 Widow").name == "Tin Widow"


@pytest.mark.parametrize("pasted", ["Tin\x16 Widow", "\x00Tin\tWidow\x7f", "Tin\u200b\u00a0Widow\n"])
def test_what_cannot_be_printed_is_left_out_of_a_name(pasted):
    assert tidy(pasted) == "Tin Widow"


@pytest.mark.parametrize(("typed", "is_suggested"), [("zoe o", True), ("obr", True), ("zoa", False)])
def test_a_name_is_suggested_whatever_its_accents_and_punctuation(typed, is_suggested):
    assert is_part_of(typed, "Zoë O'Brien") == is_suggested


def test_a_stored_name_has_single_spaces_and_composed_accents():
    assert Character(id="a", name=" Zoe\u0308   Orr ").name == "Zo\u00eb Orr"


def test_a_stored_name_cannot_be_only_invisible_marks():
    with pytest.raises(ValueError, match="cannot be blank"):
        Character(id="a", name="\u2800")


def test_text_is_measured_after_tidying_unless_it_is_far_too_long():
    assert AddJob(title="a".ljust(5999) + "b", worth=1).title == "a b"
    with pytest.raises(Refusal, match="at most 60 characters, and this is 6,001"):
        AddJob(title="a".ljust(6000) + "b", worth=1)
