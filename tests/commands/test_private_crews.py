"""No public message outside a private crew's channels holds a word of its books, whatever people type and tap."""

import random

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.delivery.channels import CachedChannels
from bot.records import CrewRecord, Home
from bot.rules.state.crew import Crew
from bot.service.private_channels import is_crews_channel
from tests.helpers.table import labels_of, text_of

pytestmark = pytest.mark.sqlite_only

MARK = "Hush"  # in every name and reason of the crew
VIEW, CONNECT = 1 << 10, 1 << 20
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


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_is_public_outside_its_channels(table, seed):
    rng, lobby, name = random.Random(seed), table.channel, f"{MARK} Widow"
    home = table.private_channel("home", table.warden, table.player, table.admin)
    bot = table.env.bot.get_guild(table.guild.id).me
    table.env.backend.get_channel(home.id).overwrites.append(Overwrite(bot.id, OverwriteType.MEMBER, allow=VIEW))
    table.env.bot.boards.gap = 0
    await table.open(name, channel=home, debt=9, outlaw=9, creditor=f"{MARK} Holdings")
    await table.do("character add", where=home, name=f"{MARK} Ada", player=table.player, credits="9k")
    shown = []
    for _ in range(40):
        if shown and rng.random() < 0.7:
            who, message = rng.choice(shown[-3:])
            if not (labels := [label for label in labels_of(message) if label != "Chart"]):
                continue
            seen = await table.press(message, rng.choice(labels), by=who)
            if seen.modal:
                continue
        else:
            who, (command, options) = rng.choice((table.warden, table.warden, table.player)), rng.choice(TYPED)
            seen = await table.say(command, by=who, where=lobby, **options, **rng.choice(({}, {"crew": name})))
        shown += [(who, message) for message in (seen.message, seen.source) if message and labels_of(message)]
        assert not [text_of(message) for message in lobby.history() if MARK in text_of(message)]
    assert sum(MARK in text_of(message) for message in home.history()) > 5


async def test_a_console_that_was_posted_elsewhere_stops_when_the_crew_goes_private(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.open()
    await table.do("fine add", amount="500")
    console = await table.do("crew status", where=lobby)
    await table.say("crew edit", channel=table.private_channel("den", table.warden), creditor=MARK)
    paid = await table.press(console, "Pay at office")
    assert paid.private and "I cannot post in" in paid and MARK not in text_of(console.message)


async def test_a_private_crews_recap_is_never_public_elsewhere(table):
    await table.open(channel=(den := table.private_channel("den", table.warden, table.admin, table.player)))
    recap = await table.press(await table.say("crew status", crew="Tin Widow"), "Recap")
    assert recap.private and not table.channel.history()
    await table.do("outlaw add", amount=1, where=den)
    recap = await table.press(await table.say("crew status", crew="Tin Widow"), "Recap")
    at_home = await table.press(await table.do("crew status", where=den), "Recap")
    assert "Show the table" in at_home.labels and "Show the table" not in recap.labels


class Known:
    def __init__(self, **readers):
        self.by_id = {PLACES[name]: who for name, who in readers.items()}

    def readers(self, home):
        return self.by_id.get(home.parent_id or home.channel_id, "unknown")


PLACES = {"home": 1, "further": 2, "other": 3}
CREW = CrewRecord("c", 0, Home(1), Crew(name="Hush"), channels=(2, 20))


@pytest.mark.parametrize("home", ["everyone", "some", "unknown"])
@pytest.mark.parametrize("further", ["everyone", "some", "unknown"])
def test_a_further_channel_and_its_threads_count_only_when_known_to_be_no_more_open(home, further):
    channels = Known(home=home, further=further, other="everyone")

    def counts(channel):
        """The channel itself, a public thread under it, and a private one."""
        places = (Home(channel), None), (Home(9, channel), channel), (Home(9), channel)
        return {is_crews_channel(channels, CREW, *place) for place in places}

    assert counts(1) == {True} and counts(3) == {False}
    assert counts(2) == {home == "everyone" or further == "some"}
    assert is_crews_channel(channels, CREW, Home(20), 3), "a private thread that was itself added"
    assert is_crews_channel(channels, CREW, Home(20, 3), 3) == (home == "everyone"), "a public one"


async def test_who_reads_a_voice_channel_a_hidden_one_and_one_that_has_not_arrived(table):
    ids = [
        table.guild.create_voice_channel("lounge").id,
        table.guild.create_voice_channel("booth").id,
        table.private_channel("___hidden___").id,
        1,
    ]
    await table.env.settle()
    everyone = table.env.bot.get_guild(table.guild.id).default_role
    table.env.backend.get_channel(ids[1]).overwrites.append(Overwrite(everyone.id, OverwriteType.ROLE, deny=CONNECT))
    await table.restart()
    channels = CachedChannels(table.env.bot.get_guild(table.guild.id))
    assert [channels.readers(Home(channel)) for channel in ids] == ["everyone", "some", "unknown", "unknown"]


async def test_play_here_too_says_who_will_read_a_private_crews_books(table):
    await table.open(channel=table.private_channel("den", table.warden, table.admin))
    general = table.private_channel("general", table.warden, table.stranger)
    question = await table.refused("outlaw add", "everyone who can read this channel", amount=1, where=general)
    assert "Play here too" in question.labels
    hidden = table.private_channel("___hidden___", table.warden)
    assert (await table.refused("outlaw add", "give me View Channel", amount=1, where=hidden)).labels == ["Tin Widow"]
    assert "everyone can now read" in await table.do("crew edit", channel=table.channel, crew="Tin Widow")
    assert "now read" not in await table.do("crew edit", channel=table.guild.create_text_channel("lobby"))
