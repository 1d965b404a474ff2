"""What the caller is to a crew, and so what they may do to it."""

from dataclasses import dataclass
from enum import IntEnum

from bot.records import CrewRecord, Listing, Member, Person
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal
from bot.rules.state.entry import Seat
from bot.rules.state.things import Sheet
from bot.rules.text import name_key
from bot.service.context import RequestContext
from bot.service.guards import need_unchanged
from bot.service.lookup import MayChange, NoCrew, WhichCrew, belongs, find_crew
from bot.store import people


class Level(IntEnum):
    ANYONE = 0
    PLAYER = 1
    WARDEN = 2


@dataclass(frozen=True)
class Access:
    record: CrewRecord
    person: Person | None
    level: Level
    plays: bool = False  # true of an admin who is seated as a player, though their level is Warden
    by_role: bool = False  # they play, but only for as long as they hold the crew's role

    @property
    def seat(self) -> Seat:
        return "player" if self.level is not Level.WARDEN else "both" if self.plays else "warden"

    def actor(self, members: list[Member]) -> Actor:
        # `played_by` can name a character who has been removed, or a person who has been erased.
        known = {member.id for member in members}
        players = {one.id: self.record.played_by.get(one.id) for one in self.record.crew.characters}
        played = frozenset(character for character, player in players.items() if player in known)
        own = frozenset(character for character in played if self.person and players[character] == self.person.id)
        taken = {name_key(one.name) for one in self.record.crew.characters}
        return Actor(
            warden=self.level is Level.WARDEN,
            player=self.plays,
            own=own,
            others=played - own,
            person=self.person.id if self.person else None,
            has_role=self.record.role_id is not None,
            sheets=tuple(
                Sheet(
                    id=member.id,
                    name=member.name + " (player)" * (name_key(member.name) in taken),
                    share=self.record.shares.get(member.id, "undecided"),
                )
                for member in players_among(members, self.record)
                if member.id not in players.values()
            ),
        )


def players_among(members: list[Member], record: CrewRecord) -> list[Member]:
    """The crew's list: those who were added as players, and those who have played by its role."""
    return [one for one in members if one.warden is False or (one.warden is None and one.id in record.shares)]


class NotInCrew(Refusal):
    pass


def level_in(ctx: RequestContext, crew: Listing) -> Level:
    if ctx.user.admin or crew.warden:
        return Level.WARDEN
    return Level.PLAYER if belongs(ctx, crew) else Level.ANYONE


async def read_access(
    ctx: RequestContext, needs: Level = Level.ANYONE, may_change: MayChange | None = None, *, restoring: bool = False
) -> Access:
    found = await find_crew(ctx, may_change, restoring=restoring)
    plays = belongs(ctx, found.listing) and not found.listing.warden
    by_role = plays and found.listing.warden is None
    access = Access(found.record(), found.person, level_in(ctx, found.listing), plays, by_role)
    if access.level < needs:
        raise await access_denied(ctx, access)
    return access


async def own_access(ctx: RequestContext) -> Access | None:
    """For reading the rules, which need no crew. It asks only between crews of this channel or of the caller's."""
    try:
        return await read_access(ctx)
    except NoCrew as doubt:
        crews = doubt.candidates if isinstance(doubt, WhichCrew) else []
        if any(belongs(ctx, crew) or ctx.is_in_a_channel_of(crew) for crew in crews):
            raise
        return None


async def access_if_any(ctx: RequestContext) -> Access | None:
    try:
        return await read_access(ctx)
    except NoCrew:
        return None


async def write_access(ctx: RequestContext, needs: Level) -> Access:
    """For changing the crew."""
    access = await read_access(ctx, needs, lambda crew: level_in(ctx, crew) >= needs and not crew.retired)
    if access.record.retired:
        raise Refusal(
            "**{}** is retired and read-only.",
            access.record.crew.name,
            advice="Its Warden can bring it back with `/crew restore`.",
        )
    need_unchanged(access.record, ctx.expected)
    return access


def need_admin(ctx: RequestContext, attempt: str) -> None:
    if not ctx.user.admin:
        raise Refusal(f"Only a server admin, with Manage Server, can {attempt}. Ask one of them.")


async def access_denied(ctx: RequestContext, access: Access, attempt: str = "do that") -> Refusal:
    wardens = [member.name for member in await people.of_crew(ctx.db, access.record) if member.warden][:3]
    ask = f"Ask {', '.join('**{}**' for _ in wardens)} or a server admin" if wardens else "Ask a server admin"
    if access.level is Level.ANYONE:
        message = f"You are not in **{{}}**, so you can only read its books. {ask} to let you in with `/player add`."
        return NotInCrew(message, access.record.crew.name, *wardens)
    message = f"Only the Warden of **{{}}** can {attempt}. {ask}, who can also make you a Warden with `/player add`."
    return Refusal(message, access.record.crew.name, *wardens)
