"""The forms that post, name, edit and end a job, each with the request that it makes."""

import re
import zlib
from dataclasses import replace
from typing import cast

from bot.rules.actions.jobs import NEW_IDENTITY_OUTLAW, AddJob, EditJob, FailJob, PayJob, ShadowJob, ShadowReward
from bot.rules.actions.leave import LYING_LOW
from bot.rules.actions.unnamed import NameJob, unnamed_row
from bot.rules.engine.naming import choices
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.model import MAX_SCORE
from bot.rules.state.things import REWARDS, Job, Thing
from bot.rules.text import MAX_BRIEF, MAX_CATCH, MAX_NOTE, tidy_paragraphs
from bot.service.requests import WithCatch
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.inputs import Inputs, pick_or_type, picked
from bot.views.message import Checkbox, ChoiceField, Field, Form, Option, TextField

WORTH_HELP = "In Debt: routine 1, tricky 2–3, a heist 4 and up"
BRIEF_HELP = "What the crew is told. Everyone can read it"

_TITLE = TextField("title", "Title")
_WORTH = TextField("worth", "Worth", WORTH_HELP, value="1")
_BRIEF = TextField("brief", "Brief", BRIEF_HELP, required=False, limit=MAX_BRIEF, tall=True)
_CATCH = TextField(
    "catch", "Catch", "What is really so. Only a Warden can read it", required=False, limit=MAX_CATCH, tall=True
)
_EDITABLE = ("title", "worth", "paid_in", "brief", "catch")
_DIGEST_LENGTH = 5  # as much as a custom id has room for, for each of those

_UNLISTED = Option("Another job", "unlisted")
_IN_DEBT = Option("Debt, with a Payday", "debt")
_IN_KIND = [
    Option("Lie low", "lie_low", f"A leave for no Debt, that lowers Outlaw by {LYING_LOW}"),
    Option("Bribes", "bribes", "Outlaw falls by the job's worth"),
    Option("New identity", "new_identity", f"Outlaw falls to {NEW_IDENTITY_OUTLAW}"),
    *(Option(label, kind) for kind, label in REWARDS.items() if kind != "lie_low"),
]
_FAILED = Option("Failed", "failed", "Nothing is paid")
_DETAILS_OF_THE_END: list[Field] = [
    TextField("note", "Note", "What exactly a shadow reward is, or why the job failed", required=False, limit=MAX_NOTE),
    Checkbox("payday", "Bargained for a Payday too", "For shadow work"),
]


def paid_in(*, shadow: bool) -> str:
    """The answer to Paid in, on the form that posts or edits a job."""
    return "kind" if shadow else "debt"


def _paid_in_field(*, shadow: bool) -> ChoiceField:
    options = [
        Option("Debt", paid_in(shadow=False), chosen=not shadow),
        Option("In kind", paid_in(shadow=True), chosen=shadow),
    ]
    return ChoiceField("paid_in", "Paid in", "Debt brings a Payday. In kind is shadow work", options=options)


def _is_shadow(inputs: Inputs) -> bool | None:
    """None for a form that was opened under 4.0, which did not ask."""
    if not inputs.text("paid_in"):
        return None
    return inputs.text("paid_in") == paid_in(shadow=True)


def add_job_form(data: CardData, _: Thing | None) -> Form:
    return Form("Add a job", [_TITLE, _WORTH, _paid_in_field(shadow=data.record.crew.are_outlaws), _BRIEF, _CATCH])


def add_job(inputs: Inputs, suggestion: str | None = None) -> WithCatch:
    action = AddJob(
        title=inputs.text("title"),
        worth=inputs.number("worth", "Worth", 0, MAX_SCORE),
        brief=inputs.text("brief") or None,
        shadow=_is_shadow(inputs),
        suggestion=suggestion,
    )
    return WithCatch(action=action, catch=inputs.text("catch"))


def name_job_form(data: CardData, job: Thing | None) -> Form:
    if job is None or unnamed_row(data.record.crew, job) is None:
        raise Stale
    return Form("Name the job", [_TITLE, _BRIEF, _CATCH])


def name_job(inputs: Inputs, suggestion: str | None = None) -> WithCatch:
    action = NameJob(
        target=inputs.target, title=inputs.text("title"), brief=inputs.text("brief") or None, suggestion=suggestion
    )
    # The Warden's own form opens empty, so leaving it so must not remove a catch that they wrote earlier.
    catch = inputs.text("catch") if suggestion else inputs.text("catch") or None
    return WithCatch(action=action, catch=catch)


def edit_job_form(data: CardData, job: Thing | None) -> Form:
    """The form of Add a job, filled in. It remembers a digest of each field, so that only what is changed applies."""
    assert isinstance(job, Job)
    catch = data.catches.get(job.id)
    fields: list[Field] = [
        replace(_TITLE, value=job.title),
        replace(_WORTH, value=str(job.worth)),
        _paid_in_field(shadow=job.shadow),
        replace(_BRIEF, value=job.brief),
        replace(_CATCH, value=catch),
    ]
    shown = (job.title, str(job.worth), paid_in(shadow=job.shadow), job.brief or "", catch or "")
    return Form("Edit a job", fields, detail="".join(map(_digest, shown)))


def edit_job(inputs: Inputs) -> WithCatch:
    digests = re.findall("." * _DIGEST_LENGTH, inputs.args.detail)
    changed = [name for name, digest in zip(_EDITABLE, digests, strict=True) if _digest(inputs.text(name)) != digest]

    action = EditJob(target=inputs.target)
    if "title" in changed:
        action = replace(action, title=inputs.text("title"))
    if "worth" in changed:
        action = replace(action, worth=inputs.number("worth", "Worth", 0, MAX_SCORE))
    if "paid_in" in changed:
        action = replace(action, shadow=_is_shadow(inputs))
    if "brief" in changed:
        action = replace(action, brief=inputs.text("brief") or None, remove_brief=not inputs.text("brief"))
    return WithCatch(action=action, catch=inputs.text("catch") if "catch" in changed else None)


def _digest(text: str) -> str:
    return f"{zlib.crc32(tidy_paragraphs(text).encode()):08x}"[:_DIGEST_LENGTH]


def end_job_form(data: CardData, _: Thing | None) -> Form:
    crew = data.record.crew
    open_jobs = [picked(job, label) for label, job in choices(crew.jobs, lambda job: job.title_and_worth)]
    if open_jobs:
        which_job = pick_or_type("job", "Job", [*open_jobs, _UNLISTED], required=False)
        worth_hint = "As listed, or else 1"
    else:  # the books have no job to pick, so what the Warden calls it becomes the entry's reason
        which_job = TextField("reason", "Job", "What it was, for the log", required=False)
        worth_hint = "1"

    may_be_shadow_work = crew.are_outlaws or any(job.shadow for job in crew.jobs)
    in_debt = _IN_DEBT._replace(chosen=not may_be_shadow_work)
    fields: list[Field] = [
        which_job,
        TextField("worth", "Worth", WORTH_HELP, required=False, hint=worth_hint),
        ChoiceField("paid_in", "Paid in", options=[in_debt, *_IN_KIND, _FAILED]),
        *_DETAILS_OF_THE_END,
    ]
    return Form("End a job", fields)


def shadow_pay_form(_data: CardData, _job: Thing | None) -> Form:
    """Asks what a job that is listed as shadow work has paid."""
    payments = ChoiceField("paid_in", "Paid in", options=[*_IN_KIND, _FAILED])
    return Form("Shadow work done", [payments, *_DETAILS_OF_THE_END])


def end_shadow_job(inputs: Inputs) -> PayJob | ShadowJob | FailJob:
    return replace(_ending(inputs), target=inputs.target)


def end_job(inputs: Inputs) -> PayJob | ShadowJob | FailJob:
    # "Another job" comes as its value if it was picked, and as its label if it was typed.
    unlisted = "job" not in inputs.fields or inputs.text("job") in (_UNLISTED.value, _UNLISTED.label)
    target = None
    if inputs.text("job") and not unlisted:
        target = inputs.ref("job")
    return replace(_ending(inputs), target=target, unlisted=unlisted)


def _ending(inputs: Inputs) -> PayJob | ShadowJob | FailJob:
    """The action for the payment that was picked, with no job yet."""
    payment = inputs.text("paid_in")
    worth = inputs.optional_number("worth", "Worth", MAX_SCORE)
    note = inputs.text("note") or None
    payday = bool(inputs.text("payday"))

    if payment == _IN_DEBT.value:
        return PayJob(worth=worth, note=note)
    if payment != _FAILED.value:
        return ShadowJob(worth=worth, reward=cast(ShadowReward, payment), payday=payday, note=note)
    if payday:
        raise Refusal("A failed job pays nothing.", advice="Untick the Payday. You can still grant one from your card.")
    return FailJob(note=note)
