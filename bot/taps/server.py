"""Taps that are about a server, and not one of its crews."""

from bot.delivery.response import Replace, Response
from bot.service.use_cases import reports, servers
from bot.taps.tap import Tap
from bot.views import crews, server


async def crew_list(tap: Tap) -> Response:
    """Turns to a page of the list of crews. A second argument, "all", asks for every crew that the caller can see."""
    page, *scope = tap.arguments
    found = await reports.crew_list(tap.ctx)
    return Replace(crews.crew_list(found, int(page), everything=any(scope)))


async def longest_idle(tap: Tap) -> Response:
    """Shows a page of the crews that have gone longest without playing."""
    found = await reports.longest_idle(tap.ctx)
    return Replace(crews.longest_idle(found, int(tap.arguments[0])))


async def clear_warden_role(tap: Tap) -> Response:
    return Replace(server.setup(await servers.set_warden_role(tap.ctx, None)))


async def erase(tap: Tap) -> Response:
    """Erases the caller's id and name. The only Warden of a crew is first asked whether they are sure."""
    is_sure = server.SURE in tap.arguments
    if not is_sure:
        crews_run_alone = await servers.crews_run_alone(tap.ctx)
        if crews_run_alone:
            return Replace(server.only_warden(crews_run_alone))
    crew_ids = await servers.erase_caller(tap.ctx)
    for crew_id in crew_ids:
        # The crew's board may show the name, so it is redrawn at once.
        tap.interaction.client.boards.refresh(tap.ctx.guild_id, crew_id, force=True)
    return Replace(server.erased())
