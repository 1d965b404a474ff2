"""Who is in a crew, as a player or a Warden."""

import pytest


async def test_removing_someone_who_can_still_roll_does_not_say_that_they_left(table):
    role = table.guild.create_role("Crew")
    holder = table.member("Holder", role)
    await table.open(role=role)
    for user, said in (
        (holder, "can still play"),
        (table.admin, "can still run it"),
        (table.stranger, "has left the crew"),
    ):
        await table.do("player add", user=user)
        assert said in await table.do("player remove", user=user)


@pytest.mark.parametrize("way", ["leave", "demote", "erase"])
async def test_the_only_warden_is_asked_before_stepping_down(table, way):
    async def step():
        if way == "erase":
            return await table.press(await table.say("privacy"), "Erase")
        return (
            await table.say("player remove", user=table.warden)
            if way == "leave"
            else await table.say("player add", user=table.warden, warden=False)
        )

    await table.open()
    question = await step()
    assert question.private and "only Warden" in question
    await table.do("outlaw add", amount=1)
    await table.press(question, question.labels[0])
    await table.refused("outlaw add", "Ask a server admin", amount=1)
    for user in (table.warden, table.player):
        await table.do("player add", by=table.admin, user=user, warden=True)
    assert "only Warden" not in await step()


async def test_seats_change_hands(table):
    await table.open(debt=5)
    await table.do("player add", user=table.player, warden=True)
    await table.refused("player add", "Already in the crew", user=table.player)
    await table.do("debt reduce", by=table.player, amount=1)
    await table.do("player add", user=table.player, warden=False)
    await table.refused("debt reduce", "Only the Warden", by=table.player, amount=1)
    await table.do("player remove", by=table.player, user=table.player)
    await table.refused("debtcheck", "You are not in", by=table.player)


async def test_a_role_lets_people_play_until_it_is_cleared(table):
    role = table.guild.create_role("Crew")
    holder = table.member("Holder", role)
    await table.open(role=role)
    await table.do("debtcheck", by=holder)
    await table.refused("undo", "Only the Warden", by=holder)
    await table.do("crew edit", clear_role=True)
    await table.refused("outlawcheck", "You are not in", by=holder)
