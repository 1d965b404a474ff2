"""Deciding what a tap does to the message that was tapped."""

from dataclasses import replace

import discord

from bot.delivery.render import controls_of
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.delivery.stale_buttons import still_live
from bot.service.permissions import latest_access
from bot.service.use_cases import reports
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
        if not needs_redrawing or _redraws_in_the_background(tap, tapped):
            return Post(reply)
        redrawn = await if_possible(_redrawn(tap, tapped))
        return PostAndRedraw(reply, redrawn) if redrawn and tap.ctx.trail.private_home is None else Post(reply)
    if isinstance(wanted, Replace):
        # Discord cannot turn a layout back into an ordinary message.
        return Replace(reply) if reply.layout or not tapped.flags.components_v2 else Post(reply)
    if isinstance(wanted, Post) and needs_redrawing and (redrawn := await if_possible(_redrawn(tap, tapped))):
        return PostAndRedraw(reply, redrawn)
    return wanted


def _redraws_in_the_background(tap: Tap, tapped: discord.Message) -> bool:
    """Many can tap one public message, so its edits take turns. But edits need access, and an answer does not."""
    client, guild_id, crew_id = tap.interaction.client, tap.ctx.guild_id, _crew_id(tap)
    if crew_id is None or not tap.interaction.app_permissions.view_channel:
        return False
    if client.boards.keeps(crew_id, tapped.id):
        client.boards.refresh(guild_id, crew_id, force=bool(tap.picked))
    elif tap.ctx.in_a_private_thread:  # which the bot may never have been added to
        return False
    else:
        client.stale_buttons.tapped(guild_id, crew_id, tapped, force=bool(tap.picked) or tapped.flags.components_v2)
    return True


def _crew_id(tap: Tap) -> str | None:
    return access.record.id if (access := tap.ctx.trail.access) else tap.ctx.crew_id


async def _redrawn(tap: Tap, tapped: discord.Message) -> Reply | NewRows | None:
    if _crew_id(tap) is None:
        return None
    record = (await latest_access(tap.ctx)).record
    if tapped.flags.components_v2:
        return console(await reports.console_data(tap.ctx.services, record))
    spent = TAKE_BACK.verb if tap.verb == TAKE_BACK.verb else None
    shown = [control for control in controls_of(tapped) if verb_of(control.custom_id) != spent]
    return NewRows(in_rows(await still_live(tap.ctx.services, record, shown, live_answers(record))))
