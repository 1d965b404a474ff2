"""The buttons on results and on the console, and which of them answer each open thing."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from bot.rules.actions import contractors, jobs, lasting, law, leave, rewards, warden
from bot.rules.actions.checks import AnswerCall, Check
from bot.rules.actions.unnamed import unnamed_row
from bot.rules.engine.game import Action
from bot.rules.engine.naming import ById
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.matters import MatterKind
from bot.rules.state.things import Condition, Fine, Gear, Job, Leave, Matter, Reward, Thing
from bot.rules.text import MAX_NOTE
from bot.service.access import Level
from bot.service.requests import PinConsole, TakeBack
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import forms, job_forms
from bot.views.buttons.inputs import Inputs
from bot.views.buttons.spec import WAGES, WORTH, ButtonSpec
from bot.views.message import (
    Form,
    Style,
    TextField,
)
from bot.views.verbs import Verb
from bot.views.words import prices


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
    request=forms.add_a_replacement,
    form=forms.replacement_form,
    prefill=forms.dead_characters_player,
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
CAPTURED = ButtonSpec(verb="captured", label="Captured", request=_on_its_thing(law.Captured), needs=Level.WARDEN)
FREE = ButtonSpec(verb="free", label="Free", request=_on_its_thing(lasting.Free), needs=Level.WARDEN)
FOUGHT_OFF = ButtonSpec(
    verb="fought_off", label="Fought off", request=_on_its_thing(lasting.FightOff), needs=Level.WARDEN
)
REPOSSESSED = ButtonSpec(
    verb="repossessed",
    label="Repossessed",
    request=lambda inputs: lasting.Repossess(target=inputs.target, taken=inputs.text("taken")),
    form=lambda *_: Form("Repossessed", [TextField("taken", "What was taken", limit=MAX_NOTE)]),
    needs=Level.WARDEN,
)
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
SHADOW_JOB_DONE = ButtonSpec(
    verb="shadow_done",
    label="Job done",
    request=job_forms.end_shadow_job,
    form=job_forms.shadow_pay_form,
    needs=Level.WARDEN,
    guard=WORTH,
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
    request=forms.name_creditor,
    style=Style.PRIMARY,
    form=forms.creditor_form,
    needs=Level.WARDEN,
)
NAME_JOB = ButtonSpec(
    verb="name_job",
    label="Name the job",
    request=job_forms.name_job,
    style=Style.PRIMARY,
    form=job_forms.name_job_form,
    needs=Level.WARDEN,
)
NAME_AGENT = ButtonSpec(
    verb="name_agent",
    label="Name the agent",
    request=forms.name_agent,
    style=Style.PRIMARY,
    form=forms.agent_form,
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
    CAPTURED,
    FREE,
    FOUGHT_OFF,
    REPOSSESSED,
    SETTLED,
    LOST_THEM,
    REPLACED,
    REMOVE_NOTE,
    FINISH_LEAVE,
    JOB_DONE,
    SHADOW_JOB_DONE,
    USE,
    PAY_ALL,
    ROLL_FOR_ALL,
    PAY_SALARY,
    LOYALTY_SAVE,
    LIE_LOW,
    NAME_CONTRACTOR,
    NAME_PORT,
    NAME_CREDITOR,
    NAME_JOB,
    NAME_AGENT,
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
    "repossession": (FOUGHT_OFF, REPOSSESSED, SETTLED),
    "located": (LOST_THEM,),
    "replacements": (REPLACED,),
    "note": (REMOVE_NOTE,),
}
# These answer the open things that are not matters. `answers_to` says which answers which.
_OTHER_ANSWERS = (
    PAY_NOW,
    TAKE_TICKET,
    PAY_AT_OFFICE,
    NAME_PORT,
    NAME_JOB,
    NAME_AGENT,
    FINISH_LEAVE,
    JOB_DONE,
    SHADOW_JOB_DONE,
    USE,
    LIE_LOW,
)
ANSWER_VERBS = {
    *(spec.verb for specs in MATTER_ANSWERS.values() for spec in specs),
    *(spec.verb for spec in _OTHER_ANSWERS),
    CAPTURED.verb,
    PAY_SALARY.verb,
    LOYALTY_SAVE.verb,
    Verb.CONTRACTOR,
    Verb.SUGGEST,
}


def answers_to(crew: Crew, thing: Thing) -> tuple[ButtonSpec, ...]:
    """The buttons that answer an open thing. Most conditions have none."""
    match thing:
        case Matter(kind=kind):
            return MATTER_ANSWERS[kind]
        case Fine(pay_now=on_the_spot):
            return (PAY_NOW, TAKE_TICKET) if on_the_spot else (PAY_AT_OFFICE,)
        case Condition(kind="lockout", note=None):
            return (NAME_PORT,)
        case Condition() if unnamed_row(crew, thing):
            return (NAME_AGENT,)
        case Leave():
            return (FINISH_LEAVE,)
        case Job(shadow=is_shadow_work):
            done = SHADOW_JOB_DONE if is_shadow_work else JOB_DONE
            return (NAME_JOB, done) if unnamed_row(crew, thing) else (done,)
        case Reward(kind=kind):
            return (LIE_LOW,) if kind == "lie_low" else (USE,)
    return ()
