"""Who is pinged, under the house rule for play by post: whoever may be waiting for this."""

from bot.records import CrewRecord
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.law import Escape, PayBribe, RefuseBribe, ResistArrest, Surrender
from bot.rules.actions.unnamed import NameJob
from bot.rules.engine.game import Game
from bot.rules.state.events import Added, Changed, Checked, Event, Remarked, Repeated, Wrote
from bot.rules.state.matters import CALLS, STOPS, TEMPTATIONS
from bot.rules.state.things import Fine, Job, is_matter
from bot.service.context import RequestContext
from bot.service.unit_of_work import Pings
from bot.store import people

_MAX_PINGS = 50  # so that the mentions fit in a message
_ANSWERS_TO_THE_LAW = (PayBribe, RefuseBribe, Surrender, ResistArrest, Escape)


async def pings_for(ctx: RequestContext, record: CrewRecord, game: Game, events: list[Event]) -> Pings:
    """`events` are the whole entry's, which has the use case's own besides those of the game."""
    if not record.crew.house_rules.pings:
        return Pings()
    members = await people.of_crew(ctx.db, record)

    user_ids = []
    if _is_for_the_wardens(game):
        user_ids += [member.user_id for member in members if member.membership == "warden"]
    is_for_the_players = isinstance(game.action, NameJob) or any(_is_for_the_players(event) for event in events)
    if is_for_the_players:
        players = [member for member in members if member.id in record.players]
        user_ids += [player.user_id for player in players if record.seating.is_here(player.id, record.crew)]
    others = [user_id for user_id in user_ids if user_id != ctx.user.user_id]

    counts_on_the_role = isinstance(game.action, CallCheck) or any(_sets_up_pings(event) for event in events)
    return Pings(
        user_ids=tuple(others[:_MAX_PINGS]),
        role_id=record.role_id if is_for_the_players else None,  # only the role reaches those who have yet to play
        role_to_check=record.role_id if counts_on_the_role else None,
    )


def _is_for_the_wardens(game: Game) -> bool:
    """Whether a player has acted for the crew, a check has failed, or the law has been answered."""
    action = game.action
    if game.actor.player and action.for_players and not action.is_upkeep:
        return True
    return isinstance(action, _ANSWERS_TO_THE_LAW) or any(_is_a_failed_check(event) for event in game.events)


def _is_for_the_players(event: Event) -> bool:
    """Whether the event is a letter, a failed check, a job, or something that waits for a player's answer."""
    match event:
        case Added(thing=thing) | Repeated(thing=thing):
            return isinstance(thing, Fine | Job) or is_matter(thing, *CALLS.values(), *STOPS, *TEMPTATIONS)
        case Changed(field="title", thing=Job(unnamed_row=str())):  # an edit can name a job too
            return True
    return isinstance(event, Wrote) or _is_a_failed_check(event)


def _is_a_failed_check(event: Event) -> bool:
    return isinstance(event, Checked) and not event.passed


def _sets_up_pings(event: Event) -> bool:
    return event == Remarked(remark="new_role") or (isinstance(event, Changed) and event.field == "pings")
