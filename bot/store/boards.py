"""Where each crew's board is, which revision it shows, and which old boards are still to be taken down."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.records import Board
from bot.store.database import Database, Write
from bot.store.schema import boards, crews, old_boards


class KnownBoard(NamedTuple):
    """A crew's board. It is `stale` if it shows another revision than the crew's."""

    crew_id: str
    guild_id: int
    message_id: int
    stale: bool


class OldBoard(NamedTuple):
    """A board that is no longer updated, and is still to be taken down."""

    message_id: int
    guild_id: int
    channel_id: int


async def find(db: Database, crew_id: str) -> Board | None:
    rows = await db.read(select(boards).where(boards.c.crew_id == crew_id))
    return Board(**rows[0]) if rows else None


async def known(db: Database) -> list[KnownBoard]:
    """Return the board of every crew that is not hidden."""
    stale = (boards.c.revision != crews.c.revision).label("stale")
    statement = (
        select(boards.c.crew_id, crews.c.guild_id, boards.c.message_id, stale).join(crews).where(~crews.c.hidden)
    )
    return [KnownBoard(**row) for row in await db.read(statement)]


async def old(db: Database) -> list[OldBoard]:
    return [OldBoard(**row) for row in await db.read(select(old_boards))]


def replace_with(board: Board) -> list[Write]:
    """Add the board, and list any other that its crew has to be taken down."""
    is_another = (boards.c.crew_id == board.crew_id) & (boards.c.message_id != board.message_id)
    return [*_move_to_old(is_another), Write(insert(boards).values(board._asdict()))]


def list_for_take_down(crew_id: str, message_id: int | None = None) -> tuple[Write, Write]:
    """Move the crew's board, if it has one, to the old boards, which are no longer updated and wait to be taken down.

    With `message_id`, the board is moved only if it is still that message.
    """
    is_the_board = boards.c.crew_id == crew_id
    if message_id:
        is_the_board &= boards.c.message_id == message_id
    return _move_to_old(is_the_board)


def _move_to_old(is_the_board: ColumnElement[bool]) -> tuple[Write, Write]:
    found = select(boards.c.message_id, crews.c.guild_id, boards.c.channel_id).join(crews).where(is_the_board)
    add_to_old = insert(old_boards).from_select(OldBoard._fields, found)
    remove = delete(boards).where(is_the_board)
    return Write(add_to_old), Write(remove)


def set_revision(board: Board, revision: int) -> Write:
    """Record which revision of the crew the board shows."""
    this_board = update(boards).where(boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id)
    return Write(this_board.values(revision=revision))


def mark_stale(crew_id: str) -> Write:
    """Have the board redrawn by the next start at the latest, after a change that does not move the revision."""
    return Write(update(boards).where(boards.c.crew_id == crew_id).values(revision=0))


def forget(board: Board) -> Write:
    return Write(delete(boards).where(boards.c.crew_id == board.crew_id, boards.c.message_id == board.message_id))


def forget_old(board: OldBoard) -> Write:
    return Write(delete(old_boards).where(old_boards.c.message_id == board.message_id))
