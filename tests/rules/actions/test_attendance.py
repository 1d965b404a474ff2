from dataclasses import replace

import pytest

from bot.rules.actions.attendance import TakeAttendance, attendees, checksum
from bot.rules.actions.quiet import SetAway
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal
from bot.rules.state.seating import Player
from tests.helpers.rules import PLAYS_A, TRIO, after, character, crew, do, each, seated

ROSTER = crew(characters=[character("Ada", away=True), character("Brann"), character("Cole")])


def submitted(before, seating, *here, **form):
    action = TakeAttendance(here=here, listed=checksum(attendees(before, seating)), **form)
    return do(before, action, among=seating)


def test_players_are_listed_by_name_and_ticked_if_they_have_a_share():
    seating = replace(seated("yes", "no", "away"), names={"p0": "Sam", "p1": "Kim", "p2": "Lee"})
    listed = [(attendee.name, attendee.ticked) for attendee in attendees(crew(), seating)]
    assert listed == [("Kim", False), ("Lee", False), ("Sam", True)]


def test_a_tick_that_is_left_gives_a_share_and_one_that_is_removed_gives_none():
    players = submitted(crew(), seated("undecided", "undecided"), "P0").seating.players
    assert players == {"p0": Player(share="yes"), "p1": Player(away=True)}


def test_the_log_keeps_the_characters_who_came_and_went_and_no_players_name():
    game = submitted(ROSTER, seated("undecided"), "Ada, Cole, P0")
    assert each(game.crew, "away") == [False, True, False]
    assert game.action == TakeAttendance(here=(ById(id="ada"),), away=(ById(id="brann"),))


def test_a_typed_name_that_could_be_two_people_is_refused():
    twins = crew(characters=[character("Rene"), replace(character("Other"), name="Réne")])
    with pytest.raises(Refusal, match="could be"):
        do(twins, TakeAttendance(here=("Renè",)))
    assert each(after(twins, TakeAttendance(here=("Réne",))), "away") == [True, False]


def test_a_name_with_a_comma_is_not_split():
    roster = crew(characters=[replace(character("A"), name="Vane, Jr"), character("Vane"), character("Jr")])
    assert each(after(roster, TakeAttendance(here=("Vane, Jr",))), "away") == [False, True, True]
    assert each(after(roster, TakeAttendance(here=("Jr, Vane,",))), "away") == [True, False, False]


def test_attendance():
    assert each(after(TRIO, TakeAttendance(here=("b", "C"))), "away") == [True, False, False]
    assert each(after(TRIO, SetAway(target="a", away=True), by=PLAYS_A), "away") == [True, False, False]
