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
    (dotenv := tmp_path / ".env").write_text(f"# mine\nDISCORD_TOKEN={saved}\nBACKUPS=off", encoding="utf-8")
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
