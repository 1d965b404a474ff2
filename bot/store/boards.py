"""Where each crew's board is, which revision it shows, and which old boards are still to be taken down."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from bot.records import Board
from bot.store.database import Database, Write
from bot.store.schema import boards, crews, old_boards


class Known(NamedTuple):
    crew_id: str
    guild_id: int
    message_id: int
    stale: bool


class OldBoard(NamedTuple):
    message_id: int
    guild_id: int
    channel_id: int


async def find(db: Database, crew_id: str) -> Board | None:
    return next((Board(**row) for row in await db.read(select(boards).where(boards.c.crew_id == crew_id))), None)


async def known(db: Database) -> list[Known]:
    stale = (boards.c.revision != crews.c.revision).label("stale")
    statement = (
        select(boards.c.crew_id, crews.c.guild_id, boards.c.message_id, stale).join(crews).where(~crews.c.hidden)
    )
    return [Known(**row) for row in await db.read(statement)]


async def old(db: Database) -> list[OldBoard]:
    return [OldBoard(**row) for row in await db.read(select(old_boards))]


def add(board: Board) -> Write:
    return Write(insert(boards).values(board._asdict()))


def retire(crew_id: str, message_id: int | None = None) -> tuple[Write, Write]:
    """Moves the crew's board, if it has one or has that one, to those that are to be taken down."""
    its = boards.c.crew_id == crew_id
    if message_id:
        its &= boards.c.message_id == message_id
    found = select(boards.c.message_id, crews.c.guild_id, boards.c.channel_id).join(crews).where(its)
    return Write(insert(old_boards).from_select(OldBoard._fields, found)), Write(delete(boards).where(its))


def shows(board: Board, revision: int) -> Write:
    same = boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id
    return Write(update(boards).where(*same).values(revision=revision))


def mark_stale(crew_id: str) -> Write:
    """For a change that makes no entry. The board is then redrawn at the next start, if not before."""
    return Write(update(boards).where(boards.c.crew_id == crew_id).values(revision=0))


def forget(board: Board) -> Write:
    return Write(delete(boards).where(boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id))


def forget_old(board: OldBoard) -> Write:
    return Write(delete(old_boards).where(old_boards.c.message_id == board.message_id))
