"""Keeping track of boards and of other posted messages. Drawing them is delivery's work."""

from collections.abc import Sequence

from bot.records import Board, CrewRecord, PostedMessage
from bot.service.context import RequestContext, Services
from bot.service.unit_of_work import commit_for_certain, serialized
from bot.store import boards, crews, messages, offers
from bot.store.boards import KnownBoard, OldBoard


@serialized
async def save_board(ctx: RequestContext, board: Board) -> None:
    """Make this the crew's board. Any board that it had before is listed to be taken down."""

    async def is_saved() -> bool:
        found = await board_of(ctx.services, board.crew_id)
        return found is not None and found.message_id == board.message_id

    await commit_for_certain(ctx, boards.replace_with(board), is_saved)


async def known_boards(services: Services) -> list[KnownBoard]:
    """Return every crew's board, and whether it is out of date."""
    return await boards.known(services.db)


async def current_crew(services: Services, guild_id: int, crew_id: str) -> CrewRecord | None:
    """Return the crew as it is now, or None if it has been deleted. Nobody's permission is checked."""
    found = await crews.by_id(services.db, guild_id, None, crew_id)
    return found.record() if found else None


async def board_of(services: Services, crew_id: str) -> Board | None:
    return await boards.find(services.db, crew_id)


async def note_shown(services: Services, board: Board, record: CrewRecord) -> None:
    """Record that the board now shows that revision of the crew."""
    await services.db.commit(boards.set_revision(board, record.revision))


async def forget(services: Services, board: Board) -> None:
    """Stop tracking a board, without listing it to be taken down."""
    await services.db.commit(boards.forget(board))


async def list_for_take_down(services: Services, board: Board) -> None:
    """Stop updating a board, and list it to be taken down."""
    await services.db.commit(*boards.list_for_take_down(board.crew_id, board.message_id))


async def to_take_down(services: Services) -> list[OldBoard]:
    return await boards.old(services.db)


async def note_taken_down(services: Services, board: OldBoard) -> None:
    await services.db.commit(boards.forget_old(board))


async def remember_message(services: Services, message: PostedMessage) -> None:
    """Track a public message, so that its buttons can be removed once they are answered."""
    await services.db.commit(*messages.add(message))


async def posted_messages(services: Services, crew_id: str) -> list[PostedMessage]:
    return await messages.of_crew(services.db, crew_id)


async def crews_with_offers(services: Services) -> list[str]:
    """Return the ids of the crews that have a public offer stored."""
    return await offers.crews_with_public_ones(services.db)


async def update_messages(services: Services, kept: Sequence[PostedMessage], done: Sequence[PostedMessage]) -> None:
    """Save the buttons that are left on the `kept` messages, and stop tracking those that are `done`."""
    writes = [messages.save(message) for message in kept]
    writes += [messages.forget(message) for message in done]
    if writes:
        await services.db.commit(*writes)
