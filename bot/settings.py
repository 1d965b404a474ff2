"""Settings, from the environment or `.env`, read once at start."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.trouble import Trouble

DEFAULT_DATABASE = "data/debtbot.db"
TOKEN_HELP = (
    "Open your application at https://discord.com/developers/applications, choose Bot > Reset Token, "
    "and put it in .env as DISCORD_TOKEN=<token>."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr | None = None
    database_url: Annotated[URL, NoDecode] = URL.create("sqlite", database=DEFAULT_DATABASE)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("database_url", mode="plain")
    @classmethod
    def _read_url(cls, value: str | URL) -> URL:
        if isinstance(value, str) and "://" not in value and value.endswith((".db", ".sqlite", ".sqlite3")):
            return URL.create("sqlite", database=value)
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
        if url.database in (None, "", ":memory:"):
            raise ValueError("must name a file, since a database in memory is lost at every restart")
        return url.set(drivername="sqlite")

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
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ") if self.discord_token else ""
        if not token:
            raise Trouble(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
        if not re.fullmatch(r"[!-~]+", token):
            raise Trouble(f"DISCORD_TOKEN holds spaces or other characters that no token has. {TOKEN_HELP}")
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise Trouble(".env is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except ValidationError as error:
        first = error.errors()[0]
        name = " ".join(str(part).upper() for part in first["loc"][:1])
        cause = first.get("ctx", {}).get("error") or f"is not valid: {first['msg']}"
        raise Trouble(f"{name} {cause}.".strip()) from None
