"""Getting one response to Discord, inside its deadline and whatever goes wrong on the way."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.delivery.background import UNDELIVERED, why
from bot.delivery.bot_base import Interaction
from bot.delivery.context import trail_of
from bot.delivery.render import modal
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.service.context import Trail
from bot.views import notices
from bot.views.message import Form, NewRows, Reply

log = logging.getLogger(__name__)

_DEFER_AFTER = 1.8  # of Discord's 3 s
_SENDING = 8  # seconds until a reply that hangs is given up
_POSTING = 2.5  # seconds until a post that is held up, as by a rate limit, gives way to a follow-up
_SLOW_UPLOAD = 30_000  # bytes a second, by which an upload is given longer
_ALREADY_ANSWERED, _NEVER_ANSWERED = 40060, 10015
_UNFIT = (50035, 40005)  # the message itself is invalid, or too large


def in_its_place(error: BaseException, trail: Trail) -> Reply:
    """For a reply that could not be made. A change that was saved is still announced."""
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    if trail.logged and trail.access:
        return notices.in_plain_text(trail.access.record.crew.name, trail.logged, trail.names, reference)
    return notices.deleted_in_plain_text(reference) if trail.saved else notices.apology(reference)


async def _withdraw(posting: asyncio.Task[discord.Message | None]) -> None:
    if late := await posting:
        await late.delete()


class Exchange:
    def __init__(self, interaction: Interaction, private: bool) -> None:
        self.interaction, self.private = interaction, private
        self.render, self.trail = interaction.client.renderer.message, trail_of(interaction)
        self.asked_at = asyncio.get_running_loop().time()
        self.deferring: asyncio.Task[None] | None = None
        self.posting: asyncio.Task[discord.Message | None] | None = None
        self.acknowledged = False
        self.unconfirmed = False  # the deferral's answer was lost, but it may well have landed
        self.placeholder = False  # a "thinking" message is waiting to be replaced

    @contextmanager
    def deferring_if_slow(self) -> Iterator[None]:
        # The host's clock may be off, so the interaction's age can shorten the wait but never remove or extend it.
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        wait = min(max(_DEFER_AFTER - age, 0.3), _DEFER_AFTER)
        timer = asyncio.get_running_loop().call_later(wait, self._start_deferring)
        try:
            yield
        finally:
            timer.cancel()

    async def deliver(self, response: Response) -> None:
        upload = None if isinstance(response, Form) else response.reply.upload
        try:
            async with asyncio.timeout(_SENDING + (len(upload.content) / _SLOW_UPLOAD if upload else 0)):
                if self.deferring:
                    await self.deferring
                await self._send_either_way(response)
        except UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, why(error))
            is_a_repeat = getattr(error, "code", None) == _ALREADY_ANSWERED and not self.deferring
            if not is_a_repeat:
                await self._recover(response, error)
        except Exception as error:
            await self._recover(response, error)

    async def post_in(self, channel_id: int, reply: Reply) -> discord.Message | None:
        """As an ordinary message, which takes permissions that an answer does not."""
        channel = self.interaction.client.get_partial_messageable(channel_id)
        for _ in range(2):
            try:
                # If the first try landed and only its answer was lost, the nonce makes Discord return that message.
                message = await channel.send(nonce=self.interaction.id, **self.render(reply))
            except UNDELIVERED as error:
                log.info("Could not post in channel %s: %s", channel_id, why(error))
                if isinstance(error, discord.HTTPException):
                    break
            else:
                self._watch(reply, channel_id, message.id)
                return message
        return None

    def _start_deferring(self) -> None:
        self.deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # A tap can be acknowledged without a placeholder, which leaves the reply's visibility open.
        self.acknowledged, self.placeholder = True, self.interaction.message is None
        try:
            async with asyncio.timeout(_SENDING / 2):
                await self.interaction.response.defer(ephemeral=self.private, thinking=self.placeholder)
        except UNDELIVERED as error:
            log.warning("Could not defer interaction %s: %s", self.interaction.id, why(error))
            self.unconfirmed = True

    async def _send_either_way(self, response: Response) -> None:
        try:
            await self._send(response)
        except discord.HTTPException as error:
            if not (self.unconfirmed and error.code == _NEVER_ANSWERED):
                raise
            self.acknowledged = self.placeholder = False
            await self._send(response)

    async def _recover(self, response: Response, error: Exception) -> None:
        """Nobody should repeat an action that happened."""
        if self.posting and await self.posting:
            return
        public = None if isinstance(response, Form) or response.reply.private else response.reply
        if not isinstance(error, UNDELIVERED) or getattr(error, "code", None) in _UNFIT:
            instead = in_its_place(error, self.trail)
            with suppress(*UNDELIVERED):
                async with asyncio.timeout(_SENDING):
                    await self._post(instead if public else replace(instead, private=True))
                return
            public = public and instead
        if self.trail.saved and public and not public.private and self.interaction.channel_id:
            await self.post_in(self.interaction.channel_id, public)

    async def _send(self, response: Response) -> None:
        match response:
            case Form() if self.acknowledged:
                await self._post(notices.notice("That took too long to open its form. Please try again."))
            case Form():
                await self.interaction.response.send_modal(modal(response))
            case Post(reply) | PostAndRedraw(reply) if channel_id := self._where_it_stands_alone(reply):
                await self._post_alone(response, channel_id)
            case Post(reply):
                await self._post(reply)
            case Replace(reply):
                await self._edit_tapped(reply)
            case PostAndRedraw(reply, tapped):
                await self._edit_tapped(tapped)
                await self._post(reply)

    def _where_it_stands_alone(self, reply: Reply) -> int | None:
        """An answer to a private message would show everyone else a reply to something that they cannot load."""
        tapped, may, channel = self.interaction.message, self.interaction.app_permissions, self.interaction.channel
        may_send = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
        wanted = tapped and tapped.flags.ephemeral and not (reply.private or reply.upload)
        return self.interaction.channel_id if wanted and may.view_channel and may_send and may.embed_links else None

    async def _post_alone(self, response: Post | PostAndRedraw, channel_id: int) -> None:
        client, reply = self.interaction.client, response.reply
        self.posting = self.posting or client.background.start(self.post_in(channel_id, reply))
        if isinstance(response, PostAndRedraw):
            await self._edit_tapped(response.tapped)
        elif not self.acknowledged:
            await self.interaction.response.defer()
            self.acknowledged = True
        await asyncio.wait([self.posting], timeout=_POSTING)
        if not (self.posting.done() and self.posting.result()):
            await self._post(reply)
            client.background.start(_withdraw(self.posting))

    async def _edit_tapped(self, new: Reply | NewRows) -> None:
        interaction = self.interaction
        edit = interaction.edit_original_response if self.acknowledged else interaction.response.edit_message
        await edit(**self.render(new, editing=True))
        self.acknowledged = True

    async def _post(self, reply: Reply) -> None:
        message_id, channel_id = await self._answer_with(reply), self.interaction.channel_id
        if message_id and channel_id and self.interaction.app_permissions.view_channel:
            self._watch(reply, channel_id, message_id)

    def _watch(self, reply: Reply, channel_id: int, message_id: int) -> None:
        if (access := self.trail.access) and not reply.private:
            stale_buttons = self.interaction.client.stale_buttons
            stale_buttons.watch(reply, access.record, channel_id, message_id, asked_at=self.asked_at)

    async def _answer_with(self, reply: Reply) -> int | None:
        interaction = self.interaction
        if not self.acknowledged:
            return (await interaction.response.send_message(ephemeral=reply.private, **self.render(reply))).message_id
        if not self.placeholder:
            return await self._follow_up(reply)
        self.placeholder = False
        if reply.private == self.private and not any(reply.pings):
            return (await interaction.edit_original_response(**self.render(reply, editing=True))).id
        # The placeholder's visibility is fixed, an edit notifies nobody, and the first follow-up would replace it.
        await interaction.edit_original_response(content="One moment.")
        message_id = await self._follow_up(reply)
        interaction.client.background.start(self._delete_placeholder())
        return message_id

    async def _follow_up(self, reply: Reply) -> int:
        return (await self.interaction.followup.send(ephemeral=reply.private, wait=True, **self.render(reply))).id

    async def _delete_placeholder(self) -> None:
        with suppress(*UNDELIVERED):
            await self.interaction.delete_original_response()
