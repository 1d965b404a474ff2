"""The one reply path, for commands, buttons, menus and forms."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.background import UNDELIVERED, why
from bot.delivery.bot_base import Interaction
from bot.delivery.context import trail_of
from bot.delivery.render import modal
from bot.errors import Damaged, Unavailable
from bot.rules.refusal import Refusal
from bot.service.unit_of_work import Pings, Redelivered, Restarting
from bot.views import notices
from bot.views.message import Answer, Form, NewRows, Reply

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[Answer]]

_DEFER_AFTER = 1.8  # of Discord's 3 s
_SENDING = 8  # seconds until a reply that hangs is given up
_SLOW_UPLOAD = 30_000  # bytes a second, by which an upload is given longer
_ALREADY_ANSWERED, _NEVER_ANSWERED = 40060, 10015


async def respond(interaction: Interaction, work: Work, *, private: bool = False) -> None:
    """Do the work and deliver its answer, whatever that turns out to be. `private` says so in advance."""
    answering = interaction.client.answering
    if interaction.id in answering:
        return
    answering[interaction.id] = finished = asyncio.get_running_loop().create_future()
    try:
        await _Exchange(interaction, private).run(work)
    finally:
        del answering[interaction.id]
        finished.set_result(None)


def private_source(interaction: Interaction) -> discord.Message | None:
    """The private message whose control was used, if any."""
    message = interaction.message
    return message if message and message.flags.ephemeral else None


def _apology(error: BaseException) -> Reply:
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return notices.apology(reference)


async def _outcome(work: Work) -> Answer | None:
    try:
        return await work()
    except Redelivered:
        return None
    except Refusal as refusal:
        return notices.refused(refusal)
    except Damaged as error:
        log.error("The database is damaged: %s. Run `debtbot doctor`, and `debtbot restore` to list backups", error)
        return notices.unavailable(error)
    except Unavailable as error:
        log.error("The database is unavailable: %r", error)
        return notices.unavailable(error)
    except Exception as error:
        return _apology(error)


class _Exchange:
    def __init__(self, interaction: Interaction, private: bool) -> None:
        self.interaction, self.private = interaction, private
        self.render = interaction.client.renderer.message
        self.deferring: asyncio.Task[None] | None = None
        self.asked_at = asyncio.get_running_loop().time()
        self.acknowledged = False
        self.unconfirmed = False  # the deferral's answer was lost, but it may well have landed
        self.placeholder = False  # a "thinking" message is waiting to be replaced

    async def run(self, work: Work) -> None:
        leaving = self.interaction.client.leaving
        answer = notices.refused(Restarting()) if leaving else await self._in_time(lambda: self._for_this_channel(work))
        if answer is None:
            return
        message_id = await self._deliver(answer)
        if message_id and isinstance(answer, Reply) and self.interaction.app_permissions.view_channel:
            assert self.interaction.channel_id
            self._watch(answer, self.interaction.channel_id, message_id)

    async def _for_this_channel(self, work: Work) -> Answer:
        """Nothing of a private crew is public outside its channels. A change made there is announced at its home."""
        answer = await work()
        if isinstance(answer, Form):
            return answer
        answer, home = self._with_allowed_pings(answer), trail_of(self.interaction).private_home
        if home is None or answer.private:
            return answer
        if answer.committed:
            posted = await self._post_at(home.channel_id, answer)
            answer = replace(answer, text=f"{answer.text}\n{notices.posted_at_home(home, posted=posted)}")
        return replace(answer, private=True, pings=Pings())

    async def _post_at(self, channel_id: int, reply: Reply) -> bool:
        try:
            async with asyncio.timeout(_SENDING):
                message = await self.interaction.client.get_partial_messageable(channel_id).send(**self.render(reply))
        except UNDELIVERED as error:
            log.info("Could not post in channel %s: %s", channel_id, why(error))
            return False
        self._watch(reply, channel_id, message.id)
        return True

    def _watch(self, reply: Reply, channel_id: int, message_id: int) -> None:
        if self.interaction.guild_id and not reply.private:
            place = self.interaction.guild_id, channel_id, message_id
            self.interaction.client.stale_buttons.watch(reply, *place, asked_at=self.asked_at)

    def _with_allowed_pings(self, reply: Reply) -> Reply:
        if reply.pings.role_id is None:
            return reply
        role = self.interaction.guild and self.interaction.guild.get_role(reply.pings.role_id)
        if role and role.mentionable and not role.is_default():
            return reply
        return replace(reply, pings=reply.pings._replace(role_id=None))

    async def _in_time(self, work: Work) -> Answer | None:
        # The host's clock may be off, so the interaction's age can shorten the wait but never remove or extend it.
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        wait = min(max(_DEFER_AFTER - age, 0.3), _DEFER_AFTER)
        timer = asyncio.get_running_loop().call_later(wait, self._start_deferring)
        try:
            return await _outcome(work)
        finally:
            timer.cancel()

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

    async def _deliver(self, answer: Answer) -> int | None:
        """Returns the id of the new message, if there is one."""
        upload = answer.upload if isinstance(answer, Reply) else None
        try:
            async with asyncio.timeout(_SENDING + (len(upload.content) / _SLOW_UPLOAD if upload else 0)):
                if self.deferring:
                    await self.deferring
                return await self._send_either_way(answer)
        except UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, why(error))
            is_a_repeat = getattr(error, "code", None) == _ALREADY_ANSWERED and not self.deferring
            return None if is_a_repeat else await self._recover(answer, error)

    async def _send_either_way(self, answer: Answer) -> int | None:
        try:
            return await self._send(answer)
        except discord.HTTPException as error:
            if not (self.unconfirmed and error.code == _NEVER_ANSWERED):
                raise
        self.acknowledged = self.placeholder = False
        return await self._send(answer)

    async def _recover(self, answer: Answer, error: Exception) -> int | None:
        interaction = self.interaction
        try:
            async with asyncio.timeout(_SENDING):
                if isinstance(answer, Reply) and answer.committed and not answer.private and interaction.channel_id:
                    # Nobody should repeat an action that happened.
                    channel = interaction.client.get_partial_messageable(interaction.channel_id)
                    return (await channel.send(**self.render(answer))).id
                if isinstance(error, discord.HTTPException) and error.status in (400, 413):
                    await self._send(_apology(error))
        except UNDELIVERED as second:
            log.warning("Could not reach the channel of interaction %s: %s", interaction.id, why(second))
        return None

    async def _send(self, answer: Answer) -> int | None:
        if isinstance(answer, Form):
            if not self.acknowledged:
                await self.interaction.response.send_modal(modal(answer))
                return None
            answer = notices.notice("That took too long to open its form. Please try again.")
        if source := private_source(self.interaction):
            # Discord cannot turn a layout back into an ordinary message.
            if answer.in_place and (answer.layout or not source.flags.components_v2):
                await self._edit_source(answer)
                return None
            if answer.source:
                await self._edit_source(answer.source)
        return await self._post(answer)

    async def _edit_source(self, new: Reply | NewRows) -> None:
        interaction = self.interaction
        edit = interaction.edit_original_response if self.acknowledged else interaction.response.edit_message
        await edit(**self.render(new, editing=True))
        self.acknowledged = True

    async def _post(self, reply: Reply) -> int | None:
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
