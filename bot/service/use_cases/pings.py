"""Who is pinged, under the house rule for play by post: whoever must answer."""

from bot.records import CrewRecord
from bot.rules.actions.checks import CallCheck
from bot.rules.engine.game import Game
from bot.rules.state.events import Added, Checked, Repeated
from bot.rules.state.matters import STOPS
from bot.rules.state.things import Condition, Thing, is_matter
from bot.service.context import RequestContext
from bot.service.unit_of_work import Pings
from bot.store import people

_MAX_PINGS = 50


async def pings_for(ctx: RequestContext, record: CrewRecord, game: Game) -> Pings:
    if not record.crew.house_rules.pings:
        return Pings()
    members, role_id = await people.of_crew(ctx.db, record), None
    opened = [event.thing for event in game.events if isinstance(event, Added | Repeated)]
    rolled_by_a_player = game.actor.player and any(isinstance(event, Checked) for event in game.events)
    players = [member for member in members if member.id in record.players]
    if isinstance(game.action, CallCheck):
        wanted, role_id = players, record.role_id
    elif any(is_matter(thing, *STOPS) for thing in opened):
        wanted = [player for player in players if record.seating.is_here(player.id, record.crew)]
    else:
        wanted = [
            one
            for one in members
            if one.membership == "warden" and rolled_by_a_player and any(map(_needs_a_name, opened))
        ]
    return Pings(tuple(one.user_id for one in wanted if one.user_id != ctx.user.user_id)[:_MAX_PINGS], role_id)


def _needs_a_name(thing: Thing) -> bool:
    return (isinstance(thing, Condition) and thing.kind == "lockout") or is_matter(thing, "nepotism", "consolidation")
