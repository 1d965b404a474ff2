"""Telling a first run from books that have gone missing, when no backup is in sight. Only Discord remembers."""

from sqlalchemy import URL

from bot.errors import HostError
from bot.host.account import registered_commands
from bot.settings import Settings, in_a_container
from bot.store.engines import describe, sqlite_path
from bot.store.migrate import stored_revision

_IN_EVERY_RELEASE = {"debtcheck", "outlawcheck"}

_IN_THE_OLD_FOLDER = "If this folder is new, or only .env was copied, move the folder data here from the old folder."
_IN_ANOTHER_VOLUME = (
    "If this is a new or renamed folder, Compose has made it a new volume. `docker volume ls` shows the old one, "
    "such as NAME_books. Put COMPOSE_PROJECT_NAME=NAME in .env to use it again."
)
_ON_A_WIPED_DISK = (
    "If this host wipes its disk, as free ones do, `debtbot restore FILE` brings back a backup that you kept. "
    "Such a host needs PostgreSQL."
)
_STILL_IN_SQLITE = "If the books are still in SQLite, `debtbot move` brings them over."
_AT_ANOTHER_URL = "If they are in another database, correct DATABASE_URL."
_AFRESH = "To start with no crews instead, run `debtbot run --fresh` once."


async def need_first_run(settings: Settings) -> None:
    """Call this for a database with no schema. It refuses if the bot has run before, or if Discord cannot say."""
    has_run_before = await registered_commands(settings) >= _IN_EVERY_RELEASE
    if not has_run_before:
        return

    # A process that started together with this one may have just made the books, and then registered the commands.
    url = settings.database_url
    if await stored_revision(url):
        return

    problem = f"There are no books in {describe(url)}, but this bot has run before: Discord has its commands."
    places = [f"- {place}" for place in _where_they_may_be(url)]
    raise HostError("\n".join([problem, *places, _AFRESH]))


def _where_they_may_be(url: URL) -> list[str]:
    places = []
    if in_a_container():
        places.append(_IN_ANOTHER_VOLUME)
    elif sqlite_path(url):
        places.append(_IN_THE_OLD_FOLDER)
    places.append(_ON_A_WIPED_DISK if sqlite_path(url) else _STILL_IN_SQLITE)
    places.append(_AT_ANOTHER_URL)
    return places
