"""Deciding what a tap does to the message that was tapped."""

from dataclasses import replace

import discord

from bot.delivery.render import controls_of
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.delivery.stale_buttons import still_live
from bot.service.permissions import latest_access
from bot.taps.tap import Tap, if_possible
from bot.views.buttons.answers import TAKE_BACK, live_answers
from bot.views.console import console
from bot.views.message import NewRows, Reply, in_rows
from bot.views.verbs import verb_of


async def arrange(tap: Tap, wanted: Post | Replace | PostAndRedraw, *, outdated: bool) -> Response:
    """What the handler wanted, as far as that message allows. One that is `outdated` is brought up to date.

    So is one whose menu was used, or the same option could not be picked again.
    """
    tapped, needs_redrawing = tap.interaction.message, outdated or bool(tap.picked)
    reply = replace(wanted.reply, private=True) if isinstance(wanted, Replace) else wanted.reply
    if tapped is None:
        return Post(reply)
    if not tapped.flags.ephemeral:
        if needs_redrawing:
            _redraw_in_the_background(tap, tapped)
        return Post(reply)
    if isinstance(wanted, Replace):
        # Discord cannot turn a layout back into an ordinary message.
        return Replace(reply) if reply.layout or not tapped.flags.components_v2 else Post(reply)
    if isinstance(wanted, Post) and needs_redrawing and (redrawn := await if_possible(_redrawn(tap, tapped))):
        return PostAndRedraw(reply, redrawn)
    return wanted


def _redraw_in_the_background(tap: Tap, tapped: discord.Message) -> None:
    """Many people can tap one public message, so its edits take turns."""
    client, guild_id, access = tap.interaction.client, tap.ctx.guild_id, tap.ctx.trail.access
    if (crew_id := access.record.id if access else tap.ctx.crew_id) is None:
        return
    if client.boards.keeps(crew_id, tapped.id):
        client.boards.refresh(guild_id, crew_id, force=bool(tap.picked))
    elif tap.interaction.app_permissions.view_channel:
        client.stale_buttons.tapped(guild_id, crew_id, tapped, force=bool(tap.picked) or tapped.flags.components_v2)


async def _redrawn(tap: Tap, tapped: discord.Message) -> Reply | NewRows | None:
    if tap.ctx.crew_id is None:
        return None
    record = (await latest_access(tap.ctx)).record
    if tapped.flags.components_v2:
        return console(record)
    spent = TAKE_BACK.verb if tap.verb == TAKE_BACK.verb else None
    shown = [control for control in controls_of(tapped) if verb_of(control.custom_id) != spent]
    return NewRows(in_rows(await still_live(tap.ctx.services, record, shown, live_answers(record))))
