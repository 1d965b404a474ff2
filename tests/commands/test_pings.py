"""Whom a result pings under the house rule `pings`. `test_play_by_post.py` has the rest of that rule."""

import re

import pytest


def pinged(table, seen):
    """The ids that Discord is told it may notify, in the request that posted the message."""
    sent = [
        request.json.get("data", request.json)
        for request in table.env.http_requests
        if request.json and request.method == "POST"
    ]
    allowed = [body["allowed_mentions"] for body in sent if body.get("content") == seen.message.content][-1]
    assert allowed["parse"] == []
    return {int(one) for one in (*allowed.get("users", ()), *allowed.get("roles", ()))}


@pytest.mark.parametrize("mentionable", [True, False])
async def test_pings_are_off_by_default_and_reach_only_whoever_must_answer(table, mentionable):
    role = table.guild.create_role("Crew", mentionable=mentionable)
    await table.open(debt=18, role=role)
    assert pinged(table, await table.do("callcheck", kind="debt")) == set()
    await table.do("houserules", pings=True)
    call = await table.do("callcheck", kind="debt", reason=f"@everyone <@{table.stranger.id}>")
    assert pinged(table, call) == {table.player.id, *[role.id] * mentionable}
    table.will_roll(18, 17)
    assert pinged(table, await table.press(call, "Roll", by=table.player)) == {
        table.warden.id,
        *[role.id] * mentionable,
    }
    for command, options in (("undo", {}), ("redo", {}), ("debtcheck", {"dice": "20"})):
        assert pinged(table, await table.do(command, **options)) == set()


async def test_a_stop_pings_the_players_who_are_here_but_not_whoever_rolled(table):
    await table.aboard(outlaw=15)
    on_paper, absent = table.member("On paper"), table.member("Absent")
    for user in (on_paper, absent):
        await table.do("player add", user=user)
    await table.do("houserules", pings=True, players_enter_dice=True)
    for who in (table.second, absent):
        await table.tap("Me", "Away", by=who)
    result = await table.do("outlawcheck", by=table.player, dice="11")
    assert re.findall(r"<@(\d+)>", result.text) == [str(table.warden.id), str(on_paper.id)]


async def test_a_crew_open_to_everyone_never_pings_everyone(table):
    await table.open(role=table.guild.default_role)
    await table.env.bot.get_guild(table.guild.id).default_role.edit(mentionable=True)
    await table.do("houserules", pings=True)
    assert re.findall(r"<@&?(\d+)>", (await table.do("callcheck", kind="debt")).text) == [str(table.player.id)]


@pytest.mark.parametrize("mentionable", [True, False])
async def test_a_role_that_cannot_be_pinged_is_named_with_the_setting_that_mends_it(table, mentionable):
    role, other = (table.guild.create_role(name, mentionable=mentionable) for name in ("Crew", "Other"))
    await table.open(role=role)
    assert "cannot ping" not in await table.do("crew edit", role=other), "the crew has no pings yet"
    for command, options in (
        ("houserules", {"pings": True}),
        ("crew edit", {"role": role}),
        ("callcheck", {"kind": "debt"}),
    ):
        assert ("mention this role" in await table.do(command, **options)) != mentionable
    assert "cannot ping" not in await table.do("payday")
