"""The form that `/table edit` opens, and the request that it makes."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.actions.house import EditRow, RowPart, parts_of
from bot.rules.state.model import Track
from bot.rules.tables.rows import STOCK, faces_of, row_at
from bot.rules.text import MAX_ROW_TEXT, tidy
from bot.views.buttons.inputs import REASON, Inputs
from bot.views.message import ChoiceField, Field, Form, Option, TextField
from bot.views.verbs import Verb, custom_id

_NO_EFFECT = "none"


def row_form(
    record: CrewRecord, track: Track, roll: int, reason: str | None, first_digests: Sequence[str] = ()
) -> Form:
    """The form that edits a table row.

    Its custom id carries a digest of the name, text and effect as they were first shown, so that `row_edit` can tell
    which of them were changed. A form that is opened again after a refusal is given those as `first_digests`.
    """
    row = row_at(record.crew, track, roll)
    effect_options = []
    for stock in STOCK[track]:
        assert stock.key, "only an edited row can have no effect"
        effect_options.append(Option(stock.name, stock.key, stock.in_words, chosen=stock.key == row.key))
    no_effect = Option("None", _NO_EFFECT, "The bot shows the text and changes nothing.", chosen=row.key is None)
    effect_options.append(no_effect)
    fields: list[Field] = [
        TextField("name", "Name", f"For {record.crew.name}", value=row.name),
        TextField("text", "Text", value=row.letters[0], limit=MAX_ROW_TEXT, tall=True),
        ChoiceField("effect", "Effect", options=effect_options),
        replace(REASON, value=reason),
    ]
    digests = first_digests or [_digest(text) for text in parts_of(row).values()]
    form_id = custom_id(Verb.EDIT_ROW, record.id, track, roll, *digests)
    return Form(f"{track.title()} table, {faces_of(track, row.faces.start)}", fields, form_id)


def row_edit(track: Track, roll: int, shown: Sequence[str], form: Inputs) -> EditRow:
    """The request that a filled-in `row_form` makes. `shown` has the digests from its custom id."""
    effect = form.text("effect")
    if effect == _NO_EFFECT:
        effect = ""
    typed: dict[RowPart, str] = {"name": form.text("name"), "text": form.text("text"), "effect": effect}
    untouched = []
    for part, digest_shown in zip(typed, shown, strict=False):
        if _digest(typed[part]) == digest_shown:
            untouched.append(part)
    return EditRow(
        table=track,
        roll=roll,
        name=typed["name"],
        text=typed["text"],
        effect=effect or None,
        untouched=tuple(untouched),
    )


def _digest(text: str) -> str:
    return f"{zlib.crc32(tidy(text).encode()):x}"
