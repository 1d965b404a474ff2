"""The one reply path, for commands, buttons, selects and modals."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.rules.refusal import Refusal
from bot.rules.turn import Question
from bot.service.draft import Redelivered, Restarting
from bot.store.database import InDoubt, Unavailable
from bot.ui.clerk import Interaction
from bot.ui.controls import offer_buttons
from bot.ui.markup import plain
from bot.ui.message import UNDELIVERED, Control, Reply, Tone, card, packed

log = logging.getLogger(__name__)

Answer = Reply | discord.ui.Modal
Work = Callable[[], Awaitable[Answer | None]]

_DEFER_AFTER = 1.8  # of Discord's 3 s
_ALREADY_ANSWERED = 40060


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


def _notice(text: str, rows: Sequence[Sequence[Control]] = ()) -> Reply:
    return Reply(card(None, text, tone=Tone.REFUSED), rows, private=True)


def _apology(error: BaseException) -> Reply:
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return _notice(
        "Sorry, something broke on the bot's side. Check `/log` before trying again, "
        f"and give whoever hosts the bot this reference: `{reference}`"
    )


async def _outcome(work: Work) -> Answer | None:
    try:
        return await work()
    except Redelivered:
        return None
    except Refusal as refusal:
        rows = packed(offer_buttons(refusal.offers)) if isinstance(refusal, Question) else []
        return _notice(refusal.worded(plain), rows)
    except InDoubt as error:
        log.error("Lost the database during a commit: %s", error)
        return _notice("The bot lost its database while saving that. Check `/log` in a minute before trying again.")
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        return _notice(
            "The bot's database is busy, full or out of reach, so nothing was changed. "
            "Try again in a minute, and tell whoever hosts the bot if it keeps happening."
        )
    except Exception as error:
        return _apology(error)


class _Exchange:
    def __init__(self, interaction: Interaction, private: bool) -> None:
        self.interaction = interaction
        self.private = private
        self.deferring: asyncio.Task[None] | None = None
        self.placeholder = False  # a "thinking" message is waiting to be replaced

    async def run(self, work: Work) -> None:
        if self.interaction.client.leaving:
            await self._deliver(_notice(str(Restarting())))
            return
        answer = await self._in_time(work)
        while answer and await self._deliver(answer) and isinstance(answer, Reply) and answer.then:
            answer = await _outcome(answer.then)

    async def _in_time(self, work: Work) -> Answer | None:
        # The host's clock may be off, so the interaction's age can shorten the wait but never remove or extend it.
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        timer = asyncio.get_running_loop().call_later(min(max(_DEFER_AFTER - age, 0.3), _DEFER_AFTER), self._defer)
        try:
            return await _outcome(work)
        finally:
            timer.cancel()
            if self.deferring:
                await self.deferring

    def _defer(self) -> None:
        async def defer() -> None:
            # A tap can be acknowledged without a placeholder, which leaves the reply's visibility open.
            thinking = self.interaction.type is not discord.InteractionType.component
            try:
                await self.interaction.response.defer(ephemeral=self.private, thinking=thinking)
                self.placeholder = thinking
            except UNDELIVERED as error:
                log.warning("Could not defer interaction %s: %s", self.interaction.id, _why(error))

        self.deferring = asyncio.create_task(defer())

    async def _deliver(self, answer: Answer) -> bool:
        try:
            await self._send(answer)
        except UNDELIVERED as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, _why(error))
            # "Already answered" means a repeat, unless it was our own deferral that got through unconfirmed.
            if self.deferring or getattr(error, "code", None) != _ALREADY_ANSWERED:
                await self._recover(answer, error)
            return False
        return True

    async def _recover(self, answer: Answer, error: Exception) -> None:
        try:
            if isinstance(answer, Reply) and answer.committed and not answer.private and self.interaction.channel_id:
                # Nobody should repeat an action that happened.
                await self.interaction.client.get_partial_messageable(self.interaction.channel_id).send(
                    **answer.parts()
                )
            elif isinstance(error, discord.HTTPException) and error.status in (400, 413):
                await self._send(_apology(error))
        except UNDELIVERED as second:
            log.warning("Could not reach the channel of interaction %s: %s", self.interaction.id, _why(second))

    async def _send(self, answer: Answer) -> None:
        interaction, response = self.interaction, self.interaction.response
        if isinstance(answer, discord.ui.Modal):
            if not response.is_done():
                await response.send_modal(answer)
                return
            answer = _notice("That took too long to open its form. Please try again.")
        if answer.in_place and interaction.message and interaction.message.flags.ephemeral:
            edit = interaction.edit_original_response if response.is_done() else response.edit_message
            await edit(**answer.parts(editing=True))
        elif not response.is_done():
            await response.send_message(ephemeral=answer.private, **answer.parts())
        elif self.placeholder:
            await self._replace_placeholder(answer)
        else:
            await interaction.followup.send(ephemeral=answer.private, **answer.parts())

    async def _replace_placeholder(self, reply: Reply) -> None:
        interaction, self.placeholder = self.interaction, False
        if reply.private == self.private:
            await interaction.edit_original_response(**reply.parts(editing=True))
            return
        # The placeholder's visibility is fixed and the first follow-up would inherit it, so use it up first.
        await interaction.edit_original_response(content="One moment.")
        await interaction.followup.send(ephemeral=reply.private, **reply.parts())
        with contextlib.suppress(*UNDELIVERED):
            await interaction.delete_original_response()


def _why(error: Exception) -> str:
    # aiohttp's messages can hold the URL, and with it the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
