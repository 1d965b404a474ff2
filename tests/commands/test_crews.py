import re

import discord
import pytest

from bot.service.use_cases import registry
from tests.helpers.table import Seen, Table


async def test_only_an_admin_registers_and_the_picker_adds_players(t):
    assert "Manage Server" in await t.say("crew register", name="Mine")
    registered = await t.do("crew register", by=t.admin, name="Tin Widow", outlaw=2, warden=t.warden)
    assert "5–15" in registered
    assert Seen(await t.stranger.select(registered.message, [t.stranger])).private
    await t.warden.select(registered.message, [t.player, t.warden])
    await t.do("debtcheck", by=t.player)
    await t.do("outlaw add", amount=1)


async def test_a_taken_name_and_the_limit_of_crews_are_refused(t, monkeypatch):
    await t.open()
    await t.refused("crew register", "already has", by=t.admin, name="tin  WIDOW")
    await t.open("Other")
    await t.refused("crew edit", "already has", crew="Tin Widow", name="OTHER")
    await t.do("crew edit", crew="Other", name="OTHER")
    monkeypatch.setattr(registry, "MAX_CREWS", 2)
    await t.refused("crew register", "at most 2 crews", by=t.admin, name="Third")


async def test_refusals_say_who_can_let_you_in(t):
    await t.open(debt=5)
    for command in ("debtcheck", "crew export", "undo"):
        refusal = await t.refused(command, "You are not in", by=t.stranger)
        assert "**Warden**" in refusal and "**Add players**" in refusal
    await t.refused("debt reduce", "Only the Warden", by=t.player, amount=1)
    await t.refused("player add", "Only the Warden", by=t.player, user=t.player, warden=True)
    await t.refused("player remove", "Only the Warden", by=t.player, user=t.warden)


async def test_seats_change_hands(t):
    await t.open(debt=5)
    await t.do("player add", user=t.player, warden=True)
    await t.refused("player add", "Already in the crew", user=t.player)
    await t.do("debt reduce", by=t.player, amount=1)
    await t.do("player add", user=t.player, warden=False)
    await t.refused("debt reduce", "Only the Warden", by=t.player, amount=1)
    await t.do("player remove", by=t.player, user=t.player)
    await t.refused("debtcheck", "You are not in", by=t.player)


async def test_a_role_lets_people_play_until_it_is_cleared(t):
    role = t.guild.create_role("Crew")
    holder = t.member("Holder", role)
    await t.open(role=role)
    await t.do("debtcheck", by=holder)
    await t.refused("undo", "Only the Warden", by=holder)
    await t.do("crew edit", clear_role=True)
    await t.refused("outlawcheck", "You are not in", by=holder)


async def test_which_crew(t):
    elsewhere, lobby = t.guild.create_text_channel("elsewhere"), t.guild.create_text_channel("lobby")
    await t.open()
    assert "Tin Widow" in await t.do("crew status", by=t.stranger, where=lobby)
    await t.do("crew register", by=t.admin, name="Far", warden=t.stranger, channel=elsewhere)
    assert "Far" in await t.do("crew status", by=t.player, where=elsewhere)
    assert "Tin Widow" in await t.do("crew status", by=t.player, where=lobby)
    await t.refused("crew status", "Which crew?", by=t.admin, where=lobby)
    await t.do("crew edit", by=t.stranger, crew="far", channel=t.channel)
    assert "Far" in await t.do("crew status", by=t.stranger)
    await t.do("player add", by=t.stranger, user=t.player)
    await t.refused("debtcheck", "Which crew?", by=t.player)
    await t.refused("debtcheck", "No crew here is called", crew="Nostromo")


async def test_a_thread_uses_its_own_crew_then_its_parents(t):
    await t.open()
    await t.open("Other", channel=t.guild.create_text_channel("other"))
    await t.env.bot.get_channel(t.channel.id).create_thread(name="scene", type=discord.ChannelType.public_thread)
    await t.env.settle()
    (thread,) = t.channel.threads
    assert "Tin Widow" in await t.do("crew status", where=thread)
    await t.do("crew edit", crew="Other", channel=thread)
    assert "Other" in await t.do("crew status", where=thread)


async def test_nothing_crosses_between_servers(t):
    await t.open(debt=5)
    abroad = Table(t.env, t.services)
    assert "No crew here" in await abroad.say("debt reduce", by=abroad.admin, crew="Tin Widow", amount=1)
    assert await abroad.suggestions("crew status", "crew") == {}
    await abroad.open(debt=9)
    assert [(await each.crew())["debt"] for each in (t, abroad)] == [5, 9]


async def test_suggestions_put_your_own_first_and_take_wildcards_literally(t):
    await t.do("crew register", by=t.admin, name="A 100% crew")
    await t.open()
    assert list(await t.suggestions("crew status", "crew", by=t.player)) == ["Tin Widow", "A 100% crew"]
    assert list(await t.suggestions("crew status", "crew", "%")) == ["A 100% crew"]
    assert await t.suggestions("crew status", "crew", "_\x00") == {}


async def test_the_list_is_paged(t):
    for number in range(30):
        await t.do("crew register", by=t.admin, name=f"{number:02}" + "_" * 58)
    listed = "".join(page.text for page in await t.pages(await t.do("crew list")))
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
async def test_what_people_type_stays_text(t, typed, shown):
    await t.open(debt=5)
    assert shown in await t.do("crew edit", creditor=typed, reason=typed)
    assert shown in await t.do("crew status")
    assert shown in await t.do("log")
    await t.refused("crew status", shown, crew=typed)
    assert (await t.crew())["creditor"] == typed


async def test_an_export_is_private_and_names_nobody(t):
    role = t.guild.create_role("Crew")
    await t.open(debt=12, role=role)
    assert (await t.say("crew export", by=t.player)).private
    file = (await t.file()).decode()
    assert not [
        word
        for word in ("Admin", "Player", *(str(x.id) for x in (t.admin, t.player, t.channel, t.guild, role)))
        if word in file
    ]


async def test_an_admin_outside_a_private_crew_can_still_name_it_and_nobody_else_can(t):
    den, lobby = t.private_channel("den", t.warden), t.guild.create_text_channel("lobby")
    await t.do("crew register", by=t.admin, name="Quiet", warden=t.warden, debt=7)
    assert (await t.say("crew edit", channel=den)).private
    for who, shown in ((t.admin, True), (t.warden, True), (t.stranger, False)):
        seen = await t.say("crew status", by=who, where=lobby, crew="Quiet")
        assert seen.private and ("Debt 7" in seen) is shown
    assert "Debt 7" in await t.do("crew status", where=den)


async def test_an_export_is_named_without_losing_accented_letters(t):
    await t.open("Étoile Noire, Straße 7")
    assert (await t.say("crew export")).message.attachments[0].filename == "étoile-noire-strasse-7-715379.json"
