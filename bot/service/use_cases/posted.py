"""Keeping track of boards and of other posted messages. Drawing them is delivery's work."""

from collections.abc import Sequence

from bot.records import Board, CrewRecord, PostedMessage
from bot.service.context import RequestContext, Services
from bot.service.unit_of_work import serialized
from bot.store import boards, crews, messages, offers
from bot.store.boards import Known, OldBoard


@serialized
async def save_board(ctx: RequestContext, board: Board) -> None:
    await ctx.db.commit(*boards.retire(board.crew_id), boards.add(board))


async def known(services: Services) -> list[Known]:
    return await boards.known(services.db)


async def current(services: Services, guild_id: int, crew_id: str) -> CrewRecord | None:
    found = await crews.by_id(services.db, guild_id, None, crew_id)
    return found.record() if found else None


async def board_of(services: Services, crew_id: str) -> Board | None:
    return await boards.find(services.db, crew_id)


async def note_shown(services: Services, board: Board, record: CrewRecord) -> None:
    await services.db.commit(boards.shows(board, record.revision))


async def forget(services: Services, board: Board) -> None:
    await services.db.commit(boards.forget(board))


async def retire(services: Services, board: Board) -> None:
    await services.db.commit(*boards.retire(board.crew_id, board.message_id))


async def to_take_down(services: Services) -> list[OldBoard]:
    return await boards.old(services.db)


async def note_taken_down(services: Services, board: OldBoard) -> None:
    await services.db.commit(boards.forget_old(board))


async def remember_message(services: Services, message: PostedMessage) -> None:
    await services.db.commit(*messages.add(message))


async def posted_messages(services: Services, crew_id: str) -> list[PostedMessage]:
    return await messages.of_crew(services.db, crew_id)


async def crews_with_offers(services: Services) -> list[str]:
    return await offers.crews_with_public_ones(services.db)


async def update_messages(services: Services, kept: Sequence[PostedMessage], done: Sequence[PostedMessage]) -> None:
    if kept or done:
        await services.db.commit(*map(messages.save, kept), *map(messages.forget, done))
