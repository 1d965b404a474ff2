"""Which crew a command reaches, and where a crew plays."""

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.errors import Unavailable
from bot.service.use_cases import channels, play
from tests.helpers.table import labels_of


@pytest.fixture
def lobby(t):
    return t.guild.create_text_channel("lobby")


async def test_a_change_elsewhere_asks_and_offers_only_what_the_caller_may_change(t, lobby):
    await t.open(debt=7)
    await t.do("crew register", by=t.admin, name="Strangers", where=t.guild.create_text_channel("theirs"))
    question = await t.refused("debtcheck", "No crew plays in this channel", by=t.player, where=lobby)
    assert question.labels == ["Tin Widow", "One-off roll"]
    one_off = await t.submit(await t.press(question, "One-off", by=t.player), t.player, score="0")
    assert "against Debt 0" in one_off
    assert "Tin Widow" in await t.press(question, "Tin Widow", by=t.player) and await t.entries() == 3
    assert (await t.refused("outlaw add", "There is no crew here", by=t.player, where=lobby, amount=1)).labels == []
    assert (await t.refused("crew retire", "No crew plays in this channel", where=lobby)).labels == ["Tin Widow"]
    assert "Debt 7" in await t.do("crew status", by=t.player, where=lobby)


async def test_an_outsider_rolls_a_one_off_with_the_options_that_they_typed(t, lobby):
    await t.open(debt=7)
    for where in (lobby, t.channel):
        question = await t.refused(
            "debtcheck",
            "no crew here" if where is lobby else "not in",
            by=t.stranger,
            where=where,
            edge="advantage",
            dice="3 9",
            reason="Why",
        )
        assert question.labels == ["One-off roll"]
        rolled = await t.submit(await t.press(question, "One-off", by=t.stranger), t.stranger, score="12")
        assert not rolled.private and all(words in rolled for words in ("Anxiety", "advantage: 3 and 9", "Why"))
    assert await t.entries() == 2


async def test_play_here_too_up_to_a_limit_and_back_to_one(t, lobby, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    await t.open(debt=7)
    assert "Debt 7 → 6" in await t.press(
        await t.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1), "Play here too"
    )
    await t.do("debtcheck", by=t.player, where=lobby)
    third = t.guild.create_text_channel("third")
    assert (await t.refused("debt reduce", "No crew plays in this channel", where=third, amount=1)).labels == [
        "Tin Widow"
    ]
    await t.do("crew edit", channel=t.channel)
    assert (
        "Play here too"
        in (await t.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1)).labels
    )


async def test_play_here_too_asks_which_crew_and_checks_again_when_it_is_pressed(t, lobby):
    await t.open(debt=7)
    await t.open("Gannet", debt=7)
    first, second = [
        await t.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1) for _ in range(2)
    ]
    await t.press(await t.press(first, "Play here too"), "Gannet")
    assert "Another crew plays" in await t.press(await t.press(second, "Play here too"), "Tin Widow")
    assert [(await t.crew(name))["debt"] for name in ("Tin Widow", "Gannet")] == [7, 6]


async def test_a_private_crew_plays_only_where_not_everyone_can_read(t, lobby):
    await t.open(channel=t.private_channel("den", t.warden, t.admin))
    for where, offered in ((lobby, False), (t.private_channel("dice", t.warden), True)):
        assert (
            "Play here too"
            in (await t.refused("outlaw add", "No crew plays in this channel", where=where, amount=1)).labels
        ) == offered


async def test_in_a_shared_channel_ones_own_crew_comes_first_and_the_rules_ask(t, lobby):
    await t.open(creditor="Halcyon")
    await t.open("Gannet")
    assert "Gannet" in await t.press(await t.say("rules", by=t.player, topic="Frozen"), "Gannet", by=t.player)
    await t.do("crew register", by=t.admin, name="Strangers", where=t.guild.create_text_channel("theirs"))
    for by, where in ((t.player, t.channel), (t.stranger, t.channel), (t.player, lobby)):
        assert "fits: Gannet and Tin Widow." in await t.say("help", by=by, where=where)
    await t.do("player remove", user=t.player, crew="Gannet")
    await t.do("crew retire", crew="Tin Widow")
    assert "Halcyon" in await t.do("crew status", by=t.player)


async def test_a_console_is_pinned_at_home_and_goes_when_the_crew_moves(t, lobby):
    await t.open()
    assert f"<#{t.channel.id}>" in await t.say("crew board", where=lobby, crew="Tin Widow")

    def pinned():
        return [message for message in t.channel.history() if "Debt Check" in labels_of(message)]

    assert len(pinned()) == 1 and not lobby.history()
    t.env.bot.boards.gap = 0
    await t.do("crew edit", channel=lobby)
    assert pinned() == []


async def test_the_list_gives_the_last_day_of_play_and_an_admin_the_longest_idle(t):
    await t.open("Albatross")
    await t.open()
    await t.do("outlaw add", amount=1, crew="Tin Widow")
    saved, then = await t.file(crew="Tin Widow"), t.services.clock.now
    t.services.clock.now += 86400
    await t.do("outlaw add", amount=1, crew="Albatross")
    await t.do("crew import", by=t.admin, name="Zephyr", file=("a.json", saved))
    listed = await t.do("crew list", by=t.admin)
    assert listed.text.count(f"<t:{then}:d>") == 2 and "Warden" not in listed
    idle = await t.press(listed, "Longest idle", by=t.admin)
    assert idle.private and idle.text.index("Zephyr") < idle.text.index("Albatross") and "Warden" in idle


async def test_play_here_too_asks_even_if_only_one_of_the_crews_could(t, lobby):
    await t.open(debt=7)
    await t.open("Hush", debt=7, channel=t.private_channel("den", t.warden, t.admin))
    assert (
        await t.press(
            await t.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1), "Play here too"
        )
    ).labels == ["Tin Widow"]


async def test_a_public_second_channel_is_outside_once_the_home_is_hidden(t, lobby):
    await t.open(debt=7)
    await t.press(await t.refused("crew board", "No crew plays in this channel", where=lobby), "Play here too")
    t.env.bot.boards.gap = 0
    t.env.backend.set_overwrite(t.channel.id, Overwrite(t.guild.id, OverwriteType.ROLE, deny=1 << 10))
    await t.env.settle()
    assert (await t.say("debt reduce", where=lobby, amount=1, reason="Hush")).private
    assert "Debt" not in await t.say("crew status", by=t.stranger, where=lobby)
    assert not [message for message in lobby.history() if labels_of(message)]


async def test_play_here_too_opens_the_form_that_was_waiting(t, lobby):
    await t.open()
    question = await t.say("table edit", where=lobby, table="debt", roll=3)
    assert (await t.press(question, "Play here too")).modal["title"] == "Debt table, 3"
    await t.do("outlaw add", where=lobby, amount=1)


async def test_a_failure_after_play_here_too_does_not_say_that_nothing_was_changed(t, monkeypatch):
    async def fail(*_):
        raise Unavailable("locked")

    await t.open(debt=5)
    asked = await t.say("debt reduce", amount=1, where=t.guild.create_text_channel("dice"))
    monkeypatch.setattr(play, "act", fail)
    assert "now plays here too. The bot's database then failed" in await t.press(asked, "Play here too")
