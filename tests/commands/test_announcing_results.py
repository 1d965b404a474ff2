"""Getting a result to the table, wherever the bot may or may not post."""

import discord
import pytest

from bot.views import crews, results
from tests.helpers.table import deny, labels_of, text_of


async def test_the_result_of_a_private_card_is_no_reply_to_it(table):
    await table.aboard()
    payday = await table.tap("Warden", "Payday")
    assert not payday.private and not payday.result.followups and "✅" in text_of(payday.source)


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages", "embed_links", "nothing that it was told of"])
async def test_where_the_bot_may_not_post_it_follows_up(table, lacking):
    await table.aboard()
    card = await table.tap("Warden")
    if lacking in discord.Permissions.VALID_FLAGS:
        deny(table, **{lacking: True})
    else:
        table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    before = table.public()
    (followup,) = (await table.press(card, "Payday")).result.followups
    assert table.public() == [*before, followup.id]


async def test_where_the_bot_cannot_view_the_channel_the_tap_takes_its_button_off(table):
    await table.aboard(debt=5)
    deny(table, view_channel=True)
    rolled = await table.press(await table.do("callcheck", kind="debt"), "Roll", by=table.player)
    assert labels_of(rolled.source) == ["Console"] and "Debt Check" in rolled


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize("broken", [(results, "result"), (discord.Embed, "__init__"), (discord.ui.Button, "__init__")])
async def test_a_saved_change_that_cannot_be_drawn_is_announced_once_in_plain_text(table, typed, broken, caplog):
    await table.aboard()
    card, before = await table.tap("Warden"), table.public()
    table.will_roll(2, 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*broken, None)
        await (table.warden.slash(table.channel, "payday") if typed else table.press(card, "Payday"))
    (said,) = (text_of(message) for message in table.channel.history() if message.id not in before)
    assert "**Ada and Brann each gain 2,500cr.**" in said and "Unexpected error" in caplog.text
    assert await table.each("credits") == [2500, 2500]
    caplog.clear()


async def test_a_deletion_that_cannot_be_drawn_is_announced(table, monkeypatch, caplog):
    await table.open()
    last_step = await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow")
    monkeypatch.setattr(crews, "deleted", None)
    said = await table.press(last_step, "I have saved it", by=table.admin)
    assert not said.private and "Crew deleted" in said
    caplog.clear()
