"""Staying connected to Discord. discord.py gives up on some outages, and then the bot is built again."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress

from bot.client import DebtBot
from bot.delivery.background import why
from bot.host.account import lasting_failure, login_explained
from bot.host.first_run import say_what_is_next
from bot.service.context import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

_HOUR = 3600
_IDENTIFIES_AN_HOUR = 30  # Discord resets the token at 1,000 in a day
_LONGEST_PAUSE = 60


class IdentifyBudget:
    def __init__(self) -> None:
        self._spent: deque[float] = deque()
        self._allowed = _IDENTIFIES_AN_HOUR

    def spend(self, shards: int) -> bool:
        self._allowed = max(_IDENTIFIES_AN_HOUR, 2 * shards)
        if self.wait(1):
            return False
        self._spent.append(time.monotonic())
        return True

    def wait(self, identifies: int) -> float:
        """The seconds until there is room for that many."""
        now = time.monotonic()
        while self._spent and self._spent[0] <= now - _HOUR:
            self._spent.popleft()
        excess = len(self._spent) + identifies - self._allowed
        return self._spent[excess - 1] + _HOUR - now if excess > 0 else 0


class _BudgetedBot(DebtBot):
    def __init__(self, services: Services, settings: Settings, budget: IdentifyBudget) -> None:
        super().__init__(services, settings.shard_count, settings.shard_ids)
        self.budget, self.over_budget = budget, asyncio.Event()

    @property
    def shards_run(self) -> int:
        return len(self.shard_ids or ()) or self.shard_count or 1

    async def on_ready(self) -> None:
        await super().on_ready()
        if self.application and not self.guilds and self.shard_count == self.shards_run:
            say_what_is_next(self.application)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not self.budget.spend(self.shards_run):
            self.over_budget.set()
            await asyncio.Future()  # until this bot is closed
        await super().before_identify_hook(shard_id, initial=initial)


async def stay_connected(stop: asyncio.Event, settings: Settings, services: Services) -> None:
    budget, pause, has_logged_in = IdentifyBudget(), 1, False
    while not stop.is_set():
        started, bot = time.monotonic(), _BudgetedBot(services, settings, budget)
        error = await _run_once(bot, settings.token, stop)
        has_logged_in = has_logged_in or bot.application is not None
        if error and (failure := lasting_failure(error)):
            raise failure
        if error and not has_logged_in:  # at the start, someone is likely to be watching
            with login_explained():
                raise error
        if stop.is_set():
            return
        pause = 1 if time.monotonic() - started > 5 * _LONGEST_PAUSE else min(2 * pause, _LONGEST_PAUSE)
        wait = max(pause, budget.wait(bot.shards_run))
        cause = (why(error) or type(error).__name__) if error else "too many reconnections"
        log.warning("Lost Discord (%s). Connecting again in %d s", cause, wait)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)


async def _run_once(bot: _BudgetedBot, token: str, stop: asyncio.Event) -> BaseException | None:
    async with bot:
        running = asyncio.create_task(bot.start(token))
        endings = [asyncio.create_task(event.wait()) for event in (stop, bot.over_budget)]
        await asyncio.wait([running, *endings], return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
        if stop.is_set():
            log.info("Stopping")
            await bot.drain()
        return None if running.cancel() else running.exception()
