"""Deleting a crew for good. It works on a crew whose document cannot be read."""

from bot.records import Listing
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import loose_key
from bot.service.context import RequestContext, Services
from bot.service.lookup import find_crew
from bot.service.pacing import paced
from bot.service.permissions import need_admin
from bot.service.unit_of_work import commit_for_certain, serialized
from bot.store import boards, crews, ledger

_CHUNK = 200  # entries removed in one commit


async def to_delete(ctx: RequestContext, typed_name: str | None = None) -> Listing:
    """Find the crew that an admin wants to delete. `typed_name` is what they typed to confirm it."""
    need_admin(ctx, "delete a crew")
    found = await find_crew(ctx, may_change=lambda _: True)  # an admin may delete any crew
    crew = found.listing
    if typed_name is not None and loose_key(typed_name) != loose_key(crew.name):
        raise Refusal("**{}** is not the name of **{}**, so nothing was deleted.", typed_name, crew.name)
    return crew


@serialized
async def delete(ctx: RequestContext, exported_revision: int) -> Listing:
    """Delete the crew, unless it has changed since its export was handed over.

    This only hides it, so that it is gone at once. The caller must then call `erase` to remove its rows.
    """
    crew = await to_delete(ctx)
    if crew.revision != exported_revision:
        raise Stale(
            "**{}** has changed since that file was made, so it was not deleted. `/crew delete` makes a new one.",
            crew.name,
        )

    async def is_gone() -> bool:
        return await crews.by_id(ctx.services.db, ctx.guild_id, None, crew.id) is None

    writes = [
        *boards.list_for_take_down(crew.id),
        crews.hide(crew.id),
        crews.forget_people_without_crews(ctx.guild_id),
    ]
    await commit_for_certain(ctx, writes, is_gone)
    ctx.trail.saved = True
    return crew


async def erase(services: Services, crew_id: str) -> None:
    """Remove a hidden crew's rows, a few at a time so that a long log holds up no other server."""
    db = services.db
    last = await ledger.last_number(db, crew_id)
    for number in range(last - _CHUNK, 0, -_CHUNK):
        await paced(db.commit(ledger.remove_above(crew_id, number)))
    await db.commit(crews.remove_hidden(crew_id))  # the remaining entries go with it
    await db.scrub()
