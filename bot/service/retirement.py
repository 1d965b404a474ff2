"""The end of a crew: retiring it, restoring it, and deleting it."""

from bot.rules.events import Remarked
from bot.rules.refusal import Refusal
from bot.rules.text import name_key
from bot.service import reports
from bot.service.call import Call
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.reports import History
from bot.service.seats import Level, active_seat, find_seat, need_admin
from bot.store import boards, crews
from bot.store.boards import Board
from bot.store.crews import Account


@in_turn
async def retire(call: Call) -> Receipt:
    draft = Draft(call, await active_seat(call, Level.WARDEN))
    draft.edit(retired=True)
    draft.events.append(Remarked(remark="retired"))
    return await draft.commit("Crew retired")


@in_turn
async def restore(call: Call) -> Receipt:
    draft = Draft(call, await find_seat(call, Level.WARDEN, retired=True))
    if not draft.account.retired:
        raise Refusal("**{}** is not retired, so there is nothing to restore.", draft.account.crew.name)
    draft.edit(retired=False)
    draft.events.append(Remarked(remark="restored"))
    return await draft.commit("Crew restored")


async def doomed(call: Call) -> Account:
    need_admin(call, "delete a crew")
    return (await find_seat(call)).account


async def last_history(call: Call, typed_name: str) -> History:
    name = (await doomed(call)).crew.name
    if name_key(typed_name) != name_key(name):
        raise Refusal("**{}** is not the name of **{}**, so nothing was deleted.", typed_name, name)
    return await reports.history(call)


@in_turn
async def delete(call: Call, exported: Account) -> Board | None:
    """Only if the export that was handed over is still whole. Returns the board to take down."""
    need_admin(call, "delete a crew")
    draft = Draft(call, await find_seat(call))
    if draft.account.revision != exported.revision:
        raise Refusal(
            "The crew changed while its export was on the way, so it was not deleted. Run `/crew delete` again."
        )
    board = await boards.find(call.db, exported.id)
    draft.writes += crews.remove(exported)
    await draft.commit("Crew deleted")
    return board
