"""The Warden card."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from bot.rules.actions.attendance import attendees
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.debt import DEBT_SCORE, AddDebt, ReduceDebt, room_for_debt
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob
from bot.rules.actions.outlaw import OUTLAW_SCORE, AddOutlaw, ReduceOutlaw
from bot.rules.actions.warden import Dismiss
from bot.rules.engine.naming import distinct
from bot.rules.engine.preview import forbidding_condition
from bot.rules.engine.request import Guard
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.state.things import CONDITIONS, Thing
from bot.rules.tables.odds import failure_percent
from bot.rules.text import counted
from bot.service.requests import Redo, Undo
from bot.service.use_cases.reports import CardData
from bot.service.use_cases.rewind import Upcoming
from bot.views.buttons import answers, forms, warden_forms
from bot.views.buttons.card import cancel, link, priced, step
from bot.views.buttons.inputs import REASON, Inputs
from bot.views.buttons.spec import ButtonSpec
from bot.views.markup import clip, plain, some_of
from bot.views.message import (
    MAX_OPTIONS,
    Button,
    Form,
    Menu,
    Option,
    Part,
    Style,
    TextField,
    UserMenu,
    in_rows,
)
from bot.views.verbs import Verb, custom_id
from bot.views.words import prices
from bot.views.words.titles import title_and_result

FormOf = Callable[[CardData, Thing | None], Form]


def _amount_form(title: str, help: Callable[[CardData], str]) -> FormOf:
    return lambda data, _: Form(title, [TextField("amount", "Amount", help(data), hint="1"), REASON])


def _amount(inputs: Inputs) -> int:
    return inputs.number("amount", "Amount", 1)


_DEBT_FORM = _amount_form("Add Debt", lambda data: f"With 1: {prices.of_borrowing(data.record.crew)}")

ADD_DEBT = ButtonSpec(
    verb="add_debt",
    label="Add Debt",
    request=lambda inputs: AddDebt(amount=_amount(inputs)),
    form=_DEBT_FORM,
    card="warden",
    guard=DEBT_SCORE,
    example=AddDebt(amount=1),
)
FORCE_DEBT = ButtonSpec(
    verb="force_debt",
    label="Force new Debt",
    request=lambda inputs: AddDebt(amount=_amount(inputs), force=True),
    form=_DEBT_FORM,
    card="warden",
    guard=DEBT_SCORE,
    example=AddDebt(amount=1, force=True),
)
FORCE_LEAVE = ButtonSpec(
    verb="force_leave",
    label="Force leave",
    request=lambda inputs: forms.start_leave(inputs, force=True),
    form=lambda data, _: forms.leave_form("Force a Shore Leave", data.record.crew, prices.of_leave(data.record.crew)),
    card="warden",
    guard=forms.LEAVE_PRICE,
    example=replace(forms.ANY_LEAVE, force=True),
)
ADD_OUTLAW = ButtonSpec(
    verb="add_outlaw",
    label="Add Outlaw",
    request=lambda inputs: AddOutlaw(amount=_amount(inputs)),
    form=_amount_form("Add Outlaw", lambda data: f"Outlaw is {data.record.crew.outlaw}. A gain past 20 makes a check"),
    card="warden",
    guard=OUTLAW_SCORE,
)
CALL = ButtonSpec(
    verb="call",
    label="Call a check",
    request=lambda inputs: CallCheck(track=cast(Track, inputs.args.detail)),
    card="call",
)
SPECIAL_CHECK = ButtonSpec(
    verb="special",
    label="Advantage or secret",
    request=warden_forms.special_check,
    form=warden_forms.special_check_form,
    card="warden",
)
END_A_JOB = ButtonSpec(
    verb="end_job",
    label="End a job",
    request=warden_forms.end_job,
    form=warden_forms.end_job_form,
    card="warden",
    guard=Guard(on="jobs"),
)
ADD_A_JOB = ButtonSpec(
    verb="add_job",
    label="Add a job",
    request=lambda inputs: AddJob(title=inputs.text("title"), worth=inputs.number("worth", "Worth", 0, MAX_SCORE)),
    form=lambda *_: Form(
        "Add a job", [TextField("title", "Title"), TextField("worth", "Worth", warden_forms.WORTH_HELP, value="1")]
    ),
    card="warden",
    example=AddJob(title="Any job", worth=1),
)
PAYDAY = ButtonSpec(verb="payday", label="Payday", request=lambda _: Payday(), card="warden", guard=Guard(on="ways"))
SHARE_OUT = ButtonSpec(
    verb="share_out", label="Share out", request=warden_forms.share_out, form=warden_forms.share_out_form, card="warden"
)
WHOS_HERE = ButtonSpec(
    verb="here",
    label="Who's here",
    request=warden_forms.take_attendance,
    form=warden_forms.attendance_form,
    guard=Guard(on="roster"),
    card="warden",
)
UNDO = ButtonSpec(
    verb="undo",
    label="Undo",
    request=lambda inputs: Undo(expecting=int(inputs.args.detail)),
    style=Style.DANGER,
    card="warden",
)
REDO = ButtonSpec(
    verb="redo", label="Redo", request=lambda inputs: Redo(expecting=int(inputs.args.detail)), card="warden"
)
DISMISS_PICKED = ButtonSpec(
    verb="dismiss_one", label="Dismiss", request=lambda inputs: Dismiss(target=inputs.target), card="dismiss"
)
DISMISS_TYPED = ButtonSpec(
    verb="dismiss_typed",
    label="Dismiss",
    request=lambda inputs: Dismiss(target=inputs.text("what")),
    form=lambda *_: Form("Dismiss", [TextField("what", "What", "Type it as the console has it", limit=300)]),
    card="warden",
)
REDUCE_DEBT = ButtonSpec(
    verb="reduce_debt",
    label="Reduce Debt",
    request=lambda inputs: ReduceDebt(amount=_amount(inputs)),
    form=_amount_form("Reduce Debt", lambda data: f"Debt is {data.record.crew.debt}"),
    card="more",
    example=ReduceDebt(amount=1),
)
REDUCE_OUTLAW = ButtonSpec(
    verb="reduce_outlaw",
    label="Reduce Outlaw",
    request=lambda inputs: ReduceOutlaw(amount=_amount(inputs)),
    form=_amount_form("Reduce Outlaw", lambda data: f"Outlaw is {data.record.crew.outlaw}"),
    card="more",
    example=ReduceOutlaw(amount=1),
)
HIRE = ButtonSpec(
    verb="hire",
    label="Hire a contractor",
    request=forms.hire,
    form=forms.contractor_form,
    card="more",
    example=forms.ANY_HIRE,
)
REMOVE = ButtonSpec(
    verb="remove",
    label="Remove a character",
    request=warden_forms.remove_character,
    form=warden_forms.removal_form,
    card="more",
)

BUTTONS = (
    ADD_DEBT,
    FORCE_DEBT,
    FORCE_LEAVE,
    ADD_OUTLAW,
    CALL,
    SPECIAL_CHECK,
    END_A_JOB,
    ADD_A_JOB,
    PAYDAY,
    SHARE_OUT,
    WHOS_HERE,
    UNDO,
    REDO,
    DISMISS_PICKED,
    DISMISS_TYPED,
    REDUCE_DEBT,
    REDUCE_OUTLAW,
    HIRE,
    REMOVE,
)


def warden_card(data: CardData) -> list[Part]:
    crew = data.record.crew
    lines = [_standing(data), *_who_shares(data)]
    forbidding = forbidding_condition(crew, AddDebt(amount=1))
    has_room = room_for_debt(crew) > 0
    if not has_room:
        lines.append(f"**Add Debt** is unavailable. Debt never passes {MAX_SCORE}.")
    elif forbidding:
        terms = CONDITIONS[forbidding]
        lines.append(f"**Add Debt** is unavailable. {terms.name}. {terms.in_full}.")
        lines += priced(crew, {FORCE_LEAVE: None})
    add_debt = ADD_DEBT.on_card(data)
    if forbidding:
        add_debt = add_debt._replace(disabled=True)
    forcing = [FORCE_DEBT.on_card(data), FORCE_LEAVE.on_card(data)] if forbidding else []
    lines += priced(crew, {ADD_A_JOB: None})
    too_many = len(distinct(crew.open_things)) > MAX_OPTIONS
    dismiss = DISMISS_TYPED.on_card(data) if too_many else step(data, DISMISS_PICKED)
    return [
        "\n".join(lines),
        [add_debt, ADD_OUTLAW.on_card(data)],
        *in_rows(forcing),
        [step(data, CALL), SPECIAL_CHECK.on_card(data)],
        [END_A_JOB.on_card(data), ADD_A_JOB.on_card(data), PAYDAY.on_card(data)],
        [SHARE_OUT.on_card(data), *([WHOS_HERE.on_card(data)] if attendees(crew, data.seating) else [])],
        [dismiss._replace(disabled=not crew.open_things), link(data, "More", "more")],
        [_rewinding(data, UNDO, data.undo), *([_rewinding(data, REDO, data.redo)] if data.redo else [])],
    ]


def call_card(data: CardData) -> list[Part]:
    choices = [CALL.on_card(data, detail=track, label=track.title()) for track in TRACKS]
    text = f"**Call a check:** post a **Roll** button for the players.\n{_standing(data)}"
    return [text, [*choices, cancel(data, "warden")]]


def dismiss_card(data: CardData) -> list[Part]:
    options = [Option(thing.label, thing.id) for thing in distinct(data.record.crew.open_things)[:MAX_OPTIONS]]
    if not options:
        return ["Nothing is open.", [cancel(data, "warden")]]
    menu = Menu("What to dismiss", DISMISS_PICKED.custom_id(data.record), options)
    return ["**Dismiss** takes something off the books, unanswered and unpaid.", [menu], [cancel(data, "warden")]]


def more_card(data: CardData) -> list[Part]:
    return [
        "\n".join([_standing(data), *priced(data.record.crew, {HIRE: None})]),
        [REDUCE_DEBT.on_card(data), REDUCE_OUTLAW.on_card(data)],
        [HIRE.on_card(data), *([REMOVE.on_card(data)] if data.record.crew.characters else [])],
        [answers.PIN.button(data.record)._replace(style=Style.PLAIN)],
        [UserMenu("Add players", custom_id(Verb.ADD_PLAYERS, data.record.id))],
        [cancel(data, "warden")],
    ]


def _standing(data: CardData) -> str:
    scores = ((track.title(), data.record.crew.score(track)) for track in TRACKS)
    return " · ".join(f"**{name} {score}** ({failure_percent(score)})" for name, score in scores)


def _who_shares(data: CardData) -> Iterator[str]:
    crew, seating = data.record.crew, data.seating
    ways = seating.ways(crew)
    undecided = [seating.names[person] for person in seating.here(crew, "undecided")]
    if ways:
        more = f", or {ways + len(undecided)} with {_names(undecided)}" if undecided else ""
        yield f"Money splits **{counted(ways, 'way')}**{more}."
    elif crew.characters:
        yield f"Money goes to the purse{f', or to {_names(undecided)}' if undecided else ''}."
    away = [character.name for character in crew.characters if character.away]
    away += [seating.names[person] for person in seating.away(crew)]
    if away:
        yield f"Away: {_names(away)}."
    if left_out := [seating.names[person] for person in seating.here(crew, "no")]:
        yield f"No share: {_names(left_out)}."


def _names(names: Sequence[str]) -> str:
    return some_of([plain(clip(name, 32)) for name in names])


def _rewinding(data: CardData, spec: ButtonSpec, upcoming: Upcoming | None) -> Button:
    if upcoming is None:
        return spec.on_card(data)._replace(disabled=True)
    label = f"{spec.label} #{upcoming.number}: {title_and_result(upcoming.entry)}"
    return spec.on_card(data, detail=upcoming.number, label=label)
