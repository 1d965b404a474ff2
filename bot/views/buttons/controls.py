"""Drawing the buttons and menus of open things, and finding which of them still work."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.records import CrewRecord, StoredOffer
from bot.rules.actions import contractors
from bot.rules.actions.catalog import ACTIONS
from bot.rules.actions.purse import Billing
from bot.rules.actions.unnamed import unnamed_row
from bot.rules.credits import cr
from bot.rules.engine.preview import obstacle
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.things import Contractor, Fine, Job, Matter, Reward, Thing, gear_words
from bot.service.access import Level
from bot.views.buttons.answers import ANSWER_VERBS, CAPTURED, LOYALTY_SAVE, PAY_SALARY, REPLACED, answers_to
from bot.views.buttons.card_parts import unavailable
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import ButtonSpec
from bot.views.markup import clip, plain
from bot.views.message import (
    Button,
    Control,
    Menu,
    Option,
    Reply,
    Style,
    in_rows,
    menu_sized,
)
from bot.views.verbs import Verb, custom_id, verb_of
from bot.views.words.things import row_name

_WARDEN_SUFFIX = " (Warden)"  # on a button that everyone sees, but that only a Warden may press
_MAX_SUFFIX = 24  # characters of a thing's name on a button


class ThingWithControls(NamedTuple):
    thing: Thing
    controls: list[Control]
    label_suffix: str  # what their labels end with, to say which thing they are for


def controls_for(record: CrewRecord, thing: Thing, label_suffix: str = "") -> list[Control]:
    """The buttons and menus that answer an open thing. A `label_suffix` says which thing: "Pay now · 500cr"."""
    found: list[Control] = []
    for spec in answers_to(record.crew, thing):
        label = _with_suffix(spec.label, label_suffix)
        if spec.needs is Level.WARDEN:
            label += _WARDEN_SUFFIX
        # A button for broken gear names the piece and not the matter, whose id changes whenever more breaks.
        if isinstance(thing, Matter) and len(thing.gear) == 1:
            button = spec.button(record, detail=thing.gear[0])
        else:
            button = spec.button(record, thing.id)
        found.append(button._replace(label=label))
    if isinstance(thing, Matter):
        found += _contractor_menus(record, thing)
    return found


def with_distinct_controls(
    record: CrewRecord, things: Sequence[Thing], *, always_name: bool = False
) -> list[ThingWithControls]:
    """Each thing with its controls, labelled so that no two read the same: a screen reader meets them on their own.

    Two fines get "Pay now · 500cr" and "Pay now · 900cr", and another of 500cr gets "Pay now · 500cr 2".
    With `always_name`, a button names its thing even if no other button is like it.
    """
    times_shown = Counter(spec.label for thing in things for spec in answers_to(record.crew, thing))
    times_labelled: Counter[tuple[str, str]] = Counter()
    found = []
    for thing in things:
        repeated_labels = [spec.label for spec in answers_to(record.crew, thing) if times_shown[spec.label] > 1]
        suffix = ""
        if repeated_labels or always_name:
            suffix = clip(_label_suffix(thing), _MAX_SUFFIX)
        if repeated_labels:
            label_and_suffix = (repeated_labels[0], suffix)
            times_labelled[label_and_suffix] += 1
            number = times_labelled[label_and_suffix]
            if number > 1:
                suffix = f"{suffix} {number}".strip()
        found.append(ThingWithControls(thing, controls_for(record, thing, suffix), suffix))
    return found


def brief_button(record: CrewRecord, job: Job, label_suffix: str) -> Button:
    return Button(_with_suffix("Brief", label_suffix), custom_id(Verb.BRIEF, record.id, job.id))


def suggest_buttons(record: CrewRecord, things: Iterable[Thing]) -> list[Control]:
    """A Suggest button for each of those things that is unnamed. If there are several, each says what it is for."""
    unnamed = [thing for thing in things if unnamed_row(record.crew, thing)]
    buttons: list[Control] = []
    for thing in unnamed:
        suffix = clip(row_name(thing), _MAX_SUFFIX) if len(unnamed) > 1 else ""
        label = _with_suffix("Suggest", suffix) + _WARDEN_SUFFIX
        buttons.append(Button(label, custom_id(Verb.SUGGEST, record.id, thing.id)))
    return buttons


def captured_buttons(record: CrewRecord) -> list[Control]:
    """Captured, for as long as the crew can still be caught for resisting arrest."""
    if record.crew.resisted is None:
        return []
    button = CAPTURED.button(record, record.crew.resisted.id)
    return [button._replace(label=button.label + _WARDEN_SUFFIX)]


def _with_suffix(label: str, suffix: str) -> str:
    return f"{label} · {suffix}" if suffix else label


class Obstacles:
    """Finds out why answers would be refused now, and remembers what it has found.

    Results do not use it, since they are never drawn again and what it says would go out of date.
    """

    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._cache: dict[tuple[str, str], Refusal | None] = {}  # by verb and thing id

    def of(self, thing: Thing) -> dict[ButtonSpec, Refusal]:
        """Each of the thing's buttons that would be refused, with the refusal."""
        blocked = {}
        for spec in answers_to(self._crew, thing):
            if refusal := self._cached_obstacle(spec, thing):
                blocked[spec] = refusal
        return blocked

    def _cached_obstacle(self, spec: ButtonSpec, thing: Thing) -> Refusal | None:
        # There can be 200 fines, and what stops one stops them all, so they share a key.
        thing_id = "" if isinstance(thing, Fine) else thing.id
        key = (spec.verb, thing_id)
        if key not in self._cache:
            self._cache[key] = _obstacle(self._crew, spec, ButtonArgs(thing.id))
        return self._cache[key]


def _obstacle(crew: Crew, spec: ButtonSpec, args: ButtonArgs) -> Refusal | None:
    """Why the button would be refused now. A payment is tried on its own thing, and any other by its `example`."""
    if not spec.form:
        request = spec.request(Inputs(args))
        if isinstance(request, Billing):  # Frozen or the law can stand in its way
            return obstacle(crew, request)
    return spec.obstacle(crew)


def disabling(shown: Iterable[Control], specs: Iterable[ButtonSpec]) -> list[Control]:
    """The same controls, with the buttons of those specs disabled."""
    verbs = {spec.verb for spec in specs}
    updated = []
    for control in shown:
        if isinstance(control, Button) and verb_of(control.custom_id) in verbs:
            control = control._replace(disabled=True)
        updated.append(control)
    return updated


def is_answer(custom_id: str) -> bool:
    """Whether the control answers an open thing, and so must go once that thing is answered."""
    return verb_of(custom_id) in ANSWER_VERBS


def live_answers(record: CrewRecord) -> dict[str, Control]:
    """Every answer that can still be given, by `answer_key`."""
    crew = record.crew
    live = []
    for thing in crew.open_in_pieces:
        live += controls_for(record, thing)
    live += suggest_buttons(record, crew.open_things)
    live += captured_buttons(record)
    for broken_gear in crew.open_matters("replacements"):  # an older message has one button for all the pieces
        live.append(REPLACED.button(record, broken_gear.id))
    for matter in crew.matters:
        for contractor_id in matter.contractors:
            live += _contractor_buttons(record, matter, contractor_id)
    return {answer_key(control): control for control in live}


def answer_key(control: Control) -> str:
    """The `verb:crew:subject:detail` of its custom id. The guard that follows can change while the answer does not."""
    parts = control.custom_id.split(":")
    return ":".join(parts[:4]).rstrip(":")


def contractor_card(record: CrewRecord, matter: Matter, contractor: Contractor) -> Reply:
    """A private message that deals with one contractor in a Payroll Issue or a Headhunter."""
    risk = f"quit, unless a d100 comes up under Loyalty {contractor.loyalty}."
    if contractor.loyalty > contractors.ALWAYS_FAILS:
        risk += f" {contractors.ALWAYS_FAILS}–99 always fails."
    lines = [f"**{plain(matter.label)}: {plain(contractor.name)}**"]
    buttons = _contractor_buttons(record, matter, contractor.id)
    if matter.kind == "payroll":
        lines.append(f"A month's salary of {cr(contractor.salary)} keeps them. Otherwise they {risk}")
        refusal = _obstacle(record.crew, PAY_SALARY, ButtonArgs(matter.id, contractor.id))
        if refusal:
            lines += unavailable([PAY_SALARY.refused_by(refusal)])
            buttons = disabling(buttons, [PAY_SALARY])
    else:
        lines.append(f"They {risk}")
    return Reply("\n".join(lines), rows=in_rows(buttons), private=True)


def offer_buttons(offers: Sequence[StoredOffer]) -> list[Control]:
    """A button for each offer. Only a lone offer is highlighted, so that a choice suggests no answer."""
    style = Style.PRIMARY if len(offers) == 1 else Style.PLAIN
    buttons: list[Control] = []
    for offer in offers:
        label = offer.label
        if _needs_the_warden_suffix(offer):
            label += _WARDEN_SUFFIX
        buttons.append(Button(label, custom_id(Verb.OFFER, "", offer.id), style))
    return buttons


def _needs_the_warden_suffix(offer: StoredOffer) -> bool:
    """Whether the offer is made to nobody in particular, though only a Warden may take its action."""
    if offer.person_id is not None or offer.request.key not in ACTIONS:
        return False
    return not ACTIONS[offer.request.key].for_players


def _label_suffix(thing: Thing) -> str:
    """What a button's label adds to say which thing it is for, such as a fine's amount. It may be empty."""
    match thing:
        case Fine(amount=amount):
            return cr(amount)
        case Job(title=title):
            return title
        case Matter(gear=gear) if len(gear) == 1:
            return gear_words(gear)[0]
        case Reward() | Matter(kind="debt_call" | "outlaw_call" | "note"):
            return thing.label
    return ""


def _contractor_buttons(record: CrewRecord, matter: Matter, contractor_id: str) -> list[Control]:
    """The answers for one contractor who may quit."""
    specs = (PAY_SALARY, LOYALTY_SAVE) if matter.kind == "payroll" else (LOYALTY_SAVE,)
    return [spec.button(record, matter.id, contractor_id) for spec in specs]


def _contractor_menus(record: CrewRecord, matter: Matter) -> list[Control]:
    """Menus of the contractors whom the matter has yet to decide. Picking one opens their `contractor_card`."""
    undecided = contractors.undecided(record.crew, matter)
    options = [Option(contractor.name, contractor.id) for contractor in undecided]
    menus: list[Control] = []
    for start, batch in menu_sized(options).items():
        placeholder = "Or one contractor at a time" if start == 0 else "More contractors"
        menus.append(Menu(placeholder, custom_id(Verb.CONTRACTOR, record.id, matter.id, start), batch))
    return menus
