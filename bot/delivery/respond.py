"""The one reply path, for commands, buttons, menus and forms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.delivery.bot_base import Interaction
from bot.delivery.context import trail_of
from bot.delivery.exchange import Exchange, report_bug
from bot.delivery.response import Post, PostAndRedraw, Response
from bot.errors import Damaged, Unavailable
from bot.rules.refusal import Refusal
from bot.service.context import Trail
from bot.service.unit_of_work import Pings, Redelivered, Restarting
from bot.views import notices
from bot.views.message import Form, Reply

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[Response]]


async def respond(interaction: Interaction, work: Work, *, private: bool = False) -> None:
    """Does the work and delivers its response, or else the refusal or error that it raised.

    `private` says that the response is expected to be private. If the work is slow, its placeholder is private too.
    A change that is made outside the crew's channels is also posted in its home.
    """
    answering = interaction.client.answering
    if interaction.id in answering:  # Discord has delivered the same interaction twice
        return
    finished = asyncio.get_running_loop().create_future()
    answering[interaction.id] = finished
    try:
        exchange = Exchange(interaction, private)
        with exchange.deferring_if_slow():
            response = await _outcome(interaction, work)
            if response is None:
                return
            if not isinstance(response, Form):
                reply = _with_allowed_pings(interaction, response.reply)
                reply = await _also_posted_at_home(exchange, reply)
                if trail_of(interaction).must_stay_private:
                    reply = replace(reply, private=True)
                response = response._replace(reply=reply)
        await exchange.deliver(response)
    finally:
        del answering[interaction.id]
        finished.set_result(None)


async def _outcome(interaction: Interaction, work: Work) -> Response | None:
    """Returns the work's response, or one that says why it failed, or None if the interaction was acted on before."""
    try:
        if interaction.client.shutting_down:
            raise Restarting
        response = await work()
        if trail_of(interaction).saved:
            _check_that_it_renders(interaction, response)
        return response
    except Redelivered:
        return None
    except Refusal as refusal:
        return Post(notices.refused(refusal))
    except Unavailable as error:
        return Post(_report_outage(error, trail_of(interaction)))
    except Exception as error:
        return Post(report_bug(error, trail_of(interaction)))


def _report_outage(error: Unavailable, trail: Trail) -> Reply:
    """Logs that the database failed, and returns the reply that says so."""
    if trail.saved:  # a read failed after the commit, so "nothing was changed" would be untrue
        return report_bug(error, trail)
    if isinstance(error, Damaged):
        log.error("The database is damaged: %s. Run `debtbot doctor`, and `debtbot restore` to list backups", error)
    else:
        log.error("The database is unavailable: %r", error)
    return notices.unavailable(error)


def _check_that_it_renders(interaction: Interaction, response: Response) -> None:
    """Renders the response and throws the result away, so that a bug raises before anything has been sent."""
    assert not isinstance(response, Form), "a form opens before anything is saved"
    renderer = interaction.client.renderer
    renderer.message(response.reply)
    if isinstance(response, PostAndRedraw):
        renderer.message(response.tapped)


async def _also_posted_at_home(exchange: Exchange, reply: Reply) -> Reply:
    """Posts the result of a change in the crew's home, if it was made elsewhere. Returns the reply to send here."""
    trail = trail_of(exchange.interaction)
    home = trail.home_elsewhere
    if home is None or reply.private or not (trail.saved or trail.shows_the_table):
        return reply

    message = await exchange.post_in(home.channel_id, reply)
    note = notices.posted_at_home(home, posted=message is not None)
    # Here a ping would call players to where they cannot read, or add them to a private thread.
    return replace(reply, text=f"{reply.text}\n{note}", pings=Pings())


def _with_allowed_pings(interaction: Interaction, reply: Reply) -> Reply:
    """Drops the ping of a role, unless the server lets anyone mention that role. @everyone is never pinged."""
    role_id = reply.pings.role_id or reply.pings.role_to_check
    if role_id is None:
        return reply
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    if role and role.mentionable and not role.is_default():
        return reply

    text = reply.text
    if reply.pings.role_to_check:
        text += f"\n{notices.role_not_pinged(role_id, can_be_mended=role is not None and not role.is_default())}"
    return replace(reply, text=text, pings=Pings(reply.pings.user_ids))
