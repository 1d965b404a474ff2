"""Which crew a call is about, and what the caller is to it."""

from dataclasses import dataclass
from enum import IntEnum

from bot.rules.refusal import Refusal
from bot.rules.turn import Actor
from bot.service.call import Call
from bot.store import crews, people
from bot.store.crews import Account, Found
from bot.store.people import Person


class Level(IntEnum):
    ANYONE = 0
    PLAYER = 1
    WARDEN = 2


class NoCrew(Refusal):
    """The call names no crew, and none can be told from where it was made."""


@dataclass(frozen=True)
class Seat:
    account: Account
    person: Person | None
    level: Level

    @property
    def actor(self) -> Actor:
        played_by = self.account.played_by
        own = frozenset(key for key, player in played_by.items() if self.person and player == self.person.id)
        return Actor(warden=self.level is Level.WARDEN, own=own, others=frozenset(played_by) - own)


async def find_seat(call: Call, needs: Level = Level.ANYONE, *, retired: bool = False) -> Seat:
    """`retired` guesses among the retired crews instead of the active ones. A name finds either."""
    account, person, warden = await _find(call, retired)
    if call.admin or warden:
        level = Level.WARDEN
    else:
        level = Level.PLAYER if warden is False or account.role_id in call.role_ids else Level.ANYONE
    seat = Seat(account, person, level)
    if level < needs:
        raise await turned_away(call, seat)
    return seat


async def seat_if_any(call: Call) -> Seat | None:
    try:
        return await find_seat(call)
    except NoCrew:
        return None


async def active_seat(call: Call, needs: Level) -> Seat:
    """A seat from which the crew may be changed."""
    seat = await find_seat(call, needs)
    if seat.account.retired:
        raise Refusal("**{}** is retired and read-only. Its Warden can `/crew restore` it.", seat.account.crew.name)
    return seat


def need_admin(call: Call, deed: str) -> None:
    if not call.admin:
        raise Refusal(f"Only a server admin, with Manage Server, can {deed}. Ask one of them.")


async def turned_away(call: Call, seat: Seat, deed: str = "do that") -> Refusal:
    wardens = [member.name for member in await people.of_crew(call.db, seat.account.id) if member.warden][:3]
    ask = f"Ask {', '.join('**{}**' for _ in wardens)} or a server admin" if wardens else "Ask a server admin"
    if seat.level is Level.ANYONE:
        message = f"You are not in **{{}}**, so you can only read its books. {ask} to let you in with `/player add`."
    else:
        message = f"Only the Warden of **{{}}** can {deed}. {ask}, who can also make you a Warden with `/player add`."
    return Refusal(message, seat.account.crew.name, *wardens)


async def suggest_crews(call: Call, typed: str, *retired: bool) -> list[str]:
    """The caller's own first."""
    return await crews.suggested(call.db, call.guild_id, call.user.id, call.channel_id, call.role_ids, typed, *retired)


async def _find(call: Call, retired: bool) -> Found:
    asker = call.db, call.guild_id, call.user.id
    if call.crew_id is not None:
        for found in await crews.by_id(*asker, call.crew_id):
            return found
        raise Refusal("That crew is no longer in this server. `/crew list` shows the ones that are.")
    if call.crew_name is not None:
        for found in await crews.by_name(*asker, call.crew_name):
            return found
        raise Refusal("No crew here is called **{}**. `/crew list` shows them all.", call.crew_name)
    for channel_id in dict.fromkeys((call.channel_id, call.parent_id, None)):
        if not (candidates := await crews.nearby(*asker, channel_id, retired=retired, role_ids=None)):
            continue
        if len(candidates) > 1:
            candidates = await crews.nearby(*asker, channel_id, retired=retired, role_ids=call.role_ids)
        if len(candidates) == 1:
            return candidates[0]
        raise NoCrew("Which crew? More than one could be meant here. Run it again with the `crew` option.")
    if retired:
        raise NoCrew("This server has no retired crew.")
    raise NoCrew(
        "This server has no active crew. An admin can start one with `/crew register`. "
        "To roll without one, give a `score` to `/debtcheck` or `/outlawcheck`."
    )
