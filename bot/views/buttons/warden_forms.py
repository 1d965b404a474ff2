"""The longer forms of the Warden card, each with the request that it makes."""

from typing import cast

from bot.rules.actions.attendance import Attendee, TakeAttendance, attendees, checksum, ticks_as_bits
from bot.rules.actions.checks import Check, check_name
from bot.rules.actions.income import ShareOut, can_share_out_the_purse
from bot.rules.actions.jobs import NEW_IDENTITY_OUTLAW, PayJob, ShadowJob, ShadowReward
from bot.rules.actions.leave import LYING_LOW
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.credits import cr
from bot.rules.engine.naming import distinct
from bot.rules.refusal import Refusal
from bot.rules.state.events import Fate
from bot.rules.state.model import MAX_SCORE, TRACKS, Edge, Track
from bot.rules.state.things import REWARDS, Thing
from bot.rules.tables.odds import failure_percent
from bot.rules.text import MAX_NOTE
from bot.service.requests import SecretCheck
from bot.service.use_cases.reports import CardData
from bot.views.buttons import forms
from bot.views.buttons.inputs import REASON, Inputs, as_ref, one_of, picked
from bot.views.message import MAX_OPTIONS, Checkbox, ChoiceField, Field, Form, Option, TextField

WORTH_HELP = "In Debt: routine 1, tricky 2–3, a heist 4 and up"

_MAX_TICKS = 100
_UNLISTED = Option("Another job", "unlisted")
_PAID_IN = [
    Option("Debt, with a Payday", "debt", chosen=True),
    Option("Lie low", "lie_low", f"A leave for no Debt, that lowers Outlaw by {LYING_LOW}"),
    Option("Bribes", "bribes", "Outlaw falls by the job's worth"),
    Option("New identity", "new_identity", f"Outlaw falls to {NEW_IDENTITY_OUTLAW}"),
    *(Option(label, kind) for kind, label in REWARDS.items() if kind != "lie_low"),
]


def end_job_form(data: CardData, _: Thing | None) -> Form:
    listed = [picked(job, job.title_and_worth) for job in distinct(data.record.crew.jobs)]
    if listed:
        job = one_of("job", "Job", [*listed, _UNLISTED], required=False)
    else:
        job = TextField("reason", "Job", "What it was, for the log", required=False)
    fields = [
        job,
        TextField("worth", "Worth", WORTH_HELP, required=False, hint="As listed, or else 1" if listed else "1"),
        ChoiceField("paid_in", "Paid in", options=_PAID_IN),
        TextField("note", "Note", "What exactly a shadow reward is", required=False, limit=MAX_NOTE),
        Checkbox("payday", "Bargained for a Payday too", "For shadow work"),
    ]
    return Form("End a job", fields)


def end_job(inputs: Inputs) -> PayJob | ShadowJob:
    unlisted = "job" not in inputs.fields or inputs.text("job") in (_UNLISTED.value, _UNLISTED.label)
    target = None if unlisted else inputs.ref("job") or None
    worth, note = inputs.optional_number("worth", "Worth", MAX_SCORE), inputs.text("note") or None
    if inputs.text("paid_in") == "debt":
        return PayJob(target=target, unlisted=unlisted, worth=worth, note=note)
    reward, payday = cast(ShadowReward, inputs.text("paid_in")), bool(inputs.text("payday"))
    return ShadowJob(target=target, unlisted=unlisted, worth=worth, reward=reward, payday=payday, note=note)


def share_out_form(data: CardData, _: Thing | None) -> Form:
    crew, sources = data.record.crew, [Option("Outside", "outside", chosen=True)]
    if can_share_out_the_purse(crew):
        sources.append(Option(f"Purse ({cr(crew.purse)})", "purse"))
    return Form("Share out", [forms.AMOUNT, ChoiceField("from", "From", options=sources), REASON])


def share_out(inputs: Inputs) -> ShareOut:
    return ShareOut(amount=inputs.credits("amount"), from_purse=inputs.text("from") == "purse")


def attendance_form(data: CardData, _: Thing | None) -> Form:
    listed, help = attendees(data.record.crew, data.seating), "Whoever is ticked is here, and shares credits and bills"
    if not listed:
        raise Refusal("The crew has no characters or players to list.")
    field: Field
    if len(listed) > MAX_OPTIONS:
        names = "\n".join(attendee.name for attendee in listed if attendee.ticked)
        help = "One name to a line. Whoever is here shares the credits and the bills"
        field = TextField("here", "Here", help, required=False, value=names, limit=4000)
    else:
        field = ChoiceField("here", "Here", help, required=False, options=list(map(_tick, listed)), many=True)
    if len(listed) > _MAX_TICKS:  # the form's id has no room for their ticks, so it is refused if any has changed
        return Form("Who's here", [field], detail=checksum(listed, with_ticks=True))
    return Form("Who's here", [field], detail=f"{checksum(listed)}.{ticks_as_bits(listed):x}")


def _tick(attendee: Attendee) -> Option:
    about = "A player with no character on the roster" if attendee.is_player else None
    return picked(attendee, chosen=attendee.ticked)._replace(description=about)


def take_attendance(inputs: Inputs) -> TakeAttendance:
    lines = "\n".join(inputs.fields.get("here", ())).splitlines()
    here = tuple(as_ref(line.strip()) for line in lines if line.strip())
    listed, _, ticked = inputs.args.detail.partition(".")
    return TakeAttendance(here=here, listed=listed or None, ticked=int(ticked, 16) if ticked else None)


def removal_form(data: CardData, _: Thing | None) -> Form:
    if not data.record.crew.characters:
        raise Refusal("The crew has no characters.")
    who = one_of("character", "Character", [picked(one) for one in data.record.crew.characters])
    fate = ChoiceField("fate", "What became of them", options=[Option("Died", "died"), Option("Left", "left")])
    return Form("Remove a character", [who, fate, REASON])


def remove_character(inputs: Inputs) -> RemoveCharacter:
    return RemoveCharacter(target=inputs.ref("character"), fate=cast(Fate, inputs.text("fate")))


def special_check_form(data: CardData, _: Thing | None) -> Form:
    crew = data.record.crew
    checks = [Option(f"{check_name(track)} ({failure_percent(crew.score(track))} to fail)", track) for track in TRACKS]
    edges = [
        Option("One die", "none", chosen=True),
        Option("Advantage", "advantage"),
        Option("Disadvantage", "disadvantage"),
    ]
    fields = [
        ChoiceField("track", "Check", options=checks),
        ChoiceField("edge", "Roll", options=edges),
        Checkbox("secret", "In secret", "Only you see it, and nothing changes until you reveal it"),
        REASON,
    ]
    return Form("Roll a check", fields)


def special_check(inputs: Inputs) -> Check | SecretCheck:
    edge = None if inputs.text("edge") == "none" else cast(Edge, inputs.text("edge"))
    check = Check(track=cast(Track, inputs.text("track")), edge=edge)
    return SecretCheck(check=check) if inputs.text("secret") else check
