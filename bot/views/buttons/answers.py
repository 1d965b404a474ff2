"""The buttons on results and on the console, and which of them answer each open thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import cast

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

_WARDENS = " (Warden)"


def _on_its_thing(action: type[Action]) -> Callable[[Inputs], Action]:
    return lambda inputs: action(target=inputs.target)


def _port_form(_: CardData, lockout: Thing | None) -> Form:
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
# The menu on a status that was posted before there was a console.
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
_OTHER_ANSWERS = (PAY_NOW, TAKE_TICKET, PAY_AT_OFFICE, NAME_PORT, FINISH_LEAVE, JOB_DONE, USE, LIE_LOW)
_PAYING = (PAY_NOW, PAY_AT_OFFICE, PAY_BRIBE, PAY_ALL, PAY_SALARY)  # Frozen or the law can stand in their way
_ANSWER_VERBS = {
    *(spec.verb for specs in (*MATTER_ANSWERS.values(), _OTHER_ANSWERS, (PAY_SALARY, LOYALTY_SAVE)) for spec in specs),
    Verb.CONTRACTOR,
}


def controls(record: CrewRecord, thing: Thing, subject: str = "") -> list[Control]:
    """With a `subject`, each button says what it is for."""
    buttons: list[Control] = []
    for spec in _answers(thing):
        label = f"{spec.label} · {subject}" if subject else spec.label
        if spec.needs is Level.WARDEN:
            label += _WARDENS
        # Gear goes by its piece, since the matter's id changes whenever more breaks.
        if isinstance(thing, Matter) and len(thing.gear) == 1:
            button = spec.button(record, detail=thing.gear[0])
        else:
            button = spec.button(record, thing.id)
        buttons.append(button._replace(label=label))
    return buttons + (_contractor_menus(record, thing) if isinstance(thing, Matter) else [])


def told_apart(
    record: CrewRecord, things: Sequence[Thing], *, always: bool = False
) -> list[tuple[Thing, list[Control]]]:
    """Each thing with its controls, of which no two read the same: a screen reader meets them without their lines.

    `always` names the thing even on a button that has no twin, for a message that does not put it beside its thing.
    """
    times_shown = Counter(spec for thing in things for spec in _answers(thing))
    times_named: Counter[tuple[ButtonSpec, str]] = Counter()
    found = []
    for thing in things:
        twins = [spec for spec in _answers(thing) if times_shown[spec] > 1]
        subject = clip(_subject(thing), 24) if twins or always else ""
        if twins:
            times_named[twins[0], subject] += 1
            if (number := times_named[twins[0], subject]) > 1:
                subject = f"{subject} {number}".strip()
        found.append((thing, controls(record, thing, subject)))
    return found


class Obstacles:
    """Why an answer would be refused now. A result is never drawn again, so only the console and cards say so."""

    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._found: dict[tuple[str, str], Refusal | None] = {}

    def of(self, thing: Thing) -> dict[ButtonSpec, Refusal]:
        return {spec: refusal for spec in _answers(thing) if (refusal := self._obstacle(spec, thing))}

    def _obstacle(self, spec: ButtonSpec, thing: Thing) -> Refusal | None:
        key = spec.verb, "" if isinstance(thing, Fine) else thing.id  # there can be 200 fines, and all fare alike
        if key not in self._found:
            self._found[key] = _obstacle(self._crew, spec, ButtonArgs(thing.id))
        return self._found[key]


def _obstacle(crew: Crew, spec: ButtonSpec, args: ButtonArgs) -> Refusal | None:
    if spec not in _PAYING:
        return spec.obstacle(crew)
    request = spec.request(Inputs(args))
    assert isinstance(request, Action)
    return obstacle(crew, request)


def disabling(shown: Iterable[Control], specs: Iterable[ButtonSpec]) -> list[Control]:
    verbs = {spec.verb for spec in specs}
    return [
        control._replace(disabled=True)
        if isinstance(control, Button) and verb_of(control.custom_id) in verbs
        else control
        for control in shown
    ]


def is_answer(custom_id: str) -> bool:
    return verb_of(custom_id) in _ANSWER_VERBS


def live_answers(record: CrewRecord) -> dict[str, Control]:
    """Every answer that can still be given, by `answer_key`."""
    live = [control for thing in record.crew.open_in_pieces for control in controls(record, thing)]
    live += [REPLACED.button(record, gear.id) for gear in record.crew.waiting("replacements")]  # as 2.0.0 posted it
    for matter in record.crew.matters:
        live += [button for one in matter.contractors for button in _contractor_buttons(record, matter, one)]
    return {answer_key(control): control for control in live}


def answer_key(control: Control) -> str:
    """Its custom id without the guard, which can change while the answer stays the same."""
    return ":".join(control.custom_id.split(":")[:4]).rstrip(":")


def contractor_card(record: CrewRecord, matter: Matter, contractor: Contractor) -> Reply:
    risk = f"quit, unless a d100 comes up under Loyalty {contractor.loyalty}."
    if contractor.loyalty > contractors.ALWAYS_FAILS:
        risk += f" {contractors.ALWAYS_FAILS}–99 always fails."
    if matter.kind == "payroll":
        terms = f"A month's salary of {cr(contractor.salary)} keeps them. Otherwise they {risk}"
    else:
        terms = f"They {risk}"
    text = f"**{plain(matter.label)}: {plain(contractor.name)}**\n{terms}"
    buttons = _contractor_buttons(record, matter, contractor.id)
    if matter.kind == "payroll" and (
        refusal := _obstacle(record.crew, PAY_SALARY, ButtonArgs(matter.id, contractor.id))
    ):
        text, buttons = f"{text}\n{unavailable([PAY_SALARY], refusal)}", disabling(buttons, [PAY_SALARY])
    return Reply(text, rows=in_rows(buttons), private=True)


def offer_buttons(offers: Iterable[StoredOffer]) -> list[Control]:
    """Where there is a choice, none is dressed up as the likely one."""
    offers = list(offers)
    style = Style.PRIMARY if len(offers) == 1 else Style.PLAIN
    return [
        Button(offer.label + _WARDENS * _is_public_but_the_wardens(offer), custom_id(Verb.OFFER, "", offer.id), style)
        for offer in offers
    ]


def _is_public_but_the_wardens(offer: StoredOffer) -> bool:
    return offer.person_id is None and offer.request.key in ACTIONS and not ACTIONS[offer.request.key].for_players


def _answers(thing: Thing) -> tuple[ButtonSpec, ...]:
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


def _subject(thing: Thing) -> str:
    match thing:
        case Fine(amount=amount):
            return cr(amount)
        case Job(title=title):
            return title
        case Matter(gear=(_,) as piece):
            return gear_words(piece)[0]
        case Reward() | Matter(kind="debt_call" | "outlaw_call" | "note"):
            return thing.label
    return ""


def _contractor_buttons(record: CrewRecord, matter: Matter, contractor_id: str) -> list[Control]:
    specs = (PAY_SALARY, LOYALTY_SAVE) if matter.kind == "payroll" else (LOYALTY_SAVE,)
    return [spec.button(record, matter.id, contractor_id) for spec in specs]


def _contractor_menus(record: CrewRecord, matter: Matter) -> list[Control]:
    options = [Option(one.name, one.id) for one in contractors.undecided(record.crew, matter)]
    return [
        Menu(
            "More contractors" if start else "Or one contractor at a time",
            custom_id(Verb.CONTRACTOR, record.id, matter.id, start),
            some,
        )
        for start, some in menu_sized(options).items()
    ]
