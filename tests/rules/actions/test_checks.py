from dataclasses import replace

import pytest

from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.engine.game import Actor
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import Checked, Superseded
from bot.rules.state.things import Fine
from tests.helpers.rules import PLAYER, WARDEN, after, crew, do, drawn, events_of, kinds
from tests.helpers.steps import DEBT, OUTLAW

WORST = crew(debt=20, outlaw=20, creditor="Halcyon")
ARRESTED = after(WORST, OUTLAW, 11)
ADMIN_WHO_PLAYS = Actor(warden=True, player=True)


def test_a_check_that_the_warden_rolled_or_called_says_that_it_replaced_the_arrest():
    replaced = Superseded(thing=ARRESTED.matters[0])
    assert replaced in do(ARRESTED, OUTLAW, 20).events
    assert replaced in do(after(ARRESTED, CallCheck(track="outlaw")), OUTLAW, 20, by=PLAYER).events


@pytest.mark.parametrize("who", [WARDEN, PLAYER, ADMIN_WHO_PLAYS])
def test_nothing_else_replaces_an_arrest(who):
    with pytest.raises(Refusal, match="No fine can be paid at an office"):
        do(replace(ARRESTED, fines=(Fine(id="f", amount=5),)), PayAtOffice(), by=who)
    assert kinds(after(ARRESTED, TakeOutlaw(favor="fuel"), 16, by=who).matters) == [
        "imprisonment",
        "located",
        "execution",
    ]


def test_an_admin_who_plays_meets_an_arrest_as_a_player():
    with pytest.raises(Refusal, match="still waiting"):
        do(ARRESTED, OUTLAW, by=ADMIN_WHO_PLAYS)


@pytest.mark.parametrize("who", [WARDEN, PLAYER, ADMIN_WHO_PLAYS])
def test_any_typed_check_answers_a_call_of_its_kind(who):
    called = after(after(crew(), CallCheck(track="outlaw")), CallCheck(track="debt"))
    assert kinds(after(called, DEBT, 20, by=who).matters) == ["outlaw_call"]


@pytest.mark.parametrize(
    ("debt", "face", "result"), [(12, 13, []), (12, 12, ["Frozen"]), (0, 1, []), (20, 20, ["Foreclosure"])]
)
def test_above_passes_and_equal_fails(debt, face, result):
    assert drawn(do(crew(debt=debt), DEBT, face)) == result


@pytest.mark.parametrize(
    ("edge", "faces", "kept"),
    [
        ("advantage", (3, 15), 15),
        ("advantage", (11, 3), 3),
        ("disadvantage", (3, 15), 3),
        ("disadvantage", (3, 11), 11),
        ("disadvantage", (19, 15), 15),
    ],
)
def test_edge(edge, faces, kept):
    assert do(crew(debt=12), Check(track="debt", edge=edge), *faces).events[0].kept == kept


def test_only_the_warden_rolls_past_an_open_arrest_and_that_replaces_it():
    arrested = after(crew(outlaw=15), OUTLAW, 11)
    with pytest.raises(Refusal, match="only the Warden"):
        do(arrested, OUTLAW, by=PLAYER)
    assert kinds(after(arrested, OUTLAW, 6, 1).matters) == ["bribe"]
    called = after(arrested, CallCheck(track="outlaw"))
    assert after(called, replace(OUTLAW, target=ById(id=called.matters[-1].id)), 20, by=PLAYER).matters == ()


def test_a_player_who_types_the_check_answers_the_call():
    called = after(crew(), CallCheck(track="debt"))
    with pytest.raises(Stale):
        do(after(called, DEBT, 20, by=PLAYER), replace(DEBT, target=ById(id=called.matters[0].id)))


@pytest.mark.parametrize(
    ("edge", "faces", "kept", "passed"),
    [(None, (12,), 12, False), (None, (13,), 13, True), ("advantage", (12, 3), 3, False)],
)
def test_the_score_itself_fails(edge, faces, kept, passed):
    (check,) = events_of(do(crew(debt=12), Check(track="debt", edge=edge), *faces), Checked)
    assert (check.kept, check.passed, check.letter is not None) == (kept, passed, passed)
