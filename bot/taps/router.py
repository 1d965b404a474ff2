"""The one listener for taps, and which handler each verb has."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.delivery.background import UNDELIVERED
from bot.delivery.bot_base import Interaction
from bot.delivery.drafts import filled_in
from bot.delivery.mentions import make_readable
from bot.delivery.respond import respond
from bot.delivery.response import Post, Response
from bot.rules.refusal import Refusal, Stale
from bot.taps import buttons, forms, manual, offers, pages, recaps, screen, server, statements
from bot.taps.double_taps import DoubleTaps
from bot.taps.tap import Tap
from bot.views import notices
from bot.views.buttons.catalog import BUTTONS
from bot.views.message import Form
from bot.views.verbs import Verb, verb_of

HANDLERS: dict[str, Callable[[Tap], Awaitable[Response]]] = {
    **dict.fromkeys(BUTTONS, buttons.press),
    Verb.OPEN_CARD: buttons.open_card,
    Verb.CARD: buttons.change_card,
    Verb.SUGGEST: buttons.suggest,
    Verb.ADD_PLAYERS: buttons.add_players,
    Verb.OFFER: offers.take,
    Verb.CONSOLE: pages.private_console,
    Verb.CONSOLE_PAGE: pages.console_page,
    Verb.CONTRACTOR: pages.contractor,
    Verb.BRIEF: pages.brief,
    Verb.READ: pages.read_from_card,
    Verb.RECAP: recaps.recap,
    Verb.RECAP_PAGE: recaps.turn_page,
    Verb.SHOW_RECAP: recaps.show_the_table,
    Verb.STATEMENT: statements.statement,
    Verb.SHOW_STATEMENT: statements.show_the_table,
    Verb.LOG: pages.log,
    Verb.ENTRY: pages.entry,
    Verb.ODDS: pages.odds,
    Verb.TALLY: pages.tally,
    Verb.RULES: manual.rules,
    Verb.PRACTICE: manual.practice_roll,
    Verb.SHOW_HELP: manual.show_help,
    Verb.SHOW_RULES: manual.show_rules,
    Verb.EDIT_ROW: forms.edit_row,
    Verb.REGISTER: forms.register,
    Verb.ONE_OFF: forms.roll_one_off,
    Verb.DELETE: forms.hand_over_before_deleting,
    Verb.CREWS: server.crew_list,
    Verb.IDLE_CREWS: server.longest_idle,
    Verb.ADMINS_ONLY: server.clear_warden_role,
    Verb.ERASE: server.erase,
}


class Router(commands.Cog):
    """Receives every button, menu and form, and answers it with the handler for its verb."""

    def __init__(self) -> None:
        self.double_taps = DoubleTaps()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if self.double_taps.is_a_second_half(interaction):
            with suppress(*UNDELIVERED):
                await interaction.response.defer()  # or Discord would show that the tap failed
            return
        data: Any = interaction.data
        custom_id = data["custom_id"]
        is_private = verb_of(custom_id) == Verb.DELETE  # that form is answered with an export, which can be slow
        await respond(interaction, lambda: _handle(interaction, custom_id), private=is_private)


async def _handle(interaction: Interaction, custom_id: str) -> Response:
    """Runs the tap's handler, and fits its response or its refusal to the tapped message."""
    await make_readable(interaction)
    custom_id, draft = interaction.client.drafts.detach(custom_id)
    tap = Tap.read(interaction, custom_id)
    if tap.verb not in HANDLERS:
        raise Refusal("This release of the bot does not know that button. `/crew status` has fresh ones.")
    handler = HANDLERS[tap.verb]
    try:
        response = await handler(tap.with_its_reason())
    except Refusal as refusal:
        refused = notices.refused(refusal, *tap.try_again(refusal))
        return await screen.arrange(tap, Post(refused), outdated=isinstance(refusal, Stale))
    if isinstance(response, Form):
        return filled_in(response, draft)
    return await screen.arrange(tap, response, outdated=tap.ctx.trail.saved)
