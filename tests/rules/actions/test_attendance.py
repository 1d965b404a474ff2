"""The Warden's list of who is here, and who is left out of a result."""

from dataclasses import replace

import pytest

from bot.rules.actions.attendance import TakeAttendance, attendees, checksum
from bot.rules.actions.checks import Check
from bot.rules.engine.naming import ById
from bot.rules.state.events import LeftOut
from bot.rules.state.seating import Player, Seating, brought_up_to_date
from tests.helpers.rules import character, crew, do, each, events_of, seated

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


@pytest.mark.parametrize(("characters", "left_out"), [([], [LeftOut(person="p0")]), ([character("Ada")], [])])
def test_an_absent_player_with_no_share_is_named_unless_an_unclaimed_character_could_be_theirs(characters, left_out):
    seating = Seating({"p0": Player(away=True, share="no")})
    game = do(crew(debt=9, characters=characters), Check(track="debt"), 3, among=seating)
    assert events_of(game, LeftOut) == left_out


@pytest.mark.parametrize("had", [[], ["Ada"]])
def test_what_was_said_of_a_player_lapses_when_they_gain_a_character(had):
    claims = {name.lower(): "p0" for name in had}
    before = Seating({"p0": Player(away=True, share="yes")}, played_by=claims)
    updated = brought_up_to_date(before.with_claim("brann", "p0"), ROSTER, before, ROSTER)
    assert updated.players == {"p0": Player()}
