"""Boards: pinned status messages that keep themselves current without flooding Discord."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.rules.refusal import Refusal
from bot.service import boards
from bot.service.call import Books, Call
from bot.service.seats import Level, active_seat
from bot.store.boards import Board
from bot.store.crews import Account
from bot.store.database import Unavailable
from bot.ui.message import UNDELIVERED, Reply, card
from bot.ui.status import status

log = logging.getLogger(__name__)

GAP = 3  # seconds between edits of one board; changes in between share the next edit
RETRIES = (60, 300, 1800)  # Discord limits edits to old messages, and does not say by how much

_GONE = (10003, 10008)  # the channel, the message
_ASLEEP = (50083, 160005)  # the thread is archived, or locked
_UNPINNED = dict.fromkeys((50001, 50013), "I lack the Pin Messages permission") | {
    30003: "this channel takes no more pins"
}


class Boards:
    def __init__(self, client: discord.Client, books: Books) -> None:
        self.client, self.books = client, books
        self._hung: dict[str, int] = {}  # by crew: its message
        self._changed: set[str] = set()
        self._asleep: dict[str, tuple[int, int]] = {}  # by crew: its thread and its server
        self._edited_at: dict[str, float] = {}
        self._keepers: dict[str, asyncio.Task[None]] = {}

    async def start(self, serves: Callable[[int], bool]) -> None:
        """Also catches up on any edit that the last shutdown cut off."""
        for crew_id, guild_id, message_id, stale in await boards.known(self.books):
            if serves(guild_id):
                self._hung[crew_id] = message_id
                if stale:
                    self._refresh(guild_id, crew_id)
        self.books.on_change = lambda account: self._refresh(account.guild_id, account.id)

    def stop(self) -> None:
        self._hung.clear()
        for keeper in self._keepers.values():
            keeper.cancel()

    def keeps(self, crew_id: str, message_id: int) -> bool:
        return self._hung.get(crew_id) == message_id

    def wake(self, thread_id: int) -> None:
        for crew_id, (thread, guild_id) in list(self._asleep.items()):
            if thread == thread_id:
                del self._asleep[crew_id]
                self._refresh(guild_id, crew_id)

    async def hang(self, call: Call) -> Reply:
        account = (await active_seat(call, Level.WARDEN)).account
        try:
            message = await self.client.get_partial_messageable(call.channel_id).send(**_drawn(account).parts())
        except discord.Forbidden:
            raise Refusal(
                "A board is an ordinary message, and I cannot post here. Ask an admin to give me "
                "View Channel, Embed Links and Send Messages (or Send Messages in Threads)."
            ) from None
        await self.take_down(await boards.hang(call, Board(account.id, call.channel_id, message.id, account.revision)))
        self._hung[account.id] = message.id
        self._refresh(account.guild_id, account.id)  # in case the crew changed while the message was on its way
        text = "The board is up and pinned. It keeps itself current until you delete it."
        try:
            await message.pin()
        except discord.HTTPException as error:
            cause = _UNPINNED.get(error.code, "Discord would not pin it")
            text = f"The board is up and keeps itself current, but {cause}. You can pin it by hand."
        return Reply(card(None, text, crew=account.crew.name), private=True)

    async def take_down(self, board: Board | None) -> None:
        if board:
            with suppress(*UNDELIVERED):
                await self._message(board).delete()

    def _message(self, board: Board) -> discord.PartialMessage:
        return self.client.get_partial_messageable(board.channel_id).get_partial_message(board.message_id)

    def _refresh(self, guild_id: int, crew_id: str) -> None:
        if crew_id in self._hung:
            self._changed.add(crew_id)
            if crew_id not in self._keepers:
                self._keepers[crew_id] = asyncio.create_task(self._keep(guild_id, crew_id))

    async def _keep(self, guild_id: int, crew_id: str) -> None:
        retries = iter(RETRIES)
        try:
            while crew_id in self._changed:
                await asyncio.sleep(min(max(self._edited_at.get(crew_id, 0) + GAP - self.books.clock(), 0), GAP))
                self._changed.discard(crew_id)
                try:
                    await self._edit(guild_id, crew_id)
                except (*UNDELIVERED, Unavailable) as error:
                    log.warning("Could not update the board of crew %s: %s", crew_id, error)
                    if not isinstance(error, discord.Forbidden) and (pause := next(retries, None)):
                        self._changed.add(crew_id)
                        await asyncio.sleep(pause)
        finally:
            del self._keepers[crew_id]

    async def _edit(self, guild_id: int, crew_id: str) -> None:
        if not (stale := await boards.if_stale(self.books, guild_id, crew_id)):
            return
        board, account = stale
        self._edited_at[crew_id] = self.books.clock()
        try:
            await self._message(board).edit(**_drawn(account).parts(editing=True))
        except discord.HTTPException as error:
            if error.code in _GONE:
                await boards.forget(self.books, board)
            elif error.code in _ASLEEP:
                self._asleep[crew_id] = board.channel_id, guild_id
            else:
                raise
        else:
            await boards.note_shown(self.books, board, account)


def _drawn(account: Account) -> Reply:
    """Without the names of people, which could not be erased from a message that stays up."""
    board = status(account)
    page = f" · {board.embed.footer.text}" if board.embed.footer.text else ""
    board.embed.set_footer(text=f"Live board, as of #{account.revision}{page}")
    return board
