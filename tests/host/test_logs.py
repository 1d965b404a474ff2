import logging
from types import SimpleNamespace

import pytest

from bot.host import logs
from bot.host.logs import _Redacting
from bot.settings import load_settings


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


def test_a_line_that_cannot_be_formatted_does_not_stop_whoever_logged_it(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(logs.atexit, "register", lambda _: None)
    with (tmp_path / "log").open("w", encoding="utf-8") as file:
        handler = logs._ThreadedHandler(file)
        for message in ("%d crews", "%s crews"):
            handler.handle(logging.makeLogRecord({"msg": message, "args": ("no",)}))
        handler.finish()
    assert (tmp_path / "log").read_text(encoding="utf-8") == "no crews\n" and "Logging error" in capsys.readouterr().err


def test_the_token_is_struck_from_tracebacks_too():
    error = ValueError("bad header Bot s3cret")
    record = logging.makeLogRecord({"msg": "with s3cret", "exc_info": (ValueError, error, None)})
    assert "s3cret" not in _Redacting(["s3cret"]).format(record)
