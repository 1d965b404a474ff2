"""The forms that commands open."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.records import CrewRecord, Listing
from bot.rules.actions.house import EditRow, RowPart, parts_of
from bot.rules.state.model import Track
from bot.rules.tables.rows import STOCK, faces_of, row_at
from bot.rules.text import MAX_ROW_TEXT, tidy
from bot.views.buttons.inputs import REASON, Inputs
from bot.views.message import ChoiceField, Form, Option, TextField
from bot.views.verbs import Verb, custom_id

_NO_EFFECT = "none"


def row_form(record: CrewRecord, track: Track, roll: int, reason: str | None, shown: Sequence[str] = ()) -> Form:
    """Its id carries a digest of each part as it was first `shown`, which tells what its person changed."""
    row = row_at(record.crew, track, roll)
    effects = [Option(stock.name, stock.key, stock.plain, stock.key == row.key) for stock in STOCK[track] if stock.key]
    effects.append(Option("None", _NO_EFFECT, "The bot shows the text and changes nothing.", row.key is None))
    fields = [
        TextField("name", "Name", f"For {record.crew.name}", value=row.name),
        TextField("text", "Text", value=row.letters[0], limit=MAX_ROW_TEXT),
        ChoiceField("effect", "Effect", options=effects),
        replace(REASON, value=reason),
    ]
    form_id = custom_id(Verb.EDIT_ROW, record.id, track, roll, *(shown or map(_digest, parts_of(row).values())))
    return Form(f"{track.title()} table, {faces_of(track, row.faces.start)}", fields, form_id)


def row_edit(track: Track, roll: int, shown: Sequence[str], form: Inputs) -> EditRow:
    effect = "" if form.text("effect") == _NO_EFFECT else form.text("effect")
    typed: dict[RowPart, str] = {"name": form.text("name"), "text": form.text("text"), "effect": effect}
    untouched = tuple(part for part, digest in zip(typed, shown, strict=False) if _digest(typed[part]) == digest)
    return EditRow(
        table=track, roll=roll, name=typed["name"], text=typed["text"], effect=effect or None, untouched=untouched
    )


def _digest(text: str) -> str:
    return f"{zlib.crc32(tidy(text).encode()):x}"


def deletion_form(crew: Listing, reason: str | None) -> Form:
    name = TextField("name", "Type the crew's name", f"{crew.name}. You get its file before it is deleted", limit=100)
    return Form(f"Delete {crew.name}", [name, replace(REASON, value=reason)], custom_id(Verb.DELETE, crew.id))
