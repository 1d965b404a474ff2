"""What a take back tells the players about sheets that the books cannot see, and about what it leaves alone."""

from dataclasses import replace

import pytest

from bot.records import Home
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire
from bot.rules.actions.debt import ReduceDebt, SetDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway, StepStress
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.actions.warden import AddFine, AddReward, EditCrew
from bot.rules.credits import Adjustment
from bot.service.requests import AddPlayers, Rearrange, RemovePlayer, TakeBack
from bot.service.use_cases import take_back
from tests.helpers.without_discord import KIM, LEE, SAM

DEBT = Check(track="debt")
DIVIDEND, ANXIETY, LOCKDOWN, FINAL_NOTICE = ((DEBT, face) for face in (1, 3, 7, 16))
A_LEAVE = StartLeave(port_class="S"), (FinishLeave(), 20)
UNTRACKED = SetHouseRules(changes={"track_credits": False})


def ifs(said):
    return [order for order in said.orders if order.startswith("If ")]


@pytest.mark.parametrize(
    ("mistake", "copied", "order", "voided_by"),
    [
        (ANXIETY, {"stress": 12}, "Ada takes 1 Stress off", "a leave"),
        (LOCKDOWN, {"min_stress": 4}, "Ada takes 1 Minimum Stress off", None),
        ((AddCredits(amount=500, target="Ada"),), {"credits": 70}, "Ada takes 500cr off", "a Final Notice"),
    ],
)
@pytest.mark.parametrize("then", ["a leave", "a Final Notice"])
async def test_an_if_is_void_once_its_own_figure_has_been_reset(books, mistake, copied, order, voided_by, then):
    await books.aboard(debt=17, stress=8)
    number = await books.entry(*mistake)
    copy = await books.entry(EditCharacter(target="Ada", **copied))
    await books.play(*(A_LEAVE if then == "a leave" else [FINAL_NOTICE]))
    expected = [] if then == voided_by else [f"If the figure copied in #{copy} included this, {order}."]
    assert ifs(await books.take_back(number)) == expected


@pytest.mark.parametrize(("copied", "is_void"), [(6, False), (7, True)])
async def test_a_leave_voids_an_if_only_where_it_lowered_stress(books, copied, is_void):
    await books.aboard(debt=5, stress=8)
    number = await books.entry(*ANXIETY)
    await books.play(EditCharacter(target="Ada", stress=copied), StartLeave(port_class="X"), (FinishLeave(), 20))
    assert len(ifs(await books.take_back(number))) == (0 if is_void else 1)


async def test_a_final_notice_voids_an_if_about_the_purse_but_not_about_someone_who_was_away(books):
    await books.aboard(debt=17)
    to_purse, to_ada = [await books.entry(AddCredits(amount=500, target=who)) for who in (None, "Ada")]
    await books.play(SetCredits(amount=70), SetCredits(amount=80, target="Ada"), SetAway(target="Ada", away=True))
    await books.do(*FINAL_NOTICE)
    assert ifs(await books.take_back(to_purse)) == []
    assert ifs(await books.take_back(to_ada)) == [
        f"If the figure copied in #{to_ada + 2} included this, Ada takes 500cr off."
    ]


async def test_a_copy_of_another_figure_or_an_adjustment_brings_no_if(books):
    await books.aboard()
    number = await books.entry(AddCredits(amount=500, target="Ada"))
    await books.play(SetCredits(amount=1, target="Brann"), SetCredits(amount=2), EditCharacter(target="Ada", stress=5))
    await books.play(
        SetCredits(amount=Adjustment(by=7), target="Ada"), EditCharacter(target="Ada", credits=Adjustment(by=1))
    )
    assert (await books.take_back(number)).orders == ["Ada takes 500cr off."]


async def test_a_copy_that_is_taken_back_under_a_later_one_brings_no_if(books):
    await books.aboard()
    number = await books.entry(SetCredits(amount=500, target="Ada"))
    await books.do(SetCredits(amount=70, target="Ada"))
    assert (await books.take_back(number)).lines == [
        "Because of #5 (Credits corrected), Ada's credits stay as they are."
    ]


async def test_an_if_explains_only_its_own_figure(books):
    await books.aboard(debt=9)
    number = await books.entry(*LOCKDOWN)
    await books.play(EditCharacter(target="Ada", new_name="Adah", stress=9), SetDebt(value=0))
    taken = await books.take_back(number)
    assert ifs(taken) == ["If the figure copied in #5 included this, Adah takes 1 Stress off."]
    assert [line for line in taken.lines if line.startswith("Because")] == [
        "Because of #6 (Debt corrected), Lockdown stays off the books."
    ]


@pytest.mark.parametrize(
    ("mistake", "order"),
    [
        ([DIVIDEND], "Cole takes 1 travel voucher off"),
        ([ANXIETY], "Cole takes 1 Stress off"),
        ([FINAL_NOTICE], "Cole puts back the credits they lost"),
        (A_LEAVE, "Cole puts Stress back as it was"),
        ([(DEBT, 12)], None),
        ([UNTRACKED, FINAL_NOTICE], None),
    ],
)
async def test_someone_who_has_joined_the_roster_since_may_have_followed_it_on_paper(books, mistake, order):
    await books.open(LEE, debt=17)
    await books.play(*mistake)
    number = await books.last()
    await books.do(AddCharacter(name="Cole"), by=LEE)
    expected = [f"If their sheet followed this before they joined the roster, {order}."] if order else []
    assert ifs(await books.take_back(number)) == expected


async def test_a_newcomer_whose_stress_a_leave_has_lowered_since_needs_no_if(books):
    await books.open(LEE, debt=9)
    number = await books.entry(*ANXIETY)
    await books.do(AddCharacter(name="Cole", stress=9), by=LEE)
    await books.play(*A_LEAVE)
    assert ifs(await books.take_back(number)) == []


@pytest.mark.parametrize(
    ("who", "has_an_if"),
    [
        ("a spare", False),
        ("a spare, while Lee has no character", True),
        ("a spare, while a role lets people in", True),
        ("Sam's second", False),
        ("Lee's first", True),
        ("Lee's first, though Lee was away", False),
    ],
)
async def test_a_newcomer_gets_an_if_only_if_someone_could_have_been_playing_them(books, who, has_an_if):
    await books.aboard(debt=9, role_id=9 if "role" in who else None)
    if "Lee" in who:
        await books.do(AddPlayers(users=(LEE,)))
    if "away" in who:
        await books.do(SetSheetAway(away=True), by=LEE)
    number = await books.entry(*ANXIETY)
    player = {"Sam": {"by": SAM}, "Lee": {"by": LEE}}.get(who[:3], {})
    await books.do(AddCharacter(name="Cole"), **player)
    assert len(ifs(await books.take_back(number))) == has_an_if


@pytest.mark.parametrize(("copied", "is_plain"), [("Ada", False), ("Brann", True)])
async def test_what_a_character_paid_on_paper_has_an_if_once_their_own_balance_is_copied(books, copied, is_plain):
    await books.aboard()
    await books.answer(SpendCredits(amount=500, target="Ada"), "Paid from sheets")
    number = await books.last()
    await books.do(SetCredits(amount=70, target=copied))
    plain, unsure = "Ada puts 500cr back on their sheet.", "If the figure copied in #5 included this, Ada gains 500cr."
    assert (await books.take_back(number)).orders == [plain if is_plain else unsure]


async def test_a_bill_on_paper_goes_back_with_an_if_for_whoever_was_there_and_has_been_copied(books):
    await books.aboard()
    await books.play(AddCharacter(name="Cole"), SetAway(target="Brann", away=True))
    await books.answer(SpendCredits(amount=900), "Paid from sheets")
    number = await books.last()
    await books.play(SetCredits(amount=70, target="Ada"), SetCredits(amount=70, target="Brann"))
    assert (await books.take_back(number)).orders == [
        "Anyone with a part in the 900cr who is not named below puts it on their sheet.",
        f"If the figure copied in #{number + 1} included this, Ada gains their part of the 900cr.",
        "Brann was away, and is left out.",
    ]


async def test_undoing_a_take_back_turns_round_whom_a_final_notice_reached(books):
    await books.aboard(debt=17)
    await books.do(UNTRACKED)
    away = await books.entry(EditCharacter(target="Brann", away=True))
    notice = await books.entry(*FINAL_NOTICE)
    assert (await books.take_back(away)).orders == [f"Brann loses the credits that they had at #{notice}."]
    assert (await books.undo()).orders == [f"Brann puts back the credits that they lost at #{notice}."]


@pytest.mark.parametrize(("away", "orders"), [("Ada", ["Ada takes 3,000cr off."]), (None, [])])
async def test_with_credits_untracked_a_share_survives_a_final_notice_only_by_being_away(books, away, orders):
    await books.aboard(debt=17)
    await books.do(UNTRACKED)
    payday = await books.entry(Payday(), 3, 3)
    await books.play(*([SetAway(target=away, away=True)] if away else []), FINAL_NOTICE)
    assert (await books.take_back(payday)).orders == orders


async def test_a_stat_is_not_restored_to_a_character_who_has_left(books):
    await books.aboard(debt=9, stress=19)
    first = await books.entry(*ANXIETY)
    await books.play(ANXIETY, RemoveCharacter(target="Brann", fate="died"))
    taken = await books.take_back(first)
    assert taken.orders[1:] == ["Ada restores 1 to the lowered Stat or Save."]
    assert (await books.undo()).orders[1:] == ["Ada loses 1 from a relevant Stat or Save."]


async def test_a_thing_that_has_gone_is_named_once_however_much_of_it_changed(books):
    await books.open()
    await books.do(Hire(name="Pike", salary=500, loyalty=30))
    edited = await books.entry(EditContractor(salary=900, loyalty=40))
    await books.do(DismissContractor())
    assert (await books.take_back(edited)).lines == ["Because of #4 (Contractor dismissed), Pike stays off the books."]


async def test_several_figures_that_one_entry_keeps_share_a_line(books):
    await books.open()
    await books.do(AddJob(title="Heist", worth=1))
    edited = await books.entry(EditJob(title="Raid", worth=2))
    await books.do(EditJob(title="Coup", worth=3))
    assert (await books.take_back(edited)).lines == [
        "Because of #4 (Job edited), Heist's title and Heist's worth stay as they are."
    ]


async def test_a_score_that_stops_at_zero_moves_by_another_amount(books):
    await books.open(debt=5)
    first = await books.entry(ReduceDebt(amount=3))
    await books.do(ReduceDebt(amount=4))
    assert (await books.take_back(first)).lines == [
        "Because of #3 (Debt reduced), Debt moves by another amount.",
        "Debt 0 → 1",
    ]


@pytest.mark.parametrize(
    ("more", "parts"),
    [
        ({"home": Home(77)}, "channel"),
        ({"role_id": 8}, "role"),
        ({"clear_role": True}, "role"),
        ({"edit": EditCrew(name="Gannet", creditor="Halcyon")}, "name"),
    ],
)
async def test_the_crews_name_channel_and_role_are_said_to_stay(books, more, parts):
    await books.open(role_id=9)
    record = await books.record()
    await books.do(Rearrange(**{"edit": EditCrew(creditor="Halcyon")} | more))
    taken = await books.take_back(2, crew_id=record.id)
    assert taken.lines == [f"The change of {parts} stays.", "Creditor now: none"]


async def test_only_a_payday_granted_by_hand_may_have_been_for_the_cargo(books):
    await books.aboard()
    await books.do(AddReward(kind="cargo"))
    used = await books.entry(UseReward())
    await books.play(AddOutlaw(amount=1), (Payday(cargo="other"), 1, 1))
    assert (await books.take_back(used)).lines == ["On the books: Cargo"]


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


async def test_a_job_that_stands_in_for_another_is_followed_through_its_changes(books):
    await books.open()
    await books.do(AddJob(title="Heist", worth=1))
    twin = await books.entry(AddJob(title="Heist", worth=1))
    job_id = (await books.crew()).jobs[1].id
    await books.play(EditJob(target=job_id, worth=2), AddJob(title="Heist", worth=2), EditJob(target=job_id, worth=5))
    await books.take_back(twin)
    assert [job.worth for job in (await books.crew()).jobs] == [5, 2]


async def test_a_player_does_not_pay_again_what_they_paid_through_a_character_who_is_taken_back(books):
    await books.aboard(credits=1000)
    await books.do(AddPlayers(users=(LEE,)))
    added = await books.entry(AddCharacter(name="Cole", credits=1000), by=LEE)
    await books.play(SpendCredits(amount=900), (Payday(), 3, 3))
    taken = await books.take_back(added)
    assert taken.orders == [], "Lee has paid their part of the bill already, as Cole"
    assert [character.credits for character in (await books.crew()).characters] == [2700, 2700]


async def test_the_character_of_someone_who_plays_no_more_leaves_no_share_behind(books):
    await books.aboard(role_id=9)
    lee = replace(LEE, role_ids=(9,))
    added = await books.entry(AddCharacter(name="Cole"), by=lee)
    await books.play((Payday(), 3, 3), RemovePlayer(user=lee))
    assert (await books.take_back(added)).orders == ["Ada and Brann each have 3,000cr."]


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


async def test_a_take_back_reaches_as_far_as_its_limit_and_no_further(books, monkeypatch):
    monkeypatch.setattr(take_back, "REACH", 3)
    monkeypatch.setattr(take_back, "_CHUNK", 2)
    await books.open()
    for amount in (1, 2, 3, 4, 5):
        await books.do(AddOutlaw(amount=amount))
    assert "Only the last 3 entries" in await books.refused(TakeBack(entry=2))
    assert "There is no entry #7. The log ends at #6." in await books.refused(TakeBack(entry=7))
    assert (await books.take_back(3)).lines == ["Outlaw 15 → 13"]
    assert "Only the last 3 entries" in await books.refused(TakeBack(entry=6)), "the replay must start at #3"


@pytest.mark.parametrize("checked_since", [True, False])
async def test_taking_back_the_last_check_lets_a_player_roll_at_once(books, checked_since):
    await books.aboard(debt=5)
    first = await books.entry(DEBT, 20)
    await books.play((DEBT, 20) if checked_since else AddOutlaw(amount=1))
    await books.take_back(first)
    if checked_since:
        assert "moments ago" in await books.refused(DEBT, by=SAM)
    else:
        assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_a_player_with_another_character_gets_no_share_of_their_own_for_one_who_is_taken_back(books):
    await books.aboard()
    added = await books.entry(AddCharacter(name="Cole"), by=SAM)
    await books.do(Payday(), 3, 3)
    assert (await books.take_back(added)).orders == ["Ada and Brann each have 3,000cr."]


async def test_a_take_back_is_named_by_the_entry_that_it_took(books):
    await books.open()
    mistake = await books.entry(AddOutlaw(amount=1))
    await books.do(AddOutlaw(amount=2))
    await books.take_back(mistake)
    assert "the taking back of #2" in " ".join((await books.card("warden")).labels) + (await books.card("warden")).text
