"""Play here too: letting a crew play in more channels than its home."""

from bot.errors import Unavailable
from bot.service.use_cases import channels, play
from tests.helpers.table import deny, text_of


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


async def test_play_here_too_asks_even_if_only_one_of_the_crews_could(table, lobby):
    await table.open(debt=7)
    await table.open("Hush", debt=7, channel=table.private_channel("den", table.warden, table.admin))
    assert (
        await table.press(
            await table.refused("debt reduce", "No crew plays in this channel", where=lobby, amount=1), "Play here too"
        )
    ).labels == ["Tin Widow"]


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


async def test_play_here_too_checks_the_limit_of_channels_again_on_the_press(table, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    await table.open()
    first, second = [
        await table.say("outlaw add", amount=1, where=table.guild.create_text_channel(name)) for name in "ab"
    ]
    await table.press(first, "Play here too")
    assert "at most 2 channels" in await table.press(second, "Play here too")
    assert (await table.crew())["outlaw"] == 1


async def test_a_change_from_the_wardens_notes_is_posted_at_home_too_and_pings_only_there(table):
    await table.open(debt=9)
    await table.do("houserules", pings=True)
    notes = table.private_channel("notes", table.warden)
    here = await table.do("debtcheck", where=notes, crew="Tin Widow", dice="3")
    at_home = text_of(table.channel.history()[-1])
    assert "Everyone gains 1 Stress" in at_home and f"<@{table.player.id}>" in at_home
    assert f"The table sees this in <#{table.channel.id}>" in here and "<@" not in here

    posted = table.public()
    await table.do("log", where=notes, crew="Tin Widow")
    assert table.public() == posted, "only a change is posted at home"


async def test_a_result_that_cannot_be_posted_at_home_says_so_and_still_pings_nobody(table, lobby):
    await table.open(debt=9)
    await table.do("houserules", pings=True)
    deny(table, send_messages=True)
    here = await table.do("callcheck", where=lobby, crew="Tin Widow", kind="debt")
    assert "so tell the table" in here and "<@" not in here


async def test_a_recap_that_is_shown_from_the_wardens_notes_reaches_the_table(table):
    await table.open(debt=9)
    await table.do("debt reduce", amount=1)
    console = await table.do("crew status", where=table.private_channel("notes", table.warden), crew="Tin Widow")
    shown = await table.press(await table.press(console, "Recap"), "Show the table")
    assert "The table sees this in" in shown and "Shown by Warden" in text_of(table.channel.history()[-1])
