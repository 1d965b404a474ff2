from dataclasses import replace

import pytest

from bot.rules.actions.outlaw import AddOutlaw
from bot.service.permissions import own_accesses
from bot.service.requests import AddPlayers, ReadRules, Register, RemovePlayer
from tests.helpers.without_discord import KIM, LEE, SAM, WARDEN, asked_in, labels_offered


@pytest.mark.parametrize(("roles", "is_listed"), [((), False), ((9,), True)])
async def test_an_admin_who_acts_for_a_crew_becomes_its_player_only_by_holding_its_role(books, roles, is_listed):
    await books.open(warden=SAM, role_id=9)
    await books.do(AddOutlaw(amount=1), by=replace(WARDEN, role_ids=roles))
    if is_listed:
        assert [option.label for option in (await books.form("here", by=SAM))["here"].options] == ["Admin"]
    else:
        assert "Who's here" not in (await books.card("warden", SAM)).labels


async def test_a_refusal_names_three_of_the_wardens_or_else_only_an_admin(books):
    await books.open(LEE)
    await books.do(AddPlayers(users=(SAM, KIM, replace(SAM, user_id=9, name="Zed")), warden=True))
    assert "Ask **Admin**, **Kim**, **Sam** or a server admin," in await books.refused(AddOutlaw(amount=1), by=LEE)
    for user in (SAM, KIM, replace(SAM, user_id=9), WARDEN):
        await books.do(RemovePlayer(user=user, sure=True))
    assert "Ask a server admin," in await books.refused(AddOutlaw(amount=1), by=LEE)


async def test_an_onlooker_is_given_the_rules_of_the_crews_in_their_channel(books):
    async def searched():
        return [access.record.crew.name for access in await own_accesses(books.ctx(SAM), 10)]

    assert await searched() == []
    await books.open()
    assert await searched() == ["Tin Widow"]
    await books.do(Register(name="Gannet"))
    assert await searched() == ["Gannet", "Tin Widow"]
    question = await asked_in(books, 1, ReadRules(), by=SAM)
    assert (question.cause, labels_offered(question)) == ("Which crew?", ["Gannet", "Tin Widow"])
