"""Under the house rule `pings`: who is told, and how long a second check is held back."""

import re

import pytest

HOUR = 3600


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def t(t):
    await t.aboard(credits="9000", debt=20, outlaw=15)
    t.absent, t.deputy = t.member("Absent"), t.member("Deputy")
    await t.do("character add", name="Cole", player=t.absent)
    await t.do("character edit", name="Cole", away=True)
    await t.do("player add", user=t.deputy, warden=True)
    await t.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await t.do("houserules", pings=True, players_enter_dice=True)
    return t


def pinged(t, seen):
    names = {getattr(t, name).id: name for name in ("warden", "deputy", "player", "second", "absent", "admin")}
    return {names[int(user_id)] for user_id in re.findall(r"<@(\d+)>", seen.message.content)}


@pytest.mark.parametrize(
    ("command", "options", "wanted"),
    [
        ("debtcheck", {"dice": "20"}, "deputy"),
        ("debtcheck", {"dice": "10"}, "deputy player second"),
        ("debtcheck", {"dice": "15"}, "deputy player second"),
        ("outlawcheck", {"dice": "1 1"}, "deputy player second"),
        ("outlawcheck", {"dice": "6 1"}, "deputy player second"),
        ("outlawcheck", {"dice": "11"}, "deputy player second"),
        ("outlawcheck", {"dice": "20"}, ""),
        ("callcheck", {"kind": "debt"}, "player second"),
        ("fine add", {"amount": "5"}, "player second"),
        ("job add", {"title": "Tow", "worth": 1}, ""),
        ("payday", {}, ""),
    ],
)
async def test_what_the_warden_does(t, command, options, wanted):
    assert pinged(t, await t.do(command, **options)) == set(wanted.split())


@pytest.mark.parametrize(
    ("faces", "answer", "wanted"),
    [
        ("1 1", "Pay now", ""),
        ("6 1", "Pay bribe", "warden deputy"),
        ("6 1", "Refuse", "warden deputy second"),
        ("11", "Surrender", "warden deputy"),
        ("11", "Resist arrest", "warden deputy"),
    ],
)
async def test_what_a_player_answers(t, faces, answer, wanted):
    result = await t.do("outlawcheck", dice=faces)
    assert pinged(t, await t.press(result, answer, by=t.player)) == set(wanted.split())


async def test_a_letter_a_players_check_and_a_secret_one(t):
    assert pinged(t, await t.do("debtcheck", by=t.player, dice="20")) == {"warden", "deputy"}
    assert pinged(t, await t.tap("Warden", "More", "Write a letter", {"letter": "Pay"})) == {"player", "second"}
    secret = await t.say("outlawcheck", secret=True, dice="11")
    assert pinged(t, secret) == set()
    assert pinged(t, await t.press(secret, "Reveal")) == {"deputy", "player", "second"}


async def test_a_second_check_is_held_for_a_day(t):
    rolled_at = int(t.services.clock.now)
    await t.do("outlawcheck", by=t.player, dice="20")
    t.services.clock.now += 24 * HOUR - 1
    await t.refused("outlawcheck", f"was <t:{rolled_at}:R>, so this one was not rolled", by=t.second, dice="20")
    t.services.clock.now += 1
    await t.do("outlawcheck", by=t.second, dice="20")


async def test_undoing_a_second_check_leaves_the_first_one_holding(t):
    await t.do("outlawcheck", by=t.player, dice="20")
    t.services.clock.now += HOUR
    await t.do("debtcheck", dice="3")
    await t.press(await t.say("outlawcheck", by=t.second, dice="20"), "Roll again", by=t.second)
    await t.do("undo")
    await t.refused("outlawcheck", "not rolled", by=t.second, dice="20")
    await t.do("undo")
    await t.do("undo")
    await t.do("outlawcheck", by=t.second, dice="20")


async def test_a_role_is_pinged_while_none_of_its_players_is_known_by_name(t):
    role = t.guild.create_role("Crew", mentionable=True)
    t.channel = t.guild.create_text_channel("second")
    await t.say("crew register", by=t.admin, name="By role", warden=t.warden, role=role, outlaw=15)
    await t.do("houserules", pings=True)
    assert f"<@&{role.id}>" in await t.do("outlawcheck", dice="1 1")
    assert "<@" not in await t.do("payday")
    await t.tap("Take ticket", by=t.member("Known", role))
    assert f"<@&{role.id}>" not in await t.do("outlawcheck", dice="1 1")
