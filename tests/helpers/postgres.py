"""The PostgreSQL server that `pytest --slow` is given."""

import os
import secrets
from contextlib import asynccontextmanager

import psycopg
from sqlalchemy import make_url

from tests.helpers.needs import need

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def postgres_database():
    need(POSTGRES, "set TEST_POSTGRES_URL to a PostgreSQL server that the tests may create databases on")
    name, server = (
        f"debtbot_test_{secrets.token_hex(6)}",
        await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True),
    )
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(drivername="postgresql", database=name)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


def drop_every_connection(url):
    """End the database's connections from the server's side, as a restart does."""
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        server.execute(ending, [url.database])
