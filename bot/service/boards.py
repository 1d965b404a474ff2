"""Keeping track of boards. Drawing them is the ui's work."""

from bot.service.call import Books, Call
from bot.service.draft import in_turn
from bot.store import boards, crews
from bot.store.boards import Board, Known
from bot.store.crews import Account


@in_turn
async def hang(call: Call, board: Board) -> Board | None:
    """Returns the board that this one replaces."""
    old = await boards.find(call.db, board.crew_id)
    await call.db.commit(*boards.hang(board))
    return old


async def known(books: Books) -> list[Known]:
    return await boards.known(books.db)


async def if_stale(books: Books, guild_id: int, crew_id: str) -> tuple[Board, Account] | None:
    board = await boards.find(books.db, crew_id)
    for account, _, _ in await crews.by_id(books.db, guild_id, None, crew_id):
        if board and board.revision != account.revision:
            return board, account
    return None


async def note_shown(books: Books, board: Board, account: Account) -> None:
    await books.db.commit(boards.shows(board, account.revision))


async def forget(books: Books, board: Board) -> None:
    await books.db.commit(boards.forget(board))
