"""Boards: pinned consoles that keep themselves current without flooding Discord."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.background import UNDELIVERED, Background, discord_code, is_rejection, safe_to_log
from bot.delivery.channels import crew_plays_in, is_for_voice
from bot.delivery.render import Renderer
from bot.errors import Damaged, Unavailable
from bot.records import Board, CrewRecord
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext, Services
from bot.service.private_channels import is_crews_channel
from bot.service.use_cases import posted, reports
from bot.views import notices
from bot.views.console import console
from bot.views.message import Reply

log = logging.getLogger(__name__)

GAP = 3.0  # seconds between edits of one board; changes in between share the next edit
_RETRY_PAUSES = (2, 4, 15, 60, 300, 1800)  # seconds after each failed edit in a row. The last one repeats

# Discord's error codes.
_GONE = (10003, 10008)  # the channel was deleted, or the message was
_THREAD_CLOSED = (50083, 160005)  # the thread is archived, or locked
_NO_PERMISSION = (50001, 50013)
_PINS_FULL = 30003
_WRONG_KIND_OF_CHANNEL = 50024

_ASK_FOR_PERMISSIONS = (
    "Ask an admin to give me View Channel and Send Messages. "
    "A thread needs Send Messages in Threads, and a voice channel needs Connect."
)
_ADD_ME_TO_THE_THREAD = "Add me to this private thread, by mentioning me in it, and try again."


class Boards:
    """Posts each crew's board, edits it when the crew changes, and deletes the boards that are no longer wanted."""

    def __init__(self, client: discord.Client, services: Services, renderer: Renderer, background: Background) -> None:
        self.client = client
        self.services = services
        self.renderer = renderer
        self.background = background
        self.gap = GAP

        # These are all keyed by crew id.
        self._message_ids: dict[str, int] = {}
        self._needs_edit: set[str] = set()
        self._forced: set[str] = set()  # the next edit skips the gap, and is made even if the crew has not changed
        self._being_edited: set[str] = set()  # a task is running `_edit_until_current`
        self._edited_at: dict[str, float] = {}  # on the event loop's clock
        self._closed_thread_ids: dict[str, int] = {}  # the board cannot be edited until this thread reopens

        self._closed_threads_with_old_boards: set[int] = set()

    async def start(self, serves: Callable[[int], bool]) -> None:
        """Loads the boards of the servers that this process `serves`, and finishes what the last shutdown cut off."""
        for crew_id, guild_id, message_id, stale in await posted.known_boards(self.services):
            if serves(guild_id):
                self._message_ids[crew_id] = message_id
                if stale:
                    self.refresh(guild_id, crew_id)
        self.take_down_old(serves)

    def is_board(self, crew_id: str, message_id: int) -> bool:
        return self._message_ids.get(crew_id) == message_id

    def refresh(self, guild_id: int, crew_id: str, *, force: bool = False) -> None:
        """Has the crew's board, if it has one, edited in the background.

        With `force` the edit skips the gap, and is made even if the board already shows the crew's latest revision.
        """
        if crew_id not in self._message_ids:
            return
        self._needs_edit.add(crew_id)
        if force:
            self._forced.add(crew_id)
        if crew_id not in self._being_edited:
            self._being_edited.add(crew_id)
            self.background.start(self._edit_until_current(guild_id, crew_id))

    def on_thread_reopened(self, guild_id: int, thread_id: int) -> None:
        """Makes the edits and deletions that Discord refused while the thread was archived or locked."""
        for crew_id, closed_thread_id in list(self._closed_thread_ids.items()):
            if closed_thread_id == thread_id:
                del self._closed_thread_ids[crew_id]
                self.refresh(guild_id, crew_id)
        if thread_id in self._closed_threads_with_old_boards:
            self._closed_threads_with_old_boards.discard(thread_id)
            self.take_down_old_in(guild_id)

    def take_down_old(self, includes_guild: Callable[[int], bool]) -> None:
        """Deletes old boards in the background, such as one that a newer board has replaced."""
        self.background.start(self._take_down_old(includes_guild))

    def take_down_old_in(self, guild_id: int) -> None:
        self.take_down_old(lambda other_id: other_id == guild_id)

    async def put_up(self, ctx: RequestContext, record: CrewRecord) -> Reply:
        """Posts and pins a new board in place of the crew's old one. Returns the notice for whoever asked.

        The board goes where the command was typed if the crew plays there, and otherwise in the crew's home.
        """
        is_here = is_crews_channel(ctx.channels, record, ctx.here, ctx.parent_id)
        channel_id = ctx.here.channel_id if is_here else record.home.channel_id
        where = "here" if is_here else f"in <#{channel_id}>"

        drawn = await self._draw(record)
        try:
            message = await self.client.get_partial_messageable(channel_id).send(**self.renderer.message(drawn))
        except discord.Forbidden:
            cause = f"A pinned console is an ordinary message, and I cannot post {where}."
            raise Refusal(cause, advice=self._how_to_let_me_post(ctx, channel_id, is_here=is_here)) from None
        except UNDELIVERED as error:
            if not is_here and is_rejection(error):
                advice = "Pin it from a channel or post that the crew plays in, or move it with `/crew edit`."
                raise Refusal(f"Discord takes no message {where}.", advice=advice) from None
            raise Refusal("Discord would not take the console just now. Try again in a minute.") from None

        await self._save_as_board(ctx, record, channel_id, message)
        try:
            await message.pin()
        except UNDELIVERED as error:
            problem = _why_not_pinned(error, self.client.get_channel(channel_id))
            return notices.notice(f"The console is up {where} and keeps itself current, but {problem}")
        return notices.notice(f"The console is pinned {where}. It keeps itself current until you delete it.")

    def _how_to_let_me_post(self, ctx: RequestContext, channel_id: int, *, is_here: bool) -> str:
        """Returns the advice for a channel in which Discord forbids the bot to post."""
        if is_here and ctx.in_a_private_thread:
            return _ADD_ME_TO_THE_THREAD
        if not is_here and self.client.get_channel(channel_id) is None:
            return f"{_ASK_FOR_PERMISSIONS} If it is a private thread, add me to it."
        return _ASK_FOR_PERMISSIONS

    async def _save_as_board(
        self, ctx: RequestContext, record: CrewRecord, channel_id: int, message: discord.Message
    ) -> None:
        """Makes a console that was just posted the crew's board, or deletes it if that cannot be saved."""
        try:
            await posted.save_board(ctx, Board(record.id, channel_id, message.id, record.revision))
        except (Unavailable, Refusal):
            self.background.start(message.delete())  # it would claim to be current, and never be redrawn
            raise
        self._message_ids[record.id] = message.id
        self.refresh(record.guild_id, record.id)  # in case the crew changed while the message was on its way
        self.take_down_old_in(record.guild_id)

    async def _draw(self, record: CrewRecord) -> Reply:
        return console(await reports.console_data(self.services, record), pinned=True)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _take_down_old(self, includes_guild: Callable[[int], bool]) -> None:
        """A board that cannot be deleted yet stays listed, for when its thread reopens or upkeep next runs."""
        for board in await posted.to_take_down(self.services):
            if not includes_guild(board.guild_id):
                continue
            try:
                await self._message(board.channel_id, board.message_id).delete()
            except UNDELIVERED as error:
                if discord_code(error) in _THREAD_CLOSED:
                    self._closed_threads_with_old_boards.add(board.channel_id)
                    continue
                is_worth_retrying = not isinstance(error, discord.NotFound | discord.Forbidden)
                if is_worth_retrying:
                    continue
            await posted.note_taken_down(self.services, board)

    async def _edit_until_current(self, guild_id: int, crew_id: str) -> None:
        """Edits the board until no change is waiting, and retries an edit that fails for a passing reason."""
        failures = 0
        try:
            while crew_id in self._needs_edit:
                await self._wait_for_the_gap(crew_id)
                self._needs_edit.discard(crew_id)
                try:
                    await self._edit(guild_id, crew_id)
                    failures = 0
                except (*UNDELIVERED, Unavailable) as error:
                    log.warning("Could not update the board of crew %s: %s", crew_id, safe_to_log(error))
                    is_worth_retrying = not isinstance(error, discord.Forbidden | Damaged)
                    if is_worth_retrying:
                        self._needs_edit.add(crew_id)
                        await asyncio.sleep(_retry_pause(failures))
                        failures += 1
        finally:
            self._being_edited.discard(crew_id)

    async def _wait_for_the_gap(self, crew_id: str) -> None:
        if crew_id in self._forced or crew_id not in self._edited_at:
            return
        next_edit_at = self._edited_at[crew_id] + self.gap
        seconds_left = next_edit_at - asyncio.get_running_loop().time()
        await asyncio.sleep(max(seconds_left, 0))

    async def _edit(self, guild_id: int, crew_id: str) -> None:
        """Redraws the board once, if it is behind the crew or the edit is forced.

        A board in a channel that is no longer the crew's is taken down instead, and one that has gone is forgotten.
        """
        is_forced = crew_id in self._forced
        self._forced.discard(crew_id)
        board = await posted.board_of(self.services, crew_id)
        record = await posted.current_crew(self.services, guild_id, crew_id)
        if board is None or record is None:
            return
        if board.revision == record.revision and not is_forced:
            return

        self._edited_at[crew_id] = asyncio.get_running_loop().time()
        edit_arguments = self.renderer.message(await self._draw(record), editing=True)
        try:
            if not await crew_plays_in(self.client, record, board.channel_id):
                await posted.list_for_take_down(self.services, board)
                self.take_down_old_in(record.guild_id)
                return
            await self._message(board.channel_id, board.message_id).edit(**edit_arguments)
        except discord.HTTPException as error:
            if error.code in _GONE:
                await posted.forget(self.services, board)
            elif error.code in _THREAD_CLOSED:
                self._closed_thread_ids[crew_id] = board.channel_id
            else:
                raise
        else:
            await posted.note_shown(self.services, board, record)


def _retry_pause(earlier_failures: int) -> int:
    if earlier_failures < len(_RETRY_PAUSES):
        return _RETRY_PAUSES[earlier_failures]
    return _RETRY_PAUSES[-1]


def _why_not_pinned(error: Exception, channel: object) -> str:
    """Returns the cause and what to do about it, worded to follow "The console is up, but"."""
    code = discord_code(error)
    if is_for_voice(channel) or code == _WRONG_KIND_OF_CHANNEL:
        return "a voice channel has no pins. **Console**, under any result, opens a fresh one."
    if code == _PINS_FULL:
        return "this channel takes no more pins. Unpin something, and you can pin it by hand."
    if code in _NO_PERMISSION:
        return f"to pin it I need {_permissions_missing_to_pin(channel)}. You can pin it by hand."
    return "Discord would not pin it. You can pin it by hand."


def _permissions_missing_to_pin(channel: object) -> str:
    """Pinning takes two permissions. This names both, unless the bot is known to lack exactly one."""
    if isinstance(channel, discord.TextChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # raised for a thread whose channel is not cached
            permissions = channel.permissions_for(channel.guild.me)
            if permissions.pin_messages and not permissions.read_message_history:
                return "Read Message History"
            if permissions.read_message_history and not permissions.pin_messages:
                return "Pin Messages"
    return "Pin Messages and Read Message History"
