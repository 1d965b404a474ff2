"""Dice: faces rolled at the table first, then the bot's own."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Protocol

from bot.rules.refusal import Refusal

MAX_FACES = 50

# Anything between the spaces and marks that people put around faces.
_WORD = re.compile(r"[^\s,;、・+&/|()\[\]🎲]+")


class Chance(Protocol):
    """A source of random numbers, such as `random.Random`. The rules are handed one, and have none of their own."""

    def randint(self, a: int, b: int, /) -> int: ...


def random_id(chance: Chance) -> str:
    """Return a new id of 16 hex digits. Ids are random because undo and restored backups would rewind any counter."""
    return f"{chance.randint(0, 2**64 - 1):016x}"


def read_faces(typed: str) -> tuple[int, ...]:
    """Read the dice that someone rolled at the table, such as `12`, `7 3` or `7 and 3`."""
    text = unicodedata.normalize("NFKC", typed).lower()
    words = _WORD.findall(text.replace("and", " "))
    if not words or not all(word.isdecimal() and len(word) <= 3 for word in words):
        raise Refusal("**{}** is not a list of faces. Write what each die showed, like `12` or `7 3`.", typed)
    if len(words) > MAX_FACES:
        raise Refusal(f"At most {MAX_FACES} faces can be entered at once.")
    return tuple(map(int, words))


def percentiles(first: int, second: int) -> list[int]:
    """Return what a pair of d10s could mean as a d100, or nothing if they cannot be such a pair.

    The tens die shows 00–90, or is a plain d10 that comes first. So `40 7`, `7 40` and `4 7` all mean 47.
    """
    if first > 10 and second > 10:
        return []
    if second > 10:
        first, second = second, first
    units = second % 10  # a d10's 10 is its zero
    if first < 10:
        return [first * 10 + units]
    if first == 10:
        return [10 + units, units]  # a tens die on 10, or a plain d10 on its zero
    if first % 10 == 0 and first <= 90:
        return [first + units]
    return []


class Dice:
    """The dice of one action, which remember every roll.

    They give the `entered` faces first, then the `replayed` ones, as when a secret check is revealed. Only when both
    have run out do they roll by chance.
    """

    def __init__(self, chance: Chance, entered: Sequence[int] = (), replayed: Sequence[int] = ()) -> None:
        self.chance = chance
        self.entered = tuple(entered)
        self.faces: list[int] = []
        self.sides: list[int] = []
        self._waiting = [*entered, *replayed]

    def roll(self, sides: int) -> int:
        low = 0 if sides == 100 else 1  # a d100 shows 0–99
        high = low + sides - 1
        face = self._waiting.pop(0) if self._waiting else self.chance.randint(low, high)
        if sides == 10 and face == 0:
            face = 10  # most d10s print their 10 as 0
        if not low <= face <= high:
            raise Refusal(
                f"Die number {len(self.faces) + 1} here is a d{sides}, which shows {low}–{high}, not {face}. "
                "Enter the faces in the order they are rolled."
            )
        self.faces.append(face)
        self.sides.append(sides)
        return face

    def number_to_beat(self, target: int) -> int:
        """Return the score to compare the next roll with. That is `target`, except for the dice of a replay."""
        return target

    def reenter(self, face: int) -> None:
        """Take one face in place of all that were entered, before any is used."""
        self.entered = (face,)
        self._waiting = [face]

    def need_every_face_used(self) -> None:
        """Refuse if more faces were given than the action rolled."""
        if self._waiting:
            rolled = " and ".join(f"a d{sides}" for sides in self.sides)
            needs = f"only {rolled}" if rolled else "no dice"
            spare = ", ".join(map(str, self._waiting))
            raise Refusal(f"This needs {needs}, so there is no use for the {spare}. Check the faces and their order.")
