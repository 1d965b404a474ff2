"""No public message outside a private crew's channels holds a word of its books, whatever people type and tap."""

import random

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.commands.table import labels_of, text_of

MARK = "Hush"  # in every name and reason of the crew
VIEW = 1 << 10
TYPED = [
    ("crew status", {}),
    ("crew status", {}),
    ("log", {}),
    ("crew board", {}),
    ("debtcheck", {"reason": MARK}),
    ("outlawcheck", {"secret": True}),
    ("debt add", {"amount": 20}),
    ("job add", {"title": f"{MARK} run", "worth": 1}),
    ("payday", {}),
    ("undo", {}),
    ("houserules", {}),
]


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_is_public_outside_its_channels(t, seed):
    rng, lobby, name = random.Random(seed), t.channel, f"{MARK} Widow"
    home = t.private_channel("home", t.warden, t.player, t.admin)
    bot = t.env.bot.get_guild(t.guild.id).me
    t.env.backend.get_channel(home.id).overwrites.append(Overwrite(bot.id, OverwriteType.MEMBER, allow=VIEW))
    t.env.bot.boards.gap = 0
    await t.open(name, channel=home, debt=9, outlaw=9, creditor=f"{MARK} Holdings")
    await t.do("character add", where=home, name=f"{MARK} Ada", player=t.player, credits="9k")
    shown = []
    for _ in range(40):
        if shown and rng.random() < 0.7:
            who, message = rng.choice(shown[-3:])
            if not (labels := [label for label in labels_of(message) if label != "Chart"]):
                continue
            seen = await t.press(message, rng.choice(labels), by=who)
            if seen.modal:
                continue
        else:
            who, (command, options) = rng.choice((t.warden, t.warden, t.player)), rng.choice(TYPED)
            seen = await t.say(command, by=who, where=lobby, **options, **rng.choice(({}, {"crew": name})))
        shown += [(who, message) for message in (seen.message, seen.source) if message and labels_of(message)]
        assert not [text_of(message) for message in lobby.history() if MARK in text_of(message)]
    assert sum(MARK in text_of(message) for message in home.history()) > 5


async def test_a_console_that_was_posted_elsewhere_stops_when_the_crew_goes_private(t):
    lobby = t.guild.create_text_channel("lobby")
    await t.open()
    await t.do("fine add", amount="500")
    console = await t.do("crew status", where=lobby)
    await t.say("crew edit", channel=t.private_channel("den", t.warden), creditor=MARK)
    paid = await t.press(console, "Pay at office")
    assert paid.private and "I cannot post in" in paid and MARK not in text_of(console.message)


async def test_a_private_crews_recap_is_never_public_elsewhere(t):
    await t.open(channel=(den := t.private_channel("den", t.warden, t.admin, t.player)))
    recap = await t.press(await t.say("crew status", crew="Tin Widow"), "Recap")
    assert recap.private and not t.channel.history()
    await t.do("outlaw add", amount=1, where=den)
    recap = await t.press(await t.say("crew status", crew="Tin Widow"), "Recap")
    at_home = await t.press(await t.do("crew status", where=den), "Recap")
    assert "Show the table" in at_home.labels and "Show the table" not in recap.labels
