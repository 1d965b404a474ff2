"""The private cards whose buttons have asked a question, kept in memory so that the answer can redraw them.

Only the interaction that drew a private message can edit it, and Discord lets it do so for 15 minutes. After that, or
after a restart, the card stays as it was, and is redrawn when it is next tapped.
"""

from collections import OrderedDict
from typing import Any, NamedTuple

import discord

from bot.views.buttons.inputs import ButtonArgs
from bot.views.buttons.spec import CardName

_MAX_KEPT = 500


class WaitingCard(NamedTuple):
    interaction: discord.Interaction[Any]  # the tap that drew it last
    name: CardName
    args: ButtonArgs


class WaitingCards:
    """Keeps the latest cards, each under the idempotency key that the answers to its question share."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, WaitingCard] = OrderedDict()

    def keep(self, idempotency_key: str, card: WaitingCard) -> None:
        self._kept[idempotency_key] = card
        if len(self._kept) > _MAX_KEPT:
            self._kept.popitem(last=False)  # the oldest

    def take(self, idempotency_key: str) -> WaitingCard | None:
        card = self._kept.pop(idempotency_key, None)
        return None if card is None or card.interaction.is_expired() else card
