"""How a rule runs: `perform` takes a crew, an action and dice, and returns a new crew and events."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from pydantic import ModelWrapValidatorHandler, ValidationError, model_validator

from bot.rules.changes import changes
from bot.rules.crew import MAX_OPEN, Crew
from bot.rules.dice import Dice, random_id
from bot.rules.events import Event, Forced, Remark, Remarked, Reminded
from bot.rules.model import Model
from bot.rules.refusal import Refusal, WardenOnly, invalid
from bot.rules.things import CONDITIONS, ConditionKind, Leave, Person, Thing


class Request(Model):
    """Something a person asked for. A bad value is theirs to fix, so it is a refusal and not an error."""

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_bad_values(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            raise invalid(error) from None


class Action(Request):
    """One rule with its arguments. Actions are data, so one can be stored to wait for a tap."""

    title: ClassVar[str]
    for_players: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    amends: ClassVar[bool] = False  # it only edits, so changing nothing is a slip and not worth an entry
    kinds: ClassVar[dict[str, type["Action"]]] = {}

    def __init_subclass__(cls) -> None:
        Action.kinds[cls.__name__] = cls

    @abstractmethod
    def apply(self, turn: "Turn") -> None: ...


@dataclass(frozen=True)
class Offer:
    """An action that is one tap away."""

    id: str
    label: str
    action: Action


class Question(Refusal):
    """A refusal with ways forward."""

    def __init__(self, message: str, *quoted: str, offers: list[Offer]) -> None:
        super().__init__(message, *quoted)
        self.offers = offers


@dataclass(frozen=True)
class Actor:
    warden: bool = False
    own: frozenset[str] = frozenset()  # ids of the characters they play
    others: frozenset[str] = frozenset()  # ids of the characters that someone else plays


@dataclass(frozen=True)
class Outcome:
    crew: Crew
    title: str
    events: tuple[Event, ...]
    offers: tuple[Offer, ...]


@dataclass
class Turn:
    """The scratch pad of one action. A refusal throws it away, so a rule may refuse at any point."""

    crew: Crew
    action: Action
    dice: Dice
    actor: Actor
    title: str
    events: list[Event] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)

    def set(self, **fields: object) -> None:
        self.crew = self.crew.but(**fields)

    def add(self, thing: Thing) -> None:
        self._shelve(thing.shelf, [*self._shelf(thing), thing])
        if not isinstance(thing, Person):
            self.need_room(0)

    def put(self, thing: Thing) -> None:
        self._shelve(thing.shelf, [thing if old.id == thing.id else old for old in self._shelf(thing)])

    def remove(self, thing: Thing) -> None:
        self._shelve(thing.shelf, [old for old in self._shelf(thing) if old.id != thing.id])

    def _shelf(self, thing: Thing) -> list[Thing]:
        return [other for other in self.crew.things() if other.shelf == thing.shelf]

    def _shelve(self, shelf: str, things: list[Thing]) -> None:
        self.set(**{shelf: next(iter(things), None) if shelf == Leave.shelf else things})

    def new_id(self) -> str:
        return random_id(self.dice.chance)

    def offer(self, label: str, action: Action) -> Offer:
        return Offer(self.new_id(), label, action)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def remark(self, remark: Remark) -> None:
        self.tell(Remarked(remark=remark))

    def remind(self, *kinds: ConditionKind) -> None:
        """Mention the conditions that bear on this action but that only the table can enforce."""
        self.events += (Reminded(condition=kind) for kind in kinds if self.crew.under(kind))

    def need_warden(self, deed: str) -> None:
        if not self.actor.warden:
            raise WardenOnly(deed)

    def need_room(self, more: int = 1) -> None:
        if self.crew.open_count + more > MAX_OPEN:
            raise Refusal(
                f"A crew can have at most {MAX_OPEN} things open. Settle or dismiss some from `/crew status` first."
            )

    def obey(self, kind: ConditionKind, *, force: bool = False) -> None:
        """Refuse while the condition holds, unless the Warden forces it."""
        if not self.crew.under(kind):
            return
        if not force:
            name, rule, until = CONDITIONS[kind]
            overrule = "`force:True`" if "force" in type(self.action).model_fields else "`/condition lift`"
            raise Refusal(f"**{name}.** {rule} until {until}. The Warden can overrule it with {overrule}.")
        if (forced := Forced(condition=kind)) not in self.events:
            self.tell(forced)


def perform(crew: Crew, action: Action, dice: Dice, actor: Actor) -> Outcome:
    turn = Turn(crew, action, dice, actor, action.title)
    if not action.for_players:
        turn.need_warden("do that")
    if getattr(action, "force", False):
        turn.need_warden("use `force`")
    if dice.entered and not crew.house_rules.players_enter_dice:
        turn.need_warden("enter dice here, unless `/houserules` opens that to players")
    action.apply(turn)
    dice.refuse_leftovers()
    return Outcome(turn.crew, turn.title, (*turn.events, *changes(crew, turn.crew)), tuple(turn.offers))
