"""House rules and edited tables. Undo leaves these alone."""

import re

from bot.rules.crew import PORT_CLASSES, Crew, RowEdit
from bot.rules.events import Drawn
from bot.rules.model import D20, Score, Stress, Track
from bot.rules.refusal import Refusal
from bot.rules.tables import RULINGS, STOCK, row_at, table
from bot.rules.text import Name, RowText
from bot.rules.turn import Action, Turn


def read_floors(typed: str) -> tuple[int, ...]:
    """`2 3 4 5 6`, or with the classes named, in any order: `S2 A3 B4 C5 X6`."""
    part = r"(?:([SABCX])[\s:=]*)?(\d{1,3})(?!\d)[\s,;/]*"
    text = typed.strip().upper()
    if len(text) < 100 and re.fullmatch(f"(?:{part}){{5}}", text):
        parts = zip(PORT_CLASSES, re.findall(part, text), strict=True)
        floors = {named or in_order: int(floor) for in_order, (named, floor) in parts}
        if len(floors) == len(PORT_CLASSES):
            return tuple(floors[port_class] for port_class in PORT_CLASSES)
    raise Refusal("**{}** is not five floors. Give one each for classes S, A, B, C and X, like `2 3 4 5 6`.", typed)


def need_one_reroll_at_most(crew: Crew) -> None:
    if len(again := [row for row in table(crew, "debt") if row.rolls_again]) > 1:
        rolls = " and ".join(str(row.faces.start) for row in again)
        raise Refusal(f"At most one row can roll again, and rows {rolls} would. Give one of them another effect first.")


def _replace_edits(turn: Turn, track: Track, roll: int | None, *new: RowEdit) -> None:
    start = row_at(turn.crew, track, roll).faces.start if roll else None
    kept = [edit for edit in turn.crew.table_edits if edit.table != track or start not in (None, edit.roll)]
    turn.set(table_edits=sorted([*kept, *new], key=lambda edit: (edit.table, edit.roll)))
    need_one_reroll_at_most(turn.crew)


class SetHouseRules(Action):
    title = "House rules changed"
    undoable = False
    leave_cost: Score | None = None
    leave_checks_twice: bool | None = None
    stress_floors: tuple[Stress, ...] | None = None
    track_credits: bool | None = None
    players_enter_dice: bool | None = None
    borrowing: bool | None = None

    def apply(self, turn: Turn) -> None:
        turn.set(house_rules=turn.crew.house_rules.but(**self.model_dump(exclude_none=True)))


class EditRow(Action):
    title = "Table edited"
    undoable = False
    table: Track
    roll: D20
    name: Name
    text: RowText
    effect: str | None = None

    def apply(self, turn: Turn) -> None:
        if self.effect and self.effect not in RULINGS[self.table]:
            raise Refusal(f"The {self.table.title()} table has no effect called **{{}}**.", self.effect)
        stock = next(row for row in STOCK[self.table] if self.roll in row.faces)
        edit = RowEdit(table=self.table, roll=stock.faces.start, name=self.name, text=self.text, effect=self.effect)
        as_stock = (edit.name, edit.text, edit.effect) == (stock.name, stock.text, stock.effect)
        _replace_edits(turn, self.table, self.roll, *([] if as_stock else [edit]))
        turn.tell(Drawn(track=self.table, name=self.name, text=self.text, effect=self.effect))


class ResetRows(Action):
    title = "Table reset"
    undoable = False
    table: Track
    roll: D20 | None = None

    def apply(self, turn: Turn) -> None:
        before = turn.crew
        _replace_edits(turn, self.table, self.roll)
        if turn.crew == before:
            raise Refusal(f"That {'row' if self.roll else 'table'} is already as the rules have it.")
