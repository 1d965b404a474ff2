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
async def test_an_if_is_void_once_its_own_figure_has_been_reset(b, mistake, copied, order, voided_by, then):
    await b.aboard(debt=17, stress=8)
    number = await b.entry(*mistake)
    copy = await b.entry(EditCharacter(target="Ada", **copied))
    await b.play(*(A_LEAVE if then == "a leave" else [FINAL_NOTICE]))
    expected = [] if then == voided_by else [f"If the figure copied in #{copy} included this, {order}."]
    assert ifs(await b.take_back(number)) == expected


@pytest.mark.parametrize(("copied", "is_void"), [(6, False), (7, True)])
async def test_a_leave_voids_an_if_only_where_it_lowered_stress(b, copied, is_void):
    await b.aboard(debt=5, stress=8)
    number = await b.entry(*ANXIETY)
    await b.play(EditCharacter(target="Ada", stress=copied), StartLeave(port_class="X"), (FinishLeave(), 20))
    assert len(ifs(await b.take_back(number))) == (0 if is_void else 1)


async def test_a_final_notice_voids_an_if_about_the_purse_but_not_about_someone_who_was_away(b):
    await b.aboard(debt=17)
    to_purse, to_ada = [await b.entry(AddCredits(amount=500, target=who)) for who in (None, "Ada")]
    await b.play(SetCredits(amount=70), SetCredits(amount=80, target="Ada"), SetAway(target="Ada", away=True))
    await b.do(*FINAL_NOTICE)
    assert ifs(await b.take_back(to_purse)) == []
    assert ifs(await b.take_back(to_ada)) == [
        f"If the figure copied in #{to_ada + 2} included this, Ada takes 500cr off."
    ]


async def test_a_copy_of_another_figure_or_an_adjustment_brings_no_if(b):
    await b.aboard()
    number = await b.entry(AddCredits(amount=500, target="Ada"))
    await b.play(SetCredits(amount=1, target="Brann"), SetCredits(amount=2), EditCharacter(target="Ada", stress=5))
    await b.play(
        SetCredits(amount=Adjustment(by=7), target="Ada"), EditCharacter(target="Ada", credits=Adjustment(by=1))
    )
    assert (await b.take_back(number)).orders == ["Ada takes 500cr off."]


async def test_a_copy_that_is_taken_back_under_a_later_one_brings_no_if(b):
    await b.aboard()
    number = await b.entry(SetCredits(amount=500, target="Ada"))
    await b.do(SetCredits(amount=70, target="Ada"))
    assert (await b.take_back(number)).lines == ["Because of #5 (Credits corrected), Ada's credits stay as they are."]


async def test_an_if_explains_only_its_own_figure(b):
    await b.aboard(debt=9)
    number = await b.entry(*LOCKDOWN)
    await b.play(EditCharacter(target="Ada", new_name="Adah", stress=9), SetDebt(value=0))
    taken = await b.take_back(number)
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
async def test_someone_who_has_joined_the_roster_since_may_have_followed_it_on_paper(b, mistake, order):
    await b.open(LEE, debt=17)
    await b.play(*mistake)
    number = await b.last()
    await b.do(AddCharacter(name="Cole"), by=LEE)
    expected = [f"If their sheet followed this before they joined the roster, {order}."] if order else []
    assert ifs(await b.take_back(number)) == expected


async def test_a_newcomer_whose_stress_a_leave_has_lowered_since_needs_no_if(b):
    await b.open(LEE, debt=9)
    number = await b.entry(*ANXIETY)
    await b.do(AddCharacter(name="Cole", stress=9), by=LEE)
    await b.play(*A_LEAVE)
    assert ifs(await b.take_back(number)) == []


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
async def test_a_newcomer_gets_an_if_only_if_someone_could_have_been_playing_them(b, who, has_an_if):
    await b.aboard(debt=9, role_id=9 if "role" in who else None)
    if "Lee" in who:
        await b.do(AddPlayers(users=(LEE,)))
    if "away" in who:
        await b.do(SetSheetAway(away=True), by=LEE)
    number = await b.entry(*ANXIETY)
    player = {"Sam": {"by": SAM}, "Lee": {"by": LEE}}.get(who[:3], {})
    await b.do(AddCharacter(name="Cole"), **player)
    assert len(ifs(await b.take_back(number))) == has_an_if


@pytest.mark.parametrize(("copied", "is_plain"), [("Ada", False), ("Brann", True)])
async def test_what_a_character_paid_on_paper_has_an_if_once_their_own_balance_is_copied(b, copied, is_plain):
    await b.aboard()
    await b.answer(SpendCredits(amount=500, target="Ada"), "Paid from sheets")
    number = await b.last()
    await b.do(SetCredits(amount=70, target=copied))
    plain, unsure = "Ada puts 500cr back on their sheet.", "If the figure copied in #5 included this, Ada gains 500cr."
    assert (await b.take_back(number)).orders == [plain if is_plain else unsure]


async def test_a_bill_on_paper_goes_back_with_an_if_for_whoever_was_there_and_has_been_copied(b):
    await b.aboard()
    await b.play(AddCharacter(name="Cole"), SetAway(target="Brann", away=True))
    await b.answer(SpendCredits(amount=900), "Paid from sheets")
    number = await b.last()
    await b.play(SetCredits(amount=70, target="Ada"), SetCredits(amount=70, target="Brann"))
    assert (await b.take_back(number)).orders == [
        "Anyone with a part in the 900cr who is not named below puts it on their sheet.",
        f"If the figure copied in #{number + 1} included this, Ada gains their part of the 900cr.",
        "Brann was away, and is left out.",
    ]


async def test_undoing_a_take_back_turns_round_whom_a_final_notice_reached(b):
    await b.aboard(debt=17)
    await b.do(UNTRACKED)
    away = await b.entry(EditCharacter(target="Brann", away=True))
    notice = await b.entry(*FINAL_NOTICE)
    assert (await b.take_back(away)).orders == [f"Brann loses the credits that they had at #{notice}."]
    assert (await b.undo()).orders == [f"Brann puts back the credits that they lost at #{notice}."]


@pytest.mark.parametrize(("away", "orders"), [("Ada", ["Ada takes 3,000cr off."]), (None, [])])
async def test_with_credits_untracked_a_share_survives_a_final_notice_only_by_being_away(b, away, orders):
    await b.aboard(debt=17)
    await b.do(UNTRACKED)
    payday = await b.entry(Payday(), 3, 3)
    await b.play(*([SetAway(target=away, away=True)] if away else []), FINAL_NOTICE)
    assert (await b.take_back(payday)).orders == orders


async def test_a_stat_is_not_restored_to_a_character_who_has_left(b):
    await b.aboard(debt=9, stress=19)
    first = await b.entry(*ANXIETY)
    await b.play(ANXIETY, RemoveCharacter(target="Brann", fate="died"))
    taken = await b.take_back(first)
    assert taken.orders[1:] == ["Ada restores 1 to the lowered Stat or Save."]
    assert (await b.undo()).orders[1:] == ["Ada loses 1 from a relevant Stat or Save."]


async def test_a_thing_that_has_gone_is_named_once_however_much_of_it_changed(b):
    await b.open()
    await b.do(Hire(name="Pike", salary=500, loyalty=30))
    edited = await b.entry(EditContractor(salary=900, loyalty=40))
    await b.do(DismissContractor())
    assert (await b.take_back(edited)).lines == ["Because of #4 (Contractor dismissed), Pike stays off the books."]


async def test_several_figures_that_one_entry_keeps_share_a_line(b):
    await b.open()
    await b.do(AddJob(title="Heist", worth=1))
    edited = await b.entry(EditJob(title="Raid", worth=2))
    await b.do(EditJob(title="Coup", worth=3))
    assert (await b.take_back(edited)).lines == [
        "Because of #4 (Job edited), Heist's title and Heist's worth stay as they are."
    ]


async def test_a_score_that_stops_at_zero_moves_by_another_amount(b):
    await b.open(debt=5)
    first = await b.entry(ReduceDebt(amount=3))
    await b.do(ReduceDebt(amount=4))
    assert (await b.take_back(first)).lines == [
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
async def test_the_crews_name_channel_and_role_are_said_to_stay(b, more, parts):
    await b.open(role_id=9)
    record = await b.record()
    await b.do(Rearrange(**{"edit": EditCrew(creditor="Halcyon")} | more))
    taken = await b.take_back(2, crew_id=record.id)
    assert taken.lines == [f"The change of {parts} stays.", "Creditor now: none"]


async def test_only_a_payday_granted_by_hand_may_have_been_for_the_cargo(b):
    await b.aboard()
    await b.do(AddReward(kind="cargo"))
    used = await b.entry(UseReward())
    await b.play(AddOutlaw(amount=1), (Payday(cargo="other"), 1, 1))
    assert (await b.take_back(used)).lines == ["On the books: Cargo"]


async def test_an_undone_entry_that_the_replay_refuses_is_passed_over_with_its_undo(b):
    await b.aboard()
    gift = await b.entry(AddCredits(amount=500, target="Ada"))
    await b.play(SpendCredits(amount=400, target="Ada"), StepStress(target="Ada", by=1))
    await b.undo()
    await b.do(AddCredits(amount=30, target="Ada"))
    assert (await b.take_back(gift)).orders == ["Ada takes 500cr off."]
    ada = (await b.crew()).characters[0]
    assert (ada.credits, ada.stress) == (30, 3)


async def test_an_entry_that_was_undone_and_redone_still_stands_in_the_way(b):
    await b.aboard()
    gift = await b.entry(AddCredits(amount=500, target="Ada"))
    await b.do(SpendCredits(amount=400, target="Ada"))
    await b.undo()
    await b.redo()
    assert (await b.refused(TakeBack(entry=gift))).startswith(
        "#4 cannot be taken back, because #5 (Credits spent) depends on it. Without #4 it would have stopped to ask: "
        "That takes 400cr and Ada has 0cr in the books: 400cr short. Take back #5 first."
    )


async def test_a_tap_that_rested_on_an_undone_entry_is_passed_over_and_any_other_stands_in_the_way(b):
    await b.aboard(debt=9)
    anxiety = await b.entry(*ANXIETY)
    await b.play(AddOutlaw(amount=1), StepStress(target="Ada", by=-1))
    refusal = await b.refused(TakeBack(entry=anxiety))
    assert "because #6 (Stress) depends on it" in refusal and "Take back #6 first" not in refusal
    await b.take_back(anxiety + 1)
    await b.undo()
    await b.undo()
    await b.take_back(anxiety)
    assert [character.stress for character in (await b.crew()).characters] == [2, 2]


async def test_a_job_that_stands_in_for_another_is_followed_through_its_changes(b):
    await b.open()
    await b.do(AddJob(title="Heist", worth=1))
    twin = await b.entry(AddJob(title="Heist", worth=1))
    job_id = (await b.crew()).jobs[1].id
    await b.play(EditJob(target=job_id, worth=2), AddJob(title="Heist", worth=2), EditJob(target=job_id, worth=5))
    await b.take_back(twin)
    assert [job.worth for job in (await b.crew()).jobs] == [5, 2]


async def test_a_player_does_not_pay_again_what_they_paid_through_a_character_who_is_taken_back(b):
    await b.aboard(credits=1000)
    await b.do(AddPlayers(users=(LEE,)))
    added = await b.entry(AddCharacter(name="Cole", credits=1000), by=LEE)
    await b.play(SpendCredits(amount=900), (Payday(), 3, 3))
    taken = await b.take_back(added)
    assert taken.orders == [], "Lee has paid their part of the bill already, as Cole"
    assert [character.credits for character in (await b.crew()).characters] == [2700, 2700]


async def test_the_character_of_someone_who_plays_no_more_leaves_no_share_behind(b):
    await b.aboard(role_id=9)
    lee = replace(LEE, role_ids=(9,))
    added = await b.entry(AddCharacter(name="Cole"), by=lee)
    await b.play((Payday(), 3, 3), RemovePlayer(user=lee))
    assert (await b.take_back(added)).orders == ["Ada and Brann each have 3,000cr."]


async def test_the_only_character_returns_to_their_share_if_it_is_known_who_else_shared(b):
    await b.open(SAM, KIM)
    await b.do(AddCharacter(name="Ada"), by=SAM)
    died = await b.entry(RemoveCharacter(fate="died"))
    await b.whos_here("Sam", "Kim")
    await b.do(Payday(), 3, 3)
    await b.take_back(died)
    assert [character.credits for character in (await b.crew()).characters] == [3000]


@pytest.mark.parametrize(("later", "is_refused"), [(SpendCredits(amount=5), True), (AddFine(amount=5), False)])
async def test_the_only_character_does_not_return_to_pay_everyones_bill(b, later, is_refused):
    await b.open(SAM, KIM)
    await b.do(AddCharacter(name="Ada", credits=50), by=SAM)
    died = await b.entry(RemoveCharacter(fate="died", credits="lost"))
    await b.do(later)
    if is_refused:
        assert "left to the table" in await b.refused(TakeBack(entry=died))
    else:
        assert "Ada is back" in await b.take_back(died)


async def test_a_take_back_reaches_as_far_as_its_limit_and_no_further(b, monkeypatch):
    monkeypatch.setattr(take_back, "REACH", 3)
    monkeypatch.setattr(take_back, "_CHUNK", 2)
    await b.open()
    for amount in (1, 2, 3, 4, 5):
        await b.do(AddOutlaw(amount=amount))
    assert "Only the last 3 entries" in await b.refused(TakeBack(entry=2))
    assert "There is no entry #7. The log ends at #6." in await b.refused(TakeBack(entry=7))
    assert (await b.take_back(3)).lines == ["Outlaw 15 → 13"]
    assert "Only the last 3 entries" in await b.refused(TakeBack(entry=6)), "the replay must start at #3"


@pytest.mark.parametrize("checked_since", [True, False])
async def test_taking_back_the_last_check_lets_a_player_roll_at_once(b, checked_since):
    await b.aboard(debt=5)
    first = await b.entry(DEBT, 20)
    await b.play((DEBT, 20) if checked_since else AddOutlaw(amount=1))
    await b.take_back(first)
    if checked_since:
        assert "moments ago" in await b.refused(DEBT, by=SAM)
    else:
        assert "passed" in await b.do(DEBT, 20, by=SAM)


async def test_a_player_with_another_character_gets_no_share_of_their_own_for_one_who_is_taken_back(b):
    await b.aboard()
    added = await b.entry(AddCharacter(name="Cole"), by=SAM)
    await b.do(Payday(), 3, 3)
    assert (await b.take_back(added)).orders == ["Ada and Brann each have 3,000cr."]


async def test_a_take_back_is_named_by_the_entry_that_it_took(b):
    await b.open()
    mistake = await b.entry(AddOutlaw(amount=1))
    await b.do(AddOutlaw(amount=2))
    await b.take_back(mistake)
    assert "the taking back of #2" in " ".join((await b.card("warden")).labels) + (await b.card("warden")).text
