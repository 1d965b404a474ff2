"""`debtbot doctor` and `debtbot invite`."""

import re

from tests.wire.payloads import APP_ID
from tests.wire.process import Process


async def test_invite_asks_for_few_permissions(discord, tmp_path):
    _, link = await Process(discord, tmp_path).command("invite")
    assert f"client_id={APP_ID}&" in link and f"permissions={sum(1 << bit for bit in (10, 11, 14, 16, 38, 51))}" in link


async def test_doctor_gives_a_line_each_and_creates_nothing(discord, tmp_path, database):
    status, printed = await Process(discord, tmp_path).command("doctor")
    assert [line.split(":")[0] for line in printed.splitlines()] == [
        *(f"ok   {x}" for x in ("Settings", "Decks", "Database", "Schema", "Backups", "Token")),
        "note Install",
    ]
    assert "Public Bot is on" in printed and "install scopes" in printed
    assert (status, database.parent.exists()) == (0, False)
    database.parent.mkdir()
    database.write_text("not a database" * 100, encoding="utf-8")
    status, printed = await Process(discord, tmp_path, DISCORD_TOKEN="wrong").command("doctor")
    assert status == 1 and "FAIL Database" in printed and "FAIL Token" in printed


async def test_the_invite_can_pin_and_a_code_grant_is_named(discord, tmp_path):
    bot = Process(discord, tmp_path)
    read_message_history, pin_messages = 1 << 16, 1 << 51
    asked = int(re.search(r"permissions=(\d+)", (await bot.command("invite"))[1])[1])
    assert asked & read_message_history and asked & pin_messages
    discord.code_grant = True
    for command in ("doctor", "invite"):
        assert "Requires OAuth2 Code Grant" in (await bot.command(command))[1]
