"""Boards: pinned consoles that keep themselves current without flooding Discord."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.background import UNDELIVERED, Background, why
from bot.delivery.channels import is_for_voice, is_the_crews
from bot.delivery.render import Renderer
from bot.errors import Damaged, Unavailable
from bot.records import Board, CrewRecord
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext, Services, is_its_own
from bot.service.use_cases import posted, reports
from bot.views import notices
from bot.views.console import console
from bot.views.message import Reply

log = logging.getLogger(__name__)

GAP = 3.0  # seconds between edits of one board; changes in between share the next edit
_RETRIES = (2, 4, 15, 60, 300, 1800)

_GONE = (10003, 10008)  # the channel, the message
_ASLEEP = (50083, 160005)  # the thread is archived, or locked
_ALLOW = (
    "Ask an admin to give me View Channel and Send Messages. "
    "A thread needs Send Messages in Threads, and a voice channel needs Connect."
)
_LET_IN = "Add me to this private thread, by mentioning me in it, and try again."
_NO_PERMISSION = (50001, 50013)
_PINS_FULL, _WRONG_KIND_OF_CHANNEL = 30003, 50024


class Boards:
    def __init__(self, client: discord.Client, services: Services, renderer: Renderer, background: Background) -> None:
        self.client, self.services, self.renderer, self.background = client, services, renderer, background
        self.gap = GAP
        self._message_ids: dict[str, int] = {}  # by crew: its message
        self._changed: set[str] = set()
        self._forced: set[str] = set()  # to be redrawn at once, even if the crew is as it was
        self._keeping: set[str] = set()
        self._asleep: dict[str, int] = {}  # by crew: the archived thread that its board is in
        self._old_asleep: set[int] = set()  # threads with an old board that could not be taken down
        self._edited_at: dict[str, float] = {}

    async def start(self, serves: Callable[[int], bool]) -> None:
        """Also catches up on any edit that the last shutdown cut off."""
        for crew_id, guild_id, message_id, stale in await posted.known(self.services):
            if serves(guild_id):
                self._message_ids[crew_id] = message_id
                if stale:
                    self.refresh(guild_id, crew_id)
        self.take_down_old(serves)

    def keeps(self, crew_id: str, message_id: int) -> bool:
        return self._message_ids.get(crew_id) == message_id

    def refresh(self, guild_id: int, crew_id: str, *, force: bool = False) -> None:
        if crew_id not in self._message_ids:
            return
        self._changed.add(crew_id)
        if force:
            self._forced.add(crew_id)
        if crew_id not in self._keeping:
            self._keeping.add(crew_id)
            self.background.start(self._keep(guild_id, crew_id))

    def wake(self, guild_id: int, thread_id: int) -> None:
        for crew_id, thread in list(self._asleep.items()):
            if thread == thread_id:
                del self._asleep[crew_id]
                self.refresh(guild_id, crew_id)
        if thread_id in self._old_asleep:
            self._old_asleep.discard(thread_id)
            self.take_down_old(lambda guild: guild == guild_id)

    def take_down_old(self, of_guild: Callable[[int], bool]) -> None:
        self.background.start(self._take_down_old(of_guild))

    async def put_up(self, ctx: RequestContext, record: CrewRecord) -> Reply:
        is_here = is_its_own(ctx.channels, record, ctx.here, ctx.parent_id)
        channel = self.client.get_partial_messageable((ctx.here if is_here else record.home).channel_id)
        where = "here" if is_here else f"in <#{channel.id}>"
        drawn = await self._drawn(record)
        try:
            message = await channel.send(**self.renderer.message(drawn))
        except discord.Forbidden:
            advice = _LET_IN if is_here and ctx.in_a_private_thread else _ALLOW
            if not is_here and self.client.get_channel(channel.id) is None:
                advice = f"{_ALLOW} If it is a private thread, add me to it."
            cause = f"A pinned console is an ordinary message, and I cannot post {where}."
            raise Refusal(cause, advice=advice) from None
        except UNDELIVERED as error:
            if not is_here and isinstance(error, discord.HTTPException) and error.status < 500:
                advice = "Pin it from a channel or post that the crew plays in, or move it with `/crew edit`."
                raise Refusal(f"Discord takes no message {where}.", advice=advice) from None
            raise Refusal("Discord would not take the console just now. Try again in a minute.") from None
        try:
            await posted.save_board(ctx, Board(record.id, channel.id, message.id, record.revision))
        except (Unavailable, Refusal):
            self.background.start(message.delete())  # it would call itself live, and never be redrawn
            raise
        self._message_ids[record.id] = message.id
        self.refresh(record.guild_id, record.id)  # in case the crew changed while the message was on its way
        self.take_down_old(lambda guild: guild == record.guild_id)
        if unpinned := await self._pin(message):
            return notices.notice(f"The console is up {where} and keeps itself current, but {unpinned}")
        return notices.notice(f"The console is pinned {where}. It keeps itself current until you delete it.")

    async def _pin(self, message: discord.Message) -> str | None:
        """Returns why it could not be pinned, and what to do."""
        channel = self.client.get_channel(message.channel.id)
        try:
            await message.pin()
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if is_for_voice(channel) or code == _WRONG_KIND_OF_CHANNEL:
                return "a voice channel has no pins. **Console**, under any result, opens a fresh one."
            if code == _PINS_FULL:
                return "this channel takes no more pins. Unpin something, and you can pin it by hand."
            if code in _NO_PERMISSION:
                return f"to pin it I need {_lacking_to_pin(channel)}. You can pin it by hand."
            return "Discord would not pin it. You can pin it by hand."
        return None

    async def _drawn(self, record: CrewRecord) -> Reply:
        return console(await reports.console_data(self.services, record), pinned=True)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _take_down_old(self, of_guild: Callable[[int], bool]) -> None:
        """One that cannot be deleted yet stays on the list, for when its thread wakes or upkeep next runs."""
        for board in await posted.to_take_down(self.services):
            if not of_guild(board.guild_id):
                continue
            try:
                await self._message(board.channel_id, board.message_id).delete()
            except UNDELIVERED as error:
                if getattr(error, "code", None) in _ASLEEP:
                    self._old_asleep.add(board.channel_id)
                    continue
                if not isinstance(error, discord.NotFound | discord.Forbidden):
                    continue
            await posted.note_taken_down(self.services, board)

    async def _keep(self, guild_id: int, crew_id: str) -> None:
        loop, failures = asyncio.get_running_loop(), 0
        try:
            while crew_id in self._changed:
                if crew_id in self._edited_at and crew_id not in self._forced:
                    await asyncio.sleep(max(self._edited_at[crew_id] + self.gap - loop.time(), 0))
                self._changed.discard(crew_id)
                try:
                    await self._edit(guild_id, crew_id)
                    failures = 0
                except (*UNDELIVERED, Unavailable) as error:
                    log.warning("Could not update the board of crew %s: %s", crew_id, why(error))
                    if not isinstance(error, discord.Forbidden | Damaged):
                        self._changed.add(crew_id)
                        await asyncio.sleep(_RETRIES[min(failures, len(_RETRIES) - 1)])
                        failures += 1
        finally:
            self._keeping.discard(crew_id)

    async def _edit(self, guild_id: int, crew_id: str) -> None:
        forced = crew_id in self._forced
        self._forced.discard(crew_id)
        board, record = (
            await posted.board_of(self.services, crew_id),
            await posted.current(self.services, guild_id, crew_id),
        )
        if board is None or record is None or (board.revision == record.revision and not forced):
            return None
        self._edited_at[crew_id] = asyncio.get_running_loop().time()
        drawn = self.renderer.message(await self._drawn(record), editing=True)
        try:
            if not await is_the_crews(self.client, record, board.channel_id):
                return await self._retire(record, board)
            await self._message(board.channel_id, board.message_id).edit(**drawn)
        except discord.HTTPException as error:
            if error.code in _GONE:
                await posted.forget(self.services, board)
            elif error.code in _ASLEEP:
                self._asleep[crew_id] = board.channel_id
            else:
                raise
        else:
            await posted.note_shown(self.services, board, record)

    async def _retire(self, record: CrewRecord, board: Board) -> None:
        await posted.retire(self.services, board)
        self.take_down_old(lambda guild: guild == record.guild_id)


def _lacking_to_pin(channel: object) -> str:
    if isinstance(channel, discord.TextChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # a thread whose channel is not cached
            may = channel.permissions_for(channel.guild.me)
            if may.pin_messages != may.read_message_history:
                return "Read Message History" if may.pin_messages else "Pin Messages"
    return "Pin Messages and Read Message History"
