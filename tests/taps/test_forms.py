import discord
import pytest

pytestmark = pytest.mark.sqlite_only


async def test_a_crew_too_large_to_hand_over_is_deleted_only_by_a_button_that_says_so(table, monkeypatch):
    await table.open()
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 10, lambda *_: None))
    last_step = await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow")
    assert "no copy of it" in last_step and last_step.labels == ["Delete with no copy"]
