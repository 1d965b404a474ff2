"""Taking answered buttons off public messages, however they came to be answered."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.delivery.background import UNDELIVERED, Background
from bot.delivery.channels import may_show_in
from bot.delivery.render import Renderer, controls_of
from bot.records import CrewRecord, PostedMessage
from bot.service import questions
from bot.service.context import Committed, Services
from bot.service.use_cases import posted, reports
from bot.views.buttons.answers import answer_key, is_answer, live_answers
from bot.views.console import console
from bot.views.message import Button, Control, Menu, NewRows, Option, Reply, Style, in_rows
from bot.views.verbs import Verb, verb_of

_MAX_WATCHED = 250  # messages of one crew, which is more than it can have things open


class _ToRedraw(NamedTuple):
    message: PostedMessage
    controls: Sequence[Control]
    force: bool


class StaleButtons:
    def __init__(self, client: discord.Client, services: Services, renderer: Renderer, background: Background) -> None:
        self.client, self.services, self.renderer, self.background = client, services, renderer, background
        self._with_offers: set[str] = set()  # crews with a posted offer, which any change may end
        self._due: dict[str, dict[int, _ToRedraw]] = {}  # by crew, with the messages that were tapped meanwhile
        self._running: set[str] = set()
        self._last_pass: dict[str, float] = {}  # by crew, on the event loop's clock

    async def start(self) -> None:
        self._with_offers = set(await posted.crews_with_offers(self.services))

    def watch(self, reply: Reply, record: CrewRecord, channel_id: int, message_id: int, *, asked_at: float) -> None:
        if _can_go_stale(reply.controls):
            message = PostedMessage(record.id, channel_id, message_id, _stored(reply.controls), bool(reply.layout))
            self.background.start(self._remember(record.guild_id, message, asked_at))

    def on_commit(self, change: Committed) -> None:
        now = change.after.crew.things
        answered = any(now.get(thing.id) != thing for thing in change.before.crew.open_things)
        if answered or change.after.id in self._with_offers:
            self._schedule(change.after.guild_id, change.after.id)

    def tapped(self, guild_id: int, crew_id: str, message: discord.Message, *, force: bool) -> None:
        """This also covers messages that are not watched. `force` redraws it even if nothing has been answered."""
        controls = controls_of(message)
        found = PostedMessage(crew_id, message.channel.id, message.id, _stored(controls), message.flags.components_v2)
        self._schedule(guild_id, crew_id)
        self._due[crew_id][message.id] = _ToRedraw(found, controls, force)

    async def _remember(self, guild_id: int, message: PostedMessage, asked_at: float) -> None:
        if any(verb_of(custom_id) == Verb.OFFER for custom_id, _, _ in message.controls):
            self._with_offers.add(message.crew_id)
        await posted.remember_message(self.services, message)
        if self._last_pass.get(message.crew_id, -1) >= asked_at:  # it may have been answered while it was on its way
            self._schedule(guild_id, message.crew_id)

    def _schedule(self, guild_id: int, crew_id: str) -> None:
        self._due.setdefault(crew_id, {})
        self._last_pass[crew_id] = asyncio.get_running_loop().time()
        if crew_id not in self._running:
            self._running.add(crew_id)
            self.background.start(self._run(guild_id, crew_id))

    async def _run(self, guild_id: int, crew_id: str) -> None:
        """One pass at a time for each crew, so that an older edit cannot land after a newer one."""
        try:
            while crew_id in self._due:
                tapped = self._due.pop(crew_id)
                watched = await posted.posted_messages(self.services, crew_id)
                if (watched or tapped) and (record := await posted.current(self.services, guild_id, crew_id)):
                    await self._tidy(record, watched, tapped)
        finally:
            self._running.discard(crew_id)

    async def _tidy(self, record: CrewRecord, watched: list[PostedMessage], tapped: dict[int, _ToRedraw]) -> None:
        changed, done = [], watched[_MAX_WATCHED:]
        live = live_answers(record)
        for message in watched[:_MAX_WATCHED]:
            force = message.message_id in tapped and tapped.pop(message.message_id).force
            left = await self._redraw(record, live, message, _restored(message), force)
            if not _can_go_stale(left):
                done.append(message)
            elif _stored(left) != message.controls:
                changed.append(message._replace(controls=_stored(left)))
        for message, controls, force in tapped.values():
            await self._redraw(record, live, message, controls, force)
        await posted.update_messages(self.services, changed, done)

    async def _redraw(
        self,
        record: CrewRecord,
        live: dict[str, Control],
        message: PostedMessage,
        shown: Sequence[Control],
        force: bool,
    ) -> Sequence[Control]:
        """Returns the controls that the message is left with, or none if it cannot be edited."""
        left = await still_live(self.services, record, shown, live)
        if _stored(left) == message.controls and not force:
            return left
        new = console(await reports.console_data(self.services, record)) if message.console else NewRows(in_rows(left))
        try:
            if not await may_show_in(self.client, record, message.channel_id):
                return []
            target = self.client.get_partial_messageable(message.channel_id).get_partial_message(message.message_id)
            await target.edit(**self.renderer.message(new, editing=True))
        except UNDELIVERED as error:
            # A button that stays only says that it is settled. If the failure may pass, the next change tries again.
            return [] if isinstance(error, discord.HTTPException) and error.status < 500 else shown
        return new.controls if isinstance(new, Reply) else left


async def still_live(
    services: Services, record: CrewRecord, controls: Sequence[Control], live: dict[str, Control]
) -> list[Control]:
    left = []
    for control in controls:
        if verb_of(control.custom_id) == Verb.OFFER:
            if await questions.still_stands(services, record, control.custom_id.rpartition(":")[2]):
                left.append(control)
        elif not is_answer(control.custom_id):
            left.append(control)
        elif current := live.get(answer_key(control)):
            left.append(current if isinstance(control, Menu) else control)
    return left


def _can_go_stale(controls: Sequence[Control]) -> bool:
    return any(is_answer(control.custom_id) or verb_of(control.custom_id) == Verb.OFFER for control in controls)


def _stored(controls: Sequence[Control]) -> tuple[tuple[str, str, int], ...]:
    return tuple(
        (control.custom_id, control.label, int(control.style))
        if isinstance(control, Button)
        else (control.custom_id, ",".join(option.value for option in getattr(control, "options", ())), 0)
        for control in controls
    )


def _restored(message: PostedMessage) -> list[Control]:
    """The only menus on a watched message answer something, so they are rebuilt from the crew."""
    return [
        Button(label, custom_id, Style(style))
        if style
        else Menu("", custom_id, [Option("", v) for v in label.split(",")])
        for custom_id, label, style in message.controls
    ]
