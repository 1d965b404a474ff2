"""Reading a crew's file. It comes from anyone, so its size is bounded before it is parsed."""

import gzip
import json
import zlib
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from bot.rules.audit import audit
from bot.rules.crew import Crew
from bot.rules.dice import Chance, random_id
from bot.rules.model import Model
from bot.rules.refusal import Refusal, invalid
from bot.rules.things import SHELVES
from bot.store.documents import Document, Entry, dump_entry, upgraded

M = TypeVar("M", bound=Model)

MAX_FILE = 10 << 20
MAX_UNPACKED = 50 << 20
MAX_ENTRIES = 200_000
# A real export of the largest size stays under these. Tiny values packed that tight would take gigabytes to parse.
_MAX_CONTAINERS = 1_500_000
_MAX_VALUES = 4_000_000
_MAX_KEYS = 50
_MAX_ITEMS = 1_000


class CrewFile(NamedTuple):
    crew: Crew
    log: list[str]  # as stored


def need_small(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(
            f"That file is past the limit of {MAX_FILE >> 20} MiB. A larger export can be sent as `.json.gz`."
        )


def read_crew_file(content: bytes, chance: Chance, name: str | None = None) -> CrewFile:
    need_small(len(content))
    document = _parsed(_unpacked(content))
    if "crew" not in document and "name" in document:  # written by hand, without the wrapper
        document = {"format": document.pop("format", 1), "log": document.pop("log", []), "crew": document}
    document = upgraded(document)
    if not isinstance(fields := document.get("crew"), dict):
        raise Refusal('**crew** must be an object, like `{{"crew": {{"name": "Tin Widow", "debt": 12}}}}`.')
    for key in document.keys() - {"format", "crew", "log"}:
        raise Refusal("**{}** is not a field the bot knows.", key)
    _give_ids(fields, chance)
    crew = _validated(Crew, fields | ({"name": name} if name else {}), "crew")
    audit(crew)
    return CrewFile(crew, _log(document.get("log", [])))


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(content)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That `.gz` file is damaged or cut short. Download the export again.") from None
    if len(unpacked) > MAX_UNPACKED:
        raise Refusal(f"Unpacked, that file is past the limit of {MAX_UNPACKED >> 20} MiB.")
    return unpacked


def _parsed(content: bytes) -> Document:
    if content.count(b"[") + content.count(b"{") > _MAX_CONTAINERS or content.count(b",") > _MAX_VALUES:
        raise Refusal(f"That file is past the limit of {_MAX_VALUES:,} values or {_MAX_CONTAINERS:,} nested parts.")
    try:
        document = json.loads(content, object_pairs_hook=_object)
    except RecursionError:
        raise Refusal("That file is nested too deeply to be a crew.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno:,}, column {error.colno:,}"
        raise Refusal(
            f"That is not valid JSON, at {where}: {{}}. `/crew export` makes a file that is.", error.msg
        ) from None
    except UnicodeDecodeError:
        raise Refusal("That is not UTF-8 or UTF-16 text. Save the `.json` file again as UTF-8.") from None
    except ValueError:
        raise Refusal("That file holds a number with thousands of digits.") from None
    if not isinstance(document, dict):
        raise Refusal("The file must hold one JSON object, with a **crew** in it.")
    return document


def _object(pairs: list[tuple[str, Any]]) -> Document:
    """Being Python, this also lets other threads run while a long file is parsed."""
    if len(pairs) > _MAX_KEYS:
        raise Refusal(f"The object that starts with **{{}}** is past the limit of {_MAX_KEYS} fields.", pairs[0][0])
    fields: Document = {}
    for key, value in pairs:
        if key in fields:
            raise Refusal("**{}** is given twice in one object.", key)
        if isinstance(value, list) and len(value) > (limit := MAX_ENTRIES if key == "log" else _MAX_ITEMS):
            raise Refusal(
                f"**{{}}** has {len(value):,} items, far past any crew's limit (at most {limit:,} are read).", key
            )
        fields[key] = value
    return fields


def _give_ids(fields: Document, chance: Chance) -> None:
    for shelf in SHELVES:
        held = fields.get(shelf)
        for thing in held if isinstance(held, list) else [held]:
            if isinstance(thing, dict):
                thing.setdefault("id", random_id(chance))


def _log(items: object) -> list[str]:
    if not isinstance(items, list):
        raise Refusal("**log** must be a list.")
    return [dump_entry(_validated(Entry, item, "log", n).but(imported=True)) for n, item in enumerate(items)]


def _validated(model: type[M], fields: object, *path: str | int) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise invalid(error, *path) from None
