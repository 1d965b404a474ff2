"""Getting a result to the table, wherever the bot may or may not post."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.views import crews, results
from tests.helpers.table import labels_of, text_of


def deny(t, **permissions):
    denied = discord.Permissions(**permissions).value
    t.env.backend.get_channel(t.channel.id).overwrites.append(Overwrite(t.env.bot.user.id, 1, 0, denied))


async def test_the_result_of_a_private_card_is_no_reply_to_it(t):
    await t.aboard()
    payday = await t.tap("Warden", "Payday")
    assert not payday.private and not payday.result.followups and "✅" in text_of(payday.source)


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages", "embed_links", "nothing that it was told of"])
async def test_where_the_bot_may_not_post_it_follows_up(t, lacking):
    await t.aboard()
    card = await t.tap("Warden")
    if lacking in discord.Permissions.VALID_FLAGS:
        deny(t, **{lacking: True})
    else:
        t.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    before = t.public()
    (followup,) = (await t.press(card, "Payday")).result.followups
    assert t.public() == [*before, followup.id]


async def test_where_the_bot_cannot_view_the_channel_the_tap_takes_its_button_off(t):
    await t.aboard(debt=5)
    deny(t, view_channel=True)
    rolled = await t.press(await t.do("callcheck", kind="debt"), "Roll", by=t.player)
    assert labels_of(rolled.source) == ["Console"] and "Debt Check" in rolled


async def test_a_hidden_channel_is_not_stored_under_that_name(t):
    await t.open()
    t.env.bot.get_channel(t.channel.id).name = "___hidden___"
    assert "see #this-channel" in await t.do("outlaw add", amount=1, reason=f"see <#{t.channel.id}>")


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize("broken", [(results, "result"), (discord.Embed, "__init__"), (discord.ui.Button, "__init__")])
async def test_a_saved_change_that_cannot_be_drawn_is_announced_once_in_plain_text(t, typed, broken, caplog):
    await t.aboard()
    card, before = await t.tap("Warden"), t.public()
    t.will_roll(2, 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*broken, None)
        await (t.warden.slash(t.channel, "payday") if typed else t.press(card, "Payday"))
    (said,) = (text_of(message) for message in t.channel.history() if message.id not in before)
    assert "**Ada and Brann each gain 2,500cr.**" in said and "Unexpected error" in caplog.text
    assert await t.each("credits") == [2500, 2500]
    caplog.clear()


async def test_a_deletion_that_cannot_be_drawn_is_announced(t, monkeypatch, caplog):
    await t.open()
    last_step = await t.submit(await t.say("crew delete", by=t.admin), t.admin, name="Tin Widow")
    monkeypatch.setattr(crews, "deleted", None)
    said = await t.press(last_step, "I have saved it", by=t.admin)
    assert not said.private and "Crew deleted" in said
    caplog.clear()
