"""What `debtbot` does before any command's own work."""

import io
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
