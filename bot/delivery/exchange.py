"""Getting one response to Discord, inside its deadline and whatever goes wrong on the way.

Discord gives the bot 3 seconds to acknowledge an interaction, either by answering it or by deferring. Deferring a
command shows a "thinking" placeholder, which the answer later replaces. Any further message is a follow-up.
"""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.delivery.background import UNDELIVERED, discord_code, safe_to_log
from bot.delivery.bot_base import Interaction
from bot.delivery.context import trail_of
from bot.delivery.render import modal, pings_anyone
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.service.context import Trail
from bot.views import notices
from bot.views.message import Form, NewRows, Reply

log = logging.getLogger(__name__)

# These are in seconds.
_DEFER_AFTER = 1.8  # of Discord's 3
_SOONEST_DEFERRAL = 0.3
_SEND_TIMEOUT = 8
_CHANNEL_POST_WAIT = 2.5  # then a post that is held up, as by a rate limit, gives way to a follow-up

_SLOW_UPLOAD_RATE = 30_000  # bytes a second. A reply with a file gets the extra time that this rate would need
_CHANNEL_POST_TRIES = 2

# Discord's error codes.
_ALREADY_ACKNOWLEDGED = 40060
_NEVER_ACKNOWLEDGED = 10015
_BAD_MESSAGE = (50035, 40005)  # the message is invalid, or too large


def report_bug(error: BaseException, trail: Trail) -> Reply:
    """Logs an unexpected error, and returns a plain reply to send in place of the one that could not be made.

    If the request saved a change, that reply announces it. Otherwise it is an apology.
    """
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    if trail.logged and trail.access:
        return notices.in_plain_text(trail.access.record.crew.name, trail.logged, trail.names, reference)
    if trail.saved:  # deleting a crew is the one change that leaves no entry
        return notices.deleted_in_plain_text(reference)
    return notices.apology(reference)


class Exchange:
    """Sends the response to one interaction, and tracks what Discord has been told about that interaction so far."""

    def __init__(self, interaction: Interaction, private: bool) -> None:
        self.interaction = interaction
        self._render = interaction.client.renderer.message
        self._trail = trail_of(interaction)
        self._asked_at = asyncio.get_running_loop().time()
        self._defers_privately = private

        self._deferral: asyncio.Task[None] | None = None
        self._channel_post: asyncio.Task[discord.Message | None] | None = None  # see `_send_as_ordinary_message`
        self._acknowledged = False
        self._deferral_in_doubt = False  # the request to defer failed, but it may have reached Discord all the same
        self._has_placeholder = False  # the deferral showed a "thinking" message, which the answer must replace

    @contextmanager
    def deferring_if_slow(self) -> Iterator[None]:
        """Defers the interaction if the body of the `with` is still running as Discord's deadline nears."""
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        wait = _DEFER_AFTER - age
        # The host's clock may be off, so the interaction's age can shorten the wait but never remove or extend it.
        wait = max(wait, _SOONEST_DEFERRAL)
        wait = min(wait, _DEFER_AFTER)
        timer = asyncio.get_running_loop().call_later(wait, self._start_deferring)
        try:
            yield
        finally:
            timer.cancel()

    async def deliver(self, response: Response) -> None:
        """Sends the response. If that fails, it tries other ways to say what happened."""
        try:
            async with asyncio.timeout(_seconds_allowed_for(response)):
                if self._deferral:
                    await self._deferral
                await self._send_even_if_deferral_was_lost(response)
        except UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, safe_to_log(error))
            # Unless the bot deferred, this code means that an answer has already arrived.
            is_answered = discord_code(error) == _ALREADY_ACKNOWLEDGED and not self._deferral
            if not is_answered:
                await self._recover(response, error)
        except Exception as error:
            await self._recover(response, error)

    async def post_in(self, channel_id: int, reply: Reply) -> discord.Message | None:
        """Posts the reply as an ordinary message, and returns that message, or None if it could not be posted.

        An ordinary message needs permissions in the channel, which an answer to an interaction does not.
        """
        channel = self.interaction.client.get_partial_messageable(channel_id)
        nonce = self.interaction.id ^ channel_id  # one result can be posted in two channels
        for _ in range(_CHANNEL_POST_TRIES):
            try:
                # If the first try landed and only its answer was lost, the nonce makes Discord return that message.
                message = await channel.send(nonce=nonce, **self._render(reply))
            except UNDELIVERED as error:
                log.info("Could not post in channel %s: %s", channel_id, safe_to_log(error))
                if isinstance(error, discord.HTTPException):  # only a network error is worth another try
                    return None
            else:
                self._watch_buttons(reply, channel_id, message.id)
                return message
        return None

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        self._acknowledged = True
        # A tap on a message needs no placeholder, so its reply can still turn out to be either public or private.
        self._has_placeholder = self.interaction.message is None
        try:
            async with asyncio.timeout(_SEND_TIMEOUT / 2):
                await self.interaction.response.defer(ephemeral=self._defers_privately, thinking=self._has_placeholder)
        except UNDELIVERED as error:
            log.warning("Could not defer interaction %s: %s", self.interaction.id, safe_to_log(error))
            self._deferral_in_doubt = True

    async def _send_even_if_deferral_was_lost(self, response: Response) -> None:
        """Assumes that a deferral in doubt did arrive. If Discord says that it did not, sends again without it."""
        try:
            await self._send(response)
        except discord.HTTPException as error:
            deferral_was_lost = self._deferral_in_doubt and error.code == _NEVER_ACKNOWLEDGED
            if not deferral_was_lost:
                raise
            self._acknowledged = False
            self._has_placeholder = False
            await self._send(response)

    async def _recover(self, response: Response, error: Exception) -> None:
        """Says what happened after the response failed to send, so that nobody repeats an action that was saved.

        A bug is reported in the response's place. If the interaction can no longer be answered, only a public reply
        about a saved change is posted in the channel, and anything else is dropped.
        """
        if self._channel_post:
            message = await self._channel_post
            if message:  # the result is already in the channel
                return

        if _is_a_bug(error):
            reply = report_bug(error, self._trail)
            if isinstance(response, Form) or response.reply.private:
                reply = replace(reply, private=True)
            with suppress(*UNDELIVERED):
                async with asyncio.timeout(_SEND_TIMEOUT):
                    await self._answer(reply)
                return
        elif isinstance(response, Form):
            return  # a form can open only as the answer to an interaction
        elif response.reply.upload:
            with suppress(*UNDELIVERED):
                async with asyncio.timeout(_SEND_TIMEOUT):
                    await self._answer(notices.upload_failed())
            return
        else:
            reply = response.reply

        # The interaction cannot be answered, so the last resort is an ordinary message, which everyone can read.
        channel_id = self.interaction.channel_id
        if self._trail.saved and not reply.private and channel_id:
            await self.post_in(channel_id, reply)

    async def _send(self, response: Response) -> None:
        if isinstance(response, Form):
            await self._open_form(response)
            return
        if isinstance(response, Replace):
            await self._edit_tapped(response.reply)
            return

        channel_id = self.interaction.channel_id
        reply = response.reply
        if channel_id and self._is_public_result_of_private_tap(reply) and self._may_post_here(reply):
            await self._send_as_ordinary_message(response, channel_id)
            return
        if isinstance(response, PostAndRedraw):
            await self._edit_tapped(response.tapped)
        await self._answer(response.reply)

    async def _open_form(self, form: Form) -> None:
        if self._acknowledged:  # Discord opens a form only as the first response
            await self._answer(notices.notice("That took too long to open its form. Please try again."))
        else:
            await self.interaction.response.send_modal(modal(form))

    def _is_public_result_of_private_tap(self, reply: Reply) -> bool:
        tapped = self.interaction.message
        return tapped is not None and tapped.flags.ephemeral and not reply.private

    def _may_post_here(self, reply: Reply) -> bool:
        permissions = self.interaction.app_permissions
        is_a_thread = isinstance(self.interaction.channel, discord.Thread)
        may_send = permissions.send_messages_in_threads if is_a_thread else permissions.send_messages
        may_attach = permissions.attach_files or reply.upload is None
        return permissions.view_channel and may_send and permissions.embed_links and may_attach

    async def _send_as_ordinary_message(self, response: Post | PostAndRedraw, channel_id: int) -> None:
        """Posts the public result of a tap on a private message in the channel, while the tap is acknowledged.

        As an answer to the interaction, it would show everyone else a reply to a message that they cannot load. That
        is still better than nothing, so it is the fallback if the post fails or is slow.
        """
        background = self.interaction.client.background
        if self._channel_post is None:  # it is already under way if this is the second try after a lost deferral
            self._channel_post = background.start(self.post_in(channel_id, response.reply))

        if isinstance(response, PostAndRedraw):
            await self._edit_tapped(response.tapped)
        elif not self._acknowledged:
            await self.interaction.response.defer()
            self._acknowledged = True

        await asyncio.wait([self._channel_post], timeout=_CHANNEL_POST_WAIT + _seconds_to_upload(response.reply))
        is_posted = self._channel_post.done() and self._channel_post.result() is not None
        if not is_posted:
            await self._answer(response.reply)
            background.start(_delete_if_it_arrives(self._channel_post))

    async def _edit_tapped(self, new: Reply | NewRows) -> None:
        rendered = self._render(new, editing=True)
        if self._acknowledged:
            await self.interaction.edit_original_response(**rendered)
        else:
            await self.interaction.response.edit_message(**rendered)
        self._acknowledged = True

    async def _answer(self, reply: Reply) -> None:
        """Sends the reply as a new message, in the way that suits what Discord has been told so far."""
        if not self._acknowledged:
            sent = await self.interaction.response.send_message(ephemeral=reply.private, **self._render(reply))
            message_id = sent.message_id
        elif self._has_placeholder:
            message_id = await self._replace_placeholder(reply)
            self._has_placeholder = False  # only now, since an apology must replace it if Discord rejects the reply
        else:
            message_id = await self._follow_up(reply)

        channel_id = self.interaction.channel_id
        can_edit_later = self.interaction.app_permissions.view_channel
        if message_id and channel_id and can_edit_later:
            self._watch_buttons(reply, channel_id, message_id)

    async def _replace_placeholder(self, reply: Reply) -> int:
        """Puts the reply in place of the "thinking" message, and returns the id of the message that shows it."""
        # An edit cannot change who sees a message, and it notifies nobody.
        can_edit = reply.private == self._defers_privately and not pings_anyone(reply)
        if can_edit:
            message = await self.interaction.edit_original_response(**self._render(reply, editing=True))
            return message.id

        # Discord would treat the first follow-up as that same edit, so the placeholder is filled in first.
        await self.interaction.edit_original_response(content="One moment.")
        message_id = await self._follow_up(reply)
        self.interaction.client.background.start(self._delete_placeholder())
        return message_id

    async def _follow_up(self, reply: Reply) -> int:
        """Returns the id of the new message."""
        message = await self.interaction.followup.send(ephemeral=reply.private, wait=True, **self._render(reply))
        return message.id

    async def _delete_placeholder(self) -> None:
        with suppress(*UNDELIVERED):
            await self.interaction.delete_original_response()

    def _watch_buttons(self, reply: Reply, channel_id: int, message_id: int) -> None:
        """Has the buttons of a public message about a crew taken off once they are answered."""
        access = self._trail.access
        if access and not reply.private:
            stale_buttons = self.interaction.client.stale_buttons
            stale_buttons.watch(reply, access.record, channel_id, message_id, asked_at=self._asked_at)


async def edit_if_still_there(interaction: Interaction, reply: Reply) -> None:
    """Edits the private message that an earlier tap drew. Its reader may have dismissed it, which is no fault."""
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(_SEND_TIMEOUT):
            await interaction.edit_original_response(**interaction.client.renderer.message(reply, editing=True))


def _seconds_allowed_for(response: Response) -> float:
    if isinstance(response, Form):
        return _SEND_TIMEOUT
    return _SEND_TIMEOUT + _seconds_to_upload(response.reply)


def _seconds_to_upload(reply: Reply) -> float:
    return len(reply.upload.content) / _SLOW_UPLOAD_RATE if reply.upload else 0


def _is_a_bug(error: Exception) -> bool:
    """Whether the fault is in the message that the bot made, and not in reaching Discord."""
    if isinstance(error, UNDELIVERED):
        return discord_code(error) in _BAD_MESSAGE
    return True


async def _delete_if_it_arrives(channel_post: asyncio.Task[discord.Message | None]) -> None:
    """Deletes a slow post whose reply has been sent another way, so that the table does not see it twice."""
    message = await channel_post
    if message:
        await message.delete()
