"""How a button that makes a request is declared, and what it is given when it is pressed."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.records import CrewRecord
from bot.rules.engine.game import Action
from bot.rules.engine.naming import ById, Ref
from bot.rules.engine.preview import obstacle
from bot.rules.engine.request import Dependency, Request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NOTE
from bot.service.access import Level
from bot.service.amounts import Amounts
from bot.service.guards import expect
from bot.service.use_cases.reports import CardData
from bot.views.message import MAX_OPTIONS, Button, ChoiceField, Field, Form, Option, Style, TextField

CardName = Literal["crew", "borrow", "take", "me", "warden", "call", "dismiss", "more"]

BUTTONS: dict[str, "ButtonSpec"] = {}
REASON = TextField("reason", "Reason", required=False, limit=MAX_NOTE)

_PICKED = "id:"  # marks a choice from a list, which a typed name cannot be mistaken for


class ButtonArgs(NamedTuple):
    """What follows the verb and the crew in a button's custom id."""

    subject: str = ""  # the id of a thing
    detail: str = ""
    guard: str = ""  # what must not have changed, as it was when the button was shown
    idempotency_key: str = ""


@dataclass(frozen=True)
class Inputs:
    """A press of the button, with the answers to its form if it has one."""

    args: ButtonArgs
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    amounts: Amounts = field(default_factory=Amounts)

    @property
    def target(self) -> ById:
        return ById(id=self.args.subject)

    def text(self, name: str) -> str:
        return "".join(self.fields.get(name, ())).strip()

    def credits(self, name: str) -> int:
        return self.amounts.credits(self.text(name))

    def number(self, name: str, label: str, lowest: int, highest: int | None = None) -> int:
        match = re.fullmatch(
            rf"(?i)(?:{label}:? ?)?\+?(\d{{1,9}}) ?(?:%|debt|outlaw|{label})?\.?",
            unicodedata.normalize("NFKC", self.text(name)),
        )
        if not match:
            raise Refusal(f"{label} must be a whole number, and **{{}}** is not one.", self.text(name))
        if int(match[1]) < lowest:
            raise Refusal(f"{label} must be at least {lowest}.")
        if highest is not None and int(match[1]) > highest:
            raise Refusal(f"{label} must be at most {highest}.")
        return int(match[1])

    def optional_number(self, name: str, label: str, highest: int) -> int | None:
        return self.number(name, label, 0, highest) if self.text(name) else None

    def stress(self, name: str, label: str) -> int | None:
        if re.search(r"[+\-\u2212] ?\d", unicodedata.normalize("NFKC", self.text(name))):
            raise Refusal(f"**{{}}** could be the new {label} or a change to it. Write the new value.", self.text(name))
        return self.optional_number(name, label, MAX_STRESS)

    def ref(self, name: str) -> Ref:
        return as_ref(self.text(name))


@dataclass(frozen=True)
class ButtonSpec:
    verb: str  # lives on in posted messages, so it is never renamed
    label: str
    request: Callable[[Inputs], Request]
    style: Style = Style.PLAIN
    form: Callable[[CardData, Thing | None], Form] | None = None
    needs: Level = Level.PLAYER  # to open the form. The request is checked again when it is made
    card: CardName | None = None  # the private card that it is on
    guard: Dependency | None = None
    trial: Action | None = None  # tried beforehand, to find out whether the button is available
    repeats: bool = False  # two taps count twice

    def __post_init__(self) -> None:
        assert self.verb not in BUTTONS, f"two buttons have the verb {self.verb}"
        BUTTONS[self.verb] = self

    def custom_id(self, record: CrewRecord, subject: str = "", detail: object = "", idempotency_key: str = "") -> str:
        guard = (expect(record, self.guard).value or "") if self.guard else ""
        args = ButtonArgs(subject, str(detail), guard, "" if self.repeats else idempotency_key)
        return ":".join((self.verb, record.id, *args)).rstrip(":")

    def button(self, record: CrewRecord, subject: str = "", detail: object = "") -> Button:
        return Button(self.label, self.custom_id(record, subject, detail), self.style)

    def on_card(self, data: CardData, subject: str = "", detail: object = "", label: str | None = None) -> Button:
        custom_id = self.custom_id(data.record, subject, detail, "" if self.form else data.idempotency_key)
        return Button(label or self.label, custom_id, self.style, self.obstacle(data.record.crew) is not None)

    def obstacle(self, crew: Crew) -> Refusal | None:
        return obstacle(crew, self.trial) if self.trial else None


def picked(thing: Thing, label: str | None = None, *, chosen: bool = False) -> Option:
    return Option(label or thing.label, _PICKED + thing.id, chosen=chosen)


def as_ref(value: str) -> Ref:
    return ById(id=value.removeprefix(_PICKED)) if re.fullmatch(f"{_PICKED}[0-9a-z]{{1,16}}", value) else value


def one_of(name: str, label: str, options: Sequence[Option], *, required: bool = True) -> Field:
    """A list to pick from, or past what a list holds, a name to type."""
    if len(options) > MAX_OPTIONS:
        return TextField(name, label, "Type its name", required, limit=100)
    return ChoiceField(name, label, options=options)
