"""How a button that makes a request is declared."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from bot.records import CrewRecord
from bot.rules.engine.game import Action
from bot.rules.engine.preview import obstacle
from bot.rules.engine.request import Guard, Request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import Thing
from bot.service.access import Level
from bot.service.guards import as_of_now
from bot.service.use_cases.reports import CardData
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.message import Button, Form, Style

CardName = Literal["crew", "borrow", "take", "me", "warden", "call", "dismiss", "more"]

WAGES, WORTH = Guard(on="wages"), Guard(on="amount")  # of whichever thing the button is for


@dataclass(frozen=True, kw_only=True, eq=False)
class ButtonSpec:
    verb: str  # lives on in posted messages, so it is never renamed
    label: str
    request: Callable[[Inputs], Request]
    style: Style = Style.PLAIN
    form: Callable[[CardData, Thing | None], Form] | None = None
    needs: Level = Level.PLAYER  # besides what its card needs. The request is checked again when it is made
    card: CardName | None = None  # the private card that it is on
    guard: Guard | None = None
    example: Action | None = None  # tried beforehand, to find out whether the button is available
    repeats: bool = False  # two taps count twice

    def guard_for(self, subject: str, detail: str) -> Guard | None:
        return (
            replace(self.guard, thing=detail or subject) if self.guard and self.guard in (WAGES, WORTH) else self.guard
        )

    def custom_id(self, record: CrewRecord, subject: str = "", detail: object = "", idempotency_key: str = "") -> str:
        guard = self.guard_for(subject, str(detail))
        guarded_value = as_of_now(record, guard).value if guard else None
        args = ButtonArgs(subject, str(detail), guarded_value or "", "" if self.repeats else idempotency_key)
        return ":".join((self.verb, record.id, *args)).rstrip(":")

    def button(self, record: CrewRecord, subject: str = "", detail: object = "") -> Button:
        return Button(self.label, self.custom_id(record, subject, detail), self.style)

    def on_card(self, data: CardData, subject: str = "", detail: object = "", label: str | None = None) -> Button:
        custom_id = self.custom_id(data.record, subject, detail, "" if self.form else data.idempotency_key)
        return Button(label or self.label, custom_id, self.style, self.obstacle(data.record.crew) is not None)

    def obstacle(self, crew: Crew) -> Refusal | None:
        return obstacle(crew, self.example) if self.example else None
