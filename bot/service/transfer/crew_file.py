"""Reading a crew's file. It comes from anyone, so it is read in bounded memory, in a worker process."""

import bz2
import gzip
import json
import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BufferedIOBase, BytesIO, TextIOWrapper
from typing import Any, TextIO, TypeVar

from pydantic import ValidationError

from bot.rules.actions.jobs import ends_a_job
from bot.rules.dice import random_id
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal, invalid_field
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn, Rewound
from bot.rules.state.model import from_data, model
from bot.rules.state.things import LIST_NAMES
from bot.rules.tables.letters import LETTERS, PASSED
from bot.rules.text import Catch
from bot.service.catalog import REQUESTS
from bot.service.transfer.audit import audit
from bot.service.transfer.json_stream import MAX_VALUE, BrokenJson, JsonStream
from bot.store.documents import dump_crew, dump_entry, load_crew, need_known_format, upgraded_entry
from bot.store.old_mentions import OldMentions

M = TypeVar("M")

MIB = 1024 * 1024
GIB = 1024 * MIB

MAX_FILE = 10 * MIB
MAX_UNPACKED = GIB
MAX_ENTRIES = 200_000
_LAST_FORMAT_WITH_CATCHES_IN_DECKS = 4

_NOT_A_CREW = (
    "That file is not a crew. `/crew import` takes the `.json` file that `/crew export` makes, as it was downloaded. "
    "A character is added on the console, with **Me** \u203a **Add my character**."
)
_GZIP_MAGIC = b"\x1f\x8b"
_BZIP2_MAGIC = b"BZh"
# Each chunk of the log becomes one short commit. It ends at whichever of these comes first.
_CHUNK_ENTRIES = 400
_CHUNK_BYTES = 200_000
_LETTERS = LETTERS | {f"{track}_passed": lines for track, lines in PASSED.items()}
# A log has only a letter's text. This gives back the key and number that a crew remembers it by.
_LETTER_NUMBERS = {text: (key, number) for key, texts in _LETTERS.items() for number, text in enumerate(texts)}


@dataclass
class CrewFile:
    """A file that has been read and checked, and is ready to be stored."""

    crew: Crew
    entries: int = 0  # how many its log has
    size: int = 0  # in bytes, as it will be stored
    chunks: list[bytes] = field(default_factory=list)  # the log, compressed, with one stored entry to a line
    undone: dict[int, bool] = field(default_factory=dict)  # by entry number, for those that were ever reversed
    letters: dict[str, int] = field(default_factory=dict)  # for each row, which of its letters the crew was last sent
    jobs: set[int] = field(default_factory=set)  # the numbers of the entries that ended a job
    catches: dict[str, str] = field(default_factory=dict)  # by job id. One is empty where the file says there is none
    played_at: float | None = None


@model
class _JobsCatch:
    """The field of a job that is stored apart from the crew."""

    catch: Catch | None


def need_small(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(
            f"That file is past the limit of {MAX_FILE // MIB} MiB. A larger export can be sent as `.json.gz`."
        )


def entries_in(chunk: bytes) -> list[str]:
    """Return the stored entries in one of a `CrewFile`'s chunks."""
    return zlib.decompress(chunk).decode().split("\n")


def read_crew_file(content: bytes, name: str | None = None) -> CrewFile:
    """Read a file that may be compressed, or refuse it with the reason. `name` replaces the crew's name in it."""
    need_small(len(content))
    with _refusing_unreadable_bytes():
        _need_small_unpacked(content)
        top_level = _read_top_level(content)
        _need_text(content)
        version = need_known_format(top_level.pop("format", 1))
        crew, catches = _crew_and_catches(top_level, name)
        if version > _LAST_FORMAT_WITH_CATCHES_IN_DECKS:
            # A player's export has each suggestion's key, and importing it must not hand them the deck's catch.
            catches = {job.id: catches.get(job.id, "") for job in crew.jobs}
        document = dump_crew(crew)
        mentions = OldMentions()
        mentions.avoid(document)
        file = CrewFile(load_crew(mentions.removed_from(document)))
        file.catches = {job_id: mentions.removed_from(text) for job_id, text in catches.items()}
        file.size = len(dump_crew(file.crew).encode())
        _read_log(content, version, file, mentions)
    return file


@contextmanager
def _refusing_unreadable_bytes() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error):
        raise Refusal("That compressed file is damaged or cut short. Download the export again.") from None
    except UnicodeDecodeError:
        raise Refusal("That is not UTF-8 or UTF-16 text. Save the `.json` file again as UTF-8.") from None


def _unpacked(content: bytes) -> BufferedIOBase:
    """Open the content as a file, which is decompressed as it is read."""
    if content.startswith(_GZIP_MAGIC):
        return gzip.GzipFile(fileobj=BytesIO(content))
    if content.startswith(_BZIP2_MAGIC):
        return bz2.BZ2File(BytesIO(content))
    return BytesIO(content)


def _need_small_unpacked(content: bytes) -> None:
    file = _unpacked(content)
    file.seek(MAX_UNPACKED)
    if file.read(1):
        raise Refusal(f"Unpacked, that file is past the limit of {MAX_UNPACKED // GIB} GiB.")


def _text(content: bytes, errors: str = "strict") -> TextIO:
    """Open the content as text, in the encoding that its first bytes show."""
    encoding = json.detect_encoding(_unpacked(content).read(4))
    file: Any = _unpacked(content)
    return TextIOWrapper(file, encoding, errors, newline="")


def _need_text(content: bytes) -> None:
    """Decode the whole file, only so that any bytes that are not text raise an error."""
    text = _text(content)
    while text.read(MAX_VALUE):
        pass


def _read_top_level(content: bytes) -> dict[str, Any]:
    """Return every top-level field but the log, which cannot be read until its `format` is known.

    A file that is not a crew at all is refused as such, since advice on its encoding or its limits would be no use.
    So bad bytes are let through here, and another refusal is raised only if the keys so far look like a crew's.
    """
    stream = JsonStream(_text(content, errors="replace"))
    if stream.peek() != "{":
        raise Refusal(_NOT_A_CREW)
    top_level = {}
    keys: set[str] = set()
    try:
        for key in stream.keys():  # noqa: SIM118
            keys.add(key)
            if key == "log":
                _skip_the_log(stream)
            else:
                top_level[key] = stream.value()
    except Refusal as refusal:
        if isinstance(refusal, BrokenJson) or _looks_like_a_crew(keys):
            raise
    if not _looks_like_a_crew(keys):
        raise Refusal(_NOT_A_CREW)
    return top_level


def _looks_like_a_crew(keys: set[str]) -> bool:
    """Whether the file has a key that marks it as a crew, or at least none that a crew's file cannot have."""
    if keys & {"crew", "debt", "outlaw"}:
        return True
    return keys <= {"format", "log", *Crew.__annotations__}


def _skip_the_log(stream: JsonStream) -> None:
    if stream.peek() != "[":
        raise Refusal("**log** must be a list.")
    for number, _ in enumerate(stream.items(), 1):
        if number > MAX_ENTRIES:
            raise Refusal(f"**log** is past the limit of {MAX_ENTRIES:,} entries.")


def _crew_and_catches(top_level: dict[str, Any], name: str | None) -> tuple[Crew, dict[str, str]]:
    """Return the checked crew. An export has it under `crew`, but a file written by hand may be the crew alone.

    `name`, if given, replaces the name in the file. Things that have no id are given one.
    """
    if "crew" in top_level:
        fields = top_level["crew"]
        path = ["crew"]
        if not isinstance(fields, dict):
            raise Refusal('**crew** must be an object, like `{{"crew": {{"name": "Tin Widow", "debt": 12}}}}`.')
        unknown = [key for key in top_level if key != "crew"]
        if unknown:
            raise Refusal("**{}** is not a field the bot knows.", unknown[0])
    else:
        fields = top_level
        path = []
    if name:
        fields["name"] = name
    if "name" not in fields:
        raise Refusal("The file gives the crew no **name**. Add one to it, or give `/crew import` a `name`.")
    _give_ids(fields)
    catches = _take_out_catches(fields, path)
    crew = _validated(Crew, fields, *path)
    audit(crew)
    return crew, {crew.jobs[index].id: text for index, text in catches.items()}


def _take_out_catches(fields: dict[str, Any], path: list[str]) -> dict[int, str]:
    """Remove each job's `catch`, and return them by the job's position."""
    catches = {}
    jobs = fields.get("jobs")
    for index, job in enumerate(jobs if isinstance(jobs, list) else []):
        if isinstance(job, dict) and "catch" in job:
            given = job.pop("catch")
            checked = _validated(_JobsCatch, {"catch": None if given == "" else given}, *path, "jobs", index)
            catches[index] = checked.catch or ""
    return catches


def _give_ids(fields: dict[str, Any]) -> None:
    """Give an id to every thing that lacks one, so that a file written by hand needs none."""
    chance = random.SystemRandom()
    for thing in things_in(fields):
        thing.setdefault("id", random_id(chance))


def things_in(fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield each character, job and other thing in a crew's JSON, skipping whatever is not an object."""
    for list_name in LIST_NAMES:
        value = fields.get(list_name)
        things = value if isinstance(value, list) else [value]  # `leave` is one thing or null, and not a list
        for thing in things:
            if isinstance(thing, dict):
                yield thing


def _read_log(content: bytes, version: int, file: CrewFile, mentions: OldMentions) -> None:
    """Check each entry of the log, and add it to `file` in the form in which it will be stored."""
    chunk: list[bytes] = []
    chunk_bytes = 0
    for index, item in enumerate(_log_items(content)):
        entry = _entry(upgraded_entry(item, version), index)
        try:
            document = mentions.removed_from(dump_entry(entry)).encode()
        except ValueError:
            raise Refusal(f"**log[{index}].action** holds text or nesting that cannot be stored.") from None
        file.entries += 1
        file.size += len(document)
        _note_facts_of(entry, file)
        chunk.append(document)
        chunk_bytes += len(document)
        if len(chunk) == _CHUNK_ENTRIES or chunk_bytes > _CHUNK_BYTES:
            file.chunks.append(_compressed(chunk))
            chunk = []
            chunk_bytes = 0
    if chunk:
        file.chunks.append(_compressed(chunk))


def _compressed(documents: list[bytes]) -> bytes:
    return zlib.compress(b"\n".join(documents), level=zlib.Z_BEST_SPEED)


def _log_items(content: bytes) -> Iterator[Any]:
    stream = JsonStream(_text(content))
    for key in stream.keys():  # noqa: SIM118
        if key == "log":
            yield from stream.items()
            return
        stream.value()  # skips it


def _entry(item: Any, index: int) -> Entry:
    """Return one item of the log as a checked entry, marked as imported."""
    if isinstance(item, dict):
        action = item.get("action")
        if isinstance(action, dict) and action.get("arguments") is not None:
            item.pop("title", None)  # the export worded it, and it is worded afresh when it is shown
        item["imported"] = True
    return _validated(Entry, item, "log", index)


def _note_facts_of(entry: Entry, file: CrewFile) -> None:
    """Note what the database keeps beside the log: the last play, the jobs, what is undone, and the last letters."""
    kind = REQUESTS.get(entry.key or "")
    is_play = kind is None or issubclass(kind, Action)  # an entry written by hand may have no known action
    if entry.at and is_play:
        file.played_at = entry.at.timestamp()
    if ends_a_job(entry):
        file.jobs.add(file.entries)
    for event in entry.events:
        if isinstance(event, Rewound):
            for number, undone in event.undone.items():
                if number < file.entries:  # it can only have reversed an entry before itself
                    file.undone[number] = undone
        elif isinstance(event, Drawn | Checked):
            text = event.text if isinstance(event, Drawn) else event.letter
            if text in _LETTER_NUMBERS:
                key, number = _LETTER_NUMBERS[text]
                file.letters[key] = number


def _validated(cls: type[M], fields: object, *path: str | int) -> M:
    """Build a `cls` from its fields, or refuse and name the wrong one. `path` is where they are in the file."""
    try:
        return from_data(cls, fields)
    except ValidationError as error:
        raise invalid_field(error, *path) from None
