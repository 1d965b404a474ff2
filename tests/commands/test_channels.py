"""Which crew a command reaches, and where a crew plays."""

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.errors import Unavailable
from bot.service.use_cases import channels, play
from tests.helpers.table import labels_of


@pytest.fixture
def lobby(table):
    return table.guild.create_text_channel("lobby")


async def test_a_change_elsewhere_asks_and_offers_only_what_the_caller_may_change(table, lobby):
    await table.open(debt=7)
    await table.do("crew register", by=table.admin, name="Strangers", where=table.guild.create_text_channel("theirs"))
    question = await table.refused("debtcheck", "No crew plays in this channel", by=table.player, where=lobby)
    assert question.labels == ["Tin Widow", "One-off roll"]
    one_off = await table.submit(await table.press(question, "One-off", by=table.player), table.player, score="0")
    assert "against Debt 0" in one_off
    assert "Tin Widow" in await table.press(question, "Tin Widow", by=table.player) and await table.entries() == 3
    assert (
        await table.refused("outlaw add", "There is no crew here", by=table.player, where=lobby, amount=1)
    ).labels == []
    assert (await table.refused("crew retire", "No crew plays in this channel", where=lobby)).labels == ["Tin Widow"]
    assert "Debt 7" in await table.do("crew status", by=table.player, where=lobby)


async def test_an_outsider_rolls_a_one_off_with_the_options_that_they_typed(table, lobby):
    await table.open(debt=7)
    for where in (lobby, table.channel):
        question = await table.refused(
            "debtcheck",
            "no crew here" if where is lobby else "not in",
            by=table.stranger,
            where=where,
            edge="advantage",
            dice="3 9",
            reason="Why",
        )
        assert question.labels == ["One-off roll"]
        rolled = await table.submit(
            await table.press(question, "One-off", by=table.stranger), table.stranger, score="12"
        )
        assert not rolled.private and all(words in rolled for words in ("Anxiety", "advantage: 3 and 9", "Why"))
    assert await table.entries() == 2


async def test_play_here_too_up_to_a_limit_and_back_to_one(table, lobby, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    await table.open(debt=7)
    assert "Debt 7 → 6" in await table.press(
        await table.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1), "Play here too"
    )
    await table.do("debtcheck", by=table.player, where=lobby)
    third = table.guild.create_text_channel("third")
    assert (await table.refused("debt reduce", "No crew plays in this channel", where=third, amount=1)).labels == [
        "Tin Widow"
    ]
    await table.do("crew edit", channel=table.channel)
    assert (
        "Play here too"
        in (await table.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1)).labels
    )


async def test_play_here_too_asks_which_crew_and_checks_again_when_it_is_pressed(table, lobby):
    await table.open(debt=7)
    await table.open("Gannet", debt=7)
    first, second = [
        await table.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1) for _ in range(2)
    ]
    await table.press(await table.press(first, "Play here too"), "Gannet")
    assert "Another crew plays" in await table.press(await table.press(second, "Play here too"), "Tin Widow")
    assert [(await table.crew(name))["debt"] for name in ("Tin Widow", "Gannet")] == [7, 6]


async def test_a_private_crew_plays_only_where_not_everyone_can_read(table, lobby):
    await table.open(channel=table.private_channel("den", table.warden, table.admin))
    for where, offered in ((lobby, False), (table.private_channel("dice", table.warden), True)):
        assert (
            "Play here too"
            in (await table.refused("outlaw add", "No crew plays in this channel", where=where, amount=1)).labels
        ) == offered


async def test_in_a_shared_channel_ones_own_crew_comes_first_and_the_rules_ask(table, lobby):
    await table.open(creditor="Halcyon")
    await table.open("Gannet")
    assert "Gannet" in await table.press(
        await table.say("rules", by=table.player, topic="Frozen"), "Gannet", by=table.player
    )
    await table.do("crew register", by=table.admin, name="Strangers", where=table.guild.create_text_channel("theirs"))
    for by, where in ((table.player, table.channel), (table.stranger, table.channel), (table.player, lobby)):
        assert "fits: Gannet and Tin Widow." in await table.say("help", by=by, where=where)
    await table.do("player remove", user=table.player, crew="Gannet")
    await table.do("crew retire", crew="Tin Widow")
    assert "Halcyon" in await table.do("crew status", by=table.player)


async def test_a_console_is_pinned_at_home_and_goes_when_the_crew_moves(table, lobby):
    await table.open()
    assert f"<#{table.channel.id}>" in await table.say("crew board", where=lobby, crew="Tin Widow")

    def pinned():
        return [message for message in table.channel.history() if "Debt Check" in labels_of(message)]

    assert len(pinned()) == 1 and not lobby.history()
    table.env.bot.boards.gap = 0
    await table.do("crew edit", channel=lobby)
    assert pinned() == []


async def test_the_list_gives_the_last_day_of_play_and_an_admin_the_longest_idle(table):
    await table.open("Albatross")
    await table.open()
    await table.do("outlaw add", amount=1, crew="Tin Widow")
    saved, then = await table.file(crew="Tin Widow"), table.services.clock.now
    table.services.clock.now += 86400
    await table.do("outlaw add", amount=1, crew="Albatross")
    await table.do("crew import", by=table.admin, name="Zephyr", file=("a.json", saved))
    listed = await table.do("crew list", by=table.admin)
    assert listed.text.count(f"<t:{then}:d>") == 2 and "Warden" not in listed
    idle = await table.press(listed, "Longest idle", by=table.admin)
    assert idle.private and idle.text.index("Zephyr") < idle.text.index("Albatross") and "Warden" in idle


async def test_play_here_too_asks_even_if_only_one_of_the_crews_could(table, lobby):
    await table.open(debt=7)
    await table.open("Hush", debt=7, channel=table.private_channel("den", table.warden, table.admin))
    assert (
        await table.press(
            await table.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1), "Play here too"
        )
    ).labels == ["Tin Widow"]


async def test_a_public_second_channel_is_outside_once_the_home_is_hidden(table, lobby):
    await table.open(debt=7)
    await table.press(await table.refused("crew board", "No crew plays in this channel", where=lobby), "Play here too")
    table.env.bot.boards.gap = 0
    table.env.backend.set_overwrite(table.channel.id, Overwrite(table.guild.id, OverwriteType.ROLE, deny=1 << 10))
    await table.env.settle()
    assert (await table.say("debt reduce", where=lobby, amount=1, reason="Hush")).private
    assert "Debt" not in await table.say("crew status", by=table.stranger, where=lobby)
    assert not [message for message in lobby.history() if labels_of(message)]


async def test_play_here_too_opens_the_form_that_was_waiting(table, lobby):
    await table.open()
    question = await table.say("table edit", where=lobby, table="debt", roll=3)
    assert (await table.press(question, "Play here too")).modal["title"] == "Debt table, 3"
    await table.do("outlaw add", where=lobby, amount=1)


async def test_a_failure_after_play_here_too_does_not_say_that_nothing_was_changed(table, monkeypatch):
    async def fail(*_):
        raise Unavailable("locked")

    await table.open(debt=5)
    asked = await table.say("debt reduce", amount=1, where=table.guild.create_text_channel("dice"))
    monkeypatch.setattr(play, "act", fail)
    assert "now plays here too. The bot's database then failed" in await table.press(asked, "Play here too")
