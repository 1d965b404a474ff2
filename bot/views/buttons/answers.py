"""The buttons on results and on the console, and which of them answer each open thing."""

from collections.abc import Callable, Iterable

from bot.records import CrewRecord, StoredOffer
from bot.rules.actions import contractors, jobs, lasting, law, leave, rewards, warden
from bot.rules.actions.checks import AnswerCall, Check
from bot.rules.credits import cr
from bot.rules.engine.game import Action
from bot.rules.engine.naming import ById
from bot.rules.refusal import Stale
from bot.rules.state.matters import MatterKind
from bot.rules.state.things import Condition, Contractor, Fine, Job, Leave, Matter, Reward, Thing
from bot.service.access import Level
from bot.service.requests import PinConsole, TakeBack
from bot.service.use_cases.reports import CardData
from bot.views.buttons import forms
from bot.views.buttons.spec import ButtonSpec, Inputs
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
    menu_sized,
    packed,
)
from bot.views.verbs import Verb, custom_id, verb_of
from bot.views.words import prices


def _on_its_thing(action: type[Action]) -> Callable[[Inputs], Action]:
    return lambda inputs: action(target=inputs.target)


def _port_form(_: CardData, lockout: Thing | None) -> Form:
    if isinstance(lockout, Condition) and lockout.note:
        raise Stale
    return Form("Lockout", [TextField("port", "Which port is the crew barred from?")])


DEBT_CHECK = ButtonSpec("debt_check", "Debt Check", lambda _: Check(track="debt"), Style.PRIMARY)
OUTLAW_CHECK = ButtonSpec("outlaw_check", "Outlaw Check", lambda _: Check(track="outlaw"), Style.PRIMARY)
PIN = ButtonSpec("pin", "Pin the console", lambda _: PinConsole(), Style.PRIMARY)
TAKE_BACK = ButtonSpec("take_back", "Take back", lambda inputs: TakeBack(entry=int(inputs.args.detail)), Style.DANGER)
ADD_MY_CHARACTER = ButtonSpec("character", "Add my character", forms.add_my_character, form=forms.character_form)

ROLL = ButtonSpec("roll", "Roll", _on_its_thing(AnswerCall), Style.PRIMARY)
PAY_NOW = ButtonSpec("pay_now", "Pay now", _on_its_thing(law.PayNow), Style.PRIMARY)
TAKE_TICKET = ButtonSpec("ticket", "Take ticket", _on_its_thing(law.TakeTicket))
PAY_AT_OFFICE = ButtonSpec("office", "Pay at office", _on_its_thing(law.PayAtOffice))
PAY_BRIBE = ButtonSpec("pay_bribe", "Pay bribe", _on_its_thing(law.PayBribe), Style.PRIMARY)
REFUSE = ButtonSpec("refuse", "Refuse", _on_its_thing(law.RefuseBribe), Style.DANGER)
SURRENDER = ButtonSpec("surrender", "Surrender", _on_its_thing(law.Surrender))
RESIST = ButtonSpec("resist", "Resist arrest", _on_its_thing(law.ResistArrest), Style.DANGER)
ESCAPED = ButtonSpec("escaped", "Escaped", _on_its_thing(law.Escape))
FREE = ButtonSpec("free", "Free", _on_its_thing(lasting.Free))
SETTLED = ButtonSpec("settled", "Settled", _on_its_thing(lasting.SettleRepossession))
LOST_THEM = ButtonSpec("lost_them", "Lost them", _on_its_thing(lasting.LosePursuers))
REPLACED = ButtonSpec("replaced", "Replaced", _on_its_thing(lasting.ReplaceGear))
REMOVE_NOTE = ButtonSpec("remove_note", "Remove", _on_its_thing(lasting.RemoveNote))
FINISH_LEAVE = ButtonSpec("finish_leave", "Finish leave", _on_its_thing(leave.FinishLeave), Style.PRIMARY)
JOB_DONE = ButtonSpec("job_done", "Job done", _on_its_thing(jobs.PayJob))
USE = ButtonSpec("use", "Use", _on_its_thing(rewards.UseReward))
PAY_ALL = ButtonSpec("pay_all", "Pay all", _on_its_thing(contractors.PaySalary), Style.PRIMARY)
ROLL_FOR_ALL = ButtonSpec("roll_all", "Roll for all", _on_its_thing(contractors.RollForAll), Style.DANGER)
PAY_SALARY = ButtonSpec(
    "pay_salary",
    "Pay salary",
    lambda inputs: contractors.PaySalary(target=inputs.target, contractor=inputs.args.detail),
    Style.PRIMARY,
)
LOYALTY_SAVE = ButtonSpec(
    "loyalty",
    "Loyalty save",
    lambda inputs: contractors.LoyaltySave(target=ById(id=inputs.args.detail), matter=inputs.args.subject),
    Style.DANGER,
)
LIE_LOW = ButtonSpec(
    "lie_low",
    "Lie low",
    lambda inputs: forms.start_leave(inputs, lie_low=True),
    form=lambda data, _: forms.leave_form("Lie low", data.record.crew, prices.of_lying_low(data.record.crew)),
)
NAME_CONTRACTOR = ButtonSpec(
    "nepotism", "Name the contractor", forms.hire, Style.PRIMARY, forms.contractor_form, Level.WARDEN
)
NAME_PORT = ButtonSpec(
    "port",
    "Name the port",
    lambda inputs: warden.NamePort(target=inputs.target, port=inputs.text("port")),
    Style.PRIMARY,
    _port_form,
    Level.WARDEN,
)
NAME_CREDITOR = ButtonSpec(
    "creditor",
    "Name the creditor",
    lambda inputs: warden.NameCreditor(target=inputs.target, name=inputs.text("name")),
    Style.PRIMARY,
    lambda *_: Form("Consolidation", [TextField("name", "Who holds the Debt now?")]),
    Level.WARDEN,
)
# The menu on a status that was posted before there was a console.
ButtonSpec("dismiss", "Dismiss", _on_its_thing(warden.Dismiss))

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
_ANSWER_VERBS = {
    *(spec.verb for specs in (*MATTER_ANSWERS.values(), _OTHER_ANSWERS, (PAY_SALARY, LOYALTY_SAVE)) for spec in specs),
    Verb.CONTRACTOR,
}


def controls(record: CrewRecord, thing: Thing, *, named: bool = False) -> list[Control]:
    """`named` says on each button what it is for, where the message does not put it beside its thing."""
    subject = f" · {clip(_subject(thing), 24)}" if named and _subject(thing) else ""
    buttons = [spec.button(record, thing.id)._replace(label=spec.label + subject) for spec in _answers(thing)]
    return [*buttons, *(_contractor_menus(record, thing) if isinstance(thing, Matter) else [])]


def is_answer(custom_id: str) -> bool:
    return verb_of(custom_id) in _ANSWER_VERBS


def live_answers(record: CrewRecord) -> dict[str, Control]:
    """Every answer that can still be given, by custom id."""
    live = [control for thing in record.crew.open_things for control in controls(record, thing)]
    for matter in record.crew.matters:
        live += [button for one in matter.contractors for button in _contractor_buttons(record, matter, one)]
    return {control.custom_id: control for control in live}


def contractor_card(record: CrewRecord, matter: Matter, contractor: Contractor) -> Reply:
    risk = f"quit, unless a d100 comes up under Loyalty {contractor.loyalty}."
    if matter.kind == "payroll":
        terms = f"A month's salary of {cr(contractor.salary)} keeps them. Otherwise they {risk}"
    else:
        terms = f"They {risk}"
    text = f"**{plain(matter.label)}: {plain(contractor.name)}**\n{terms}"
    return Reply(text, rows=packed(_contractor_buttons(record, matter, contractor.id)), private=True)


def offer_buttons(offers: Iterable[StoredOffer]) -> list[Control]:
    """Where there is a choice, none is dressed up as the likely one."""
    offers = list(offers)
    style = Style.PRIMARY if len(offers) == 1 else Style.PLAIN
    return [Button(offer.label, custom_id(Verb.OFFER, "", offer.id), style) for offer in offers]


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
