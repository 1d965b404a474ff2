"""What stays open until someone ends it, and the letters."""

from dataclasses import replace
from itertools import pairwise

import pytest

from bot.rules.actions import lasting
from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.debt import ReduceDebt, SetDebt
from bot.rules.actions.house import EditRow
from bot.rules.actions.jobs import AddJob, PayJob, ShadowJob
from bot.rules.actions.law import Escape, PayAtOffice, Surrender
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw, TakeOutlaw
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, Game, perform
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_OPEN
from bot.rules.state.events import Remarked, Reminded, Superseded
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.seating import Seating
from bot.rules.state.things import Fine, Matter, Reward
from bot.rules.tables.rows import STOCK
from tests.helpers.rules import PLAYER, WARDEN, NoRolls, after, crew, do, drawn, kinds

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")
WORST = crew(debt=20, outlaw=20, creditor="Halcyon")
ARRESTED = after(WORST, OUTLAW, 11)
ADMIN_WHO_PLAYS = Actor(warden=True, player=True)


def labels(subject):
    return [matter.label for matter in subject.matters]


def surrendered(before, face):
    return after(after(before, OUTLAW, face), Surrender(), by=PLAYER)


@pytest.mark.parametrize(
    ("faces", "label"),
    [
        ([11], "bound for prison"),
        ([11, 11], "bound for prison"),
        ([11, 16], "awaiting execution"),
        ([16, 11], "awaiting execution"),
    ],
)
def test_custody_does_not_stack_and_execution_outranks_prison(faces, label):
    held = WORST
    for face in faces:
        held = surrendered(held, face)
    assert labels(held) == [f"In custody, {label}"]
    assert after(held, lasting.Free()) == WORST


@pytest.mark.parametrize(
    "action", [StartLeave(port_class="X"), AddJob(title="Tow", worth=1), PayJob(worth=0), ShadowJob(reward="drugs")]
)
def test_custody_is_mentioned_and_blocks_nothing(action):
    assert Remarked(remark="in_custody") in do(replace(surrendered(WORST, 11), debt=5), action).events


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


def test_what_ends_a_condition_does_not_warn_of_it():
    under = crew("lockdown", "assurance", debt=5)
    assert not [event for event in do(under, PayJob(), 1, 1).events if isinstance(event, Reminded)]
    assert Reminded(condition="lockdown") in do(under, PayJob(worth=0)).events


def test_a_correction_can_count_for_the_conditions_that_stood_then():
    corrected = do(crew("frozen", "lockout", debt=12), SetDebt(value=10))
    (offer,) = corrected.offers
    assert kinds(after(after(corrected.crew, DEBT, 4), offer.request).conditions) == ["lockout", "credit_limit"]
    assert (
        do(crew("frozen", debt=12), SetDebt(value=13)).offers
        == do(crew("lockout", debt=9), SetDebt(value=1)).offers
        == []
    )


@pytest.mark.parametrize(
    ("action", "faces", "paid"),
    [
        (ReduceDebt(amount=2), [], True),
        (PayJob(worth=3), [1, 1], True),
        (ReduceDebt(amount=1), [], False),
        (SetDebt(value=0), [], False),
    ],
)
def test_working_debt_down_to_zero_is_paid_in_full(action, faces, paid):
    assert (Remarked(remark="paid_in_full") in do(crew(debt=2), action, *faces).events) == paid


@pytest.mark.parametrize(("debt", "lie_low", "rolled"), [(5, False, ["Anxiety"]), (0, False, []), (5, True, [])])
def test_the_check_at_the_start_of_a_free_leave(debt, lie_low, rolled):
    house = HouseRules(leave_cost=0, leave_checks_twice=True)
    before = crew(debt=debt, house_rules=house, rewards=[Reward(id="r", kind="lie_low")])
    assert drawn(do(before, StartLeave(port_class="S", lie_low=lie_low), *[3] * len(rolled))) == rolled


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


def test_a_kind_that_does_not_stack_is_opened_once_however_a_rule_adds_it():
    game = Game(crew(), Check(track="debt"), Dice(NoRolls()), WARDEN, Seating(), {})
    for sentence in ("prison", "execution"):
        game.add(Matter(id=game.new_id(), kind="custody", sentence=sentence))
    assert [held.sentence for held in game.crew.matters] == ["prison"]
