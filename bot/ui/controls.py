"""The buttons and selects for whatever is waiting on a person."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.rules.turn import Offer
from bot.ui.message import Control, button, custom_id


def offer_buttons(offers: Iterable[Offer]) -> list[Control]:
    return [
        button(offer.label, custom_id("offer", "", offer.id), ButtonStyle.secondary if index else ButtonStyle.primary)
        for index, offer in enumerate(offers)
    ]
