"""A crew's place in its server: registering it, and editing its name, channel and role."""

from bot.rules.crew import Crew
from bot.rules.dice import Dice, random_id
from bot.rules.events import Remarked
from bot.rules.model import Score
from bot.rules.refusal import Refusal
from bot.rules.text import Name
from bot.rules.turn import Request
from bot.rules.warden import EditCrew
from bot.service.call import Call, User
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.play import decide, record, seat_for
from bot.service.seats import Level, Seat
from bot.store import crews, people, servers
from bot.store.crews import Account

MAX_CREWS = 2000


class Registration(Request):
    name: Name
    debt: Score = 0
    outlaw: Score = 0
    creditor: Name | None = None


@in_turn
async def register(
    call: Call,
    form: Registration,
    warden: User | None = None,
    role_id: int | None = None,
    channel_id: int | None = None,
) -> Receipt:
    draft = await open_account(call, Crew(**form.model_dump()))
    draft.edit(role_id=role_id, channel_id=channel_id or call.channel_id)
    if warden and warden.id != call.user.id:
        draft.seat(await draft.person(warden), warden=True)
    if not (call.admin and draft.events):  # an admin can run any crew, while anyone else needs the seat
        draft.seat(draft.author, warden=True)
    if form.debt == 0 and form.outlaw and not 5 <= form.outlaw <= 15:
        draft.events.append(Remarked(remark="outlaw_hint"))
    return await draft.commit("Crew registered")


async def may_register(call: Call) -> bool:
    return call.admin or await servers.warden_role(call.db, call.guild_id) in call.role_ids


async def need_registrar(call: Call) -> None:
    if not await may_register(call):
        raise Refusal(
            "Only a server admin, with Manage Server, can bring in a crew. "
            "Ask one to do it with you as its `warden`, or to open this to your role with `/setup`."
        )


async def open_account(call: Call, crew: Crew) -> Draft:
    await need_registrar(call)
    await _need_free_name(call, crew.name)
    if await crews.count(call.db, call.guild_id) >= MAX_CREWS:
        raise Refusal(f"A server can hold at most {MAX_CREWS:,} crews. An admin can make room with `/crew delete`.")
    account = Account(random_id(call.books.chance), call.guild_id, call.channel_id, crew)
    return Draft(call, Seat(account, await people.find(call.db, call.guild_id, call.user.id), Level.WARDEN))


@in_turn
async def edit(
    call: Call, change: EditCrew, role_id: int | None = None, channel_id: int | None = None, clear_role: bool = False
) -> Receipt:
    seat, dice = await seat_for(call, change), Dice(call.books.chance)
    account, draft = seat.account, Draft(call, seat)
    if role_id and clear_role:
        raise Refusal("Give either `role` or `clear_role`, not both.")
    if change.name:
        await _need_free_name(call, change.name, account.id)
    outcome = await decide(call, seat, change, dice)
    if channel_id and channel_id != account.channel_id:
        draft.edit(channel_id=channel_id)
        draft.events.append(Remarked(remark="new_channel"))
    if (role_id or clear_role) and role_id != account.role_id:
        draft.edit(role_id=role_id)
        draft.events.append(Remarked(remark="new_role" if role_id else "no_role"))
    if not outcome.events and not draft.events:
        raise Refusal("That would change nothing. Give a new `name`, `creditor`, `role` or `channel`.")
    return await record(draft, change, outcome, dice)


async def _need_free_name(call: Call, name: str, owner: str | None = None) -> None:
    for account, _, _ in await crews.by_name(call.db, call.guild_id, call.user.id, name):
        if account.id != owner:
            kind = "retired crew" if account.retired else "crew"
            raise Refusal(f"This server already has a {kind} called **{{}}**. Give another `name`.", account.crew.name)
