"""A crew as a file. It names no person and holds no Discord id."""

import textwrap

from bot.service.reports import History
from bot.store.documents import FORMAT


def as_json(history: History) -> bytes:
    """The crew laid out for reading and editing, then the log at one line an entry."""
    crew = textwrap.indent(history.account.crew.model_dump_json(indent=2), "  ").lstrip()
    log = ",\n    ".join(entry.model_dump_json() for entry in history.entries())
    return f'{{\n  "format": {FORMAT},\n  "crew": {crew},\n  "log": [\n    {log}\n  ]\n}}\n'.encode()
