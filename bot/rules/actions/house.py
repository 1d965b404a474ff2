"""Changing the house rules and the crew's own tables."""

import re
import unicodedata
from dataclasses import replace
from typing import Any, Literal

from pydantic import ValidationError

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal, invalid_option
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import RowEdit
from bot.rules.state.model import D20, PORT_CLASSES, Track
from bot.rules.tables.rows import EFFECTS, STOCK, Row, row_at, table
from bot.rules.text import TypedName, TypedRowText

RowPart = Literal["name", "text", "effect"]

_FLOOR = r"(?:([SABCX])[\s:=]*)?(\d{1,3})(?!\d)[\s,;、/]*"


def read_floors(typed: str) -> tuple[int, ...]:
    """`2 3 4 5 6`, or with the classes named, in any order: `S2 A3 B4 C5 X6`."""
    text = unicodedata.normalize("NFKC", typed).strip().upper()
    if len(text) < 100 and re.fullmatch(f"(?:{_FLOOR}){{5}}", text):
        floors = {}
        for in_order, (named, floor) in zip(PORT_CLASSES, re.findall(_FLOOR, text), strict=True):
            floors[named or in_order] = int(floor)
        if len(floors) == len(PORT_CLASSES):
            return tuple(floors[port_class] for port_class in PORT_CLASSES)
    raise Refusal("**{}** is not five floors. Give one each for classes S, A, B, C and X, like `2 3 4 5 6`.", typed)


def need_one_reroll_at_most(crew: Crew) -> None:
    again = [row for row in table(crew, "debt") if row.rolls_again]
    if len(again) > 1:
        rolls = " and ".join(str(row.faces.start) for row in again)
        raise Refusal(f"At most one row can roll again, and rows {rolls} would. Give one of them another effect first.")


def parts_of(row: Row) -> dict[RowPart, str]:
    return {"name": row.name, "text": row.letters[0], "effect": row.key or ""}


def _replace_edits(game: Game, track: Track, roll: int | None, *new: RowEdit) -> None:
    """Of one row, or with no `roll` of the whole table."""
    start = row_at(game.crew, track, roll).faces.start if roll else None
    kept = [edit for edit in game.crew.table_edits if edit.table != track or (start and edit.roll != start)]
    edits = sorted([*kept, *new], key=lambda edit: (edit.table, edit.roll))
    game.crew = replace(game.crew, table_edits=tuple(edits))
    need_one_reroll_at_most(game.crew)


@request("set_house_rules", "House rules changed")
class SetHouseRules(Action):
    bookkeeping = True

    changes: dict[str, Any]  # by the fields of HouseRules, which checks them

    def apply(self, game: Game) -> None:
        try:
            house_rules = replace(game.crew.house_rules, **self.changes)
        except ValidationError as error:
            raise invalid_option(error) from None
        game.crew = replace(game.crew, house_rules=house_rules)


@request("edit_row", "Table edited")
class EditRow(Action):
    bookkeeping = True

    table: Track
    roll: D20
    name: TypedName
    text: TypedRowText
    effect: str | None = None
    untouched: tuple[RowPart, ...] = ()  # on its form. These stay as the row has them by now

    def apply(self, game: Game) -> None:
        current = parts_of(row_at(game.crew, self.table, self.roll))
        parts = vars(self) | {part: current[part] for part in self.untouched}
        name, text, effect = parts["name"], parts["text"], parts["effect"] or None
        if effect and effect not in EFFECTS[self.table]:
            raise Refusal(f"The {self.table.title()} table has no effect called **{{}}**.", effect)
        stock = next(row for row in STOCK[self.table] if self.roll in row.faces)
        if (name, text, effect) == (stock.name, stock.letters[0], stock.key):
            _replace_edits(game, self.table, self.roll)
        else:
            edit = RowEdit(table=self.table, roll=stock.faces.start, name=name, text=text, effect=effect)
            _replace_edits(game, self.table, self.roll, edit)


@request("reset_rows", "Table reset")
class ResetRows(Action):
    bookkeeping = True

    table: Track
    roll: D20 | None = None

    def apply(self, game: Game) -> None:
        _replace_edits(game, self.table, self.roll)
