"""A crew as a file, written in bounded memory. It names no person and holds no Discord id."""

import bz2
import json
import textwrap
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from bot.errors import Unreadable
from bot.records import Listing
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.model import to_data
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.log_reader import LogReader
from bot.service.lookup import belongs, find_crew
from bot.service.permissions import access_denied, level_in, read_access
from bot.service.requests import ExportFormat
from bot.service.transfer.crew_file import MAX_FILE, MAX_UNPACKED, things_in
from bot.service.use_cases.catches import of_open_jobs
from bot.store.documents import FORMAT, load_crew

# An entry's documented fields are written even when they are null.
_ALWAYS_WRITTEN = dict.fromkeys(("title", "action", "at", "reason", "debt", "outlaw"))
_GZIP = 31  # zlib's code for its largest window, with a gzip header


class Exportable(NamedTuple):
    """A crew that has not been parsed yet, since even one that does not load can be handed over."""

    listing: Listing
    document: str
    catches: Mapping[str, str] | None = None  # by job id, and only in a Warden's JSON export

    def crew(self) -> Crew:
        return load_crew(self.document)


class Packed(NamedTuple):
    """A file that is small enough to upload."""

    content: bytes
    suffix: str  # ".gz", ".bz2", or "" if it is not compressed
    importable: bool  # it is within the limits that an import puts on size


async def to_export(ctx: RequestContext, format: ExportFormat = "json") -> Exportable:
    """Find the crew to export. Only its own people and admins may."""
    found = await find_crew(ctx)
    if not (ctx.user.admin or belongs(ctx, found.listing)):
        raise await access_denied(ctx, await read_access(ctx))
    source = Exportable(found.listing, found.document)
    if format == "json" and level_in(ctx, found.listing) is Level.WARDEN:
        with suppress(Unreadable):  # a damaged crew is handed over as it is stored
            return source._replace(catches=await of_open_jobs(ctx.db, found.listing.id, source.crew()))
    return source


def as_json(
    crew: Crew, log: LogReader, title_of: Callable[[Entry], str], catches: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Yield the file in pieces: the crew, laid out for reading and editing, and then the log at one line an entry."""
    fields = to_data(crew)
    for thing in things_in(fields):
        del thing["shelf"]  # it only repeats the name of its list
    if catches is not None:
        for job in fields["jobs"]:
            job["catch"] = catches.get(job["id"])
    laid_out = textwrap.indent(json.dumps(fields, indent=2, ensure_ascii=False), "  ").lstrip()
    yield f'{{\n  "format": {FORMAT},\n  "crew": {laid_out},\n  "log": ['
    for logged in log.oldest_first():
        entry = _ALWAYS_WRITTEN | to_data(logged.entry, exclude_none=True)
        entry["title"] = title_of(logged.entry)
        separator = "\n    " if logged.number == 1 else ",\n    "
        yield separator + json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
    yield "\n  ]\n}\n"


def as_stored(document: str, log: LogReader) -> Iterator[str]:
    """Yield a crew that does not load just as it is stored: its document and then each entry's, one to a line."""
    yield f"{document}\n"
    for raw in log.raw():
        yield f"{raw.document}\n"


def to_upload(pieces: Callable[[], Iterable[str]], upload_limit: int) -> Packed | None:
    """Return the file plain if that fits, or else as gzip, or else as bzip2. Return None if none of them fits.

    `pieces` is called afresh for each try. bzip2 is slow, but halves what gzip leaves of a large roster's log.
    """
    importable_limit = min(upload_limit, MAX_FILE)  # an import takes no more, whatever this server allows
    if plain := _pack(pieces(), _Uncompressed(), "", importable_limit):
        return plain
    if gzipped := _pack(pieces(), zlib.compressobj(9, wbits=_GZIP), ".gz", importable_limit):
        return gzipped
    return _pack(pieces(), bz2.BZ2Compressor(), ".bz2", upload_limit)


class _Compressor(Protocol):
    """What zlib's and bz2's compressors have in common."""

    def compress(self, data: bytes, /) -> bytes: ...

    def flush(self) -> bytes: ...


class _Uncompressed:
    """A compressor that changes nothing."""

    def compress(self, data: bytes, /) -> bytes:
        return data

    def flush(self) -> bytes:
        return b""


def _pack(pieces: Iterable[str], compressor: _Compressor, suffix: str, limit: int) -> Packed | None:
    """Compress the pieces into one file, or return None as soon as it is over `limit` bytes."""
    content = bytearray()
    unpacked_size = 0
    for piece in pieces:
        encoded = piece.encode()
        unpacked_size += len(encoded)
        content += compressor.compress(encoded)
        if len(content) > limit:
            return None
    content += compressor.flush()
    if len(content) > limit:
        return None
    importable = len(content) <= MAX_FILE and unpacked_size <= MAX_UNPACKED
    return Packed(bytes(content), suffix, importable)
