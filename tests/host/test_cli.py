"""What `debtbot` does before any command's own work."""

import io
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import cli
from bot.host.demo import run


def test_a_letter_that_the_code_page_lacks_is_printed_as_an_escape(monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdout=out))
    cli._before_any_command()
    out.write("Ж")
    assert out.buffer.getvalue() == rb"\u0416"


@pytest.mark.parametrize(("options", "given"), [([], (None, True)), (["--port", 8123, "--no-open"], (8123, False))])
def test_the_demo_opens_a_browser_on_a_free_port_unless_told_otherwise(debtbot, monkeypatch, options, given):
    started = []

    async def demo(port, open_browser):
        started.append((port, open_browser))

    monkeypatch.setattr(run, "demo", demo)
    debtbot("demo", *options)
    assert started == [given]


def test_the_demo_without_its_extra_says_how_to_install_it(debtbot, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    monkeypatch.delattr(run, "demo")  # so that a fault here fails, and does not serve for ever
    assert 'Install the bot again with ".[demo]"' in debtbot("demo", status=1)


@pytest.mark.parametrize("command", [[], ["run"], ["demo"]])
def test_help_shows_no_value_for_a_flag(debtbot, command):
    said = debtbot(*command, "--help")
    assert "--help" in said and "bool" not in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("SHARD_IDS=,", "SHARD_IDS must be a list"),
        ("SHARD_COUNT=4\nSHARD_IDS=2-1", "SHARD_IDS must be a list"),
        ("SHARD_COUNT=4\nSHARD_IDS=4", "SHARD_IDS needs a SHARD_COUNT above its highest id."),
        ("\nANOTHER='open", "A setting cannot be read, on line 2"),
        ("DATABASE_URL=sqlite://me@/a.db", "DATABASE_URL needs three slashes"),
    ],
)
def test_a_bad_setting_is_one_line(debtbot, line, cause):
    Path(".env").write_text(line, encoding="utf-8")
    assert debtbot("invite", status=1).startswith(cause)


def test_a_bot_that_has_no_standard_input_runs(run, monkeypatch):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdin=None, stdout=None))  # as under Windows' pythonw
    assert run().crews == 0


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_the_token_is_asked_for_only_at_a_terminal(run, pasted, monkeypatch, at_a_terminal):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: at_a_terminal), stdout=None))
    pasted.append("right.token")
    said = run(status=0 if at_a_terminal else 1).said
    assert ("the token of Ledger" if at_a_terminal else "DISCORD_TOKEN is not set") in said
