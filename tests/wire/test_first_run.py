"""From nothing to a bot in a server."""

import pytest
import typer

from bot.errors import BadToken
from bot.host import first_run
from bot.settings import load_settings
from tests.wire.person import Discord
from tests.wire.process import Process, until


@pytest.mark.parametrize("saved", ["", "old.token", '" "'])
def test_it_asks_until_the_token_is_right_and_saves_only_that(saved, tmp_path, monkeypatch, capsys):
    async def application(settings):
        if settings.token != "right.token":
            raise BadToken
        return type("App", (), {"name": "Ledger"})

    typed = ["two words", "wrong.token", ' "right.token" ']
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(first_run, "log_in_for_app_info", application)
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: hide_input and typed.pop(0))
    (dotenv := tmp_path / ".env").write_text(f"# mine\nDISCORD_TOKEN={saved}\nBACKUPS=off")
    assert first_run.with_a_working_token(load_settings()).token == "right.token" and not typed
    assert (
        dotenv.read_text(encoding="utf-8") == "# mine\nDISCORD_TOKEN=right.token\nBACKUPS=off"
        and not dotenv.stat().st_mode & 0o077
    )
    assert ".token" not in capsys.readouterr().out


async def test_a_bot_in_no_server_prints_its_invite(tmp_path):
    async with Discord(guilds=0) as discord, Process(discord, tmp_path) as bot:
        await until(lambda: "Public Bot is on" in bot.log)
        assert "scope=bot" in bot.log and "then type /help" in bot.log


@pytest.mark.parametrize("user_installs", [False, True])
async def test_commands_and_links_follow_the_application(discord, tmp_path, user_installs):
    discord.installs = {"0": {}} | ({"1": {}} if user_installs else {})
    async with Process(discord, tmp_path) as bot:
        anywhere = {one["name"]: one["contexts"] for one in discord.commands if 1 in one["integration_types"]}
        expected = ("debtcheck", "outlawcheck", "rules", "help") if user_installs else ()
        assert anywhere == {name: [0, 1, 2] for name in expected}
        assert ("integration_type=1" in (await bot.command("invite"))[1]) == user_installs
