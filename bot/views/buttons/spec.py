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
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.markup import plain
from bot.views.message import Answers, Button, Form, Style, WhyDisabled

CardName = Literal[
    "crew", "borrow", "take", "me", "warden", "call", "dismiss", "more", "jobs", "suggest", "suggestion", "catches"
]

# These two guards are about one thing, such as a job. `guard_for` fills in which.
WAGES = Guard(on="wages")
WORTH = Guard(on="amount")

# Builds a button's form, given the thing that the button is for, if any.
FormMaker = Callable[[CardData, Thing | None], Form]


@dataclass(frozen=True, kw_only=True, eq=False)
class ButtonSpec:
    """A kind of button: how it looks, who may press it, and the request that it makes.

    Its methods take the `subject` and `detail` that `ButtonArgs` describes.
    """

    verb: str  # lives on in posted messages, so it is never renamed
    label: str
    request: Callable[[Inputs], Request]
    style: Style = Style.PLAIN
    form: FormMaker | None = None  # opened first, and the request is made when it is submitted
    prefill: Callable[[ButtonArgs], Answers] | None = None  # gives the text that the form opens with
    shows_a_catch: bool = False  # its form does, so the catches must be read first
    needs: Level = Level.PLAYER  # besides what its card needs. The request is checked again when it is made
    card: CardName | None = None  # the private card that it is on
    guard: Guard | None = None
    example: Action | None = None  # tried beforehand, to find out whether the button is available
    group: str = ""  # of a card's buttons with the same group, only one can act, even through its form
    repeats: bool = False  # two taps count twice, as on Stress +1

    def guard_for(self, subject: str, detail: str) -> Guard | None:
        """The button's guard, aimed at its thing if it needs one. For Pay salary that is the contractor in `detail`."""
        if self.guard and self.guard in (WAGES, WORTH):
            return replace(self.guard, thing=detail or subject)
        return self.guard

    def custom_id(self, record: CrewRecord, subject: str = "", detail: object = "", idempotency_key: str = "") -> str:
        """The id `verb:crew:subject:detail:guard:key`, without any empty parts at its end."""
        guard = self.guard_for(subject, str(detail))
        guarded_value = as_of_now(record, guard).value if guard else None
        args = ButtonArgs(
            subject=subject,
            detail=str(detail),
            guard=guarded_value or "",
            idempotency_key="" if self.repeats else idempotency_key,
        )
        return ":".join((self.verb, record.id, *args)).rstrip(":")

    def button(self, record: CrewRecord, subject: str = "", detail: object = "") -> Button:
        """The button as it is on a result or the console, with no idempotency key."""
        return Button(self.label, self.custom_id(record, subject, detail), self.style)

    def on_card(self, data: CardData, subject: str = "", detail: object = "", label: str | None = None) -> Button:
        """The button as it is on a private card: it acts once, and is disabled if it would be refused."""
        idempotency_key = data.idempotency_key
        if self.form and not self.group:
            idempotency_key = ""  # the form gets its own key each time it opens
        custom_id = self.custom_id(data.record, subject, detail, idempotency_key)
        return Button(label or self.label, custom_id, self.style).unavailable(self.why_unavailable(data.record.crew))

    def why_unavailable(self, crew: Crew) -> WhyDisabled | None:
        refusal = self.obstacle(crew)
        return self.refused_by(refusal) if refusal else None

    def refused_by(self, refusal: Refusal) -> WhyDisabled:
        return WhyDisabled(self.label, refusal.worded(plain, with_advice=False))

    def obstacle(self, crew: Crew) -> Refusal | None:
        """Why the button would be refused now, going by its `example`. None if it would not be, or has no example."""
        if self.example is None:
            return None
        return obstacle(crew, self.example)
