"""The one reply path, for commands, buttons, menus and forms."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.delivery.bot_base import Interaction
from bot.delivery.context import trail_of
from bot.delivery.exchange import Exchange, in_its_place
from bot.delivery.response import Post, Response
from bot.errors import Damaged, Unavailable
from bot.rules.refusal import Refusal
from bot.service.unit_of_work import Pings, Redelivered, Restarting
from bot.views import notices
from bot.views.message import Form, Reply

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[Response]]


async def respond(interaction: Interaction, work: Work, *, private: bool = False) -> None:
    """Do the work and deliver its response, whatever that turns out to be. `private` says so in advance."""
    answering = interaction.client.answering
    if interaction.id in answering:
        return
    answering[interaction.id] = finished = asyncio.get_running_loop().create_future()
    try:
        exchange = Exchange(interaction, private)
        with exchange.deferring_if_slow():
            response = await _outcome(interaction, work)
            if response and not isinstance(response, Form):
                response = response._replace(reply=await _for_this_channel(exchange, response.reply))
        if response:
            await exchange.deliver(response)
    finally:
        del answering[interaction.id]
        finished.set_result(None)


async def _outcome(interaction: Interaction, work: Work) -> Response | None:
    try:
        if interaction.client.leaving:
            raise Restarting
        response = await work()
        if trail_of(interaction).saved and not isinstance(response, Form):
            for part in response:  # drawn once here, so that a failure shows before anything has been sent
                interaction.client.renderer.message(part)
        return response
    except Redelivered:
        return None
    except Refusal as refusal:
        return Post(notices.refused(refusal))
    except Damaged as error:
        log.error("The database is damaged: %s. Run `debtbot doctor`, and `debtbot restore` to list backups", error)
        return Post(notices.unavailable(error))
    except Unavailable as error:
        log.error("The database is unavailable: %r", error)
        return Post(notices.unavailable(error))
    except Exception as error:
        return Post(in_its_place(error, trail_of(interaction)))


async def _for_this_channel(exchange: Exchange, reply: Reply) -> Reply:
    """Nothing of a private crew is public outside its channels. A change made there is announced at its home."""
    reply, trail = _with_allowed_pings(exchange.interaction, reply), trail_of(exchange.interaction)
    if trail.private_home is None or reply.private:
        return reply
    if trail.saved:
        posted = await exchange.post_in(trail.private_home.channel_id, reply) is not None
        reply = replace(reply, text=f"{reply.text}\n{notices.posted_at_home(trail.private_home, posted=posted)}")
    return replace(reply, private=True, pings=Pings())


def _with_allowed_pings(interaction: Interaction, reply: Reply) -> Reply:
    if reply.pings.role_id is None:
        return reply
    role = interaction.guild and interaction.guild.get_role(reply.pings.role_id)
    if role and role.mentionable and not role.is_default():
        return reply
    return replace(reply, pings=reply.pings._replace(role_id=None))
