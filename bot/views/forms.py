"""The forms that commands open."""

from dataclasses import replace

from bot.records import CrewRecord, Listing
from bot.rules.state.model import Track
from bot.rules.tables.rows import STOCK, row_at
from bot.rules.text import MAX_ROW_TEXT
from bot.views.buttons.inputs import REASON
from bot.views.manual import faces
from bot.views.message import ChoiceField, Form, Option, TextField
from bot.views.verbs import Verb, custom_id

NO_EFFECT = "none"


def row_form(record: CrewRecord, track: Track, roll: int, reason: str | None) -> Form:
    row = row_at(record.crew, track, roll)
    effects = [Option(stock.name, stock.key, stock.plain, stock.key == row.key) for stock in STOCK[track] if stock.key]
    effects.append(Option("None", NO_EFFECT, "The bot shows the text and changes nothing.", row.key is None))
    fields = [
        TextField("name", "Name", f"For {record.crew.name}", value=row.name),
        TextField("text", "Text", value=row.letters[0], limit=MAX_ROW_TEXT),
        ChoiceField("effect", "Effect", options=effects),
        replace(REASON, value=reason),
    ]
    return Form(f"{track.title()} table, row {faces(row)}", fields, custom_id(Verb.EDIT_ROW, record.id, track, roll))


def deletion_form(crew: Listing, reason: str | None) -> Form:
    name = TextField("name", "Type the crew's name", f"{crew.name}. You get its file before it is deleted", limit=100)
    return Form(f"Delete {crew.name}", [name, replace(REASON, value=reason)], custom_id(Verb.DELETE, crew.id))
