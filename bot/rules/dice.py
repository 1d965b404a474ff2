"""Dice: faces rolled at the table first, then the bot's own."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Protocol

from bot.rules.refusal import Refusal

MAX_FACES = 50


class Chance(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


def random_id(chance: Chance) -> str:
    """Ids are random because undo and restored backups rewind any counter."""
    return f"{chance.randint(0, 2**64 - 1):016x}"


def read_faces(typed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;、・+&/|()\[\]🎲]+", unicodedata.normalize("NFKC", typed).lower().replace("and", " "))
    if not words or not all(word.isdecimal() and len(word) <= 3 for word in words):
        raise Refusal("**{}** is not a list of faces. Write what each die showed, like `12` or `7 3`.", typed)
    if len(words) > MAX_FACES:
        raise Refusal(f"At most {MAX_FACES} faces can be entered at once.")
    return tuple(map(int, words))


def percentiles(first: int, second: int) -> list[int]:
    """What a pair of d10s could mean as a d100. The tens die shows 00–90, or is a plain d10 that comes first."""
    if second > 10 and first <= 10:
        first, second = second, first
    if second > 10 or (first > 10 and (first % 10 or first > 90)):
        return []
    units = second % 10
    if first == 10:
        return [10 + units, units]  # a tens die on 10, or a plain d10 on its zero
    return [(first if first > 10 else first * 10) + units]


class Dice:
    """Serves `entered` faces, then `replayed` ones (a secret check being revealed), then rolls."""

    def __init__(self, chance: Chance, entered: Sequence[int] = (), replayed: Sequence[int] = ()) -> None:
        self.chance = chance
        self.entered = tuple(entered)
        self.faces: list[int] = []
        self.sides: list[int] = []
        self._waiting = [*entered, *replayed]

    def roll(self, sides: int) -> int:
        low, high = (0, 99) if sides == 100 else (1, sides)
        face = self._waiting.pop(0) if self._waiting else self.chance.randint(low, high)
        if sides == 10 and face == 0:
            face = 10
        if not low <= face <= high:
            raise Refusal(
                f"Die number {len(self.faces) + 1} here is a d{sides}, which shows {low}–{high}, not {face}. "
                "Enter the faces in the order they are rolled."
            )
        self.faces.append(face)
        self.sides.append(sides)
        return face

    def against(self, target: int) -> int:
        """What the next roll is held against. A replay answers with what it was held against then."""
        return target

    def reenter(self, face: int) -> None:
        """Take one face in place of all that were entered, before any is used."""
        self.entered, self._waiting = (face,), [face]

    def refuse_leftovers(self) -> None:
        if self._waiting:
            used = ", ".join(f"d{sides}" for sides in self.sides) or "no dice"
            spare = ", ".join(map(str, self._waiting))
            raise Refusal(f"This took {used}, which leaves {spare} left over. Check the faces and their order.")
