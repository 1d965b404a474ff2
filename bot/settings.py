"""Settings, from the environment or `.env`, read once at start."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv.parser import Binding, parse_stream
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

_SHARDS_HELP = "must be a list like 0,1,2 or a range like 0-3"


class Settings(BaseSettings):
    """Each field is set by the variable of its name in capitals, such as `DATABASE_URL`.

    A validator's error is worded to follow that name: "DATABASE_URL must name a file".
    """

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
        """Accepts a SQLite URL, a PostgreSQL URL, or the plain path of a SQLite file."""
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
        if value is None:
            return None
        try:
            return value.expanduser()
        except RuntimeError:  # an unknown ~name stays as it is, and is refused later as a missing folder
            return value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, value: object) -> object:
        """Reads text such as "0,1,2", "[0, 1]" or "0-3,8" as a sorted list of ids."""
        if not isinstance(value, str):
            return value
        parts = re.findall(r"[^\s,\[\]]+", value)
        if not parts:
            raise ValueError(_SHARDS_HELP)
        shard_ids: set[int] = set()
        for part in parts:
            shard_ids.update(_shard_range(part))
        return sorted(shard_ids)

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if not self.shard_ids:
            return self
        if self.shard_count is None or max(self.shard_ids) >= self.shard_count:
            raise ValueError("SHARD_IDS needs a SHARD_COUNT above its highest id")
        return self

    @property
    def token(self) -> str:
        """The token without what is often pasted around it. Raises `BadToken` if it is missing or malformed."""
        typed = self.discord_token.get_secret_value() if self.discord_token else ""
        unquoted = typed.strip().strip("\"'").strip()  # Docker's --env-file passes quotes on
        token = unquoted.removeprefix("Bot ")
        if not token:
            raise BadToken(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
        if not re.fullmatch(r"[!-~]+", token):  # visible ASCII
            raise BadToken(f"DISCORD_TOKEN holds spaces or other characters that no token has. {TOKEN_HELP}")
        return token


_NAMES = [name.upper() for name in Settings.model_fields]
# Names that a host might guess, each with the setting that they mean.
_GUESSED_NAMES = {
    "BACKUP_PATH": "BACKUP_DIR",
    "BACKUP_FOLDER": "BACKUP_DIR",
    "BACKUP_DIRECTORY": "BACKUP_DIR",
    "DB_URL": "DATABASE_URL",
    "DB_PATH": "DATABASE_URL",
    "DATABASE_PATH": "DATABASE_URL",
}


def _shard_range(text: str) -> range:
    """Reads one id, like "2", or a range that includes both ends, like "0-3"."""
    match = re.fullmatch(r"(?P<first>\d{1,5})(?:-(?P<last>\d{1,5}))?", text)
    if not match:
        raise ValueError(_SHARDS_HELP)
    first = int(match["first"])
    last = int(match["last"]) if match["last"] else first
    if last < first:
        raise ValueError(_SHARDS_HELP)
    return range(first, last + 1)


def _sqlite_file(url: URL) -> URL:
    """Returns the URL with the plain "sqlite" driver. Raises `ValueError` if it would not open the intended file."""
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
    for line in lines:
        _need_readable_line(line)
    _need_no_misspelling({line.key.upper() for line in lines if line.key})


def _need_readable_line(line: Binding) -> None:
    text = line.original.string
    key = (line.key or "").upper()
    # No setting has a line break. It comes from an unclosed quote, or from the \n in a path like "D:\new".
    has_line_break = key in _NAMES and "\n" in (line.value or "")
    if has_line_break and "\\n" in text:
        raise HostError(f"{key} has backslashes in double quotes, where .env reads them as escapes. Use single quotes.")

    has_no_value = bool(key) and line.value is None
    if line.error or has_no_value or has_line_break:
        name = _setting_named_in(text)
        number = _line_number(line)
        raise HostError(f"{name} cannot be read, on line {number} of .env. Write NAME=value, and close any quote.")


def _setting_named_in(text: str) -> str:
    """Returns what to call an unreadable line of .env in an error."""
    before_equals, _, _ = text.partition("=")
    for name in _NAMES:
        if name in before_equals.upper():
            return name
    return "A setting"


def _line_number(line: Binding) -> int:
    """python-dotenv counts the blank lines before a setting as part of it, and gives the number of the first."""
    text = line.original.string
    leading_space = text.removesuffix(text.lstrip())
    return line.original.line + leading_space.count("\n")


def _need_no_misspelling(given: set[str]) -> None:
    """A name that is nearly a setting's would be ignored, and leave that setting at its default."""
    for name in sorted(given):
        meant = _setting_meant_by(name)
        if meant and meant not in given:
            raise HostError(f"{name} in .env is not a setting. If you mean {meant}, write that.")


def _setting_meant_by(name: str) -> str | None:
    """Returns the setting that has this name or nearly, such as BACKUP_DIR for BACKUPDIR."""
    if name in _GUESSED_NAMES:
        return _GUESSED_NAMES[name]
    close_names = difflib.get_close_matches(name, _NAMES, n=1, cutoff=0.85)
    return close_names[0] if close_names else None


def in_a_container() -> bool:
    """Whether this is the bot's Docker image, which sets the variable."""
    return "DEBTBOT_CONTAINER" in os.environ


def load_settings() -> Settings:
    """Returns the settings, or raises a `HostError` that names the first mistake in them."""
    try:
        if Path(".env").is_file():
            _need_readable_env_file()
        # In a container the environment is the host's .env, and holds no other program's variables to mistake.
        if in_a_container():
            _need_no_misspelling({name.upper() for name, value in os.environ.items() if value})
        return Settings()
    except UnicodeDecodeError:
        raise HostError(".env is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except OSError as error:
        raise HostError(f".env cannot be read: {error.strerror}. Make the bot's user its owner.") from None
    except ValidationError as error:
        raise HostError(_first_mistake(error)) from None


def _first_mistake(error: ValidationError) -> str:
    """Words the first of pydantic's errors as a sentence, such as "SHARD_IDS must be a list like 0,1,2"."""
    first = error.errors()[0]
    cause = first.get("ctx", {}).get("error")  # the ValueError, if one of the validators above raised it
    if not cause:
        cause = f"is not valid: {first['msg']}"
    if not first["loc"]:  # an error about several settings names them itself
        return f"{cause}."
    name = str(first["loc"][0]).upper()
    return f"{name} {cause}."
