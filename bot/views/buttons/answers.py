"""The buttons on results and on the console, and which of them answer each open thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from bot.records import CrewRecord, StoredOffer
from bot.rules.actions import contractors, jobs, lasting, law, leave, rewards, warden
from bot.rules.actions.checks import AnswerCall, Check
from bot.rules.catalog import ACTIONS
from bot.rules.credits import cr
from bot.rules.engine.game import Action
from bot.rules.engine.naming import ById
from bot.rules.engine.preview import obstacle
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.matters import MatterKind
from bot.rules.state.things import Condition, Contractor, Fine, Gear, Job, Leave, Matter, Reward, Thing, gear_words
from bot.service.access import Level
from bot.service.requests import PinConsole, TakeBack
from bot.service.use_cases.reports import CardData
from bot.views.buttons import forms
from bot.views.buttons.card import unavailable
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import WAGES, WORTH, ButtonSpec
from bot.views.markup import clip, plain
from bot.views.message import (
    Button,
    Control,
    Form,
    Menu,
    Option,
    Reply,
    Style,
    TextField,
    in_rows,
    menu_sized,
)
from bot.views.verbs import Verb, custom_id, verb_of
from bot.views.words import prices

_WARDEN_SUFFIX = " (Warden)"  # on a button that everyone sees, but that only a Warden may press


def _on_its_thing(action: type[Action]) -> Callable[[Inputs], Action]:
    """The `request` of a button whose action needs nothing but the thing that the button is for."""
    return lambda inputs: action(target=inputs.target)


def _port_form(_: CardData, lockout: Thing | None) -> Form:
    """Asks for a Lockout's port, unless someone has named it since the button was shown."""
    if isinstance(lockout, Condition) and lockout.note:
        raise Stale
    return Form("Lockout", [TextField("port", "Which port is the crew barred from?")])


DEBT_CHECK = ButtonSpec(
    verb="debt_check", label="Debt Check", request=lambda _: Check(track="debt"), style=Style.PRIMARY
)
OUTLAW_CHECK = ButtonSpec(
    verb="outlaw_check", label="Outlaw Check", request=lambda _: Check(track="outlaw"), style=Style.PRIMARY
)
PIN = ButtonSpec(
    verb="pin", label="Pin the console", request=lambda _: PinConsole(), style=Style.PRIMARY, needs=Level.WARDEN
)
TAKE_BACK = ButtonSpec(
    verb="take_back",
    label="Take back",
    request=lambda inputs: TakeBack(entry=int(inputs.args.detail)),
    style=Style.DANGER,
    needs=Level.WARDEN,
)
ADD_MY_CHARACTER = ButtonSpec(
    verb="character",
    label="Add my character",
    request=forms.add_my_character,
    form=forms.character_form,
    example=forms.ANY_CHARACTER,
)

ROLL = ButtonSpec(verb="roll", label="Roll", request=_on_its_thing(AnswerCall), style=Style.PRIMARY)
PAY_NOW = ButtonSpec(verb="pay_now", label="Pay now", request=_on_its_thing(law.PayNow), style=Style.PRIMARY)
TAKE_TICKET = ButtonSpec(verb="ticket", label="Take ticket", request=_on_its_thing(law.TakeTicket))
PAY_AT_OFFICE = ButtonSpec(verb="office", label="Pay at office", request=_on_its_thing(law.PayAtOffice))
PAY_BRIBE = ButtonSpec(verb="pay_bribe", label="Pay bribe", request=_on_its_thing(law.PayBribe), style=Style.PRIMARY)
REFUSE = ButtonSpec(verb="refuse", label="Refuse", request=_on_its_thing(law.RefuseBribe), style=Style.DANGER)
SURRENDER = ButtonSpec(verb="surrender", label="Surrender", request=_on_its_thing(law.Surrender))
RESIST = ButtonSpec(verb="resist", label="Resist arrest", request=_on_its_thing(law.ResistArrest), style=Style.DANGER)
ESCAPED = ButtonSpec(verb="escaped", label="Escaped", request=_on_its_thing(law.Escape), needs=Level.WARDEN)
FREE = ButtonSpec(verb="free", label="Free", request=_on_its_thing(lasting.Free), needs=Level.WARDEN)
SETTLED = ButtonSpec(
    verb="settled", label="Settled", request=_on_its_thing(lasting.SettleRepossession), needs=Level.WARDEN
)
LOST_THEM = ButtonSpec(
    verb="lost_them", label="Lost them", request=_on_its_thing(lasting.LosePursuers), needs=Level.WARDEN
)
REPLACED = ButtonSpec(
    verb="replaced",
    label="Replaced",
    request=lambda inputs: lasting.ReplaceGear(target=inputs.target, piece=cast(Gear, inputs.args.detail) or None),
)
REMOVE_NOTE = ButtonSpec(verb="remove_note", label="Remove", request=_on_its_thing(lasting.RemoveNote))
FINISH_LEAVE = ButtonSpec(
    verb="finish_leave", label="Finish leave", request=_on_its_thing(leave.FinishLeave), style=Style.PRIMARY
)
JOB_DONE = ButtonSpec(
    verb="job_done", label="Job done", request=_on_its_thing(jobs.PayJob), needs=Level.WARDEN, guard=WORTH
)
USE = ButtonSpec(verb="use", label="Use", request=_on_its_thing(rewards.UseReward))
PAY_ALL = ButtonSpec(
    verb="pay_all", label="Pay all", request=_on_its_thing(contractors.PaySalary), style=Style.PRIMARY, guard=WAGES
)
ROLL_FOR_ALL = ButtonSpec(
    verb="roll_all", label="Roll for all", request=_on_its_thing(contractors.RollForAll), style=Style.DANGER
)
PAY_SALARY = ButtonSpec(
    verb="pay_salary",
    label="Pay salary",
    request=lambda inputs: contractors.PaySalary(target=inputs.target, contractor=inputs.args.detail),
    style=Style.PRIMARY,
    guard=WAGES,
)
LOYALTY_SAVE = ButtonSpec(
    verb="loyalty",
    label="Loyalty save",
    request=lambda inputs: contractors.LoyaltySave(target=ById(id=inputs.args.detail), matter=inputs.args.subject),
    style=Style.DANGER,
)
LIE_LOW = ButtonSpec(
    verb="lie_low",
    label="Lie low",
    request=lambda inputs: forms.start_leave(inputs, lie_low=True),
    form=lambda data, _: forms.leave_form("Lie low", data.record.crew, prices.of_lying_low(data.record.crew)),
    guard=forms.LEAVE_PRICE,
    example=replace(forms.ANY_LEAVE, lie_low=True),
)
NAME_CONTRACTOR = ButtonSpec(
    verb="nepotism",
    label="Name the contractor",
    request=forms.hire,
    style=Style.PRIMARY,
    form=forms.contractor_form,
    example=forms.ANY_HIRE,
    needs=Level.WARDEN,
)
NAME_PORT = ButtonSpec(
    verb="port",
    label="Name the port",
    request=lambda inputs: warden.NamePort(target=inputs.target, port=inputs.text("port")),
    style=Style.PRIMARY,
    form=_port_form,
    needs=Level.WARDEN,
)
NAME_CREDITOR = ButtonSpec(
    verb="creditor",
    label="Name the creditor",
    request=lambda inputs: warden.NameCreditor(target=inputs.target, name=inputs.text("name")),
    style=Style.PRIMARY,
    form=lambda *_: Form("Consolidation", [TextField("name", "Who holds the Debt now?")]),
    needs=Level.WARDEN,
)
# Nothing draws this any more, but old status messages still carry its menu.
OLD_DISMISS = ButtonSpec(verb="dismiss", label="Dismiss", request=_on_its_thing(warden.Dismiss), needs=Level.WARDEN)

BUTTONS = (
    DEBT_CHECK,
    OUTLAW_CHECK,
    PIN,
    TAKE_BACK,
    ADD_MY_CHARACTER,
    ROLL,
    PAY_NOW,
    TAKE_TICKET,
    PAY_AT_OFFICE,
    PAY_BRIBE,
    REFUSE,
    SURRENDER,
    RESIST,
    ESCAPED,
    FREE,
    SETTLED,
    LOST_THEM,
    REPLACED,
    REMOVE_NOTE,
    FINISH_LEAVE,
    JOB_DONE,
    USE,
    PAY_ALL,
    ROLL_FOR_ALL,
    PAY_SALARY,
    LOYALTY_SAVE,
    LIE_LOW,
    NAME_CONTRACTOR,
    NAME_PORT,
    NAME_CREDITOR,
    OLD_DISMISS,
)

MATTER_ANSWERS: dict[MatterKind, tuple[ButtonSpec, ...]] = {
    "bribe": (PAY_BRIBE, REFUSE),
    "imprisonment": (SURRENDER, RESIST, ESCAPED),
    "execution": (SURRENDER, RESIST, ESCAPED),
    "termination": (RESIST, ESCAPED),
    "nepotism": (NAME_CONTRACTOR,),
    "payroll": (PAY_ALL, ROLL_FOR_ALL),
    "headhunter": (ROLL_FOR_ALL,),
    "consolidation": (NAME_CREDITOR,),
    "debt_call": (ROLL,),
    "outlaw_call": (ROLL,),
    "custody": (FREE,),
    "repossession": (SETTLED,),
    "located": (LOST_THEM,),
    "replacements": (REPLACED,),
    "note": (REMOVE_NOTE,),
}
# These answer the open things that are not matters. `_answers` says which answers which.
_OTHER_ANSWERS = (PAY_NOW, TAKE_TICKET, PAY_AT_OFFICE, NAME_PORT, FINISH_LEAVE, JOB_DONE, USE, LIE_LOW)
_PAYING = (PAY_NOW, PAY_AT_OFFICE, PAY_BRIBE, PAY_ALL, PAY_SALARY)  # Frozen or the law can stand in their way
_ANSWER_VERBS = {
    *(spec.verb for specs in MATTER_ANSWERS.values() for spec in specs),
    *(spec.verb for spec in _OTHER_ANSWERS),
    PAY_SALARY.verb,
    LOYALTY_SAVE.verb,
    Verb.CONTRACTOR,
}


class ThingWithControls(NamedTuple):
    thing: Thing
    controls: list[Control]


def controls(record: CrewRecord, thing: Thing, label_suffix: str = "") -> list[Control]:
    """The buttons and menus that answer an open thing. A `label_suffix` says which thing: "Pay now · 500cr"."""
    found: list[Control] = []
    for spec in _answers(thing):
        label = spec.label
        if label_suffix:
            label += f" · {label_suffix}"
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
    times_shown = Counter(spec for thing in things for spec in _answers(thing))
    times_labelled: Counter[tuple[ButtonSpec, str]] = Counter()
    found = []
    for thing in things:
        repeated_buttons = [spec for spec in _answers(thing) if times_shown[spec] > 1]
        suffix = ""
        if repeated_buttons or always_name:
            suffix = clip(_label_suffix(thing), 24)
        if repeated_buttons:
            button_and_suffix = (repeated_buttons[0], suffix)
            times_labelled[button_and_suffix] += 1
            number = times_labelled[button_and_suffix]
            if number > 1:
                suffix = f"{suffix} {number}".strip()
        found.append(ThingWithControls(thing, controls(record, thing, suffix)))
    return found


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
        for spec in _answers(thing):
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
    if spec not in _PAYING:
        return spec.obstacle(crew)
    request = spec.request(Inputs(args))
    assert isinstance(request, Action)
    return obstacle(crew, request)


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
    return verb_of(custom_id) in _ANSWER_VERBS


def live_answers(record: CrewRecord) -> dict[str, Control]:
    """Every answer that can still be given, by `answer_key`."""
    crew = record.crew
    live = []
    for thing in crew.open_in_pieces:
        live += controls(record, thing)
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
            lines.append(unavailable([PAY_SALARY], refusal))
            buttons = disabling(buttons, [PAY_SALARY])
    else:
        lines.append(f"They {risk}")
    return Reply("\n".join(lines), rows=in_rows(buttons), private=True)


def offer_buttons(offers: Iterable[StoredOffer]) -> list[Control]:
    """A button for each offer. Only a lone offer is highlighted, so that a choice suggests no answer."""
    offers = list(offers)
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


def _answers(thing: Thing) -> tuple[ButtonSpec, ...]:
    """The buttons that answer an open thing. Most conditions have none."""
    match thing:
        case Matter(kind=kind):
            return MATTER_ANSWERS[kind]
        case Fine(pay_now=on_the_spot):
            return (PAY_NOW, TAKE_TICKET) if on_the_spot else (PAY_AT_OFFICE,)
        case Condition(kind="lockout", note=None):
            return (NAME_PORT,)
        case Leave():
            return (FINISH_LEAVE,)
        case Job():
            return (JOB_DONE,)
        case Reward(kind=kind):
            return (LIE_LOW,) if kind == "lie_low" else (USE,)
    return ()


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
