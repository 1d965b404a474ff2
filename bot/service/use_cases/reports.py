"""Reading a crew's books."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.records import CrewRecord, Listing, Logged
from bot.rules.refusal import Refusal
from bot.service.context import RequestContext, Services
from bot.service.lookup import visible_crews
from bot.service.names import player_names
from bot.service.permissions import need_admin
from bot.service.registrars import Registrars, registrars
from bot.service.unit_of_work import Receipt
from bot.store import ledger, people

LOG_PAGE = 6  # entries


@dataclass(frozen=True)
class LogPage:
    """One page of a crew's log, with the names of the people in it."""

    record: CrewRecord
    entries: list[Logged]  # newest first
    names: Mapping[str, str]


class ConsoleData(NamedTuple):
    """What a console is drawn from."""

    record: CrewRecord
    absent_players: Sequence[str] = ()  # the names of those with no character who are away


class CrewList(NamedTuple):
    """The crews of a server that the caller may see."""

    public: list[Listing]  # these may be shown in this channel
    private: list[Listing]  # the caller may see these, but not everyone in this channel may
    admin: bool  # the caller is an admin
    registrars: Registrars


class IdleCrew(NamedTuple):
    """A line of the list of idle crews."""

    listing: Listing
    wardens: list[str]  # their names
    registered_at: float | None  # only for a crew that has never played


async def crew_list(ctx: RequestContext) -> CrewList:
    retired_last = sorted(await visible_crews(ctx), key=lambda crew: crew.retired)
    public = [crew for crew in retired_last if ctx.may_show(crew)]
    private = [crew for crew in retired_last if not ctx.may_show(crew)]
    return CrewList(public, private, ctx.user.admin, await registrars(ctx))


async def longest_idle(ctx: RequestContext) -> list[IdleCrew]:
    """Return the crews, starting with the one that has gone longest without play, or since its registration."""
    need_admin(ctx, "see which crews are idle")
    wardens = await people.wardens_by_crew(ctx.db, ctx.guild_id)
    registered_at = await ledger.first_times_of_unplayed_crews(ctx.db, ctx.guild_id)
    crews = [IdleCrew(crew, wardens.get(crew.id, []), registered_at.get(crew.id)) for crew in await visible_crews(ctx)]
    return sorted(crews, key=lambda idle: idle.listing.played_at or idle.registered_at or 0)


async def console_data(services: Services, record: CrewRecord) -> ConsoleData:
    away = record.seating.players_away(record.crew)
    names = await player_names(services.db, record, away)
    return ConsoleData(record, [names[person] for person in away if person in names])


async def log(ctx: RequestContext, record: CrewRecord, last: int | None = None) -> LogPage:
    """Return the page of the log that ends at entry `last`, or at the newest."""
    if not last or last > record.revision:
        last = record.revision
    entries = await ledger.between(ctx.db, record.id, last - LOG_PAGE + 1, last)
    return LogPage(record, entries[::-1], await _names(ctx, entries))


async def entry(ctx: RequestContext, record: CrewRecord, number: int) -> Receipt:
    """Return one entry, ready to be shown as a result. The receipt has the crew as it is now."""
    found = await ledger.between(ctx.db, record.id, number, number)
    if not found:
        raise Refusal("That entry is no longer in the books.")
    return Receipt(record, found[0], await _names(ctx, found))


async def _names(ctx: RequestContext, entries: Iterable[Logged]) -> dict[str, str]:
    """Return the names of the people in those entries, by person id."""
    ids = {person for logged in entries for person in logged.entry.people}
    return await people.names(ctx.db, ctx.guild_id, ids)
