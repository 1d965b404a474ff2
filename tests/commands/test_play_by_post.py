"""Under the house rule `pings`: who is told, and how long a second check is held back."""

import re

import pytest

from tests.helpers.table import HOUR

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
async def table(table):
    await table.aboard(credits="9000", debt=20, outlaw=15)
    table.absent, table.deputy = table.member("Absent"), table.member("Deputy")
    await table.do("character add", name="Cole", player=table.absent)
    await table.do("character edit", name="Cole", away=True)
    await table.do("player add", user=table.deputy, warden=True)
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await table.do("houserules", pings=True, players_enter_dice=True)
    return table


def pinged(table, seen):
    names = {getattr(table, name).id: name for name in ("warden", "deputy", "player", "second", "absent", "admin")}
    return {names[int(user_id)] for user_id in re.findall(r"<@(\d+)>", seen.message.content)}


@pytest.mark.parametrize(
    ("command", "options", "wanted"),
    [
        ("debtcheck", {"dice": "20"}, "deputy player second"),
        ("debtcheck", {"dice": "10"}, "deputy player second"),
        ("debtcheck", {"dice": "15"}, "deputy player second"),
        ("outlawcheck", {"dice": "1 1"}, "deputy player second"),
        ("outlawcheck", {"dice": "6 1"}, "deputy player second"),
        ("outlawcheck", {"dice": "11"}, "deputy player second"),
        ("outlawcheck", {"dice": "20"}, ""),
        ("callcheck", {"kind": "debt"}, "player second"),
        ("fine add", {"amount": "5"}, "player second"),
        ("job add", {"title": "Tow", "worth": 1}, "player second"),
        ("payday", {}, ""),
    ],
)
async def test_what_the_warden_does(table, command, options, wanted):
    assert pinged(table, await table.do(command, **options)) == set(wanted.split())


@pytest.mark.parametrize(
    ("faces", "answer", "wanted"),
    [
        ("1 1", "Pay now", "warden deputy"),
        ("6 1", "Pay bribe", "warden deputy"),
        ("6 1", "Refuse", "warden deputy second"),
        ("11", "Surrender", "warden deputy"),
        ("11", "Resist arrest", "warden deputy"),
    ],
)
async def test_what_a_player_answers(table, faces, answer, wanted):
    result = await table.do("outlawcheck", dice=faces)
    assert pinged(table, await table.press(result, answer, by=table.player)) == set(wanted.split())


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [
        (["Outlaw Check"], "warden deputy"),
        (["Crew", "Take Outlaw", "Fuel"], "warden deputy"),
        (["Crew", "Pay a bill", {"amount": "5"}], "warden deputy"),
        (["Crew", "Note", {"note": "Buy milk"}], ""),
        (["Me", "Spend", {"amount": "5"}], ""),
        (["Me", "Give", {"to": "Brann", "amount": "5"}], ""),
        (["Me", "Edit", {"stress": "5"}], ""),
    ],
)
async def test_what_a_player_does_for_the_crew_pings_the_wardens_and_their_own_upkeep_nobody(table, steps, wanted):
    table.will_roll(20)
    assert pinged(table, await table.tap(*steps, by=table.player)) == set(wanted.split())


async def test_naming_a_job_pings_the_players_and_editing_it_does_not(table):
    form = await table.press(await table.do("debtcheck", dice="8"), "Name the job")
    assert pinged(table, await table.submit(form, title="Tow")) == {"player", "second"}
    assert pinged(table, await table.do("job edit", job="Tow", worth=2)) == set()


async def test_a_check_that_uses_up_a_call_says_so(table):
    await table.do("callcheck", kind="outlaw", reason="Customs")
    secret = await table.say("outlawcheck", secret=True, dice="20")
    assert "so it uses up the call: *Customs*" in await table.press(secret, "Reveal")


async def test_a_letter_a_players_check_and_a_secret_one(table):
    assert pinged(table, await table.do("debtcheck", by=table.player, dice="20")) == {"warden", "deputy", "second"}
    assert pinged(table, await table.tap("Warden", "More", "Write a letter", {"letter": "Pay"})) == {"player", "second"}
    secret = await table.say("outlawcheck", secret=True, dice="11")
    assert pinged(table, secret) == set()
    assert pinged(table, await table.press(secret, "Reveal")) == {"deputy", "player", "second"}


async def test_a_second_check_is_held_for_a_day(table):
    rolled_at = int(table.services.clock.now)
    await table.do("outlawcheck", by=table.player, dice="20")
    table.services.clock.now += 24 * HOUR - 1
    await table.refused("outlawcheck", f"was <t:{rolled_at}:R>, so this one was not rolled", by=table.second, dice="20")
    table.services.clock.now += 1
    await table.do("outlawcheck", by=table.second, dice="20")


async def test_undoing_a_second_check_leaves_the_first_one_holding(table):
    await table.do("outlawcheck", by=table.player, dice="20")
    table.services.clock.now += HOUR
    await table.do("debtcheck", dice="3")
    await table.press(await table.say("outlawcheck", by=table.second, dice="20"), "Roll again", by=table.second)
    await table.do("undo")
    await table.refused("outlawcheck", "not rolled", by=table.second, dice="20")
    await table.do("undo")
    await table.do("undo")
    await table.do("outlawcheck", by=table.second, dice="20")


async def test_a_role_is_pinged_whenever_its_players_are(table):
    role = table.guild.create_role("Crew", mentionable=True)
    table.channel = table.guild.create_text_channel("second")
    await table.say("crew register", by=table.admin, name="By role", warden=table.warden, role=role, outlaw=15)
    await table.do("houserules", pings=True)
    assert f"<@&{role.id}>" in await table.do("outlawcheck", dice="1 1")
    assert "<@" not in await table.do("payday")
    await table.tap("Take ticket", by=table.member("Known", role))
    assert f"<@&{role.id}>" in await table.do("outlawcheck", dice="1 1")
