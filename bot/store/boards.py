"""Where each crew's board is, and which revision it shows."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from bot.store.database import Database, Write
from bot.store.schema import boards, crews


class Board(NamedTuple):
    crew_id: str
    channel_id: int
    message_id: int
    revision: int


class Known(NamedTuple):
    crew_id: str
    guild_id: int
    message_id: int
    stale: bool


async def find(db: Database, crew_id: str) -> Board | None:
    return next((Board(**row) for row in await db.read(select(boards).where(boards.c.crew_id == crew_id))), None)


async def known(db: Database) -> list[Known]:
    stale = (boards.c.revision != crews.c.revision).label("stale")
    statement = select(boards.c.crew_id, crews.c.guild_id, boards.c.message_id, stale).join(crews)
    return [Known(**row) for row in await db.read(statement)]


def hang(board: Board) -> tuple[Write, Write]:
    return Write(delete(boards).where(boards.c.crew_id == board.crew_id)), Write(insert(boards).values(board._asdict()))


def shows(board: Board, revision: int) -> Write:
    same = boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id
    return Write(update(boards).where(*same).values(revision=revision))


def forget(board: Board) -> Write:
    return Write(delete(boards).where(boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id))
