"""A TCP relay in front of the tests' PostgreSQL, which counts what passes and can hold it up or cut it off."""

import asyncio
from contextlib import suppress

_COMMIT = b"COMMIT\0"  # as it is sent to the server
_CHUNK = 1 << 16  # bytes


class Relay:
    def __init__(self, database_url):
        self.database_url = database_url
        self.delay = 0  # seconds that are added to each round trip
        self.round_trips = 0
        self.commits = 0
        self._awaiting_answer = set()  # the clients that have spoken since the server last did
        self._cut = None

    def cut_next_commit(self, *, arrives, after=0.5):
        """The client loses its connection as it commits. The server hears of that, or of the commit, only later."""
        self._cut = arrives, after

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        _, port = self._listener.sockets[0].getsockname()
        # Encryption is off, so that a commit can be seen.
        self.url = self.database_url.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        return self

    async def __aexit__(self, *_):
        self._listener.close()

    async def _relay(self, from_client, client):
        from_server, server = await asyncio.open_connection(self.database_url.host, self.database_url.port or 5432)
        await asyncio.gather(self._carry_queries(from_client, client, server), self._carry_answers(from_server, client))

    async def _carry_queries(self, from_client, client, server):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await from_client.read(_CHUNK):
                self._awaiting_answer.add(client)
                self.commits += data.count(_COMMIT)
                if self._cut and _COMMIT in data:
                    (arrives, after), self._cut = self._cut, None
                    client.transport.abort()
                    await asyncio.sleep(after)
                    server.write(data if arrives else b"")
                    break
                # A sleep would make queries that are sent together wait for each other, as distance does not.
                loop.call_later(self.delay, server.write, data)
        server.close()

    async def _carry_answers(self, from_server, client):
        with suppress(ConnectionError):
            while data := await from_server.read(_CHUNK):
                if client in self._awaiting_answer:
                    self._awaiting_answer.remove(client)
                    self.round_trips += 1
                client.write(data)
        client.close()
