"""A crew as a file, written in bounded memory. It names no person and holds no Discord id."""

import bz2
import json
import textwrap
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

from bot.records import Listing
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.model import to_data
from bot.rules.state.things import LIST_NAMES
from bot.service.context import RequestContext
from bot.service.log_reader import LogReader
from bot.service.lookup import belongs, find_crew
from bot.service.permissions import access_denied, read_access
from bot.service.transfer.crew_file import MAX_FILE, MAX_UNPACKED
from bot.store.documents import FORMAT, load_crew

# Documented fields are written even when they are empty.
_ALWAYS = dict.fromkeys(("title", "action", "at", "reason", "debt", "outlaw"))
_GZIP = 31  # zlib's code for its largest window, with a gzip header


class Exportable(NamedTuple):
    """A crew that has not been parsed yet, since even one that does not load can be handed over."""

    listing: Listing
    document: str

    def crew(self) -> Crew:
        return load_crew(self.document)


class Packed(NamedTuple):
    content: bytes
    suffix: str  # of its compression, if any
    importable: bool  # as far as its size goes


async def to_export(ctx: RequestContext) -> Exportable:
    found = await find_crew(ctx)
    if not (ctx.user.admin or belongs(ctx, found.listing)):
        raise await access_denied(ctx, await read_access(ctx))
    return Exportable(found.listing, found.document)


def as_json(crew: Crew, log: LogReader, title_of: Callable[[Entry], str]) -> Iterator[str]:
    """The crew laid out for reading and editing, then the log at one line an entry."""
    fields = to_data(crew)
    for list_name in LIST_NAMES:
        for thing in fields[list_name] if isinstance(fields[list_name], list) else filter(None, [fields[list_name]]):
            del thing["shelf"]  # it only repeats the name of its list
    laid_out = textwrap.indent(json.dumps(fields, indent=2, ensure_ascii=False), "  ").lstrip()
    yield f'{{\n  "format": {FORMAT},\n  "crew": {laid_out},\n  "log": ['
    for logged in log.oldest_first():
        entry = _ALWAYS | to_data(logged.entry, exclude_none=True) | {"title": title_of(logged.entry)}
        yield ("\n    " if logged.number == 1 else ",\n    ") + json.dumps(
            entry, ensure_ascii=False, separators=(",", ":")
        )
    yield "\n  ]\n}\n"


def as_stored(document: str, log: LogReader) -> Iterator[str]:
    """For a crew that does not load: its document and then each entry's, one to a line and untouched."""
    yield f"{document}\n"
    for raw in log.raw():
        yield f"{raw.document}\n"


def to_upload(pieces: Callable[[], Iterable[str]], upload_limit: int) -> Packed | None:
    """The plainest form that fits, or None. bzip2 is slow, but halves what gzip leaves of a large roster's log."""
    importable_limit = min(upload_limit, MAX_FILE)  # an import takes no more, whatever this server allows
    forms: list[tuple[str, _Compressor, int]] = [
        ("", _Uncompressed(), importable_limit),
        (".gz", zlib.compressobj(9, wbits=_GZIP), importable_limit),
        (".bz2", bz2.BZ2Compressor(), upload_limit),
    ]
    for suffix, compressor, limit in forms:
        content, size = bytearray(), 0
        for piece in map(str.encode, pieces()):
            size += len(piece)
            content += compressor.compress(piece)
            if len(content) > limit:
                break
        content += compressor.flush()
        if len(content) <= limit:
            return Packed(bytes(content), suffix, importable=len(content) <= MAX_FILE and size <= MAX_UNPACKED)
    return None


class _Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...

    def flush(self) -> bytes: ...


class _Uncompressed:
    def compress(self, data: bytes, /) -> bytes:
        return data

    def flush(self) -> bytes:
        return b""
