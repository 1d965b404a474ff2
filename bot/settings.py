"""Settings, from the environment or `.env`, read once at start."""

import difflib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import BadToken, HostError

DEFAULT_DATABASE = "data/debtbot.db"
NOTEPAD_HELP = "Found .env.txt, as Notepad names it. Rename it to .env."
TOKEN_HELP = (
    "Open your application at https://discord.com/developers/applications, choose Bot > Reset Token, "
    "and put it in .env as DISCORD_TOKEN=<token>. Outside Docker, `debtbot run` can also ask for it."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr | None = None
    database_url: Annotated[URL, NoDecode] = URL.create("sqlite", database=DEFAULT_DATABASE)
    backups: bool = True
    backup_dir: Path | None = None
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("database_url", mode="plain")
    @classmethod
    def _read_url(cls, value: str | URL) -> URL:
        if isinstance(value, str) and "://" not in value and value.endswith((".db", ".sqlite", ".sqlite3")):
            return _sqlite_file(URL.create("sqlite", database=value))
        # A password ends at its first @, and the rest of it would be taken for the host and shown in errors.
        if isinstance(value, str) and re.match(r"\s*postgres[^/]*://[^:/]*:[^@]*@.*@", value):
            raise ValueError("has an @ in its password or options. Write that one as %40")
        try:
            url = make_url(value.strip() if isinstance(value, str) else value)
        except (ArgumentError, ValueError):
            raise ValueError(
                "is not a URL like sqlite:///data/debtbot.db or postgres://user:password@host/db"
            ) from None
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql")
        if url.get_backend_name() != "sqlite":
            raise ValueError("must name a SQLite or PostgreSQL database")
        return _sqlite_file(url)

    @field_validator("backup_dir")
    @classmethod
    def _read_folder(cls, value: Path | None) -> Path | None:
        with suppress(RuntimeError):  # an unknown ~name stays, and is refused as a missing folder
            return value and value.expanduser()
        return value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        parts = [re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part) for part in re.findall(r"[^\s,\[\]]+", value)]
        ranges = [range(int(part[1]), int(part[2] or part[1]) + 1) if part else range(0) for part in parts]
        if not ranges or not all(ranges):
            raise ValueError("must be a list like 0,1,2 or a range like 0-3")
        return sorted({shard for each in ranges for shard in each})

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT above its highest id")
        return self

    @property
    def token(self) -> str:
        # Docker's --env-file passes quotes on.
        typed = self.discord_token.get_secret_value() if self.discord_token else ""
        token = typed.strip().strip("\"'").strip().removeprefix("Bot ")
        if not token:
            raise BadToken(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
        if not re.fullmatch(r"[!-~]+", token):
            raise BadToken(f"DISCORD_TOKEN holds spaces or other characters that no token has. {TOKEN_HELP}")
        return token


_NAMES = [name.upper() for name in Settings.model_fields]
_GUESSED_NAMES = {
    **dict.fromkeys(("BACKUP_PATH", "BACKUP_FOLDER", "BACKUP_DIRECTORY"), "BACKUP_DIR"),
    **dict.fromkeys(("DB_URL", "DB_PATH", "DATABASE_PATH"), "DATABASE_URL"),
}


def _sqlite_file(url: URL) -> URL:
    if url.host or url.username or url.port:
        raise ValueError("needs three slashes, as in sqlite:///data/debtbot.db. With two, the folder would be ignored")
    if url.database is None or url.database in ("", ":memory:"):
        raise ValueError("must name a file, since a database in memory is lost at every restart")
    if url.database.endswith(("/", "\\")) or Path(url.database).is_dir():
        raise ValueError("names a folder. Add the file, as in sqlite:///data/debtbot.db")
    if url.query:
        raise ValueError("takes no options for SQLite. Remove what follows the ?")
    if not url.database.isprintable():
        raise ValueError("has backslashes in double quotes, where .env reads them as escapes. Use single quotes")
    if "\\" in url.database and os.sep == "/":
        raise ValueError("has backslashes, which this system would take as part of a file's name. Write / instead")
    if url.database.startswith("~"):
        raise ValueError("would take ~ as a folder of that name. Write the path in full")
    return url.set(drivername="sqlite")


def _need_readable_env_file() -> None:
    """python-dotenv skips a line that it cannot read, which would leave that setting at its default."""
    with Path(".env").open(encoding="utf-8-sig") as file:
        lines = list(parse_stream(file))
    given = {line.key.upper() for line in lines if line.key}
    for line in lines:
        text, key = line.original.string, (line.key or "").upper()
        if key in _NAMES and "\\n" in text and "\n" in (line.value or ""):
            raise HostError(
                f"{key} has backslashes in double quotes, where .env reads them as escapes. Use single quotes."
            )
        if line.error or (key and line.value is None) or (key in _NAMES and "\n" in (line.value or "")):
            name = next((name for name in _NAMES if name in text.partition("=")[0].upper()), "A setting")
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise HostError(f"{name} cannot be read, on line {number} of .env. Write NAME=value, and close any quote.")
    _need_no_misspelling(given)


def _need_no_misspelling(given: set[str]) -> None:
    """A name that is nearly a setting's would be ignored, and leave that setting at its default."""
    for name in sorted(given):
        meant = (
            [_GUESSED_NAMES[name]]
            if name in _GUESSED_NAMES
            else difflib.get_close_matches(name, _NAMES, 1, cutoff=0.85)
        )
        if meant and meant[0] not in given:
            raise HostError(f"{name} in .env is not a setting. If you mean {meant[0]}, write that.")


def in_a_container() -> bool:
    """The image sets this. There the environment is the host's .env, and holds no other program's variables."""
    return "DEBTBOT_CONTAINER" in os.environ


def load_settings() -> Settings:
    try:
        if Path(".env").is_file():
            _need_readable_env_file()
        if in_a_container():
            _need_no_misspelling({name.upper() for name, value in os.environ.items() if value})
        return Settings()
    except UnicodeDecodeError:
        raise HostError(".env is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except OSError as error:
        raise HostError(f".env cannot be read: {error.strerror}. Make the bot's user its owner.") from None
    except ValidationError as error:
        first = error.errors()[0]
        name = " ".join(str(part).upper() for part in first["loc"][:1])
        cause = first.get("ctx", {}).get("error") or f"is not valid: {first['msg']}"
        raise HostError(f"{name} {cause}.".strip()) from None
