"""Taking answered buttons off the message they were pressed on."""

from contextlib import suppress

from discord import ui

from bot.store.crews import Account
from bot.ui.clerk import Interaction
from bot.ui.controls import controls
from bot.ui.message import UNDELIVERED, packed, view_of


async def drop_spent(interaction: Interaction, account: Account, thing_id: str) -> None:
    """A courtesy: a spent button that stays only says so when pressed."""
    message = interaction.message
    if message is None or message.flags.ephemeral or not interaction.app_permissions.view_channel:
        return
    if interaction.client.boards.keeps(account.id, message.id):
        return  # it redraws itself, and this older copy of its buttons could land after that
    live = {c.custom_id for thing in account.crew.open_things if thing.id == thing_id for c in controls(account, thing)}
    shown = [item for item in ui.View.from_message(message).children if isinstance(item, ui.Button | ui.Select)]
    kept = [item for item in shown if item.custom_id in live or thing_id not in str(item.custom_id).split(":")[2:]]
    if len(kept) < len(shown):
        with suppress(*UNDELIVERED):
            await message.edit(view=view_of(packed(kept)))
