import pytest

from bot.delivery.context import picked_users
from bot.delivery.mentions import make_readable
from bot.service.use_cases import servers
from tests.helpers.interactions import PERSON, SERVER, interaction


async def test_a_mention_is_named_only_as_far_as_its_typist_could_know(table):
    await table.open()
    lobby, den = table.guild.create_text_channel("lobby"), table.private_channel("den")
    reason = f"{lobby.mention} {den.mention} <@&5> <@&{table.guild.id}> <@{2**63}> <@5> <a:wave:5> </debt add:5>"
    await table.do("outlaw add", amount=1, reason=reason)
    stored = (await table.export())["log"][-1]["reason"]
    assert stored == "#lobby #a-channel @a role @everyone @someone @someone :wave: /debt add"


async def test_a_mention_costs_a_request_only_for_someone_whom_the_bot_does_not_know(table):
    await table.open()
    kestrel = table.member("Kestrel")
    mentions = " ".join(
        person.mention for person in (table.warden, table.player, kestrel, table.stranger, table.stranger)
    )
    await table.do("player add", user=kestrel, reason=mentions)
    assert (await table.export())["log"][-1]["reason"] == "@Warden @Player @Kestrel @Stranger @Stranger"
    asked = [request.path.rpartition("/")[2] for request in table.env.http_requests if "/members/" in request.path]
    assert asked == [str(table.stranger.id)]


@pytest.mark.parametrize(
    ("nick", "global_name", "shown"), [("Cap", "Oda", "Cap"), (None, "Oda", "Oda"), (None, None, "oda_77")]
)
async def test_a_person_who_is_picked_or_mentioned_has_the_name_that_the_server_shows(nick, global_name, shown):
    resolved = {"users": {"7": {"username": "oda_77", "global_name": global_name}}, "members": {"7": {"nick": nick}}}
    typed = {"value": "ask <@7>"}
    asked = interaction({"values": ["7"], "options": [typed], "resolved": resolved})
    await make_readable(asked)
    assert [user.name for user in picked_users(asked)] == [shown] and typed["value"] == f"ask @{shown}"


@pytest.mark.parametrize(("installer", "shown"), [(SERVER, "@Oda"), (PERSON, "@someone")])
async def test_a_guest_learns_no_name_from_the_books(monkeypatch, installer, shown):
    async def known_name(*_):
        return "Oda"

    monkeypatch.setattr(servers, "known_name", known_name)
    typed = {"value": "<@7>"}
    await make_readable(interaction({"options": [typed]}, [installer]))
    assert typed["value"] == shown


async def test_a_mention_is_stored_as_a_name(table):
    role, hidden = table.guild.create_role("Pilots"), table.private_channel("plots")
    await table.open()
    people = f"<@{table.player.id}> <@!{table.stranger.id}> <@5> <@&{role.id}>"
    typed = f"{people} <#{table.channel.id}> <#{hidden.id}> <a:skull:99> </undo:7>"
    await table.do("outlaw add", amount=1, reason=typed)
    await table.tap("Crew", "Note", {"note": f"ask <@{table.warden.id}>"})
    saved = await table.export()
    assert saved["log"][-2]["reason"] == "@Player @Stranger @someone @Pilots #table #a-channel :skull: /undo"
    assert saved["crew"]["matters"][0]["note"] == "ask @Warden"


async def test_a_hidden_channel_is_not_stored_under_that_name(table):
    await table.open()
    table.env.bot.get_channel(table.channel.id).name = "___hidden___"
    assert "see #this-channel" in await table.do("outlaw add", amount=1, reason=f"see <#{table.channel.id}>")
