"""Staying connected to Discord. discord.py gives up on some outages, and then the bot is built again."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress

from bot.client import DebtBot
from bot.delivery.background import safe_to_log
from bot.host.account import connector, lasting_failure, login_explained
from bot.host.first_run import say_what_is_next
from bot.service.context import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

_IDENTIFIES_AN_HOUR = 30  # Discord resets the token at 1,000 in a day

# These are in seconds.
_HOUR = 3600
_SHORTEST_PAUSE = 1
_LONGEST_PAUSE = 60
_HEALTHY_RUN = 300  # after a connection that lasted longer, the pauses start again from the shortest


class IdentifyBudget:
    """Limits how often the bot identifies, which is Discord's word for a shard's starting a new gateway session."""

    def __init__(self) -> None:
        self._spent_at: deque[float] = deque()  # the times of the last hour's identifies, oldest first
        self._allowed = _IDENTIFIES_AN_HOUR

    def spend(self, shards: int) -> bool:
        """Counts one identify and returns True, or returns False if this hour has no room for it."""
        self._allowed = max(_IDENTIFIES_AN_HOUR, 2 * shards)  # however many shards there are, each can connect twice
        if self.seconds_until_room_for(1) > 0:
            return False
        self._spent_at.append(time.monotonic())
        return True

    def seconds_until_room_for(self, identifies: int) -> float:
        """Returns the seconds until there is room for that many identifies, or 0 if there is room now."""
        now = time.monotonic()
        while self._spent_at and self._spent_at[0] <= now - _HOUR:
            self._spent_at.popleft()
        excess = len(self._spent_at) + identifies - self._allowed
        if excess <= 0:
            return 0
        # With 2 too many, for example, there is room once the second oldest is an hour old.
        last_to_expire = self._spent_at[excess - 1]
        return last_to_expire + _HOUR - now


class _BudgetedBot(DebtBot):
    """The bot as `debtbot run` starts it. When its budget is spent, it sets `over_budget` and does not identify."""

    def __init__(self, services: Services, settings: Settings, budget: IdentifyBudget) -> None:
        super().__init__(services, settings.shard_count, settings.shard_ids, connector())
        self.budget = budget
        self.over_budget = asyncio.Event()

    @property
    def own_shard_count(self) -> int:
        """The number of shards that this process runs."""
        if self.shard_ids:
            return len(self.shard_ids)
        return self.shard_count or 1  # unless the host set the count, it is unknown until Discord has given it

    async def on_ready(self) -> None:
        await super().on_ready()
        runs_every_shard = self.shard_count == self.own_shard_count
        is_in_no_server = runs_every_shard and not self.guilds
        if self.application and is_in_no_server:
            say_what_is_next(self.application)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        may_identify = self.budget.spend(self.own_shard_count)
        if not may_identify:
            self.over_budget.set()
            await asyncio.Future()  # this never finishes, and is cancelled when the bot is closed
        await super().before_identify_hook(shard_id, initial=initial)


async def stay_connected(stop: asyncio.Event, settings: Settings, services: Services) -> None:
    """Runs the bot until `stop` is set, and builds a new one after a pause whenever discord.py stops reconnecting.

    It raises an error that trying again cannot cure, such as a bad token, and any error before the first login.
    """
    budget = IdentifyBudget()
    pause = _SHORTEST_PAUSE
    has_logged_in = False
    while not stop.is_set():
        started_at = time.monotonic()
        bot = _BudgetedBot(services, settings, budget)
        error = await _run_once(bot, settings.token, stop)
        if bot.application is not None:  # discord.py sets this at login
            has_logged_in = True
        if error:
            _raise_unless_worth_retrying(error, has_logged_in=has_logged_in)
        if stop.is_set():
            return

        pause = _next_pause(pause, seconds_run=time.monotonic() - started_at)
        wait = max(pause, budget.seconds_until_room_for(bot.own_shard_count))
        log.warning("Lost Discord (%s). Connecting again in %d s", _cause_of_loss(error), wait)
        with suppress(TimeoutError):  # sleep, but wake at once to stop
            await asyncio.wait_for(stop.wait(), wait)


async def _run_once(bot: _BudgetedBot, token: str, stop: asyncio.Event) -> BaseException | None:
    """Runs the bot until it fails, runs out of identifies or is told to stop. Returns its error, if it failed."""
    async with bot:
        running = asyncio.create_task(bot.start(token))
        stopped = asyncio.create_task(stop.wait())
        over_budget = asyncio.create_task(bot.over_budget.wait())
        await asyncio.wait([running, stopped, over_budget], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        over_budget.cancel()

        if stop.is_set():
            log.info("Stopping")
            await bot.drain()
        if running.done():
            return running.exception()
        running.cancel()
        return None


def _raise_unless_worth_retrying(error: BaseException, *, has_logged_in: bool) -> None:
    if failure := lasting_failure(error):
        raise failure
    if not has_logged_in:
        # The bot has only just been started, so someone is likely to be watching, and would rather be told.
        with login_explained():
            raise error


def _next_pause(last_pause: int, *, seconds_run: float) -> int:
    """The pause doubles for as long as connections keep failing quickly."""
    if seconds_run > _HEALTHY_RUN:
        return _SHORTEST_PAUSE
    return min(2 * last_pause, _LONGEST_PAUSE)


def _cause_of_loss(error: BaseException | None) -> str:
    """Returns the cause for the log. A run that ended with no error had spent its budget of identifies."""
    if error is None:
        return "too many reconnections"
    return safe_to_log(error) or type(error).__name__
