"""Taps that answer something open."""

from bot.cogs.taps import Tap, on_tap
from bot.rules.warden import Dismiss
from bot.service import play
from bot.ui import results
from bot.ui.message import Reply


@on_tap("offer")
async def take_offer(tap: Tap) -> Reply:
    return results.result(await play.take_offer(tap.call, tap.arguments[0]))


@on_tap("dismiss")
async def dismiss(tap: Tap) -> Reply:
    return results.result(await play.act(tap.call, Dismiss(id=tap.arguments[0])))
