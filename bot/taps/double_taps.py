"""One gesture changes the books once.

The second half of a double tap lands on whatever is under the finger by then: the same button, another one that was
redrawn in its place, or a button of the result that the first half has just posted.
"""

import time
from collections import deque
from typing import Any, NamedTuple

import discord

from bot.delivery.bot_base import Interaction
from bot.views.buttons.catalog import BUTTONS
from bot.views.verbs import verb_of

WINDOW = 0.7  # seconds. Nobody reads a message and chooses from it sooner


class _Use(NamedTuple):
    user_id: int
    interaction_id: int
    message_id: int
    custom_id: str
    made: float  # by Discord's clock, since the network can bring two taps together or part them
    arrived: float  # by perf_counter, since time.monotonic stands still in the demo


class DoubleTaps:
    def __init__(self) -> None:
        self.memory = 30.0  # seconds for which a tap is remembered, in case its second half is held up on the way
        self._in_order: deque[_Use] = deque()
        self._by_user: dict[int, deque[_Use]] = {}

    def is_a_second_half(self, interaction: Interaction) -> bool:
        if interaction.message is None:
            return False  # a form that a command opened
        data: Any = interaction.data
        use = _Use(
            user_id=interaction.user.id,
            interaction_id=interaction.id,
            message_id=interaction.message.id,
            custom_id=data["custom_id"],
            made=interaction.created_at.timestamp(),
            arrived=time.perf_counter(),
        )
        self._forget_before(use.arrived - self.memory)
        earlier_uses = self._by_user.setdefault(use.user_id, deque())
        is_a_button = data.get("component_type") == discord.ComponentType.button.value
        is_a_second_half = is_a_button and any(_is_the_second_half(use, earlier) for earlier in earlier_uses)
        earlier_uses.append(use)
        self._in_order.append(use)
        return is_a_second_half

    def _forget_before(self, arrived: float) -> None:
        while self._in_order and self._in_order[0].arrived <= arrived:
            user_id = self._in_order.popleft().user_id
            self._by_user[user_id].popleft()
            if not self._by_user[user_id]:
                del self._by_user[user_id]


def _is_the_second_half(press: _Use, earlier: _Use) -> bool:
    if abs(press.made - earlier.made) >= WINDOW:
        return False
    button = BUTTONS.get(verb_of(press.custom_id))
    if button and button.repeats and press.custom_id == earlier.custom_id:
        return False
    # Discord's ids grow with time, so a message whose id is above the tap's was posted after it.
    is_newly_posted = press.message_id > earlier.interaction_id
    return press.message_id == earlier.message_id or is_newly_posted
