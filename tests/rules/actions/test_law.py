from dataclasses import replace

import pytest

from bot.rules.actions import lasting
from bot.rules.actions.checks import Check
from bot.rules.actions.jobs import AddJob, PayJob, ShadowJob
from bot.rules.actions.law import Captured, PayAtOffice, PayBribe, PayNow, RefuseBribe, ResistArrest, Surrender
from bot.rules.actions.leave import StartLeave
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import ResistedArrest
from bot.rules.state.events import Remarked, Repeated
from bot.rules.state.things import Fine, Matter
from tests.helpers.rules import PLAYER, after, asked, crew, do, drawn, events_of, kinds, labels
from tests.helpers.steps import DEBT, OUTLAW

FINES = [Fine(id="old", amount=500), Fine(id="new", amount=3500, pay_now=True)]
FINED = crew(outlaw=8, purse=5000, fines=FINES)
WORST = crew(debt=20, outlaw=20, creditor="Halcyon")
CUSTODY = Matter(id="cell", kind="custody", sentence="prison")


def stopped(kind, outlaw=10):
    return crew(outlaw=outlaw, purse=5000, matters=[Matter(id="m", kind=kind, amount=2000)])


def surrendered(before, face):
    return after(after(before, OUTLAW, face), Surrender(), by=PLAYER)


def test_a_fine_paid_on_the_spot_makes_no_check():
    assert after(FINED, PayNow(target=ById(id="new")), by=PLAYER) == replace(
        FINED, outlaw=7, purse=1500, fines=FINES[:1]
    )
    with pytest.raises(Refusal, match="ticket"):
        do(FINED, PayNow(target=ById(id="old")))


def test_at_an_office_the_check_is_against_the_unreduced_outlaw_and_the_fine_is_paid_anyway():
    outcome = do(FINED, PayAtOffice(target="old"), 8, 1, by=PLAYER)
    assert (drawn(outcome), outcome.crew.outlaw, outcome.crew.purse) == (["Bribe"], 7, 4500)
    assert outcome.crew.fines == (Fine(id="new", amount=3500),)


@pytest.mark.parametrize("typed", ["new", "3500", "3.5k", "Fine of 3,500cr"])
def test_a_fine_can_be_typed_by_its_amount(typed):
    assert after(FINED, PayAtOffice(target=typed), 20).purse == 1500


def test_a_fine_that_cannot_be_paid_rolls_nothing():
    with pytest.raises(Question, match="499cr short"):
        do(replace(FINED, purse=1), PayAtOffice(target="old"))
    frozen = replace(FINED, conditions=crew("frozen").conditions)
    with pytest.raises(Refusal, match="Frozen"):
        do(frozen, PayAtOffice(target="old"))
    assert after(frozen, PayAtOffice(target="old", force=True), 20).outlaw == 7


def test_a_bribe_paid_leaves_outlaw_and_one_refused_is_imprisonment():
    assert after(stopped("bribe"), PayBribe(target=ById(id="m"))) == crew(outlaw=10, purse=3000)
    assert kinds(after(stopped("bribe"), RefuseBribe(target=ById(id="m"))).matters) == ["imprisonment"]


@pytest.mark.parametrize("kind", ["imprisonment", "execution", "termination"])
def test_resisting_adds_one_outlaw(kind):
    resisted = ResistedArrest(id="m", sentence="prison" if kind == "imprisonment" else "execution")
    assert after(stopped(kind), ResistArrest(target=ById(id="m"))) == crew(outlaw=11, purse=5000, resisted=resisted)


def test_resisting_at_twenty_brings_the_next_check():
    assert kinds(after(stopped("execution", 20), ResistArrest(target=ById(id="m")), 20, by=PLAYER).matters) == [
        "located",
        "termination",
    ]


def test_there_is_no_surrendering_to_termination():
    with pytest.raises(Stale):
        do(stopped("termination"), Surrender(target=ById(id="m")))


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


def test_surrendering_in_custody_says_that_the_crew_is_there_already():
    game = do(crew(matters=[CUSTODY, Matter(id="m", kind="imprisonment")]), Surrender())
    assert (game.crew.matters, events_of(game, Repeated)) == ((CUSTODY,), [Repeated(thing=CUSTODY)])


def test_the_next_outlaw_check_ends_the_chance_of_capture():
    resisted = after(crew(matters=[Matter(id="m", kind="imprisonment")]), ResistArrest())
    assert kinds(after(after(resisted, DEBT, 20), Captured(target=ById(id="m"))).matters) == ["custody"]
    with pytest.raises(Stale):
        do(after(resisted, OUTLAW, 20), Captured(target=ById(id="m")))


def test_a_picked_fine_is_paid_even_if_its_id_reads_as_another_fines_amount():
    picked, other = Fine(id="0000000000000700", amount=500), Fine(id="f", amount=700)
    paid = after(crew(purse=1000, fines=[picked, other]), PayAtOffice(target=picked.id), 20)
    assert (paid.purse, paid.fines) == (500, (other,))


def test_fines_that_differ_are_asked_about_and_alike_ones_are_not():
    fines = [Fine(id="a", amount=500), Fine(id="b", amount=500), Fine(id="c", amount=900)]
    assert list(asked(crew(fines=fines), PayAtOffice())) == ["Fine of 500cr", "Fine of 900cr"]
    assert after(crew(fines=fines[:2]), PayAtOffice(), 20).fines == (fines[1],)


@pytest.mark.parametrize(
    ("action", "faces"),
    [
        (Check(track="outlaw"), [20]),
        (PayJob(worth=0), []),
        (ShadowJob(reward="drugs"), []),
        (StartLeave(port_class="S"), []),
    ],
)
def test_what_lapses_pay_now(action, faces):
    fined = crew(fines=[Fine(id="f", amount=500, pay_now=True)])
    assert after(fined, action, *faces).fines == (Fine(id="f", amount=500),)
    assert after(fined, Check(track="debt"), 20) == fined


@pytest.mark.parametrize(("of_format_4", "open_matters"), [(False, ["custody"]), (True, ["bribe", "custody"])])
def test_a_capture_ends_any_stop_that_has_opened_since(of_format_4, open_matters):
    on_the_run = crew(
        outlaw=15,
        resisted=ResistedArrest(id="r", sentence="prison"),
        matters=[Matter(id="b", kind="bribe", amount=500)],
    )
    captured = Captured(target=ById(id="r"), leaves_stops_open=of_format_4)
    assert [matter.kind for matter in do(on_the_run, captured).crew.matters] == open_matters
