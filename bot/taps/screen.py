"""Deciding what a tap does to the message that was tapped."""

from dataclasses import replace

import discord

from bot.delivery.render import controls_of
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.delivery.stale_buttons import still_live
from bot.service.permissions import latest_access
from bot.service.use_cases import reports
from bot.taps.tap import Tap, if_possible
from bot.views.buttons.answers import TAKE_BACK
from bot.views.buttons.controls import live_answers
from bot.views.console import console
from bot.views.message import NewRows, Reply, in_rows
from bot.views.verbs import verb_of


async def arrange(tap: Tap, wanted: Post | Replace | PostAndRedraw, *, outdated: bool) -> Response:
    """Returns the response that the handler wanted, as far as the tapped message allows it.

    `outdated` says that the tapped message no longer matches the books, and so needs redrawing.
    """
    if isinstance(wanted, Replace):
        # A replacement is only for whoever tapped, even where it has to be sent as a new message.
        wanted = Replace(replace(wanted.reply, private=True))
    tapped = tap.interaction.message
    if tapped is None:  # a form that a command opened
        return Post(wanted.reply)

    # A menu goes on showing what was picked, and that option cannot be picked again until the menu is redrawn.
    needs_redrawing = outdated or bool(tap.picked)
    if tapped.flags.ephemeral:
        return await _arrange_for_private_message(tap, tapped, wanted, needs_redrawing=needs_redrawing)
    return await _arrange_for_public_message(tap, tapped, wanted.reply, needs_redrawing=needs_redrawing)


async def _arrange_for_private_message(
    tap: Tap, tapped: discord.Message, wanted: Post | Replace | PostAndRedraw, *, needs_redrawing: bool
) -> Response:
    """Only whoever tapped can see the message, so the handler may replace or redraw it as it likes."""
    if isinstance(wanted, Replace) and _is_a_layout(tapped) and not wanted.reply.layout:
        return Post(wanted.reply)  # Discord cannot turn a layout back into an ordinary message
    if isinstance(wanted, Post) and needs_redrawing:
        redrawn = await if_possible(_redrawn(tap, tapped))
        if redrawn is not None:
            return PostAndRedraw(wanted.reply, redrawn)
    return wanted


async def _arrange_for_public_message(
    tap: Tap, tapped: discord.Message, reply: Reply, *, needs_redrawing: bool
) -> Response:
    """Others are reading the message, so it is at most brought up to date, and the reply is always a new message."""
    if not needs_redrawing:
        return Post(reply)
    crew_id = _crew_id(tap)
    if crew_id is None:
        return Post(reply)

    # Many people can tap one public message at once. Background edits are queued, so an older one cannot land last.
    if _can_edit_in_the_background(tap, tapped, crew_id):
        _redraw_in_the_background(tap, tapped, crew_id)
        return Post(reply)

    redrawn = await if_possible(_redrawn(tap, tapped))
    if redrawn is None:
        return Post(reply)
    # Reading the crew to redraw it can be what sets `must_stay_private`, so this test must come after that.
    if tap.ctx.trail.must_stay_private:
        return Post(reply)  # a private crew is never drawn onto a public message outside its channels
    return PostAndRedraw(reply, redrawn)


def _can_edit_in_the_background(tap: Tap, tapped: discord.Message, crew_id: str) -> bool:
    """Whether the bot has access to the channel. An edit needs that, unless it is made as the answer to the tap."""
    if not tap.interaction.app_permissions.view_channel:
        return False
    if tap.interaction.client.boards.is_board(crew_id, tapped.id):
        return True  # the bot posted it as an ordinary message, which took the same access
    return not tap.ctx.in_a_private_thread  # the bot may never have been added to the thread


def _redraw_in_the_background(tap: Tap, tapped: discord.Message, crew_id: str) -> None:
    client = tap.interaction.client
    used_a_menu = bool(tap.picked)
    if client.boards.is_board(crew_id, tapped.id):
        client.boards.refresh(tap.ctx.guild_id, crew_id, force=used_a_menu)
    else:
        # A console's text can be out of date even when none of its buttons is.
        force = used_a_menu or _is_a_layout(tapped)
        client.stale_buttons.on_tap(tap.ctx.guild_id, crew_id, tapped, force=force)


def _is_a_layout(message: discord.Message) -> bool:
    """Whether the message is made only of components, as consoles and cards are."""
    return message.flags.components_v2


def _crew_id(tap: Tap) -> str | None:
    """Returns the id of the crew that the request reached, or else of the one that the custom id names."""
    access = tap.ctx.trail.access
    if access:
        return access.record.id
    return tap.ctx.crew_id


async def _redrawn(tap: Tap, tapped: discord.Message) -> Reply | NewRows | None:
    """Returns a fresh console for a layout, and for any other message the controls that still work.

    It returns None if the tap is about no crew.
    """
    if _crew_id(tap) is None:
        return None
    access = await latest_access(tap.ctx)
    record = access.record
    if _is_a_layout(tapped):
        return console(await reports.console_data(tap.ctx.services, record))

    controls = controls_of(tapped)
    if tap.verb == TAKE_BACK.verb:  # it works once, but it is neither an offer nor an answer, so `still_live` keeps it
        controls = [control for control in controls if verb_of(control.custom_id) != TAKE_BACK.verb]
    remaining = await still_live(tap.ctx.services, record, controls, live_answers(record))
    return NewRows(in_rows(remaining))
