"""The Warden card, and the smaller cards that it leads to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import cast

from bot.rules.actions.attendance import attendees
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.debt import DEBT_SCORE, AddDebt, ReduceDebt, room_for_debt
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, FailJob
from bot.rules.actions.outlaw import OUTLAW_SCORE, AddOutlaw, ReduceOutlaw
from bot.rules.actions.warden import Dismiss
from bot.rules.engine.naming import choices, distinct
from bot.rules.engine.preview import forbidding_condition
from bot.rules.engine.request import Guard
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.state.things import CONDITIONS, ConditionKind, Thing
from bot.rules.tables.odds import failure_percent
from bot.rules.text import counted
from bot.service.requests import Redo, Undo
from bot.service.use_cases.card_data import CardData
from bot.service.use_cases.rewind import Upcoming
from bot.views.buttons import answers, forms, job_forms, warden_forms
from bot.views.buttons.card_parts import cancel, link, link_to_choices
from bot.views.buttons.inputs import REASON, Inputs
from bot.views.buttons.spec import ButtonSpec, FormMaker
from bot.views.markup import clip, plain, some_of
from bot.views.message import (
    MAX_OPTIONS,
    Button,
    Control,
    Form,
    Menu,
    Option,
    Part,
    Style,
    TextField,
    UserMenu,
    WhyDisabled,
    menu_sized,
)
from bot.views.verbs import Verb, custom_id
from bot.views.words import prices
from bot.views.words.titles import title_and_result

_ROOM_FOR_ABSENTEES = 2000  # characters, which is half of what a card holds


def _amount_form(title: str, help_for: Callable[[CardData], str]) -> FormMaker:
    """A form that asks for an amount of Debt or Outlaw, and a reason. `help_for` gives the text under its label."""

    def make_form(data: CardData, _: Thing | None) -> Form:
        return Form(title, [TextField("amount", "Amount", help_for(data), hint="1"), REASON])

    return make_form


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
    request=job_forms.end_job,
    form=job_forms.end_job_form,
    card="warden",
    guard=Guard(on="jobs"),
)
ADD_A_JOB = ButtonSpec(
    verb="add_job",
    label="Add a job",
    request=job_forms.add_job,
    form=job_forms.add_job_form,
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
    form=lambda *_: Form("Dismiss", [TextField("what", "What", "Type it as the console has it", limit=300, tall=True)]),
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
EDIT_A_JOB = ButtonSpec(
    verb="edit_job",
    label="Edit a job",
    request=job_forms.edit_job,
    form=job_forms.edit_job_form,
    shows_a_catch=True,
    card="more",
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
    request=warden_forms.remove_someone,
    form=warden_forms.removal_form,
    card="more",
)
WRITE_A_LETTER = ButtonSpec(
    verb="letter",
    label="Write a letter",
    request=warden_forms.write_letter,
    form=warden_forms.letter_form,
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
    EDIT_A_JOB,
    HIRE,
    REMOVE,
    WRITE_A_LETTER,
)


def warden_card(data: CardData) -> list[Part]:
    crew = data.record.crew
    # Credit Limit forbids new Debt, but the Warden can force past it, so the card then has buttons for that.
    blocking_condition = forbidding_condition(crew, AddDebt(amount=1))
    no_new_debt = _why_debt_is_unavailable(crew, blocking_condition)
    parts: list[Part] = ["\n".join([_standing(data), *_who_shares(data)])]

    parts.append([ADD_DEBT.on_card(data).unavailable(no_new_debt), ADD_OUTLAW.on_card(data)])
    if blocking_condition:
        parts.append([FORCE_DEBT.on_card(data), FORCE_LEAVE.on_card(data)])
    parts.append(_last_job_line(data))
    parts.append([link_to_choices(data, CALL), SPECIAL_CHECK.on_card(data)])
    parts.append([END_A_JOB.on_card(data), ADD_A_JOB.on_card(data), PAYDAY.on_card(data)])

    story_row: list[Control] = [link(data, "Suggest", "suggest")]
    if data.catches:
        story_row.append(link(data, "Catches", "catches"))
    parts.append(story_row)

    sharing_row: list[Control] = [SHARE_OUT.on_card(data)]
    if attendees(crew, data.seating):
        sharing_row.append(WHOS_HERE.on_card(data))
    parts.append(sharing_row)
    parts.append([_dismiss_button(data), link(data, "More", "more")])

    undo_row: list[Control] = [_rewind_button(data, UNDO, data.undo)]
    if data.redo:
        undo_row.append(_rewind_button(data, REDO, data.redo))
    parts.append(undo_row)
    return parts


def _last_job_line(data: CardData) -> str:
    """When the crew last worked. A long time without work calls for a Debt Check, and the Warden judges how long."""
    job = data.last_job
    if job is None:
        return "-# No finished job is in the log yet."
    ended = "failed" if job.entry.key == FailJob.key else "was finished"
    if job.entry.at is None:
        return f"-# The last job {ended} in #{job.number}."
    return f"-# The last job {ended} <t:{int(job.entry.at.timestamp())}:R>."


def _why_debt_is_unavailable(crew: Crew, blocking_condition: ConditionKind | None) -> WhyDisabled | None:
    """The example of Add Debt does not find a condition, since to the Warden that is only a question."""
    if room_for_debt(crew) <= 0:
        return WhyDisabled(ADD_DEBT.label, f"Debt never passes {MAX_SCORE}.")
    if blocking_condition:
        terms = CONDITIONS[blocking_condition]
        return WhyDisabled(ADD_DEBT.label, f"{terms.name}. {terms.in_full}.")
    return None


def _dismiss_button(data: CardData) -> Button:
    """Dismiss leads to a menu of the open things, or asks for a name if there are more than a menu holds."""
    open_things = data.record.crew.open_things
    if len(distinct(open_things)) > MAX_OPTIONS:
        button = DISMISS_TYPED.on_card(data)
    else:
        button = link_to_choices(data, DISMISS_PICKED)
    return button._replace(disabled=not open_things)


def call_card(data: CardData) -> list[Part]:
    buttons = [CALL.on_card(data, detail=track, label=track.title()) for track in TRACKS]
    text = f"**Call a check:** post a **Roll** button for the players.\n{_standing(data)}"
    return [text, [*buttons, cancel(data, "warden")]]


def dismiss_card(data: CardData) -> list[Part]:
    things = choices(data.record.crew.open_things)[:MAX_OPTIONS]
    options = [Option(label, thing.id) for label, thing in things]
    if not options:
        return ["Nothing is open.", [cancel(data, "warden")]]
    menu = Menu("What to dismiss", DISMISS_PICKED.custom_id(data.record), options)
    return ["**Dismiss** takes something off the books, unanswered and unpaid.", [menu], [cancel(data, "warden")]]


def more_card(data: CardData) -> list[Part]:
    """The Warden's buttons that are seldom needed."""
    crew = data.record.crew
    roster_row: list[Control] = [HIRE.on_card(data)]
    if crew.characters or crew.contractors:
        roster_row.append(REMOVE.on_card(data))
    story_row: list[Control] = [WRITE_A_LETTER.on_card(data)]
    if len(crew.jobs) == 1:
        story_row.append(EDIT_A_JOB.on_card(data, crew.jobs[0].id))
    elif crew.jobs:
        story_row.append(link(data, EDIT_A_JOB.label, "jobs"))
    return [
        _standing(data),
        [REDUCE_DEBT.on_card(data), REDUCE_OUTLAW.on_card(data)],
        roster_row,
        story_row,
        [answers.PIN.button(data.record)._replace(style=Style.PLAIN)],
        [UserMenu("Add players", custom_id(Verb.ADD_PLAYERS, data.record.id))],
        [cancel(data, "warden")],
    ]


def jobs_card(data: CardData) -> list[Part]:
    """Asks which job to edit. Jobs that look alike are all listed, since their catches may differ."""
    options = []
    times_listed: Counter[str] = Counter()
    for job in data.record.crew.jobs:
        label = job.title_and_worth
        times_listed[label] += 1
        if times_listed[label] > 1:
            label += f" · {times_listed[label]}"
        options.append(Option(label, job.id, job.telling_detail))

    # The job that is picked takes the place of the menu's subject, which only keeps two menus' ids apart.
    menus: list[Part] = [
        [Menu("Which job", EDIT_A_JOB.custom_id(data.record, str(start)), batch)]
        for start, batch in menu_sized(options).items()
    ]
    return ["**Edit a job**" if options else "No job is open.", *menus, [cancel(data, "more")]]


def _standing(data: CardData) -> str:
    """Both scores with their chance to fail, such as "**Debt 6** (30%) · **Outlaw 0** (0%)"."""
    phrases = []
    for track in TRACKS:
        score = data.record.crew.score(track)
        phrases.append(f"**{track.title()} {score}** ({failure_percent(score)})")
    return " · ".join(phrases)


def _who_shares(data: CardData) -> Iterator[str]:
    """The lines that say how money would be split now, and who would be left out."""
    crew = data.record.crew
    seating = data.seating
    ways = seating.ways(crew)
    undecided = [seating.names[person] for person in seating.players_here(crew, "undecided")]
    if ways and undecided:
        yield f"Money splits **{counted(ways, 'way')}**, or {ways + len(undecided)} with {_names(undecided)}."
    elif ways:
        yield f"Money splits **{counted(ways, 'way')}**."
    elif crew.characters and undecided:
        yield f"Money goes to the purse, or to {_names(undecided)}."
    elif crew.characters:
        yield "Money goes to the purse."

    away = [character.name for character in crew.characters if character.away]
    away += [seating.names[person] for person in seating.players_away(crew)]
    if away:
        yield f"Away: {_all_that_fit(away)}."
    without_a_share = [seating.names[person] for person in seating.players_here(crew, "no")]
    if without_a_share:
        yield f"No share: {_names(without_a_share)}."


def _names(names: Sequence[str]) -> str:
    return some_of([plain(clip(name, 32)) for name in names])


def _all_that_fit(names: Sequence[str]) -> str:
    """A result names only three absentees, so the Warden's card has them all. Any roster fits, but not any crowd."""
    shown = [plain(clip(name, 32)) for name in names]
    lengths = accumulate(len(name) + len(", ") for name in shown)
    return some_of(shown, most=sum(length <= _ROOM_FOR_ABSENTEES for length in lengths))


def _rewind_button(data: CardData, spec: ButtonSpec, upcoming: Upcoming | None) -> Button:
    """Undo or Redo, labelled with the entry that it would act on, or disabled if there is none."""
    if upcoming is None:
        return spec.on_card(data)._replace(disabled=True)
    label = f"{spec.label} #{upcoming.number}: {title_and_result(upcoming.entry)}"
    return spec.on_card(data, detail=upcoming.number, label=label)
