"""Logging that never shows a secret, and never holds the bot up.

While text is selected in the classic Windows console, every write to it blocks. So lines are written by a thread.
"""

import atexit
import logging
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import TextIO

from bot.settings import Settings

_EXIT_WAIT = 2  # seconds that the exit waits for lines that are still to be written

# This logger is for what the host must read whatever LOG_LEVEL is. It goes to standard output, with no time or level.
announcements = logging.getLogger("debtbot.announcements")


class _Redacting(logging.Formatter):
    """Formats a log line with `<token>` in place of each secret."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "<token>")
        return line


class _ThreadedHandler(logging.Handler):
    """Queues each line for a thread to write, so that logging never blocks.

    logging's own QueueListener is not used, since it would wait at the exit for as long as the console is blocked.
    """

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._lines: SimpleQueue[str | None] = SimpleQueue()  # None tells the thread to end
        self._writer = threading.Thread(target=self._write_lines, args=[stream], daemon=True)
        self._writer.start()
        atexit.register(self.finish)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.put(self.format(record))
        except Exception:
            self.handleError(record)

    def finish(self) -> None:
        self._lines.put(None)
        self._writer.join(_EXIT_WAIT)

    def _write_lines(self, stream: TextIO) -> None:
        # The thread opens its own stream. Python flushes the standard ones at the exit, and would wait if one blocked.
        with open(stream.fileno(), "w", encoding=stream.encoding, errors="backslashreplace", closefd=False) as file:
            while True:
                line = self._lines.get()
                if line is None:
                    return
                with suppress(OSError):  # a closed pipe or a full disk must not end the thread
                    print(line, file=file, flush=True)


def start_logging(settings: Settings) -> None:
    handler = _ThreadedHandler(sys.stderr)
    handler.setFormatter(_Redacting([settings.token]))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below INFO the libraries log whole payloads, with interaction tokens and what people typed.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(max(level, logging.WARNING))

    announcements.setLevel(logging.INFO)
    announcements.propagate = False
    announcements.addHandler(_ThreadedHandler(sys.stdout))
