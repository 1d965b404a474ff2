"""What a button is given when it is pressed: its arguments, and the answers to its form."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.engine.naming import ById, Ref
from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NOTE, is_visible, tidy
from bot.service.amounts import Amounts
from bot.views.message import MAX_OPTIONS, Answers, ChoiceField, Field, Option, TextField

REASON = TextField("reason", "Reason", required=False, limit=MAX_NOTE)

_PICKED = "id:"  # marks a choice from a list, which a typed name cannot be mistaken for
_PICKED_ID = re.compile(_PICKED + "[0-9a-z]{1,16}")
_SIGNED_NUMBER = re.compile(r"[+\-\u2212] ?\d")  # U+2212 is the minus sign


class ButtonArgs(NamedTuple):
    """What follows the verb and the crew in a button's custom id."""

    subject: str = ""  # the id of the thing that the button is for
    detail: str = ""  # anything else that its request needs, such as the kind of loan or an entry's number
    guard: str = ""  # what must not have changed, as it was when the button was shown
    idempotency_key: str = ""


@dataclass(frozen=True)
class Inputs:
    """A press of the button, with the answers to its form if it has one."""

    args: ButtonArgs
    fields: Answers = field(default_factory=dict)
    amounts: Amounts = field(default_factory=Amounts)

    @property
    def target(self) -> ById | None:
        """The thing that the button is for, if any."""
        return ById(id=self.args.subject) if self.args.subject else None

    def text(self, name: str) -> str:
        """What was typed or chosen in that field. It is empty if the field was left blank, or is not on the form."""
        return "".join(self.fields.get(name, ())).strip()

    def credits(self, name: str) -> int:
        return self.amounts.credits(self.text(name))

    def number(self, name: str, label: str, lowest: int, highest: int | None = None) -> int:
        """The whole number in that field. People type more than digits: "Worth: 2", "+2" and "2 debt." give 2."""
        typed = self.text(name)
        leading_label = rf"(?:{label}:? ?)?"
        digits = r"\+?(\d{1,9})"
        unit = rf" ?(?:%|debt|outlaw|{label})?\.?"
        match = re.fullmatch(leading_label + digits + unit, unicodedata.normalize("NFKC", typed), re.IGNORECASE)
        if not match:
            raise Refusal(f"{label} must be a whole number, and **{{}}** is not one.", typed)
        number = int(match[1])
        if number < lowest:
            raise Refusal(f"{label} must be at least {lowest}.")
        if highest is not None and number > highest:
            raise Refusal(f"{label} must be at most {highest}.")
        return number

    def optional_number(self, name: str, label: str, highest: int) -> int | None:
        """A number from 0 to `highest`, or None if the field was left blank."""
        if not self.text(name):
            return None
        return self.number(name, label, 0, highest)

    def stress(self, name: str, label: str) -> int | None:
        """A new Stress or Minimum Stress, or None if the field was left blank. "+2" is refused as ambiguous."""
        typed = self.text(name)
        if _SIGNED_NUMBER.search(unicodedata.normalize("NFKC", typed)):
            raise Refusal(f"**{{}}** could be the new {label} or a change to it. Write the new value.", typed)
        return self.optional_number(name, label, MAX_STRESS)

    def ref(self, name: str) -> Ref:
        """The thing that was picked, or the name that was typed, in a field made by `pick_or_type`."""
        return as_ref(self.text(name))


def picked(thing: Thing, label: str | None = None, *, chosen: bool = False) -> Option:
    """An option for a thing, whose value `as_ref` turns back into its id."""
    return Option(label or thing.label, _PICKED + thing.id, chosen=chosen)


def as_ref(value: str) -> Ref:
    """The id of a thing that was picked from a list, or else the name as it was typed."""
    if _PICKED_ID.fullmatch(value):
        return ById(id=value.removeprefix(_PICKED))
    return value


def pick_or_type(name: str, label: str, options: Sequence[Option], *, required: bool = True) -> Field:
    """A list to pick from, or a box for a name if there are more options than a list holds.

    `required` applies only to the box, since a list always needs a choice.
    """
    if len(options) > MAX_OPTIONS:
        return TextField(name, label, "Type its name", required=required, limit=100)
    return ChoiceField(name, label, options=options)


def read_reason(typed: str) -> str | None:
    """A typed reason, tidied, or None if it is blank. One that is too long is refused."""
    reason = tidy(typed)
    if len(reason) > MAX_NOTE:
        raise Refusal(f"A reason can be at most {MAX_NOTE} characters, and this is {len(reason):,}.")
    return reason if is_visible(reason) else None
