"""Which way a reply takes to Discord, seen from the calls that a stand-in interaction receives."""

import asyncio
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands

from bot import client
from bot.client import PERMISSIONS, DebtBot
from bot.delivery import exchange
from bot.delivery.background import Background
from bot.delivery.render import Renderer
from bot.delivery.respond import respond
from bot.delivery.response import Post, PostAndRedraw
from bot.records import Home
from bot.service.context import Trail
from bot.service.unit_of_work import Pings
from bot.views.message import Reply, Upload

HERE, HOME = 5, 6
RESULT, SECRET = Reply("Payday"), Reply("Hush", private=True)
UNDRAWABLE = Reply(layout=[None])


async def a_moment():
    for _ in range(10):
        await asyncio.sleep(0)


class Asked:
    """An interaction. `calls` names what Discord has taken, and `errors` has what it fails each call with, once."""

    id, channel_id, channel, guild = 1, HERE, None, None

    def __init__(self, tapped=None, **permissions):
        self.calls, self.sent, self.watched, self.errors = [], [], [], {}
        self.created_at = discord.utils.utcnow()
        self.trail = Trail(access=SimpleNamespace(record=None))
        self.extras = {"trail": self.trail}
        self.message = tapped and SimpleNamespace(flags=SimpleNamespace(ephemeral=tapped == "private"))
        self.app_permissions = discord.Permissions(PERMISSIONS.value, **permissions)
        self.response = SimpleNamespace(
            defer=self._call("defer"), send_message=self._call("answer"), edit_message=self._call("redraw")
        )
        self.followup = SimpleNamespace(send=self._call("follow up"))
        self.edit_original_response = self._call("edit")
        self.delete_original_response = self._call("delete")
        self.client = SimpleNamespace(
            answering={},
            shutting_down=False,
            renderer=Renderer(),
            background=Background(),
            stale_buttons=SimpleNamespace(
                watch=lambda _, __, channel_id, *___, **____: self.watched.append(channel_id)
            ),
            get_partial_messageable=lambda channel_id: SimpleNamespace(send=self._call(f"post in {channel_id}")),
        )

    def _call(self, name):
        async def call(**message):
            if name == "defer":
                await a_moment()
                await a_moment()
            if name in self.errors:
                raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": self.errors.pop(name)})
            self.calls.append(f"{name} in private" if message.get("ephemeral") else name)
            self.sent.append(message.get("content"))
            return SimpleNamespace(id=9, message_id=9)

        return call

    async def answered_with(self, response):
        async def work():
            await a_moment()
            return response

        await respond(self, work)
        await a_moment()
        return self.calls


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(exchange, "_DEFER_AFTER", 0)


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


async def test_a_slow_answer_waits_until_its_deferral_has_arrived(slow):
    assert await Asked().answered_with(Post(RESULT)) == ["defer", "edit"]


async def test_a_slow_answer_that_pings_is_a_new_message_since_an_edit_notifies_nobody(slow):
    asked = Asked()
    calls = await asked.answered_with(Post(Reply("Roll", pings=Pings(user_ids=(7,)))))
    assert calls == ["defer", "edit", "follow up", "delete"] and asked.sent[2] == "Roll\n<@7>"


async def test_a_deferral_in_doubt_is_not_taken_for_lost_when_the_answer_fails_for_another_reason(slow):
    asked = Asked()
    asked.errors, asked.trail.saved = {"defer": 0, "edit": 0}, True
    assert await asked.answered_with(Post(RESULT)) == ["post in 5"]


async def test_a_role_that_has_been_deleted_is_not_pinged():
    asked = Asked()
    asked.guild = SimpleNamespace(get_role=lambda _: None)
    await asked.answered_with(Post(Reply("Roll", pings=Pings(role_id=7))))
    assert asked.sent == ["Roll"]


@pytest.mark.parametrize(
    ("reply", "calls"),
    [
        (RESULT, ["post in 6", "answer in private"]),
        (UNDRAWABLE, ["post in 6", "answer in private"]),
        (SECRET, ["answer in private"]),
    ],
)
async def test_a_private_crews_change_from_elsewhere_is_posted_at_home_unless_it_is_private_anyway(reply, calls):
    asked = Asked()
    asked.trail.saved, asked.trail.private_home = True, Home(HOME)
    assert await asked.answered_with(Post(reply)) == calls


async def test_a_tap_whose_card_cannot_be_drawn_is_still_acknowledged():
    asked = Asked("private")
    asked.trail.saved = True
    assert await asked.answered_with(PostAndRedraw(RESULT, UNDRAWABLE)) == ["post in 5", "defer"]


async def test_a_command_that_this_release_lacks_gets_an_apology_and_is_named_in_the_log(caplog):
    asked = Asked()
    await DebtBot(services=None).tree.on_error(asked, app_commands.CommandNotFound("warp", []))
    assert asked.sent[0].startswith("Sorry, something broke") and "'warp' not found" in caplog.text


async def test_the_bot_closes_as_soon_as_its_last_reply_is_sent():
    asked, go_on = Asked(), asyncio.Event()

    async def work():
        await go_on.wait()
        return Post(RESULT)

    async with DebtBot(services=None) as bot:
        asked.client = bot
        asked.trail.access = None
        replying = asyncio.create_task(respond(asked, work))
        await a_moment()
        closing = asyncio.create_task(bot.close())
        await a_moment()
        assert not bot.is_closed()
        go_on.set()
        await replying
        await a_moment()
        assert bot.is_closed() and asked.calls == ["answer"]
        await closing


def test_the_waits_of_a_shutdown_fit_in_the_thirty_seconds_that_the_host_is_promised():
    assert client._DRAIN_WAIT + client._CLOSE_WAIT < 30


async def test_a_request_that_discord_never_answers_is_given_up(monkeypatch):
    async def request(*_, **options):
        return options["timeout"]

    monkeypatch.setattr(discord.http.HTTPClient, "request", request)
    assert (await DebtBot(services=None).http.request(None)).total == 10


@pytest.mark.parametrize(("reply", "refused"), [(RESULT, "edit"), (SECRET, "follow up")])
async def test_an_apology_for_a_slow_reply_that_discord_calls_invalid_is_private_and_leaves_no_placeholder(
    slow, reply, refused
):
    asked = Asked()
    asked.errors[refused] = 50035
    calls = await asked.answered_with(Post(reply))
    assert calls[-3:] == ["edit", "follow up in private", "delete"] and asked.sent[-2].startswith("Sorry")


async def test_an_apology_never_takes_the_place_of_a_slow_result_that_has_arrived(slow):
    asked = Asked()
    asked.client.stale_buttons = None  # a bug, which strikes after the result is sent
    assert await asked.answered_with(Post(RESULT)) == ["defer", "edit", "follow up in private"]


async def test_a_slow_tap_on_a_private_message_is_acknowledged_only_once(slow):
    assert await Asked("private").answered_with(Post(RESULT)) == ["defer", "post in 5"]
