"""Changing the house rules and the crew's own tables."""

import re
import unicodedata
from dataclasses import replace
from typing import Any, Literal

from pydantic import ValidationError

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Guard, Offer, Question, request
from bot.rules.refusal import Refusal, invalid_option
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import RowEdit
from bot.rules.state.model import D20, PORT_CLASSES, Track
from bot.rules.tables.rows import EFFECTS, Row, row_at, stock_row_at, table
from bot.rules.text import TypedName, TypedRowText

RowPart = Literal["name", "text", "effect"]

# One floor: an optional class and then a number, such as `2`, `S2` or `S: 2,`.
_FLOOR = r"(?:([SABCX])[\s:=]*)?(\d{1,3})(?!\d)[\s,;、/]*"
_FIVE_FLOORS = re.compile(f"(?:{_FLOOR}){{5}}")


def read_floors(typed: str) -> tuple[int, ...]:
    """Read five Stress floors, typed as `2 3 4 5 6`, or in any order with their classes named: `S2 A3 B4 C5 X6`."""
    text = unicodedata.normalize("NFKC", typed).strip().upper()
    floors = {}
    if len(text) < 100 and _FIVE_FLOORS.fullmatch(text):
        for class_by_position, (named_class, floor) in zip(PORT_CLASSES, re.findall(_FLOOR, text), strict=True):
            floors[named_class or class_by_position] = int(floor)
    if len(floors) != len(PORT_CLASSES):  # the text did not match, or it gave one class twice
        raise Refusal("**{}** is not five floors. Give one each for classes S, A, B, C and X, like `2 3 4 5 6`.", typed)
    return tuple(floors[port_class] for port_class in PORT_CLASSES)


def need_one_reroll_at_most(crew: Crew) -> None:
    """Refuse a Debt table in which several rows say to roll again, since one check could then go on and on."""
    again = [row for row in table(crew, "debt") if row.rolls_again]
    if len(again) > 1:
        rolls = " and ".join(str(row.faces.start) for row in again)
        raise Refusal(f"At most one row can roll again, and rows {rolls} would. Give one of them another effect first.")


def parts_of(row: Row) -> dict[RowPart, str]:
    """Return the parts of a row that the Warden can edit, as its form shows them."""
    return {"name": row.name, "text": row.letters[0], "effect": row.key or ""}


def _reset_row(game: Game, track: Track, roll: int) -> None:
    """Drop the crew's edit of the row that `roll` lands on, if it has one."""
    _set_edits(game, _edits_of_other_rows(game.crew, track, roll))


def _edits_of_other_rows(crew: Crew, track: Track, roll: int) -> list[RowEdit]:
    lowest_face = stock_row_at(track, roll).faces.start
    return [edit for edit in crew.table_edits if edit.table != track or edit.roll != lowest_face]


def _set_edits(game: Game, edits: list[RowEdit]) -> None:
    in_order = sorted(edits, key=lambda edit: (edit.table, edit.roll))
    game.crew = replace(game.crew, table_edits=tuple(in_order))
    need_one_reroll_at_most(game.crew)


@request("set_house_rules", "House rules changed")
class SetHouseRules(Action):
    bookkeeping = True

    changes: dict[str, Any]  # new values for fields of HouseRules, which validates them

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
    untouched: tuple[RowPart, ...] = ()  # the parts not changed on the form, which keep any edit made since it opened

    def apply(self, game: Game) -> None:
        current = parts_of(row_at(game.crew, self.table, self.roll))
        parts: dict[RowPart, str] = {"name": self.name, "text": self.text, "effect": self.effect or ""}
        for part in self.untouched:
            parts[part] = current[part]
        effect = parts["effect"] or None
        if effect and effect not in EFFECTS[self.table]:
            raise Refusal(f"The {self.table.title()} table has no effect called **{{}}**.", effect)

        stock = stock_row_at(self.table, self.roll)
        if parts == parts_of(stock):
            _reset_row(game, self.table, self.roll)
            return
        edit = RowEdit(table=self.table, roll=stock.faces.start, name=parts["name"], text=parts["text"], effect=effect)
        other_edits = _edits_of_other_rows(game.crew, self.table, self.roll)
        _set_edits(game, [*other_edits, edit])


@request("reset_rows", "Table reset")
class ResetRows(Action):
    bookkeeping = True

    table: Track
    roll: D20 | None = None  # None for the whole table
    sure: bool = False  # the Warden has pressed Reset all

    def apply(self, game: Game) -> None:
        if self.roll is None:
            self._ask_if_several_would_go(game)
            _set_edits(game, [edit for edit in game.crew.table_edits if edit.table != self.table])
        else:
            _reset_row(game, self.table, self.roll)

    def _ask_if_several_would_go(self, game: Game) -> None:
        rolls = sorted(edit.roll for edit in game.crew.table_edits if edit.table == self.table)
        if len(rolls) < 2 or self.sure or game.actor.replaying:
            return
        raise Question(
            f"That throws away your {len(rolls)} rewritten rows of the {self.table.title()} table "
            f"({', '.join(map(str, rolls))}), and undo cannot bring them back.",
            advice="To reset just one, give its `roll`.",
            offers=[Offer("Reset all", replace(self, sure=True), [Guard(on="anything")])],
        )
