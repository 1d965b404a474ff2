"""What a button is given when it is pressed: its arguments, and the answers to its form."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.engine.naming import ById, Ref
from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NOTE, is_visible, tidy
from bot.service.amounts import Amounts
from bot.views.message import MAX_OPTIONS, ChoiceField, Field, Option, TextField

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
    def target(self) -> ById | None:
        return ById(id=self.args.subject) if self.args.subject else None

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


def picked(thing: Thing, label: str | None = None, *, chosen: bool = False) -> Option:
    return Option(label or thing.label, _PICKED + thing.id, chosen=chosen)


def as_ref(value: str) -> Ref:
    return ById(id=value.removeprefix(_PICKED)) if re.fullmatch(f"{_PICKED}[0-9a-z]{{1,16}}", value) else value


def one_of(name: str, label: str, options: Sequence[Option], *, required: bool = True) -> Field:
    """A list to pick from, or past what a list holds, a name to type."""
    if len(options) > MAX_OPTIONS:
        return TextField(name, label, "Type its name", required, limit=100)
    return ChoiceField(name, label, options=options)


def read_reason(typed: str) -> str | None:
    reason = tidy(typed)
    if len(reason) > MAX_NOTE:
        raise Refusal(f"A reason can be at most {MAX_NOTE} characters, and this is {len(reason):,}.")
    return reason if is_visible(reason) else None
