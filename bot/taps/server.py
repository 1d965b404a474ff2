"""Taps that are about a server, and not one of its crews."""

from bot.delivery.response import Replace, Response
from bot.service.use_cases import reports, servers
from bot.taps.tap import Tap
from bot.views import crews, server


async def crew_list(tap: Tap) -> Response:
    page, *scope = tap.arguments
    return Replace(crews.crew_list(await reports.crew_list(tap.ctx), int(page), everything=any(scope)))


async def longest_idle(tap: Tap) -> Response:
    return Replace(crews.longest_idle(await reports.longest_idle(tap.ctx), int(tap.arguments[0])))


async def clear_warden_role(tap: Tap) -> Response:
    return Replace(server.setup(await servers.set_warden_role(tap.ctx, None)))


async def erase(tap: Tap) -> Response:
    if server.SURE not in tap.arguments and (run_alone := await servers.crews_run_alone(tap.ctx)):
        return Replace(server.only_warden(run_alone))
    for crew_id in await servers.erase_caller(tap.ctx):
        tap.interaction.client.boards.refresh(tap.ctx.guild_id, crew_id, force=True)
    return Replace(server.erased())
