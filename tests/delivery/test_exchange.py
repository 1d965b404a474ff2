import asyncio
from datetime import timedelta
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.delivery import exchange
from bot.delivery.response import Post
from bot.service.unit_of_work import Pings
from bot.views.message import Reply, Upload
from tests.helpers.interactions import HERE, RESULT, SECRET, Asked
from tests.helpers.table import labels_of, text_of

pytestmark = pytest.mark.sqlite_only

CALLBACK = "POST", "/interactions/*/callback"


def new_messages(table, before, viewer=None):
    return [message for message in table.channel.history(viewer=viewer or table.warden) if message.id not in before]


async def attempt(table, doing, viewer=None):
    """The messages that are new to the Warden afterwards, each as (whether it is private, its first line)."""
    before = [message.id for message in table.channel.history(viewer=viewer or table.warden)]
    await doing
    return [
        (message.flags.ephemeral, text_of(message).partition("\n")[0])
        for message in new_messages(table, before, viewer)
    ]


@pytest.mark.parametrize(("age", "wait"), [(-60, 1.8), (1, 0.8), (60, 0.3)])
async def test_an_interactions_age_shortens_the_wait_within_limits(monkeypatch, age, wait):
    now, timers = discord.utils.utcnow(), []
    client = SimpleNamespace(renderer=SimpleNamespace(message=None))
    interaction = SimpleNamespace(client=client, extras={}, created_at=now - timedelta(seconds=age))
    loop = asyncio.get_running_loop()
    call_later = loop.call_later
    with monkeypatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: now)
        patch.setattr(
            loop, "call_later", lambda delay, call: timers.append((delay, call_later(99, call))) or timers[0][1]
        )
        with exchange.Exchange(interaction, private=False).deferring_if_slow():
            pass
    ((delay, timer),) = timers
    assert delay == pytest.approx(wait) and timer.cancelled()


def test_a_file_gets_time_to_upload():
    reply = Reply(upload=Upload("crew.json", bytes(300_000)))
    assert exchange._seconds_allowed_for(exchange.Post(reply)) == 18


@pytest.mark.parametrize(
    ("command", "options", "shown", "follows_up"),
    [
        ("outlaw add", {"amount": 1}, (False, "**Outlaw rose by 1**"), False),
        ("crew export", {}, (True, "**Export of Tin Widow**"), False),
        ("debt reduce", {"amount": 1}, (True, "Debt is already 0, so there is nothing to reduce."), True),
        (
            "table edit",
            {"table": "debt", "roll": 1},
            (True, "That took too long to open its form. Please try again."),
            False,
        ),
    ],
)
async def test_a_slow_command_ends_as_one_message_that_only_the_right_people_see(
    table, slow, command, options, shown, follows_up
):
    await table.open()
    slow()
    before = [message.id for message in table.channel.history(viewer=table.warden)]
    result = await table.warden.slash(table.channel, command, **options)
    (message,) = new_messages(table, before)
    assert any(request.path.endswith("/@original") for request in table.env.http_requests), "it was deferred"
    assert (message.flags.ephemeral, text_of(message).partition("\n")[0]) == shown
    assert bool(result.followups) == follows_up


async def test_a_slow_results_buttons_still_go_once_they_are_answered(table, slow):
    await table.open(outlaw=8)
    slow()
    await table.warden.slash(table.channel, "outlawcheck", dice="6 1")
    await table.player.click(table.channel.history()[-1], label="Pay bribe")
    bribe, paid = table.channel.history()[-2:]
    assert labels_of(bribe) == ["Console"] and "Bribe paid" in text_of(paid)


async def test_a_slow_tap_redraws_its_card_and_posts_its_result(table, slow):
    await table.aboard()
    card = await table.tap("Warden")
    slow()
    table.will_roll(1, 2)
    assert await attempt(table, table.warden.click(card.message, label="Payday")) == [(False, "**Payday: 3,000cr**")]
    assert "✅ #5 Payday" in text_of(card.message)


async def test_a_deferral_that_never_arrived_is_answered_afresh(table, slow, warned):
    await table.open()
    slow()
    table.env.inject_error(*CALLBACK, status=400)
    table.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    result = await table.warden.slash(table.channel, "outlaw add", amount=1)
    assert "Outlaw rose by 1" in text_of(result.response) and "Could not defer" in warned()


async def test_a_tap_whose_deferral_never_arrived_posts_its_result_once(table, slow, warned):
    await table.aboard()
    card = await table.tap("Warden")
    slow()
    table.will_roll(1, 2)
    table.env.inject_error(*CALLBACK, status=400)
    table.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    assert await attempt(table, table.warden.click(card.message, label="Payday")) == [(False, "**Payday: 3,000cr**")]
    assert "✅" in text_of(card.message) and "Could not defer" in warned()


@pytest.mark.parametrize("code", [10015, 40060])
async def test_a_deferred_change_whose_answer_is_refused_reaches_the_channel(table, slow, warned, code):
    await table.open()
    slow()
    table.env.inject_error("PATCH", "/webhooks/*", status=400, code=code)
    shown = await attempt(table, table.warden.slash(table.channel, "outlaw add", amount=1))
    assert (False, "**Outlaw rose by 1**") in shown and "Could not answer" in warned()


@pytest.mark.parametrize(
    ("command", "options", "code", "shown"),
    [
        ("outlaw add", {"amount": 1}, 10062, [(False, "**Outlaw rose by 1**")]),
        ("outlaw add", {"amount": 1}, 40060, []),
        ("crew status", {}, 10062, []),
        ("table edit", {"table": "debt", "roll": 1}, 10062, []),
    ],
)
async def test_when_an_interaction_has_died_only_an_unannounced_change_is_posted(
    table, warned, command, options, code, shown
):
    await table.open()
    table.env.inject_error(*CALLBACK, status=404, code=code)
    assert await attempt(table, table.warden.slash(table.channel, command, **options)) == shown
    assert "Could not answer" in warned()


async def test_a_private_change_whose_interaction_has_died_stays_private(table, warned):
    await table.aboard()
    card = await table.tap("Me", by=table.player)
    table.env.inject_error(*CALLBACK, status=404, code=10062)
    assert await attempt(table, table.player.click(card.message, label="Stress +1")) == []
    assert await table.each("stress") == [3, 2] and "Could not answer" in warned()


async def test_a_result_that_the_table_has_seen_is_not_posted_again_when_its_card_cannot_be_redrawn(table, warned):
    await table.aboard()
    card = await table.tap("Warden")
    table.will_roll(1, 2)
    table.env.inject_error(*CALLBACK, status=404, code=10062)
    assert await attempt(table, table.warden.click(card.message, label="Payday")) == [(False, "**Payday: 3,000cr**")]
    assert "Could not answer" in warned()


@pytest.mark.parametrize(
    ("command", "options", "times", "private", "opening"),
    [
        ("outlaw add", {"amount": 1}, 1, False, "**Tin Widow**: entry #3 is saved."),
        ("outlaw add", {"amount": 1}, 2, False, "**Tin Widow**: entry #3 is saved."),
        ("crew status", {}, 1, True, "Sorry, something broke"),
        ("table edit", {"table": "debt", "roll": 1}, 1, True, "Sorry, something broke"),
    ],
)
async def test_a_message_that_discord_calls_invalid_gives_way_to_plain_text(
    table, warned, command, options, times, private, opening
):
    await table.open()
    table.env.inject_error(*CALLBACK, status=400, code=50035, times=times)
    ((is_private, line),) = await attempt(table, table.warden.slash(table.channel, command, **options))
    assert is_private == private and line.startswith(opening) and "Unexpected error" in warned()


async def test_a_private_crews_result_in_plain_text_is_private_outside_its_channels(table, warned):
    await table.open(channel=table.channel)
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    table.env.inject_error(*CALLBACK, status=400, code=50035)
    ((is_private, line),) = await attempt(
        table, table.warden.slash(table.channel, "outlaw add", amount=1, crew="Tin Widow")
    )
    assert is_private and "is saved" in line and "Unexpected error" in warned()


async def test_a_page_that_cannot_be_rendered_gets_an_apology(table, monkeypatch, warned):
    await table.open()
    monkeypatch.setattr(discord.ui.Separator, "__init__", None)
    await table.do("fine add", amount="5")
    assert "Sorry, something broke" in await table.say("crew status") and "Unexpected error" in warned()


@pytest.mark.parametrize(("failures", "follows_up"), [(1, False), (2, True)])
async def test_a_post_that_the_network_loses_is_tried_once_more(table, monkeypatch, failures, follows_up):
    send, nonces = discord.PartialMessageable.send, []

    async def flaky(channel, **message):
        nonces.append(message["nonce"])
        if len(nonces) <= failures:
            raise aiohttp.ServerDisconnectedError
        return await send(channel, **message)

    await table.aboard()
    card = await table.tap("Warden")
    monkeypatch.setattr(discord.PartialMessageable, "send", flaky)
    payday = await table.press(card, "Payday")
    assert bool(payday.result.followups) == follows_up and "Payday" in payday
    assert len(nonces) == 2 and len(set(nonces)) == 1


async def test_a_post_that_is_held_up_gives_way_to_a_follow_up_and_is_deleted_when_it_lands(table, monkeypatch):
    send = discord.PartialMessageable.send

    async def held_up(channel, **message):
        await asyncio.sleep(600)
        return await send(channel, **message)

    await table.aboard()
    card, before = await table.tap("Warden"), table.public()
    monkeypatch.setattr(discord.PartialMessageable, "send", held_up)
    monkeypatch.setattr(exchange, "_CHANNEL_POST_WAIT", 0)
    (followup,) = (await table.press(card, "Payday")).result.followups
    await table.env.advance_time(600)
    assert table.public() == [*before, followup.id]
    assert [request.method for request in table.env.http_requests[-2:]] == ["POST", "DELETE"]


async def test_a_result_whose_post_and_interaction_have_both_failed_is_posted_again(table, warned):
    await table.aboard()
    card = await table.tap("Warden")
    table.will_roll(1, 2)
    table.env.inject_error("POST", "/channels/*/messages", status=500)
    table.env.inject_error(*CALLBACK, status=404, code=10062)
    assert await attempt(table, table.warden.click(card.message, label="Payday")) == [(False, "**Payday: 3,000cr**")]
    assert "Could not answer" in warned()


async def test_a_slow_tap_that_redraws_nothing_is_acknowledged_once(table, slow):
    await table.open()
    manual = await table.say("help", by=table.admin)
    form = await table.press(manual, "Register a crew", by=table.admin)
    slow()
    submitted = table.admin.submit_modal(form.result, {"name": "Gannet"})
    assert await attempt(table, submitted, table.admin) == [(False, "**Crew registered**")]


async def test_a_slow_export_before_a_deletion_shows_the_table_no_placeholder(table, slow):
    await table.open()
    form = await table.say("crew delete", by=table.admin)
    slow()
    result = await table.admin.submit_modal(form.result, {"name": "Tin"})
    assert result.response.ephemeral and not result.followups


@pytest.mark.parametrize(
    ("tapped", "reply", "calls"),
    [
        ("private", RESULT, ["post in 5", "defer"]),
        ("public", RESULT, ["answer"]),
        ("private", SECRET, ["answer in private"]),
        ("private", Reply(upload=Upload("chart.png", b"")), ["answer"]),
    ],
)
async def test_only_a_public_result_of_a_private_tap_is_posted_and_only_without_a_file(tapped, reply, calls):
    assert await Asked(tapped).answered_with(Post(reply)) == calls


@pytest.mark.parametrize(
    ("in_a_thread", "lacking", "is_posted"),
    [
        (False, "view_channel", False),
        (False, "send_messages", False),
        (False, "send_messages_in_threads", True),
        (True, "send_messages", True),
        (True, "send_messages_in_threads", False),
    ],
)
async def test_a_result_is_posted_only_with_the_permissions_that_its_place_needs(in_a_thread, lacking, is_posted):
    asked = Asked("private", **{lacking: False})
    if in_a_thread:
        asked.channel = object.__new__(discord.Thread)
    assert await asked.answered_with(Post(RESULT)) == (["post in 5", "defer"] if is_posted else ["answer"])


async def test_a_tap_whose_result_cannot_be_posted_is_acknowledged_and_then_followed_up():
    asked = Asked("private")
    asked.errors["post in 5"] = 50001
    assert await asked.answered_with(Post(RESULT)) == ["defer", "follow up"]


@pytest.mark.parametrize(
    ("tapped", "reply", "may_view", "watched"),
    [
        (None, RESULT, True, [HERE]),
        ("private", RESULT, True, [HERE]),
        (None, RESULT, False, []),
        (None, SECRET, True, []),
    ],
)
async def test_buttons_are_watched_only_on_a_message_that_the_bot_can_edit_later(tapped, reply, may_view, watched):
    asked = Asked(tapped, view_channel=may_view)
    await asked.answered_with(Post(reply))
    assert asked.watched == watched


async def test_a_slow_answer_waits_until_its_deferral_has_arrived(deferred_at_once):
    assert await Asked().answered_with(Post(RESULT)) == ["defer", "edit"]


async def test_a_slow_answer_that_pings_is_a_new_message_since_an_edit_notifies_nobody(deferred_at_once):
    asked = Asked()
    calls = await asked.answered_with(Post(Reply("Roll", pings=Pings(user_ids=(7,)))))
    assert calls == ["defer", "edit", "follow up", "delete"] and asked.sent[2] == "Roll\n<@7>"


async def test_a_deferral_in_doubt_is_not_taken_for_lost_when_the_answer_fails_for_another_reason(deferred_at_once):
    asked = Asked()
    asked.errors, asked.trail.saved = {"defer": 0, "edit": 0}, True
    assert await asked.answered_with(Post(RESULT)) == ["post in 5"]


@pytest.mark.parametrize(("reply", "refused"), [(RESULT, "edit"), (SECRET, "follow up")])
async def test_an_apology_for_a_slow_reply_that_discord_calls_invalid_is_private_and_leaves_no_placeholder(
    deferred_at_once, reply, refused
):
    asked = Asked()
    asked.errors[refused] = 50035
    calls = await asked.answered_with(Post(reply))
    assert calls[-3:] == ["edit", "follow up in private", "delete"] and asked.sent[-2].startswith("Sorry")


async def test_an_apology_never_takes_the_place_of_a_slow_result_that_has_arrived(deferred_at_once):
    asked = Asked()
    asked.client.stale_buttons = None  # a bug, which strikes after the result is sent
    assert await asked.answered_with(Post(RESULT)) == ["defer", "edit", "follow up in private"]


async def test_a_slow_tap_on_a_private_message_is_acknowledged_only_once(deferred_at_once):
    assert await Asked("private").answered_with(Post(RESULT)) == ["defer", "post in 5"]
