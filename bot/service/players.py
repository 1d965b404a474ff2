"""Letting people into a crew, and out of it."""

from collections.abc import Sequence

from bot.rules.dice import Dice
from bot.rules.events import Seated
from bot.rules.refusal import Refusal
from bot.rules.roster import AddCharacter, EditCharacter
from bot.rules.things import Character
from bot.service.call import Call, User
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.play import decide, record, seat_for
from bot.service.seats import Level, active_seat, find_seat, turned_away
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


@in_turn
async def enrol(call: Call, action: AddCharacter | EditCharacter, player: User | None = None) -> Receipt:
    """Add or edit a character. Naming its player also lets them into the crew."""
    seat, dice = await seat_for(call, action), Dice(call.books.chance)
    adding = isinstance(action, AddCharacter)
    if seat.level is not Level.WARDEN:
        if player and not (adding and player.id == call.user.id):
            raise await turned_away(call, seat, "say who plays a character")
        player = call.user if adding else None
    outcome, draft = await decide(call, seat, action, dice), Draft(call, seat)
    if player:
        await _cast(draft, player, action.subject(seat.account.crew, outcome.crew))
    return await record(draft, action, outcome, dice)


async def _cast(draft: Draft, player: User, character: Character) -> None:
    person, account = await draft.person(player), draft.account
    seated = {member.id for member in await people.of_crew(draft.call.db, account.id)}
    if person.id not in seated and player.id != draft.call.user.id:  # whoever is in by a role must be able to lose it
        draft.writes.append(people.seat(account.id, person.id, warden=False))
    draft.edit(played_by={**account.played_by, character.id: person.id})
    draft.events.append(Seated(person=person.id, seat="player", character=character.name))
