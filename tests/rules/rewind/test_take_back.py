import re
from dataclasses import replace

import pytest

from bot.rules.actions.contractors import DismissContractor, Hire
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.debt import AddDebt, ReduceDebt
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, EditJob, PayJob
from bot.rules.actions.law import PayAtOffice, PayBribe, PayNow
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw
from bot.rules.actions.purse import AddCredits, SpendCredits
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.actions.unnamed import NameJob
from bot.rules.actions.warden import AddFine, AddReward, Dismiss, NamePort
from bot.rules.engine.naming import ById
from bot.rules.rewind.take_back import InTheWay
from bot.rules.state.things import Fine
from bot.service.requests import RemovePlayer, TakeBack, Undo
from tests.helpers.rewinds import START, log_of, take_back_the_first, taken_back, without
from tests.helpers.rules import after, character, contractor, crew, each
from tests.helpers.steps import ANXIETY, DEBT, LEE_JOINS, OUTLAW
from tests.helpers.without_discord import KIM, LEE, SAM


def test_numbers_move_back_what_was_closed_returns_and_later_dice_stand():
    frozen = after(after(START, DEBT, 12), AddJob(title="Heist", worth=4))
    left = take_back_the_first(
        (PayJob(target="Heist"), 5, 5), AddCredits(amount=100, target="B"), (AddDebt(amount=1), 3), start=frozen
    )
    assert (left.debt, each(left, "credits"), each(left, "stress")) == (18, [900, 100], [10, 3])
    assert (left.conditions, left.jobs) == (frozen.conditions, frozen.jobs)


@pytest.mark.parametrize(
    "mistake",
    [
        (DEBT, 7),
        (DEBT, 1),
        (DEBT, 16),
        (OUTLAW, 3, 7),
        (Payday(), 3, 4),
        StartLeave(port_class="B"),
        AddCharacter(name="C"),
        RemoveCharacter(target="B", fate="died"),
        EditCharacter(target="A", new_name="Ada", away=True),
        EditCrew(creditor="Halcyon"),
    ],
)
def test_a_slip_under_something_unrelated_leaves_no_trace(mistake):
    assert take_back_the_first(mistake, AddOutlaw(amount=1)) == replace(START, outlaw=17)


@pytest.mark.parametrize(
    ("steps", "number", "cause"),
    [
        ([AddJob(title="T", worth=1), (PayJob(target="T"), 1, 1)], 2, "Job: T .* would not have been there"),
        ([AddJob(title="T", worth=1), EditJob(target="T", worth=2)], 2, "would not have been there"),
        ([AddCharacter(name="C"), AddOutlaw(amount=1), AddCredits(amount=5, target="C")], 3, "nothing to act on"),
        ([(Payday(), 1, 1), SpendCredits(amount=600, target="B")], 2, "600cr short"),
        ([ReduceDebt(amount=5), (AddDebt(amount=4), 20)], 2, "never passes 20"),
        ([(DEBT, 3), StepStress(target="B", by=-1)], 2, "never below Minimum"),
        ([RemoveCharacter(target="B", fate="left"), AddCharacter(name="b")], 2, "already has someone"),
        ([ReduceOutlaw(amount=3), AddOutlaw(amount=5)], 2, "other dice"),
        ([AddOutlaw(amount=3), (AddOutlaw(amount=2), 20)], 2, "other dice"),
        ([(OUTLAW, 1, 1), PayNow()], 2, "Fine of 500cr.* would not"),
    ],
)
def test_it_is_refused_when_something_later_would_not_have_been_allowed(steps, number, cause):
    with pytest.raises(InTheWay) as blocked:
        take_back_the_first(*steps)
    assert blocked.value.number == number and re.search(cause, str(blocked.value.refusal))


def test_a_players_check_cannot_come_to_replace_a_bribe():
    stopped = after(START, OUTLAW, 6, 1)
    log = log_of(stopped, PayBribe(), (OUTLAW, 20))
    assert without(1, stopped, log).crew.matters == ()
    with pytest.raises(InTheWay):
        without(1, stopped, log | {2: replace(log[2], by="player")})


def test_a_fine_that_has_only_lapsed_can_still_be_taken_back():
    assert take_back_the_first((OUTLAW, 1, 1), (OUTLAW, 20)) == START
    fined = replace(START, fines=(Fine(id="f", amount=5, pay_now=True),))
    assert take_back_the_first((OUTLAW, 20), (PayAtOffice(), 20), start=fined).fines == ()
    assert take_back_the_first(PayNow(), (OUTLAW, 20), start=fined).fines == (Fine(id="f", amount=5),)


@pytest.mark.parametrize(
    ("shelf", "make", "leaving", "joining"),
    [
        ("characters", character, RemoveCharacter(target="N0", fate="left"), AddCharacter(name="New")),
        ("contractors", contractor, DismissContractor(target="N0"), Hire(name="New", salary=1, loyalty=1)),
    ],
)
def test_someone_returns_only_if_there_is_room(shelf, make, leaving, joining):
    full = crew(**{shelf: [make(f"N{n}") for n in range(30)]})
    assert len(getattr(take_back_the_first(leaving, start=full), shelf)) == 30
    with pytest.raises(InTheWay, match="at most 30"):
        take_back_the_first(leaving, joining, start=full)


def test_something_returns_only_within_the_limit_of_open_things():
    full = crew(fines=[Fine(id=f"f{n}", amount=5) for n in range(200)])
    with pytest.raises(InTheWay, match="at most 200"):
        take_back_the_first(Dismiss(target="f0"), AddJob(title="T", worth=1), start=full)


@pytest.mark.parametrize(
    "steps",
    [
        [Hire(name="A", salary=1, loyalty=1), DismissContractor()],
        [AddJob(title="T", worth=1), StartLeave(port_class="S"), Dismiss(target="T")],
    ],
)
def test_a_thing_of_another_kind_never_stands_in(steps):
    with pytest.raises(InTheWay, match="would not have been there"):
        take_back_the_first(*steps)


def test_of_the_things_that_a_later_entry_acted_on_only_the_missing_one_is_named():
    start = replace(START, fines=(Fine(id="f", amount=500, pay_now=True),))
    lie_low = StartLeave(port_class="S", lie_low=True, target="lie low")
    with pytest.raises(InTheWay, match=r"(?i)lie low.* would not have been there"):
        take_back_the_first(AddReward(kind="lie_low"), lie_low, start=start)


async def test_an_undone_entry_that_the_replay_refuses_is_passed_over_with_its_undo(books):
    await books.aboard()
    gift = await books.entry(AddCredits(amount=500, target="Ada"))
    await books.play(SpendCredits(amount=400, target="Ada"), StepStress(target="Ada", by=1))
    await books.undo()
    await books.do(AddCredits(amount=30, target="Ada"))
    assert (await books.take_back(gift)).orders == ["Ada takes 500cr off."]
    ada = (await books.crew()).characters[0]
    assert (ada.credits, ada.stress) == (30, 3)


async def test_an_entry_that_was_undone_and_redone_still_stands_in_the_way(books):
    await books.aboard()
    gift = await books.entry(AddCredits(amount=500, target="Ada"))
    await books.do(SpendCredits(amount=400, target="Ada"))
    await books.undo()
    await books.redo()
    assert (await books.refused(TakeBack(entry=gift))).startswith(
        "#4 cannot be taken back, because #5 (Credits spent) depends on it. Without #4 it would have stopped to ask: "
        "That takes 400cr and Ada has 0cr in the books: 400cr short. Take back #5 first."
    )


async def test_a_tap_that_rested_on_an_undone_entry_is_passed_over_and_any_other_stands_in_the_way(books):
    await books.aboard(debt=9)
    anxiety = await books.entry(*ANXIETY)
    await books.play(AddOutlaw(amount=1), StepStress(target="Ada", by=-1))
    refusal = await books.refused(TakeBack(entry=anxiety))
    assert "because #6 (Stress) depends on it" in refusal and "Take back #6 first" not in refusal
    await books.take_back(anxiety + 1)
    await books.undo()
    await books.undo()
    await books.take_back(anxiety)
    assert [character.stress for character in (await books.crew()).characters] == [2, 2]


async def test_the_character_of_someone_who_plays_no_more_leaves_no_share_behind(books):
    await books.aboard(role_id=9)
    lee = replace(LEE, role_ids=(9,))
    added = await books.entry(AddCharacter(name="Cole"), by=lee)
    await books.play((Payday(), 3, 3), RemovePlayer(user=lee))
    assert (await books.take_back(added)).orders == ["Ada and Brann each gain 1,000cr."]


async def test_the_only_character_returns_to_their_share_if_it_is_known_who_else_shared(books):
    await books.open(SAM, KIM)
    await books.do(AddCharacter(name="Ada"), by=SAM)
    died = await books.entry(RemoveCharacter(fate="died"))
    await books.whos_here("Sam", "Kim")
    await books.do(Payday(), 3, 3)
    await books.take_back(died)
    assert [character.credits for character in (await books.crew()).characters] == [3000]


@pytest.mark.parametrize(("later", "is_refused"), [(SpendCredits(amount=5), True), (AddFine(amount=5), False)])
async def test_the_only_character_does_not_return_to_pay_everyones_bill(books, later, is_refused):
    await books.open(SAM, KIM)
    await books.do(AddCharacter(name="Ada", credits=50), by=SAM)
    died = await books.entry(RemoveCharacter(fate="died", credits="lost"))
    await books.do(later)
    if is_refused:
        assert "left to the table" in await books.refused(TakeBack(entry=died))
    else:
        assert "Ada is back" in await books.take_back(died)


async def test_a_player_with_another_character_gets_no_share_of_their_own_for_one_who_is_taken_back(books):
    await books.aboard()
    added = await books.entry(AddCharacter(name="Cole"), by=SAM)
    await books.do(Payday(), 3, 3)
    assert (await books.take_back(added)).orders == ["Ada and Brann each gain 1,000cr."]


async def test_taps_between_an_entry_and_its_undo_come_to_the_same_stress_after_a_take_back(books):
    taps = [StepStress(target="Ada", by=step) for step in (1, -1, -1)]
    later = [EditCharacter(target="Ada", stress=5), *taps, Undo()]
    said = await taken_back(books, [EditCharacter(target="Ada", stress=20)], AddOutlaw(amount=1), later)
    assert (said.lines, (await books.crew()).characters[0].stress) == (["Outlaw 1 → 0"], 19)


async def test_a_tap_after_an_undo_stands_in_the_way_like_any_other(books):
    await books.open()
    added = await books.entry(AddCharacter(name="Cole"))
    await books.play(AddCredits(amount=5, target="Cole"), Undo(), StepStress(target="Cole", by=1))
    assert "because #5 (Stress) depends on it" in await books.refused(TakeBack(entry=added))


async def test_the_only_character_does_not_return_to_a_payday_that_players_by_role_may_have_shared(books):
    await books.open(role_id=9)
    await books.do(AddCharacter(name="Ada"))
    died = await books.entry(RemoveCharacter(fate="died"))
    await books.do(Payday(), 3, 3)
    assert "left to the table" in await books.refused(TakeBack(entry=died))


async def test_the_only_character_can_return_past_a_bill_that_the_purse_paid(books):
    await books.open(SAM, KIM)
    await books.do(AddCharacter(name="Ada", credits=50), by=SAM)
    died = await books.entry(RemoveCharacter(fate="died", credits="lost"))
    await books.play(AddCredits(amount=5), SpendCredits(amount=5))
    assert "Ada is back" in await books.take_back(died)


async def test_a_player_gets_no_share_of_a_payday_that_their_taken_back_character_was_away_for(books):
    await books.aboard()
    await books.do(LEE_JOINS)
    added = await books.entry(AddCharacter(name="Cole"), by=LEE)
    await books.whos_here("Ada", "Brann")
    await books.do(Payday(), 3, 3)
    assert (await books.take_back(added)).orders == []
    assert [character.credits for character in (await books.crew()).characters] == [3000, 3000]


@pytest.mark.parametrize(
    ("opening", "describing"),
    [
        (AddJob(title="Heist", worth=1), EditJob(worth=3)),
        ((DEBT, 8), EditJob(worth=3)),
        ((DEBT, 8), NameJob(title="Tow")),
        ((DEBT, 17), NamePort(port="Tyr")),
    ],
)
async def test_an_edit_or_a_name_never_moves_to_another_thing_like_its_own(books, opening, describing):
    await books.open(debt=17)
    await books.play(opening, opening)
    crew = await books.crew()
    await books.do(replace(describing, target=ById(id=(crew.jobs or crew.conditions)[1].id)))
    assert "#3 cannot be taken back, because #4" in await books.refused(TakeBack(entry=3))
    await books.take_back(2)
    assert await books.last() == 5


async def test_an_edit_is_not_pushed_onto_another_job_by_a_payment_that_took_its_own(books):
    await books.open(debt=17)
    await books.play(*[AddJob(title="Heist", worth=1)] * 3)
    first, _, third = (job.id for job in (await books.crew()).jobs)
    await books.play(PayJob(target=third), EditJob(target=first, worth=3))
    assert "#4 cannot be taken back, because #6" in await books.refused(TakeBack(entry=4))
