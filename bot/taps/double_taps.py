"""Dropping the second half of a double tap, so that one gesture changes the books once.

That half lands on whatever is under the finger by then: the same button, another one that was redrawn in its place,
or a button of the result that the first half has just posted.
"""

import time
from collections import deque
from typing import Any, NamedTuple

import discord

from bot.delivery.bot_base import Interaction
from bot.views.buttons.catalog import BUTTONS
from bot.views.verbs import verb_of

WINDOW = 0.7  # seconds. Nobody reads a message and chooses from it sooner


class _SeenTap(NamedTuple):
    """What is remembered of a tap, to compare the same person's next ones with."""

    user_id: int
    interaction_id: int
    message_id: int
    custom_id: str
    made_at: float  # by Discord's clock, since the network can bring two taps together or part them
    arrived_at: float  # by perf_counter, since time.monotonic stands still in the demo


class DoubleTaps:
    """Remembers everyone's recent taps."""

    def __init__(self) -> None:
        self.seconds_remembered = 30.0  # a tap's second half can be held up on the way for far longer than WINDOW
        self._oldest_first: deque[_SeenTap] = deque()
        self._by_user: dict[int, deque[_SeenTap]] = {}

    def is_a_second_half(self, interaction: Interaction) -> bool:
        """Remembers the tap, and returns whether it is the second half of a double tap. Only a button's can be."""
        if interaction.message is None:
            return False  # a form that a command opened
        data: Any = interaction.data
        tap = _SeenTap(
            user_id=interaction.user.id,
            interaction_id=interaction.id,
            message_id=interaction.message.id,
            custom_id=data["custom_id"],
            made_at=interaction.created_at.timestamp(),
            arrived_at=time.perf_counter(),
        )
        self._forget_before(tap.arrived_at - self.seconds_remembered)

        users_taps = self._by_user.setdefault(tap.user_id, deque())
        is_a_button = data.get("component_type") == discord.ComponentType.button.value
        is_a_second_half = is_a_button and any(_are_one_gesture(earlier, tap) for earlier in users_taps)

        users_taps.append(tap)
        self._oldest_first.append(tap)
        return is_a_second_half

    def _forget_before(self, cutoff: float) -> None:
        while self._oldest_first and self._oldest_first[0].arrived_at <= cutoff:
            oldest = self._oldest_first.popleft()
            users_taps = self._by_user[oldest.user_id]
            users_taps.popleft()
            if not users_taps:
                del self._by_user[oldest.user_id]


def _are_one_gesture(first: _SeenTap, second: _SeenTap) -> bool:
    if abs(second.made_at - first.made_at) >= WINDOW:
        return False
    spec = BUTTONS.get(verb_of(second.custom_id))
    if spec and spec.repeats and second.custom_id == first.custom_id:
        return False  # two quick taps on a button such as Stress +1 are meant to count twice
    is_on_the_same_message = second.message_id == first.message_id
    # Discord's ids grow with time, so a message whose id is above the first tap's was posted after that tap.
    is_on_a_newer_message = second.message_id > first.interaction_id
    return is_on_the_same_message or is_on_a_newer_message
