"""How a rule runs: `perform` takes a crew, an action and dice, and returns the new crew with what happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeVar

from bot.rules.dice import Dice, random_id
from bot.rules.engine.naming import ById, Ref, choices, distinct, matches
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

    for_players: ClassVar[bool] = False  # if not, only the Warden may take the action
    copies_a_sheet: ClassVar[bool] = False  # the books follow a sheet, so nobody is told to change that sheet
    describes: ClassVar[bool] = False  # the action names or edits its target, so no other thing could stand in for it
    quiet: ClassVar[bool] = False  # the action is not announced, and undo passes over it

    target: Ref | None = None  # the thing that the action is done to, if any

    def apply(self, game: "Game") -> None:
        """Carry out the rule by changing `game`, or raise a refusal."""
        raise NotImplementedError

    @property
    def is_upkeep(self) -> bool:
        """Whether this only looks after a character or tidies the books, so that nobody by post is waiting for it."""
        return self.bookkeeping or self.copies_a_sheet

    def fields_copied(self) -> list[SheetField]:
        """Return the fields that this action sets to a figure from a sheet, whatever the books said before."""
        return []


@model
class Forceable(Action):
    """An action that the Warden may push past a condition that forbids it."""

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
    person: str | None = None  # their person id
    replaying: bool = False  # a take back is playing a logged entry again, so nobody is there to be asked
    unnamed_shares: int = 0  # in a replay, how many players with no character the entry counted without naming them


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
        """Give the crew a new thing, within the limit of open things. A matter that does not stack is added once."""
        if isinstance(thing, Matter) and MATTERS[thing.kind].single:
            already_open = self.crew.open_matters(thing.kind)
            if already_open:
                self.emit(Repeated(thing=already_open[0]))
                return
        self.put(thing)
        if not isinstance(thing, Named):  # the roster has limits of its own
            self.need_room_for_open_things(more=0)

    def open(self, kind: MatterKind) -> None:
        """Add a matter that needs nothing but its kind."""
        self.add(Matter(id=self.new_id(), kind=kind))

    def put(self, thing: Thing) -> None:
        """Store the thing in the crew, in place of any with its id. Unlike `add`, this checks nothing."""
        self.crew = self.crew.with_thing(thing)

    def remove(self, thing: Thing) -> None:
        self.crew = self.crew.without(thing)

    def target(self, things: Iterable[T], noun: str) -> T:
        """Return the action's target among `things`, and log the action with that thing's id.

        An action with no target means the only thing there is. Where several could be meant, this asks which.
        `noun` is what a refusal or question calls the things, such as "open job".
        """
        ref = self.action.target
        candidates = distinct(things) if ref is None else matches(things, ref, noun)
        if not candidates:
            raise Refusal(f"The crew has no {noun}.")
        if len(candidates) > 1:
            offers = [Offer(label, self._aimed_at(thing)) for label, thing in choices(candidates)[:MAX_OFFERS]]
            raise Question(f"Which {noun}?", offers=offers)
        self.log_as(self._aimed_at(candidates[0]))
        return candidates[0]

    def _aimed_at(self, thing: Thing) -> Action:
        return replace(self.action, target=ById(id=thing.id))

    def next_letter(self, key: str, letters: Sequence[str]) -> str:
        """Return the next of a row's letters. They take turns, so none comes twice running and no die is used."""
        last_sent = self.letters.get(key, 0)
        index = (last_sent + 1) % len(letters)
        self.letters[key] = index
        return letters[index]

    def emit(self, event: Event) -> None:
        """Add an event to the entry that this action will be logged as."""
        self.events.append(event)

    def remark(self, remark: Remark) -> None:
        """Add one of the fixed sentences to the result."""
        self.emit(Remarked(remark=remark))

    def decide(self, people: Iterable[str], decision: Decision) -> None:
        """Record what the table has said of those players. The event names only those for whom it changes something."""
        changed = []
        for person in people:
            before = self.seating.players.get(person)
            after = (before or Player()).after(decision)
            if after != before:
                self.seating = self.seating.with_player(person, after)
                changed.append(person)
        if changed:
            self.emit(Decided(people=tuple(changed), share=decision))

    def remind(self, *kinds: ConditionKind) -> None:
        """Mention any of those conditions that the crew is under, for the table to enforce."""
        for kind in kinds:
            if self.crew.under(kind):
                self.emit(Reminded(condition=kind))

    def remind_of_custody(self) -> None:
        if self.crew.open_matters("custody"):
            self.remark("in_custody")

    def need_warden(self, attempt: str) -> None:
        """Refuse anyone but the Warden. `attempt` completes the sentence "Only the Warden can ..."."""
        if not self.actor.warden:
            raise WardenOnly(attempt)

    def need_room_for_open_things(self, more: int = 1) -> None:
        """Refuse unless that many more open things would fit within the limit."""
        if self.crew.open_count + more > MAX_OPEN:
            raise Refusal(
                f"A crew can have at most {MAX_OPEN} things open.",
                advice="Settle some on the console, or have the Warden **Dismiss** them.",
            )

    def need_not_under(self, kind: ConditionKind) -> None:
        """Refuse if the crew is under that condition, such as Frozen, unless the Warden has forced the action."""
        if self.crew.under(kind):
            self.forbid(kind, f"{CONDITIONS[kind].in_full}.")

    def forbid(self, kind: ConditionKind, why: str, *quoted: str) -> None:
        """Refuse because of a condition. This returns only if the Warden has forced the action."""
        cause = f"**{CONDITIONS[kind].name}.** {why}"
        if not isinstance(self.action, Forceable):
            raise Refusal(cause, *quoted, advice="The Warden can **Dismiss** it, from their card.")
        if self.action.force:
            forced = Forced(condition=kind)
            if forced not in self.events:
                self.emit(forced)
            return
        if self.actor.warden:
            force_it = Offer("Force it", replace(self.action, force=True))
            raise Forbidden(kind, cause, *quoted, offers=[force_it])
        raise Refusal(cause, *quoted, advice="Only the Warden can force it.")


def perform(
    crew: Crew,
    action: Action,
    dice: Dice,
    actor: Actor,
    seating: Seating | None = None,
    letters: Mapping[str, int] | None = None,
) -> Game:
    """Run one action on the crew, and return the finished game, which has the new crew and the events.

    It first refuses a player who tries what only the Warden may. The action's own events are followed by the changes
    that are found by comparing the crew before and after.

    `letters` says, for each row, which of its letters the crew was sent last.
    """
    game = Game(crew, action, dice, actor, seating or Seating(), dict(letters or {}))
    if not action.for_players:
        game.need_warden("do that")
    if isinstance(action, Forceable) and action.force:
        game.need_warden("use `force`")
    if dice.entered and not crew.house_rules.players_enter_dice:
        game.need_warden("enter dice here, unless `/houserules` opens that to players")
    action.apply(game)
    dice.need_every_face_used()
    game.events = [event for event in game.events if not _reminds_of_an_ended_condition(event, game.crew)]
    game.events += changes(crew, game.crew)
    return game


def _reminds_of_an_ended_condition(event: Event, crew: Crew) -> bool:
    """A job that lifts Lockdown by reducing Debt must not also warn of Lockdown."""
    return isinstance(event, Reminded) and not crew.under(event.condition)
