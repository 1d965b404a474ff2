"""Logging that never shows a secret."""

import logging

from bot.settings import Settings


class _Redacting(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "<token>")
        return line


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting([settings.token]))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below INFO the libraries log whole payloads, with interaction tokens and what people typed.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(max(level, logging.WARNING))
