"""The limits on heavy work."""

from contextlib import AsyncExitStack

import pytest

from bot.rules.refusal import Refusal
from bot.service.workers import Workers


async def test_all_servers_together_have_a_cap():
    workers = Workers()
    async with AsyncExitStack() as admitted:
        for guild_id in range(60):
            await admitted.enter_async_context(workers.admit(guild_id))
        with pytest.raises(Refusal, match="busy with other"):
            await admitted.enter_async_context(workers.admit(60))
