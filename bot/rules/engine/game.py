"""How a rule runs: `perform` takes a crew, an action and dice, and returns the new crew with what happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeVar

from bot.rules.dice import Dice, random_id
from bot.rules.engine.naming import ById, Ref, distinct, matches
from bot.rules.engine.request import MAX_OFFERS, Offer, Question, Request
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.changes import changes
from bot.rules.state.crew import MAX_OPEN, Crew
from bot.rules.state.events import Decided, Decision, Event, Forced, Remark, Remarked, Reminded, Repeated, SheetField
from bot.rules.state.matters import MATTERS, MatterKind
from bot.rules.state.model import model
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import CONDITIONS, ConditionKind, Matter, Named, Thing

T = TypeVar("T", bound=Thing)


@model
class Action(Request):
    """One rule of the game with its arguments."""

    for_players: ClassVar[bool] = False
    copies_a_sheet: ClassVar[bool] = False  # it brings the books in line with a sheet, which so needs no order
    quiet: ClassVar[bool] = False  # it is not announced, and undo passes over it

    target: Ref | None = None  # the thing that it is done to, if any

    def apply(self, game: "Game") -> None:
        raise NotImplementedError

    def fields_copied(self) -> list[SheetField]:
        """Those that it sets to a figure from a sheet, whatever the books held."""
        return []


@model
class Forceable(Action):
    """The Warden may push it past a condition that forbids it."""

    force: bool = False


class Forbidden(Question):
    """A condition forbids the action, and the Warden is asked whether to force it."""

    def __init__(self, condition: ConditionKind, cause: str, *quoted: str, offers: Sequence[Offer]) -> None:
        super().__init__(cause, *quoted, offers=offers)
        self.condition = condition


@dataclass(frozen=True)
class Actor:
    """Who is acting."""

    warden: bool = False  # may use the Warden's commands
    player: bool = True  # plays in the crew. An admin can be both
    own: frozenset[str] = frozenset()  # ids of the characters they play
    others: frozenset[str] = frozenset()  # ids of the characters that someone else plays
    person: str | None = None
    replaying: bool = False
    unnamed_shares: int = 0  # in a replay, those of an entry that counted such players and did not say who


@dataclass
class Game:
    """The working state of one action. A refusal throws it away, so a rule may refuse at any point."""

    crew: Crew
    action: Action  # as it will be logged, or offered again by a question. Only `log_as` changes it
    dice: Dice
    actor: Actor
    seating: Seating
    letters: dict[str, int]  # for each row, which of its letters the crew was last sent
    events: list[Event] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)  # buttons for the result
    claimed: str | None = None  # the id of a character that is getting a player

    def log_as(self, action: Action) -> None:
        """Replace the action with a more exact form of it, such as one with an id where a name was typed.

        A replay, or the answer to a question, then means the same thing whatever has been renamed or added since.
        """
        self.action = action

    def new_id(self) -> str:
        return random_id(self.dice.chance)

    def add(self, thing: Thing) -> None:
        if isinstance(thing, Matter) and MATTERS[thing.kind].single and (held := self.crew.waiting(thing.kind)):
            self.tell(Repeated(thing=held[0]))
            return
        self.put(thing)
        if not isinstance(thing, Named):
            self.need_room(0)

    def open(self, kind: MatterKind) -> None:
        self.add(Matter(id=self.new_id(), kind=kind))

    def put(self, thing: Thing) -> None:
        self.crew = self.crew.with_thing(thing)

    def remove(self, thing: Thing) -> None:
        self.crew = self.crew.without(thing)

    def target(self, things: Iterable[T], noun: str) -> T:
        """The action's target among `things`. Where several could be meant, it asks."""
        ref = self.action.target
        found = distinct(things) if ref is None else matches(things, ref, noun)
        if not found:
            raise Refusal(f"The crew has no {noun}.")
        if len(found) > 1:
            offers = [Offer(one.label, replace(self.action, target=ById(id=one.id))) for one in found[:MAX_OFFERS]]
            raise Question(f"Which {noun}?", offers=offers)
        self.log_as(replace(self.action, target=ById(id=found[0].id)))
        return found[0]

    def next_letter(self, key: str, letters: Sequence[str]) -> str:
        """They take turns, so none comes twice running and no die is used."""
        self.letters[key] = (self.letters.get(key, 0) + 1) % len(letters)
        return letters[self.letters[key]]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def remark(self, remark: Remark) -> None:
        self.tell(Remarked(remark=remark))

    def decide(self, people: Iterable[str], decision: Decision) -> None:
        """Record what the table has said of those players, where it is news."""
        changed = []
        for person in people:
            player = self.seating.players.get(person)
            decided = (player or Player()).after(decision)
            if decided != player:
                self.seating = self.seating.with_player(person, decided)
                changed.append(person)
        if changed:
            self.tell(Decided(people=tuple(changed), share=decision))

    def remind(self, *kinds: ConditionKind) -> None:
        """Mention the conditions that bear on this action but that only the table can enforce."""
        self.events += [Reminded(condition=kind) for kind in kinds if self.crew.under(kind)]

    def remind_of_custody(self) -> None:
        if self.crew.waiting("custody"):
            self.remark("in_custody")

    def need_warden(self, attempt: str) -> None:
        if not self.actor.warden:
            raise WardenOnly(attempt)

    def need_room(self, more: int = 1) -> None:
        if self.crew.open_count + more > MAX_OPEN:
            raise Refusal(
                f"A crew can have at most {MAX_OPEN} things open.",
                advice="Settle some on the console, or have the Warden **Dismiss** them.",
            )

    def obey(self, kind: ConditionKind) -> None:
        if self.crew.under(kind):
            self.forbid(kind, f"{CONDITIONS[kind].in_full}.")

    def forbid(self, kind: ConditionKind, why: str, *quoted: str) -> None:
        """Refuse because of a condition, unless the Warden forces the action."""
        cause = f"**{CONDITIONS[kind].name}.** {why}"
        if not isinstance(self.action, Forceable):
            raise Refusal(cause, *quoted, advice="The Warden can **Dismiss** it, from their card.")
        if self.action.force:
            if Forced(condition=kind) not in self.events:
                self.tell(Forced(condition=kind))
        elif self.actor.warden:
            raise Forbidden(kind, cause, *quoted, offers=[Offer("Force it", replace(self.action, force=True))])
        else:
            raise Refusal(cause, *quoted, advice="Only the Warden can force it.")


def perform(
    crew: Crew,
    action: Action,
    dice: Dice,
    actor: Actor,
    seating: Seating | None = None,
    letters: Mapping[str, int] | None = None,
) -> Game:
    game = Game(crew, action, dice, actor, seating or Seating(), dict(letters or {}))
    if not action.for_players:
        game.need_warden("do that")
    if isinstance(action, Forceable) and action.force:
        game.need_warden("use `force`")
    if dice.entered and not crew.house_rules.players_enter_dice:
        game.need_warden("enter dice here, unless `/houserules` opens that to players")
    action.apply(game)
    dice.refuse_leftovers()
    # Whatever ends a condition must not also warn of it.
    game.events = [e for e in game.events if not isinstance(e, Reminded) or game.crew.under(e.condition)]
    game.events += changes(crew, game.crew)
    return game
