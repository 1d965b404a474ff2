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

from bot.rules.audit import audit
from bot.rules.dice import random_id
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal, invalid_field
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn, Rewound
from bot.rules.state.model import from_data
from bot.rules.state.things import LIST_NAMES
from bot.rules.tables.letters import LETTERS, PASSED
from bot.service.catalog import REQUESTS
from bot.service.transfer.json_stream import MAX_VALUE, BrokenJson, JsonStream
from bot.store.documents import dump_crew, dump_entry, load_crew, need_known_format, upgraded_entry
from bot.store.old_mentions import OldMentions

M = TypeVar("M")

MAX_FILE = 10 << 20
MAX_UNPACKED = 1 << 30
MAX_ENTRIES = 200_000

_NOT_A_CREW = (
    "That file is not a crew. `/crew import` takes the `.json` file that `/crew export` makes, as it was downloaded. "
    "A character is added on the console, with **Me** \u203a **Add my character**."
)
_CHUNK_ENTRIES, _CHUNK_SIZE = 400, 200_000  # each chunk becomes one short commit
_LETTERS = {**LETTERS, **{f"{track}_passed": lines for track, lines in PASSED.items()}}
_LETTER_NUMBERS = {text: (key, number) for key, texts in _LETTERS.items() for number, text in enumerate(texts)}


@dataclass
class CrewFile:
    crew: Crew
    entries: int = 0
    size: int = 0  # in bytes, as it will be stored
    chunks: list[bytes] = field(default_factory=list)  # compressed, with one stored entry to a line
    undone: dict[int, bool] = field(default_factory=dict)
    letters: dict[str, int] = field(default_factory=dict)
    played_at: float | None = None


def need_small(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(
            f"That file is past the limit of {MAX_FILE >> 20} MiB. A larger export can be sent as `.json.gz`."
        )


def entries_in(chunk: bytes) -> list[str]:
    return zlib.decompress(chunk).decode().split("\n")


def read_crew_file(content: bytes, name: str | None = None) -> CrewFile:
    need_small(len(content))
    with _explained():
        _need_small_unpacked(content)
        head = _head(content)
        _need_text(content)
        version = need_known_format(head.pop("format", 1))
        crew, mentions = dump_crew(_crew(head, name)), OldMentions()
        mentions.avoid(crew)
        file = CrewFile(load_crew(mentions.removed_from(crew)))
        file.size = len(dump_crew(file.crew).encode())
        _read_log(content, version, file, mentions)
    return file


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error):
        raise Refusal("That compressed file is damaged or cut short. Download the export again.") from None
    except UnicodeDecodeError:
        raise Refusal("That is not UTF-8 or UTF-16 text. Save the `.json` file again as UTF-8.") from None


def _unpacked(content: bytes) -> BufferedIOBase:
    if content.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=BytesIO(content))
    return bz2.BZ2File(BytesIO(content)) if content.startswith(b"BZh") else BytesIO(content)


def _need_small_unpacked(content: bytes) -> None:
    file = _unpacked(content)
    file.seek(MAX_UNPACKED)
    if file.read(1):
        raise Refusal(f"Unpacked, that file is past the limit of {MAX_UNPACKED >> 30} GiB.")


def _text(content: bytes, errors: str = "strict") -> TextIO:
    file: Any = _unpacked(content)
    return TextIOWrapper(file, json.detect_encoding(_unpacked(content).read(4)), errors, newline="")


def _need_text(content: bytes) -> None:
    text = _text(content)
    while text.read(MAX_VALUE):
        pass


def _head(content: bytes) -> dict[str, Any]:
    """Everything but the log, which may come before the `format` that says how to read it."""
    # What kind of file it is comes first, since advice on its encoding or its limits is no use for the wrong one.
    stream, head, keys = JsonStream(_text(content, "replace")), {}, set[str]()
    if stream.peek() != "{":
        raise Refusal(_NOT_A_CREW)
    try:
        for key in stream.keys():  # noqa: SIM118
            keys.add(key)
            if key == "log":
                _pass_over_the_log(stream)
            else:
                head[key] = stream.value()
    except Refusal as refusal:
        if isinstance(refusal, BrokenJson) or _is_a_crew(keys):
            raise
    if not _is_a_crew(keys):
        raise Refusal(_NOT_A_CREW)
    return head


def _is_a_crew(keys: set[str]) -> bool:
    return bool(keys & {"crew", "debt", "outlaw"}) or keys <= {"format", "log", *Crew.__annotations__}


def _pass_over_the_log(stream: JsonStream) -> None:
    if stream.peek() != "[":
        raise Refusal("**log** must be a list.")
    for number, _ in enumerate(stream.items(), 1):
        if number > MAX_ENTRIES:
            raise Refusal(f"**log** is past the limit of {MAX_ENTRIES:,} entries.")


def _crew(head: dict[str, Any], name: str | None) -> Crew:
    wrapped = "crew" in head  # a file written by hand may be the crew alone
    fields = head.pop("crew") if wrapped else head
    if not isinstance(fields, dict):
        raise Refusal('**crew** must be an object, like `{{"crew": {{"name": "Tin Widow", "debt": 12}}}}`.')
    if wrapped and head:
        raise Refusal("**{}** is not a field the bot knows.", next(iter(head)))
    if name:
        fields["name"] = name
    if "name" not in fields:
        raise Refusal("The file gives the crew no **name**. Add one to it, or give `/crew import` a `name`.")
    _give_ids(fields)
    crew = _validated(Crew, fields, *(["crew"] if wrapped else []))
    audit(crew)
    return crew


def _give_ids(fields: dict[str, Any]) -> None:
    chance = random.SystemRandom()
    for list_name in LIST_NAMES:
        held = fields.get(list_name)
        for thing in held if isinstance(held, list) else [held]:
            if isinstance(thing, dict):
                thing.setdefault("id", random_id(chance))


def _read_log(content: bytes, version: int, file: CrewFile, mentions: OldMentions) -> None:
    chunk: list[bytes] = []
    chunk_began = file.size
    for item in _log_items(content):
        entry = _entry(upgraded_entry(item, version), file.entries)
        try:
            chunk.append(mentions.removed_from(dump_entry(entry)).encode())
        except ValueError:
            raise Refusal(f"**log[{file.entries}].action** holds text or nesting that cannot be stored.") from None
        file.entries += 1
        file.size += len(chunk[-1])
        _remember(file, entry)
        if len(chunk) == _CHUNK_ENTRIES or file.size - chunk_began > _CHUNK_SIZE:
            file.chunks.append(zlib.compress(b"\n".join(chunk), 1))
            chunk, chunk_began = [], file.size
    if chunk:
        file.chunks.append(zlib.compress(b"\n".join(chunk), 1))


def _log_items(content: bytes) -> Iterator[Any]:
    stream = JsonStream(_text(content))
    for key in stream.keys():  # noqa: SIM118
        if key == "log":
            yield from stream.items()
            return
        stream.value()


def _entry(item: Any, index: int) -> Entry:
    if isinstance(item, dict):
        action = item.get("action")
        if isinstance(action, dict) and action.get("arguments") is not None:
            item.pop("title", None)  # the export worded it, and it is worded afresh when it is shown
        item["imported"] = True
    return _validated(Entry, item, "log", index)


def _remember(file: CrewFile, entry: Entry) -> None:
    """Which entries are undone, which letters came last and when play did, as these are kept beside the log."""
    if entry.at and issubclass(REQUESTS.get(entry.key or "", Action), Action):
        file.played_at = entry.at.timestamp()
    for event in entry.events:
        if isinstance(event, Rewound):
            file.undone |= {number: undone for number, undone in event.undone.items() if number < file.entries}
        elif isinstance(event, Drawn | Checked):
            text = event.text if isinstance(event, Drawn) else event.letter
            if text in _LETTER_NUMBERS:
                key, number = _LETTER_NUMBERS[text]
                file.letters[key] = number


def _validated(cls: type[M], fields: object, *path: str | int) -> M:
    try:
        return from_data(cls, fields)
    except ValidationError as error:
        raise invalid_field(error, *path) from None
