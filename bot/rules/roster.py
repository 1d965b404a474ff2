"""Characters. The roster is optional, and sheets stay the truth for Stress."""

from collections.abc import Iterable
from typing import Literal

from bot.rules.credits import cr
from bot.rules.crew import MAX_CHARACTERS, Crew, pick, still_open
from bot.rules.model import Credits, Stress
from bot.rules.purse import set_balance
from bot.rules.refusal import Refusal
from bot.rules.text import Name, name_key
from bot.rules.things import Character, Person
from bot.rules.turn import Action, Question, Turn


def need_free_name(people: Iterable[Person], named: Person) -> None:
    for other in people:
        if other.id != named.id and name_key(other.name) == name_key(named.name):
            raise Refusal("The crew already has someone called **{}**. Use another name.", other.name)


class _Sheet(Action):
    for_players = True
    stress: Stress | None = None
    min_stress: Stress | None = None
    credits: Credits | None = None

    def filled(self, turn: Turn, one: Character) -> Character:
        minimum = one.min_stress if self.min_stress is None else self.min_stress
        if minimum < one.min_stress:
            turn.need_warden("lower Minimum Stress")
        if self.credits is not None:
            turn.need_warden("set a character's credits")
            one = one.but(credits=self.credits)
        if self.stress is not None and self.stress < minimum:
            raise Refusal(f"Stress is never below Minimum Stress, which is {minimum} here.")
        need_free_name(turn.crew.characters, one)
        return one.but(min_stress=minimum, stress=max(one.stress, minimum) if self.stress is None else self.stress)


class AddCharacter(_Sheet):
    title = "Character added"
    name: Name

    def apply(self, turn: Turn) -> None:
        if len(turn.crew.characters) >= MAX_CHARACTERS:
            raise Refusal(f"A crew can have at most {MAX_CHARACTERS} characters. `/character remove` makes room.")
        turn.add(self.filled(turn, Character(id=turn.new_id(), name=self.name)))

    def subject(self, before: Crew, after: Crew) -> Character:
        return after.characters[-1]


class EditCharacter(_Sheet):
    title = "Character edited"
    amends = True
    character: str
    name: Name | None = None
    away: bool | None = None

    def apply(self, turn: Turn) -> None:
        one = pick(turn.crew.characters, self.character, "character")
        if one.id not in turn.actor.own:
            turn.need_warden("edit a character you do not play")
        if self.away is not None:
            turn.need_warden("mark a character as away or back")
            one = one.but(away=self.away)
        turn.put(self.filled(turn, one.but(name=self.name or one.name)))

    def subject(self, before: Crew, after: Crew) -> Character:
        return still_open(after.characters, pick(before.characters, self.character, "character").id)


class RemoveCharacter(Action):
    title = "Character removed"
    character: str
    credits: Literal["purse", "lost"] | None = None

    def apply(self, turn: Turn) -> None:
        one = pick(turn.crew.characters, self.character, "character")
        if one.credits and self.credits is None:
            offers = [
                turn.offer("To the purse", self.but(credits="purse")),
                turn.offer("Lost", self.but(credits="lost")),
            ]
            raise Question(f"**{{}}** has {cr(one.credits)}. Where does it go?", one.name, offers=offers)
        if self.credits == "purse":
            set_balance(turn, None, turn.crew.purse + one.credits)
        turn.remove(one)
