import re

import discord
import pytest

from bot.service.use_cases import registry
from tests.helpers.table import Seen, Table


async def test_only_an_admin_registers_and_the_picker_adds_players(table):
    assert "Manage Server" in await table.say("crew register", name="Mine")
    registered = await table.do("crew register", by=table.admin, name="Tin Widow", outlaw=2, warden=table.warden)
    assert "5–15" in registered
    assert Seen(await table.stranger.select(registered.message, [table.stranger])).private
    await table.warden.select(registered.message, [table.player, table.warden])
    await table.do("debtcheck", by=table.player)
    await table.do("outlaw add", amount=1)


async def test_a_taken_name_and_the_limit_of_crews_are_refused(table, monkeypatch):
    await table.open()
    await table.refused("crew register", "already has", by=table.admin, name="tin  WIDOW")
    await table.open("Other")
    await table.refused("crew edit", "already has", crew="Tin Widow", name="OTHER")
    await table.do("crew edit", crew="Other", name="OTHER")
    monkeypatch.setattr(registry, "MAX_CREWS", 2)
    await table.refused("crew register", "at most 2 crews", by=table.admin, name="Third")


async def test_refusals_say_who_can_let_you_in(table):
    await table.open(debt=5)
    for command in ("debtcheck", "crew export", "undo"):
        refusal = await table.refused(command, "You are not in", by=table.stranger)
        assert "**Warden**" in refusal and "**Add players**" in refusal
    await table.refused("debt reduce", "Only the Warden", by=table.player, amount=1)
    await table.refused("player add", "Only the Warden", by=table.player, user=table.player, warden=True)
    await table.refused("player remove", "Only the Warden", by=table.player, user=table.warden)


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


async def test_which_crew(table):
    elsewhere, lobby = table.guild.create_text_channel("elsewhere"), table.guild.create_text_channel("lobby")
    await table.open()
    assert "Tin Widow" in await table.do("crew status", by=table.stranger, where=lobby)
    await table.do("crew register", by=table.admin, name="Far", warden=table.stranger, channel=elsewhere)
    assert "Far" in await table.do("crew status", by=table.player, where=elsewhere)
    assert "Tin Widow" in await table.do("crew status", by=table.player, where=lobby)
    await table.refused("crew status", "Which crew?", by=table.admin, where=lobby)
    await table.do("crew edit", by=table.stranger, crew="far", channel=table.channel)
    assert "Far" in await table.do("crew status", by=table.stranger)
    await table.do("player add", by=table.stranger, user=table.player)
    await table.refused("debtcheck", "Which crew?", by=table.player)
    await table.refused("debtcheck", "No crew here is called", crew="Nostromo")


async def test_a_thread_uses_its_own_crew_then_its_parents(table):
    await table.open()
    await table.open("Other", channel=table.guild.create_text_channel("other"))
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="scene", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    (thread,) = table.channel.threads
    assert "Tin Widow" in await table.do("crew status", where=thread)
    await table.do("crew edit", crew="Other", channel=thread)
    assert "Other" in await table.do("crew status", where=thread)


async def test_nothing_crosses_between_servers(table):
    await table.open(debt=5)
    abroad = Table(table.env, table.services)
    assert "No crew here" in await abroad.say("debt reduce", by=abroad.admin, crew="Tin Widow", amount=1)
    assert await abroad.suggestions("crew status", "crew") == {}
    await abroad.open(debt=9)
    assert [(await each.crew())["debt"] for each in (table, abroad)] == [5, 9]


async def test_suggestions_put_your_own_first_and_take_wildcards_literally(table):
    await table.do("crew register", by=table.admin, name="A 100% crew")
    await table.open()
    assert list(await table.suggestions("crew status", "crew", by=table.player)) == ["Tin Widow", "A 100% crew"]
    assert list(await table.suggestions("crew status", "crew", "%")) == ["A 100% crew"]
    assert await table.suggestions("crew status", "crew", "_\x00") == {}


async def test_the_list_is_paged(table):
    for number in range(30):
        await table.do("crew register", by=table.admin, name=f"{number:02}" + "_" * 58)
    listed = "".join(page.text for page in await table.pages(await table.do("crew list")))
    assert re.findall(r"\*\*(\d\d)\\", listed) == [f"{number:02}" for number in range(30)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[a](http://x.io) [b](c)", r"\[a\](http\://x.io) \[b\](c)"),
        ("@everyone <t:1:R>", "@\u200beveryone \\<t\\:1\\:R\\>"),
        ("# **big** ||{0}||", r"\# \*\*big\*\* \|\|{0}\|\|"),
        ("`/undo`", r"\`/undo\`"),
        ("1. `x`\\", "1\\. \\`x\\`\\\\"),
    ],
)
async def test_what_people_type_stays_text(table, typed, shown):
    await table.open(debt=5)
    assert shown in await table.do("crew edit", creditor=typed, reason=typed)
    assert shown in await table.do("crew status")
    assert shown in await table.do("log")
    await table.refused("crew status", shown, crew=typed)
    assert (await table.crew())["creditor"] == typed


async def test_an_export_is_private_and_names_nobody(table):
    role = table.guild.create_role("Crew")
    await table.open(debt=12, role=role)
    assert (await table.say("crew export", by=table.player)).private
    file = (await table.file()).decode()
    assert not [
        word
        for word in (
            "Admin",
            "Player",
            *(str(x.id) for x in (table.admin, table.player, table.channel, table.guild, role)),
        )
        if word in file
    ]


async def test_an_admin_outside_a_private_crew_can_still_name_it_and_nobody_else_can(table):
    den, lobby = table.private_channel("den", table.warden), table.guild.create_text_channel("lobby")
    await table.do("crew register", by=table.admin, name="Quiet", warden=table.warden, debt=7)
    assert (await table.say("crew edit", channel=den)).private
    for who, shown in ((table.admin, True), (table.warden, True), (table.stranger, False)):
        seen = await table.say("crew status", by=who, where=lobby, crew="Quiet")
        assert seen.private and ("Debt 7" in seen) is shown
    assert "Debt 7" in await table.do("crew status", where=den)


async def test_an_export_is_named_without_losing_accented_letters(table):
    await table.open("Étoile Noire, Straße 7")
    assert (await table.say("crew export")).message.attachments[0].filename == "étoile-noire-strasse-7-715379.json"
