from dataclasses import replace

import pytest

from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.service.requests import AddPlayers, AssignCharacter, Rearrange, Release, RemovePlayer
from bot.service.use_cases import play
from tests.helpers.without_discord import KIM, LEE, SAM, WARDEN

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


async def test_the_only_warden_adds_a_player_without_being_asked_about_stepping_down(books):
    await books.open()
    assert (await books.do(AddPlayers(users=(SAM,), warden=False))).lines == ["**Sam** plays in the crew."]


async def test_a_player_who_becomes_a_warden_no_longer_plays(books):
    await books.open(SAM, KIM)
    await books.do(AddPlayers(users=(SAM,), warden=True))
    assert await players(books) == ["Kim"]
    made = (await play.act(books.ctx(SAM), AddOutlaw(amount=1))).logged.entry
    assert made.by == "warden"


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
