import discord
import pytest

pytestmark = pytest.mark.sqlite_only


async def test_a_file_that_discord_will_not_hand_over_is_asked_for_again(table, monkeypatch):
    async def read(_):
        raise TimeoutError

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "Attach it again" in await table.say("crew import", by=table.admin, file=("a.json", b"{}"))
