"""A cheaper SQLite, for the tests that are about the game. Those of the store use it as it is."""

from functools import partial

import aiosqlite
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import database, engines


class _SharedStatements:
    """SQLAlchemy's cache of compiled statements, kept from one engine to the next."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(self._for_any_engine(key))

    def __setitem__(self, key, compiled):
        self._compiled[self._for_any_engine(key)] = compiled

    @staticmethod
    def _for_any_engine(key):
        dialect, *rest = key  # each engine has a dialect object of its own
        return dialect.name, *rest


_STATEMENTS = _SharedStatements()


def be_quick(monkeypatch):
    """Run the same statements on the same file, without compiling them again for each test or waiting for the disk."""
    sharing = partial(create_async_engine, execution_options={"compiled_cache": _STATEMENTS})
    monkeypatch.setattr(engines, "create_async_engine", sharing)
    monkeypatch.setattr(database, "_WRITER_PRAGMAS", (*database._WRITER_PRAGMAS, "synchronous=OFF"))


def stay_on_this_thread(monkeypatch):
    """Save the trips to the driver's thread. A test that does two things at once would then deadlock on a lock."""

    async def execute(_connection, call, *arguments, **options):
        return call(*arguments, **options)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
