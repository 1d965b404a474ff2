"""Requests that change nothing, contradict themselves, or are asked about, and who they then concern."""

from dataclasses import replace

import pytest
from sqlalchemy import delete

from bot import dispatch
from bot.records import Home
from bot.rules.actions.checks import Check
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import DropJob
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.warden import AddReward, EditCrew
from bot.rules.engine.request import Guard
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service.amounts import clarified
from bot.service.guards import as_of_now, has_changed
from bot.service.requests import (
    AddPlayers,
    AssignCharacter,
    Import,
    OneOff,
    PlayHere,
    Rearrange,
    Register,
    RemovePlayer,
    Show,
    Undo,
    packed,
)
from bot.service.use_cases import servers
from bot.store import schema
from bot.store.database import Write
from tests.helpers.without_discord import DAY, KIM, LEE, SAM, WARDEN

DEBT = Check(track="debt")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"role_id": 8, "clear_role": True}, "not both"),
        ({"role_id": 9}, "would change nothing"),
        ({"home": Home(1)}, "would change nothing"),
    ],
)
async def test_an_edit_of_the_crew_that_cannot_be_meant_is_refused(books, edit, cause):
    await books.open(role_id=9)
    assert cause in await books.refused(Rearrange(edit=EditCrew(), **edit))


async def test_a_first_role_takes_nobody_off_the_list(books):
    await books.open(SAM)
    assert (await books.do(Rearrange(edit=EditCrew(), role_id=9))).lines == [
        "The crew has a new role. Everyone who holds it plays."
    ]


async def test_a_one_off_cannot_name_a_crew(books):
    await books.open()
    assert "Leave out either" in await books.refused(OneOff(check=DEBT, score=3), crew_name="Tin Widow")


async def test_someone_who_is_renamed_on_discord_is_renamed_in_the_whole_log(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"), by=SAM)
    await books.do(DEBT, 20, by=replace(SAM, name="Samira"))
    assert "Sam" not in (await books.show("log")).text.replace("Samira", "")


async def test_a_question_on_the_way_keeps_the_player_who_was_named(books):
    await books.open()
    await books.play(AddCharacter(name="Rene"), AddCharacter(name="Réne"))
    said = await books.answer(AssignCharacter(sheet=EditCharacter(target="Renè"), player=SAM), "Réne")
    assert "**Sam** plays Réne." in said


async def test_erasure_finds_a_person_inside_a_question_about_an_amount(books):
    def request(amounts):
        return AssignCharacter(sheet=AddCharacter(name="Ada", credits=amounts.credits("1,500k")), player=SAM)

    await books.open()
    offers = {}
    for user in (SAM, KIM):
        with pytest.raises(questions.StoredQuestion) as question:  # which crew, since none plays in this channel
            await dispatch.answer(None, replace(books.ctx(), here=Home(2)), clarified(request))
        await servers.erase_caller(books.ctx(user))
        offers[user.name] = await questions.still_stands(
            books.services, await books.record(), question.value.offers[0].id
        )
    assert offers == {"Sam": False, "Kim": True}


@pytest.mark.parametrize(("crews", "advice"), [(22, ""), (24, "The `crew` option finds the other 2.")])
async def test_which_crew_offers_what_fits_and_counts_the_rest(books, crews, advice):
    for number in range(crews):
        await books.do(Register(name=f"Crew {number:02}"))
    with pytest.raises(questions.StoredQuestion) as question:
        await books.show("log")
    assert (len(question.value.offers), question.value.advice) == (22, advice)


async def test_an_admin_elsewhere_is_offered_their_own_crews_and_told_of_the_others(books):
    await books.open()
    await books.do(Register(name="Gannet", warden=SAM))
    with pytest.raises(questions.StoredQuestion, match="finds the other 1") as question:
        await dispatch.answer(None, replace(books.ctx(), here=Home(2)), AddOutlaw(amount=1))
    assert [offer.label for offer in question.value.offers] == ["Tin Widow"]


async def test_nobody_is_asked_which_of_two_crews_that_would_both_refuse(books):
    await books.open()
    await books.do(Register(name="Gannet"))
    assert "You are not in" in await books.refused(AddOutlaw(amount=1), by=SAM)


async def test_play_here_too_in_a_channel_that_is_the_crews_by_now_just_goes_on(books):
    await books.open()
    waiting = PlayHere(then=packed(AddOutlaw(amount=1)), among=((await books.record()).id,), chosen=True)
    assert "Outlaw rose by 1" in await books.do(waiting) and (await books.record()).channels == ()


async def test_where_nothing_is_known_of_a_channel_an_outsider_sees_no_crew(books):
    await books.open()
    with pytest.raises(Refusal, match="no crew here"):
        await dispatch.answer(None, replace(books.ctx(SAM), here=Home(2)), Show(page="log"))


async def test_a_button_from_the_first_release_lapses_with_any_change(books):
    await books.open()
    guards = (Guard(on="anything", value="1"),)
    await books.do(AddOutlaw(amount=1), guards=guards)
    assert "books have changed since" in await books.refused(AddOutlaw(amount=1), guards=guards)


@pytest.mark.parametrize(("waited", "stands"), [(7 * DAY - 1, True), (7 * DAY, False)])
async def test_a_results_button_lasts_a_week(books, waited, stands):
    await books.open(debt=9)
    dropped = await books.play((DEBT, 8), DropJob())
    offer_id = dropped.reply.controls[0].custom_id.rpartition(":")[2]
    books.services.clock.now += waited
    assert await questions.still_stands(books.services, await books.record(), offer_id) == stands


@pytest.mark.parametrize(("waited", "asks"), [(-1, False), (0, True), (29, True), (30, False)])
async def test_a_second_check_is_asked_about_for_half_a_minute(books, waited, asks):
    await books.open(SAM)
    await books.do(DEBT, 20)
    books.services.clock.now += waited
    assert "moments ago" in await books.refused(DEBT, by=SAM) if asks else "passed" in await books.do(DEBT, by=SAM)


@pytest.mark.parametrize(("count", "ending"), [(10, "**P9** have"), (12, "**P9** and 2 more have")])
async def test_the_question_of_who_shares_names_ten_players(books, count, ending):
    await books.open(*(replace(SAM, user_id=100 + number, name=f"P{number}") for number in range(count)))
    await books.do(AddCharacter(name="Ada"))
    assert f"{ending} no character on the roster" in await books.refused(Payday())


@pytest.mark.parametrize(("roles", "is_listed"), [((), False), ((9,), True)])
async def test_an_admin_who_acts_for_a_crew_becomes_its_player_only_by_holding_its_role(books, roles, is_listed):
    await books.open(warden=SAM, role_id=9)
    await books.do(AddOutlaw(amount=1), by=replace(WARDEN, role_ids=roles))
    if is_listed:
        assert [option.label for option in (await books.form("here", by=SAM))["here"].options] == ["Admin"]
    else:
        assert "Who's here" not in (await books.card("warden", SAM)).labels


@pytest.mark.parametrize(("roles", "advice"), [((), ""), ((9,), " They play through the crew's role")])
async def test_someone_who_was_never_added_cannot_be_removed(books, roles, advice):
    await books.open(SAM, role_id=9)
    refusal = await books.refused(RemovePlayer(user=replace(KIM, role_ids=roles)))
    assert refusal.partition(",")[0] == f"**Kim** was never added to **Tin Widow**.{advice}"


async def test_adding_people_changes_only_those_whose_place_is_new(books):
    await books.open(SAM)
    assert "Already in the crew: Sam, Admin." in await books.refused(AddPlayers(users=(SAM, WARDEN)))
    assert (await books.do(AddPlayers(users=(SAM, KIM)))).lines == ["**Kim** plays in the crew."]
    assert (await books.do(AddPlayers(users=(SAM, WARDEN), warden=True))).lines == ["**Sam** runs the table."]
    assert (await books.do(AddPlayers(users=(WARDEN,), warden=False))).lines == ["**Admin** plays in the crew."]
    assert (await books.do(RemovePlayer(user=SAM))).lines == ["**Sam** has left the crew."]


async def test_a_refusal_names_three_of_the_wardens_or_else_only_an_admin(books):
    await books.open(LEE)
    await books.do(AddPlayers(users=(SAM, KIM, replace(SAM, user_id=9, name="Zed")), warden=True))
    assert "Ask **Admin**, **Kim**, **Sam** or a server admin," in await books.refused(AddOutlaw(amount=1), by=LEE)
    for user in (SAM, KIM, replace(SAM, user_id=9), WARDEN):
        await books.do(RemovePlayer(user=user, sure=True))
    assert "Ask a server admin," in await books.refused(AddOutlaw(amount=1), by=LEE)


async def test_a_request_that_nothing_answers_is_a_bug_and_not_a_silent_success(books):
    with pytest.raises(TypeError, match="nothing answers import"):
        await books.do(Import())


async def test_a_crew_whose_log_is_erased_while_it_is_being_read_has_nothing_to_undo(books):
    await books.open()
    await books.do(AddOutlaw(amount=1))
    await books.services.db.commit(Write(delete(schema.ledger)))
    assert not [label for label in (await books.card("warden")).labels if label.startswith("Undo")]
    assert "There is nothing to undo" in await books.refused(Undo())


async def test_the_payday_for_cargo_lapses_if_the_cargo_is_back_on_the_books(books):
    await books.open()
    await books.do(AddReward(kind="cargo"))
    (cargo,) = (await books.crew()).rewards
    await books.do(UseReward(target="cargo"))
    guard = as_of_now(await books.record(), Guard(on="amount", thing=cargo.id))
    assert not has_changed(await books.record(), guard)
    await books.undo()
    assert has_changed(await books.record(), guard)
