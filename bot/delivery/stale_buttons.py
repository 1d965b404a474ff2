"""Taking answered buttons off public messages, however they came to be answered.

A message with such buttons is stored when it is posted, and is then *watched*. Whenever a change may have answered
something, all of that crew's watched messages are checked against the crew, and edited if they differ.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.delivery.background import UNDELIVERED, Background, is_rejection
from bot.delivery.channels import may_show_in
from bot.delivery.render import Renderer, controls_of
from bot.delivery.stored_controls import from_stored, to_stored
from bot.records import CrewRecord, PostedMessage
from bot.service import questions
from bot.service.context import Committed, Services
from bot.service.use_cases import posted, reports
from bot.views.buttons.controls import answer_key, is_answer, live_answers
from bot.views.console import console
from bot.views.message import Control, Menu, NewRows, Reply, in_rows
from bot.views.verbs import Verb, verb_of

_MAX_WATCHED = 250  # messages of one crew, which is more than it can have things open


class _ToRedraw(NamedTuple):
    """A message to check against its crew."""

    message: PostedMessage
    controls: Sequence[Control]  # what it shows now
    force: bool  # edit it even if none of them has been answered


class StaleButtons:
    """Edits a crew's public messages in the background, so that they show only the buttons that still work."""

    def __init__(self, client: discord.Client, services: Services, renderer: Renderer, background: Background) -> None:
        self.client = client
        self.services = services
        self.renderer = renderer
        self.background = background

        # These are all keyed by crew id.
        self._with_offers: set[str] = set()  # the crew has a posted offer, which any change may end
        self._due: dict[str, dict[int, _ToRedraw]] = {}  # a check is due, with these tapped messages, by message id
        self._being_checked: set[str] = set()  # a task is running `_check_while_due`
        self._scheduled_at: dict[str, float] = {}  # when a check last became due, on the event loop's clock

    async def start(self) -> None:
        self._with_offers = set(await posted.crews_with_offers(self.services))

    def watch(self, reply: Reply, record: CrewRecord, channel_id: int, message_id: int, *, asked_at: float) -> None:
        """Stores a message that was just posted, if any of its controls can go stale.

        `asked_at` is when the request behind it arrived, on the event loop's clock.
        """
        controls = reply.controls
        if not _can_go_stale(controls):
            return
        message = PostedMessage(record.id, channel_id, message_id, to_stored(controls), console=bool(reply.layout))
        has_offer = any(_is_offer(control) for control in controls)
        self.background.start(self._remember(record.guild_id, message, asked_at, has_offer=has_offer))

    def on_commit(self, change: Committed) -> None:
        """Schedules a check if the change ended or altered what a button answers, or may have ended an offer."""
        things_now = change.after.crew.things
        an_open_thing_changed = any(things_now.get(thing.id) != thing for thing in change.before.crew.open_things)
        a_chase_ended = change.before.crew.resisted not in (None, change.after.crew.resisted)
        if an_open_thing_changed or a_chase_ended or change.after.id in self._with_offers:
            self._schedule(change.after.guild_id, change.after.id)

    def on_tap(self, guild_id: int, crew_id: str, tapped: discord.Message, *, force: bool) -> None:
        """Schedules a check that includes the tapped message, even if it is not watched.

        With `force` that message is edited even if nothing on it has been answered.
        """
        controls = controls_of(tapped)
        is_a_console = tapped.flags.components_v2  # no other public message is a layout
        message = PostedMessage(crew_id, tapped.channel.id, tapped.id, to_stored(controls), console=is_a_console)
        self._schedule(guild_id, crew_id)
        self._due[crew_id][tapped.id] = _ToRedraw(message, controls, force)

    async def _remember(self, guild_id: int, message: PostedMessage, asked_at: float, *, has_offer: bool) -> None:
        if has_offer:
            self._with_offers.add(message.crew_id)
        await posted.remember_message(self.services, message)
        # A check that ran while the message was on its way has missed it, and it may be answered already.
        scheduled_at = self._scheduled_at.get(message.crew_id)
        if scheduled_at is not None and scheduled_at >= asked_at:
            self._schedule(guild_id, message.crew_id)

    def _schedule(self, guild_id: int, crew_id: str) -> None:
        self._due.setdefault(crew_id, {})
        self._scheduled_at[crew_id] = asyncio.get_running_loop().time()
        if crew_id not in self._being_checked:
            self._being_checked.add(crew_id)
            self.background.start(self._check_while_due(guild_id, crew_id))

    async def _check_while_due(self, guild_id: int, crew_id: str) -> None:
        """Runs a crew's checks one at a time, so that an older edit cannot land after a newer one."""
        try:
            while crew_id in self._due:
                tapped = self._due.pop(crew_id)
                watched = await posted.posted_messages(self.services, crew_id)
                if not watched and not tapped:
                    continue
                record = await posted.current_crew(self.services, guild_id, crew_id)
                if record:
                    await self._redraw_all(record, watched, tapped)
        finally:
            self._being_checked.discard(crew_id)

    async def _redraw_all(self, record: CrewRecord, watched: list[PostedMessage], tapped: dict[int, _ToRedraw]) -> None:
        """Redraws the watched and the tapped messages, and stops watching those with nothing left to answer.

        `watched` has the newest message first. Any beyond `_MAX_WATCHED` are no longer watched either, and are
        redrawn only if they were tapped.
        """
        live = live_answers(record)
        newest = watched[:_MAX_WATCHED]
        to_forget = watched[_MAX_WATCHED:]
        to_save = []

        for message in newest:
            force = message.message_id in tapped and tapped[message.message_id].force
            shown = _ToRedraw(message, from_stored(message.controls), force)
            remaining = await self._redraw(record, live, shown)
            if not _can_go_stale(remaining):
                to_forget.append(message)
            elif to_stored(remaining) != message.controls:
                to_save.append(message._replace(controls=to_stored(remaining)))

        redrawn_ids = {message.message_id for message in newest}
        for message_id, shown in tapped.items():
            if message_id not in redrawn_ids:
                await self._redraw(record, live, shown)

        await posted.update_messages(self.services, to_save, to_forget)

    async def _redraw(self, record: CrewRecord, live: dict[str, Control], shown: _ToRedraw) -> Sequence[Control]:
        """Edits the message if it needs it. Returns the controls that it then has, or `[]` to give up on it."""
        message = shown.message
        remaining = await still_live(self.services, record, shown.controls, live)
        if to_stored(remaining) == message.controls and not shown.force:
            return remaining

        edit: Reply | NewRows
        if message.console:
            edit = console(await reports.console_data(self.services, record))
            remaining = edit.controls
        else:
            edit = NewRows(in_rows(remaining))

        try:
            if not await may_show_in(self.client, record, message.channel_id):
                return []
            channel = self.client.get_partial_messageable(message.channel_id)
            await channel.get_partial_message(message.message_id).edit(**self.renderer.message(edit, editing=True))
        except UNDELIVERED as error:
            if is_rejection(error):
                return []  # a stale button does no harm: a tap on it is told that the matter is settled
            return shown.controls  # the message stays watched, so the next check tries again
        return remaining


async def still_live(
    services: Services, record: CrewRecord, controls: Sequence[Control], live: dict[str, Control]
) -> list[Control]:
    """Returns the controls without the offers and answers that no longer work. `live` is from `live_answers`."""
    remaining = []
    for control in controls:
        if _is_offer(control):
            _, _, offer_id = control.custom_id.rpartition(":")
            if await questions.still_stands(services, record, offer_id):
                remaining.append(control)
        elif is_answer(control.custom_id):
            current = live.get(answer_key(control))
            if current is None:
                continue
            # A menu is drawn afresh, since some of its options may have been answered.
            remaining.append(current if isinstance(control, Menu) else control)
        else:
            remaining.append(control)  # any other control, such as Console, always works
    return remaining


def _is_offer(control: Control) -> bool:
    return verb_of(control.custom_id) == Verb.OFFER


def _can_go_stale(controls: Sequence[Control]) -> bool:
    return any(is_answer(control.custom_id) or _is_offer(control) for control in controls)
