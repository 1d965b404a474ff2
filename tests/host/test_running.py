"""`debtbot run`: asking for the token, opening the books, and staying connected."""

import asyncio
import logging
import sys
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
import truststore
import typer

from bot import cli
from bot.client import DebtBot
from bot.errors import HostError
from bot.host import connection, first_run, logs, serve
from bot.host.account import log_in_for_app_info
from bot.host.connection import IdentifyBudget, stay_connected
from bot.service.context import Services
from bot.settings import load_settings
from tests.host.test_backups import daily


@pytest.fixture
def pasted(monkeypatch):
    """What the host will paste at the prompt, in turn."""
    tokens = []
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: tokens.pop(0))
    return tokens


@pytest.mark.parametrize(
    ("before", "opening", "after"),
    [
        (None, "There is no token in", "DISCORD_TOKEN=right.token\n"),
        ("BACKUPS=off", "There is no token in", "BACKUPS=off\nDISCORD_TOKEN=right.token\n"),
        (
            "export discord_token=old\nBACKUPS=off\n",
            "does not accept the token in .env",
            "DISCORD_TOKEN=right.token\nBACKUPS=off\n",
        ),
    ],
)
def test_a_token_is_asked_for_until_it_works_and_only_its_line_is_saved(pasted, capsys, before, opening, after):
    if before:
        Path(".env").write_text(before)
        Path(".env.txt").touch()
    pasted += "wrong", "right.token"
    assert first_run.with_a_working_token(load_settings()).token == "right.token"
    said = capsys.readouterr().out
    assert opening in said and "does not accept that" in said and "the token of Ledger" in said
    assert Path(".env").read_text(encoding="utf-8") == after
    assert sys.platform == "win32" or Path(".env").stat().st_mode & 0o777 == 0o600


def test_nothing_is_asked_if_the_token_works_or_is_in_the_environment(pasted, monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=right.token")
    assert first_run.with_a_working_token(load_settings()).token == "right.token"
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    assert first_run.with_a_working_token(load_settings()).token == "wrong"


@pytest.mark.parametrize(
    ("make", "cause"),
    [(Path(".env.txt").touch, "Notepad"), (Path(".env").mkdir, "is not set, and it could not be saved")],
)
def test_nothing_is_asked_while_env_is_misnamed_or_a_folder(pasted, make, cause):
    make()
    with pytest.raises(HostError, match=cause):
        first_run.with_a_working_token(load_settings())


def test_a_token_that_cannot_be_written_after_all_is_said_to_be_right(pasted, monkeypatch):
    def disk_is_full(*_, **__):
        raise OSError(28, "No space left on device")

    pasted.append("right.token")
    with monkeypatch.context() as patch, pytest.raises(HostError, match=r"The token is right, but .* No space left"):
        patch.setattr(Path, "write_text", disk_is_full)
        first_run.with_a_working_token(load_settings())


def test_the_first_run_makes_a_private_database_and_says_that_it_is_new(run, caplog):
    seen = run()
    assert (seen.crews, seen.makes_copies, seen.logging_started) == (0, True, True)
    assert "Made a new, empty database" in caplog.text and seen.services.workers.files.closed
    assert sys.platform == "win32" or Path("data/debtbot.db").stat().st_mode & 0o777 == 0o600


def test_a_later_run_uses_the_books_that_are_there(run, database, caplog):
    assert run().crews > 0 and f"Using the existing database at {database}" in caplog.text


def test_a_lost_database_is_not_made_anew(run):
    Path("data").mkdir()
    daily("data/backups", days=1)
    assert "is missing or empty" in run(status=1).said and not Path("data/debtbot.db").exists()


def test_the_backup_folder_is_checked_and_claimed_unless_backups_are_off(run, database, monkeypatch):
    mark = Path("disk/debtbot-application.txt")
    monkeypatch.setenv("BACKUP_DIR", "disk")
    with monkeypatch.context() as patch:
        patch.setenv("DISCORD_TOKEN", "wrong")  # the folder is checked before Discord is asked anything
        assert "BACKUP_DIR leads to the folder" in run(status=1).said
    monkeypatch.setenv("BACKUPS", "off")
    assert not run().makes_copies
    mark.parent.mkdir()
    run()
    assert not mark.exists()
    monkeypatch.delenv("BACKUPS")
    run()
    assert mark.read_text(encoding="utf-8") == "7\n"


@pytest.fixture
def logged(monkeypatch, tmp_path):
    """Starts logging as the bot does, logs a line at each level, and returns standard output and standard error."""
    loggers = [logging.getLogger(name) for name in ("", "bot", "alembic", "debtbot.announcements")]
    levels, at_exit = [logger.level for logger in loggers], []

    def start_and_log(level):
        with (
            monkeypatch.context() as patch,
            (tmp_path / "out").open("w+", encoding="ascii") as out,
            (tmp_path / "err").open("w+", encoding="ascii") as err,
        ):
            patch.setenv("LOG_LEVEL", level)
            patch.setattr(logs, "sys", SimpleNamespace(stdout=out, stderr=err))
            patch.setattr(logs.atexit, "register", at_exit.append)
            for logger in loggers:
                patch.setattr(logger, "handlers", [])
                patch.setattr(logger, "propagate", True)
            logs.start_logging(load_settings())
            for name in ("bot", "discord", "alembic"):
                for number in (logging.DEBUG, logging.INFO, logging.WARNING):
                    logging.getLogger(name).log(number, "Жд right.token")
            logs.announcements.info("Open this link")
            assert len(at_exit) == 2, "one for each stream"
            for finish in at_exit:
                finish()
                assert not finish.__self__._writer.is_alive()
        return (tmp_path / "out").read_text(encoding="utf-8"), (tmp_path / "err").read_text(
            encoding="utf-8"
        ).splitlines()

    yield start_and_log
    logging.captureWarnings(False)
    for logger, level in zip(loggers, levels, strict=True):
        logger.setLevel(level)


@pytest.mark.parametrize(
    ("level", "sources"),
    [
        ("debug", ["DEBUG bot", "INFO bot", "WARNING bot", "INFO discord", "WARNING discord", "WARNING alembic"]),
        ("warning", ["WARNING bot", "WARNING discord", "WARNING alembic"]),
        ("error", []),
    ],
)
def test_lines_are_written_by_the_exit_without_the_token_and_announcements_at_any_level(logged, level, sources):
    out, err = logged(level)
    assert out == "Open this link\n"
    assert [line.split(" ", 2)[2] for line in err] == [rf"{source}: \u0416\u0434 <token>" for source in sources]


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=10_000)
    monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    return now


@pytest.mark.parametrize(("shards", "allowed"), [(1, 30), (20, 40)])
def test_identifies_are_limited_within_any_hour(clock, shards, allowed):
    budget, start = IdentifyBudget(), clock.seconds
    for _ in range(allowed):
        assert budget.seconds_until_room_for(1) == 0 and budget.spend(shards)
        clock.seconds += 10
    assert not budget.spend(shards)
    assert [clock.seconds + budget.seconds_until_room_for(count) - start for count in (1, 3)] == [3600, 3620]
    clock.seconds = start + 3599.5
    assert not budget.spend(shards)
    clock.seconds = start + 3600
    assert budget.spend(shards) and not budget.spend(shards)


@pytest.fixture
def gateway(monkeypatch, clock):
    """Each time the bot connects, the next of `sessions` runs in place of the gateway. Pauses take no time."""
    script = SimpleNamespace(sessions=[], pauses=[], stop=asyncio.Event(), services=Services(db=None))

    async def connect(bot, **_):
        await script.sessions.pop(0)(bot)

    async def wait_for(waiting, seconds):
        waiting.close()
        script.pauses.append(seconds)
        clock.seconds += seconds
        if not script.sessions:
            script.stop.set()
        raise TimeoutError

    async def identify(*_, **__):
        script.identifies += 1

    script.identifies = 0
    script.run = lambda: stay_connected(script.stop, load_settings(), script.services)
    monkeypatch.setattr(DebtBot, "connect", connect)
    monkeypatch.setattr(DebtBot, "before_identify_hook", identify)
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(**vars(asyncio) | {"wait_for": wait_for}))
    return script


def failing(error, clock=None, after=0):
    async def session(_):
        if clock:
            clock.seconds += after
        raise error

    return session


async def test_pauses_double_to_a_minute_and_start_again_after_a_healthy_run(gateway, clock, caplog):
    lost = OSError("a token")
    gateway.sessions += [
        *[failing(lost)] * 6,
        failing(lost, clock, 300),
        failing(lost, clock, 301),
        failing(ValueError()),
        failing(RuntimeError("No shards")),
    ]
    await gateway.run()
    assert gateway.pauses == [2, 4, 8, 16, 32, 60, 60, 1, 2, 4] and "Lost Discord (No shards)" in caplog.text
    assert "Lost Discord (OSError)" in caplog.text and "(ValueError)" in caplog.text and "a token" not in caplog.text


@pytest.mark.parametrize(("code", "fix"), [(4004, "Reset Token"), (4011, "Raise SHARD_COUNT"), (4000, None)])
async def test_only_a_close_that_retrying_cannot_cure_stops_the_bot(gateway, code, fix):
    gateway.sessions.append(failing(discord.ConnectionClosed(None, shard_id=0, code=code)))
    if fix:
        with pytest.raises(HostError, match=f"code {code}.*{fix}"):
            await gateway.run()
    else:
        await gateway.run()
    assert gateway.pauses == ([] if fix else [2])


async def test_a_first_login_that_fails_is_told_at_once(gateway, portal):
    portal.failure = TimeoutError()
    with pytest.raises(HostError, match="out of reach"):
        await gateway.run()


async def test_a_bot_that_keeps_identifying_waits_out_the_hour(gateway, caplog):
    async def session(bot):
        for _ in range(40):
            await bot.before_identify_hook(0)

    gateway.sessions.append(session)
    await gateway.run()
    assert (gateway.identifies, gateway.pauses) == (30, [3600]) and "too many reconnections" in caplog.text


async def test_stopping_turns_new_work_away_and_waits_for_the_replies_under_way(gateway):
    seen = SimpleNamespace()

    async def session(bot):
        seen.bot, bot.answering[1] = bot, asyncio.get_running_loop().create_future()
        seen.chore = bot.background.start(asyncio.Event().wait())
        gateway.stop.set()
        for _ in range(20):
            await asyncio.sleep(0)
        seen.while_answering = bot.shutting_down, gateway.services.closed
        bot.answering.pop(1).set_result(None)
        try:
            await asyncio.Event().wait()
        finally:
            seen.disconnected = True

    gateway.sessions.append(session)
    await gateway.run()
    assert seen.while_answering == (True, False) and seen.disconnected and gateway.pauses == []
    assert gateway.services.closed and gateway.services.workers.reports.closed
    assert seen.chore.cancelled() and seen.bot.is_closed()


@pytest.mark.parametrize(
    ("shards", "guilds", "portal_has", "lines"),
    [
        ({}, [], {}, ["client_id=7"]),
        ({}, [], {"bot_public": True}, ["client_id=7", "Public Bot is on"]),
        ({}, [], {"bot_require_code_grant": True}, ["client_id=7", "Code Grant"]),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0,1"}, [], {}, ["client_id=7"]),
        ({"SHARD_COUNT": "2"}, [], {}, ["client_id=7"]),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, [], {}, []),
        ({}, ["a server"], {}, []),
    ],
)
async def test_a_bot_that_is_in_no_server_says_what_is_next(
    gateway, portal, monkeypatch, caplog, shards, guilds, portal_has, lines
):
    async def session(bot):
        bot.shard_count = bot.shard_count or 1  # as Discord would have said
        await bot.on_ready()
        gateway.stop.set()

    for name, value in shards.items():
        monkeypatch.setenv(name, value)
    vars(portal).update(portal_has)
    monkeypatch.setattr(DebtBot, "guilds", guilds)
    caplog.set_level(logging.INFO)
    gateway.sessions.append(session)
    await gateway.run()
    said = [record.message for record in caplog.records if record.name == logs.announcements.name]
    assert len(said) == len(lines) and all(words in line for words, line in zip(lines, said, strict=True))
    assert f"in {len(guilds)} servers" in caplog.text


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
    Path(".env").write_text(line)
    assert debtbot("invite", status=1).startswith(cause)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no ~name")
def test_the_backup_folder_may_be_under_home(monkeypatch):
    for typed, meant in (
        ("~/copies", Path.home() / "copies"),
        ("~nobody-at-all/copies", Path("~nobody-at-all/copies")),
    ):
        monkeypatch.setenv("BACKUP_DIR", typed)
        assert load_settings().backup_dir == meant


def test_a_bot_that_has_no_standard_input_runs(run, monkeypatch):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdin=None, stdout=None))  # as under Windows' pythonw
    assert run().crews == 0


def test_a_mistake_in_an_edited_deck_stops_the_start(run, monkeypatch):
    def misprinted():
        raise HostError("A deck has a mistake.")

    monkeypatch.setattr(serve, "all_suggestions", misprinted)
    assert run(status=1).said == "A deck has a mistake.\n" and not Path("data").exists()


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_the_token_is_asked_for_only_at_a_terminal(run, pasted, monkeypatch, at_a_terminal):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: at_a_terminal), stdout=None))
    pasted.append("right.token")
    said = run(status=0 if at_a_terminal else 1).said
    assert ("the token of Ledger" if at_a_terminal else "DISCORD_TOKEN is not set") in said


def test_a_line_that_cannot_be_formatted_does_not_stop_whoever_logged_it(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(logs.atexit, "register", lambda _: None)
    with (tmp_path / "log").open("w") as file:
        handler = logs._ThreadedHandler(file)
        for message in ("%d crews", "%s crews"):
            handler.handle(logging.makeLogRecord({"msg": message, "args": ("no",)}))
        handler.finish()
    assert (tmp_path / "log").read_text(encoding="utf-8") == "no crews\n" and "Logging error" in capsys.readouterr().err


async def test_an_error_at_the_first_login_that_the_bot_cannot_explain_is_not_hidden(gateway, portal):
    portal.failure = discord.ClientException("Something new")
    with pytest.raises(discord.ClientException, match="Something new"):
        await gateway.run()


async def test_every_client_trusts_the_systems_own_certificates(gateway, portal):
    gateway.sessions.append(failing(OSError()))
    await gateway.run()
    await log_in_for_app_info(load_settings())
    assert [type(connector._ssl) for connector in portal.connectors] == [truststore.SSLContext] * 2
