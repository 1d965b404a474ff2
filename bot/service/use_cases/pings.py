"""Who is pinged, under the house rule for play by post: whoever must act next."""

from bot.records import CrewRecord
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.law import Escape, PayBribe, RefuseBribe, ResistArrest, Surrender
from bot.rules.engine.game import Game
from bot.rules.state.events import Added, Checked, Event, Repeated, Wrote
from bot.rules.state.matters import CALLS, STOPS, TEMPTATIONS
from bot.rules.state.things import Fine, is_matter
from bot.service.context import RequestContext
from bot.service.unit_of_work import Pings
from bot.store import people

_MAX_PINGS = 50  # so that the mentions fit in a message

_ANSWERS_TO_THE_LAW = (PayBribe, RefuseBribe, Surrender, ResistArrest, Escape)


async def pings_for(ctx: RequestContext, record: CrewRecord, game: Game) -> Pings:
    if not record.crew.house_rules.pings:
        return Pings()
    members = await people.of_crew(ctx.db, record)
    user_ids = []
    if _is_for_the_wardens(game):
        user_ids += [member.user_id for member in members if member.membership == "warden"]
    is_for_the_players = any(_is_for_the_players(event) for event in game.events)
    if is_for_the_players:
        players = [member for member in members if member.id in record.players]
        user_ids += [player.user_id for player in players if record.seating.is_here(player.id, record.crew)]

    others = [user_id for user_id in user_ids if user_id != ctx.user.user_id]
    # Those who play by the role are not known by name until they first act, and until then only the role reaches them.
    pings_the_role = isinstance(game.action, CallCheck) or (is_for_the_players and not record.players)
    return Pings(tuple(others[:_MAX_PINGS]), record.role_id if pings_the_role else None)


def _is_for_the_wardens(game: Game) -> bool:
    """Whether a check failed or the law was answered, so that the Warden must say what happens next."""
    has_a_failed_check = any(isinstance(event, Checked) and not event.passed for event in game.events)
    return has_a_failed_check or isinstance(game.action, _ANSWERS_TO_THE_LAW)


def _is_for_the_players(event: Event) -> bool:
    """Whether the event is a letter, or opens something that waits for a player's answer."""
    if isinstance(event, Added | Repeated):
        return isinstance(event.thing, Fine) or is_matter(event.thing, *CALLS.values(), *STOPS, *TEMPTATIONS)
    return isinstance(event, Wrote)
