"""Who is on a crew's list of players, as they come, go, and play by its role."""

from dataclasses import replace

from bot.rules.actions.debt import Borrow
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.warden import EditCrew, WriteLetter
from bot.service.requests import AddPlayers, AssignCharacter, Rearrange, Register, Release, RemovePlayer, Undo
from bot.service.use_cases import play, reports, servers
from tests.helpers.without_discord import KIM, LEE, SAM

ROLE = 9
LEE_BY_ROLE = replace(LEE, role_ids=(ROLE,))


async def players(books):
    data = await books.card_data()
    return sorted(member.name for member in data.members if member.id in data.record.players)


async def lee_has_a_character_and_is_off_the_list(books):
    """Someone who is removed while they hold the role keeps their character."""
    await books.open(role_id=ROLE)
    await books.do(AddCharacter(name="Cy", claim=True), by=LEE_BY_ROLE)
    await books.do(RemovePlayer(user=LEE_BY_ROLE))
    (cy,) = (await books.crew()).characters
    return cy


async def test_someone_who_registers_a_crew_and_names_themselves_is_its_warden_once(books):
    await servers.set_warden_role(books.ctx(), ROLE)
    await books.do(Register(name="Tin Widow", warden=LEE_BY_ROLE), by=LEE_BY_ROLE)
    assert (await books.opened(1)).lines.count("**Lee** runs the table.") == 1
    assert ((await books.crew()).debt, (await books.crew()).outlaw) == (0, 0)


async def test_the_only_warden_adds_a_player_without_being_asked_about_stepping_down(books):
    await books.open()
    assert (await books.do(AddPlayers(users=(SAM,), warden=False))).lines == ["**Sam** plays in the crew."]


async def test_a_player_who_becomes_a_warden_no_longer_plays(books):
    await books.open(SAM, KIM)
    await books.do(AddPlayers(users=(SAM,), warden=True))
    assert await players(books) == ["Kim"]
    made = (await play.act(books.ctx(SAM), AddOutlaw(amount=1))).logged.entry
    assert made.by == "warden"


async def test_a_player_by_role_is_named_in_the_very_first_question_that_concerns_them(books):
    await books.open(role_id=ROLE)
    await books.do(AddCharacter(name="Ada"))
    assert "**Lee** has no character" in await books.refused(Borrow(loan="cash"), by=LEE_BY_ROLE)


async def test_only_its_player_releases_a_character_and_doing_so_lists_a_player_by_role(books):
    cy = await lee_has_a_character_and_is_off_the_list(books)
    assert "You do not play **Cy**." in await books.refused(Release(character=cy.id))
    assert await players(books) == []
    await books.do(Release(character=cy.id), by=LEE_BY_ROLE)
    assert (await players(books), (await books.record()).played_by) == (["Lee"], {})


async def test_someone_who_is_off_the_list_is_not_taken_off_it_again(books):
    await lee_has_a_character_and_is_off_the_list(books)
    assert "**Lee** was never added" in await books.refused(RemovePlayer(user=LEE_BY_ROLE))
    assert "Lee" not in await books.do(Rearrange(edit=EditCrew(), role_id=8))


async def test_giving_someone_their_own_character_again_lets_them_back_in(books):
    await lee_has_a_character_and_is_off_the_list(books)
    said = await books.do(AssignCharacter(sheet=EditCharacter(target="Cy"), player=LEE))
    assert (said.lines, await players(books)) == (["**Lee** plays Cy."], ["Lee"])


async def test_by_post_a_letter_pings_fifty_players_at_most(books):
    await books.open(*(replace(SAM, user_id=100 + number, name=f"P{number}") for number in range(51)))
    await books.do(SetHouseRules(changes={"pings": True}))
    receipt = await play.act(books.ctx(), WriteLetter(letter="Pay."))
    assert len(receipt.pings.user_ids) == 50


async def test_a_crew_was_last_played_at_its_last_action_undo_or_tap_and_not_its_last_setting(books):
    async def is_play(request):
        books.services.clock.now += 60
        await books.do(request)
        return (await books.record()).played_at == books.services.clock.now

    assert not await is_play(Register(name="Tin Widow"))
    assert await is_play(AddCharacter(name="Ada"))
    assert await is_play(StepStress(target="Ada", by=1))
    assert await is_play(Undo())
    assert not await is_play(SetHouseRules(changes={"pings": True}))

    await books.do(Register(name="Zephyr"))
    idle = await reports.longest_idle(books.ctx())
    assert [(crew.name, wardens) for crew, wardens in idle] == [("Zephyr", ["Admin"]), ("Tin Widow", ["Admin"])]
