"""Telling the second half of a double tap, which lands on whatever was redrawn under the finger."""

import time
from collections import OrderedDict
from typing import Any, NamedTuple

import discord

from bot.delivery.bot_base import Interaction

WINDOW = 0.7  # seconds. Nobody reads a redrawn message and chooses from it sooner


class _Last(NamedTuple):
    custom_id: str
    arrived: float  # not by time.monotonic, which stands still in the demo
    made: float  # by Discord's clock, since two taps that were far apart can arrive together


class Bounces:
    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[int, int], _Last] = OrderedDict()  # by person and message, oldest first

    def is_one(self, interaction: Interaction) -> bool:
        """The same button twice is not one: it either counts twice, or has a key of its own against that."""
        if interaction.message is None:
            return False
        data: Any = interaction.data
        tap = _Last(data["custom_id"], time.perf_counter(), interaction.created_at.timestamp())
        while self._recent and next(iter(self._recent.values())).arrived <= tap.arrived - WINDOW:
            self._recent.popitem(last=False)
        key = interaction.user.id, interaction.message.id
        last, is_a_button = self._recent.get(key), data.get("component_type") == discord.ComponentType.button.value
        if is_a_button and last and last.custom_id != tap.custom_id and tap.made - last.made < WINDOW:
            return True
        self._recent[key] = tap
        self._recent.move_to_end(key)
        return False
