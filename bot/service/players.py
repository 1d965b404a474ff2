"""Letting people into a crew, and out of it."""

from collections.abc import Sequence

from bot.rules.events import Seated
from bot.rules.refusal import Refusal
from bot.service.call import Call, User
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.seats import Level, active_seat, find_seat
from bot.store import people


@in_turn
async def add_players(call: Call, users: Sequence[User], warden: bool | None = None) -> Receipt:
    """Without `warden`, newcomers become players and everyone else keeps their seat."""
    seat = await active_seat(call, Level.WARDEN)
    draft = Draft(call, seat)
    seated = {member.id: member.warden for member in await people.of_crew(call.db, seat.account.id)}
    for user in users:
        person = await draft.person(user)
        if person.id not in seated or warden not in (None, seated[person.id]):
            draft.seat(person, warden=bool(warden))
    if not draft.events:
        raise Refusal("Already in the crew: {}. `/crew status` shows who is.", ", ".join(user.name for user in users))
    return await draft.commit("Welcome aboard")


@in_turn
async def remove_player(call: Call, user: User) -> Receipt:
    seat = await (find_seat(call) if user.id == call.user.id else active_seat(call, Level.WARDEN))
    draft = Draft(call, seat)
    person = await draft.person(user)
    if all(member.id != person.id for member in await people.of_crew(call.db, seat.account.id)):
        by_role = " Whoever holds the crew's role stays in until they lose the role." if seat.account.role_id else ""
        raise Refusal("**{}** was never added to **{}**." + by_role, user.name, seat.account.crew.name)
    draft.writes.append(people.unseat(seat.account.id, person.id))
    draft.edit(played_by={key: player for key, player in seat.account.played_by.items() if player != person.id})
    draft.events.append(Seated(person=person.id, seat="none"))
    return await draft.commit("Player removed")
