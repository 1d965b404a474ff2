"""The longer forms of the Warden card, each with the request that it makes."""

from typing import Literal, cast

from bot.rules.actions.attendance import Attendee, TakeAttendance, attendees, checksum, ticks_as_bits
from bot.rules.actions.checks import Check, check_name
from bot.rules.actions.income import ShareOut, can_share_out_the_purse
from bot.rules.actions.roster import RemoveSomeone
from bot.rules.actions.warden import WriteLetter
from bot.rules.credits import cr
from bot.rules.refusal import Refusal
from bot.rules.state.events import Fate
from bot.rules.state.model import TRACKS, Edge, Track
from bot.rules.state.things import Thing
from bot.rules.tables.odds import failure_percent
from bot.rules.text import MAX_LETTER
from bot.service.requests import SecretCheck
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import forms
from bot.views.buttons.inputs import REASON, Inputs, as_ref, pick_or_type, picked
from bot.views.message import MAX_OPTIONS, Checkbox, ChoiceField, Field, Form, Option, TextField

_MAX_TICKS = 100  # as many as a form's custom id has room to remember


def share_out_form(data: CardData, _: Thing | None) -> Form:
    crew = data.record.crew
    sources = [Option("Outside", "outside", chosen=True)]
    if can_share_out_the_purse(crew):
        sources.append(Option(f"Purse ({cr(crew.purse)})", "purse"))
    return Form("Share out", [forms.AMOUNT, ChoiceField("from", "From", options=sources), REASON])


def share_out(inputs: Inputs) -> ShareOut:
    return ShareOut(amount=inputs.credits("amount"), from_purse=inputs.text("from") == "purse")


def attendance_form(data: CardData, _: Thing | None) -> Form:
    """Who's here: a list to tick, or a box of names if there are more than a list holds."""
    listed = attendees(data.record.crew, data.seating)
    if not listed:
        raise Refusal("The crew has no characters or players to list.")
    field: Field
    if len(listed) > MAX_OPTIONS:
        names = "\n".join(attendee.name for attendee in listed if attendee.ticked)
        help_text = "One name to a line. Whoever is here shares the credits and the bills"
        field = TextField("here", "Here", help_text, required=False, value=names, limit=4000, tall=True)
    else:
        options = [_attendee_option(attendee) for attendee in listed]
        help_text = "Whoever is ticked is here, and shares credits and bills"
        field = ChoiceField("here", "Here", help_text, required=False, options=options, many=True)
    return Form("Who's here", [field], detail=_as_first_shown(listed))


def _as_first_shown(listed: list[Attendee]) -> str:
    """What the form remembers, so that only the Warden's own changes apply: `<checksum of the list>.<ticks in hex>`."""
    if len(listed) > _MAX_TICKS:  # the ticks go into the checksum instead, so the form is refused if any has changed
        return checksum(listed, with_ticks=True)
    return f"{checksum(listed)}.{ticks_as_bits(listed):x}"


def _attendee_option(attendee: Attendee) -> Option:
    description = "A player with no character on the roster" if attendee.is_player else None
    return picked(attendee, chosen=attendee.ticked)._replace(description=description)


def take_attendance(inputs: Inputs) -> TakeAttendance:
    # A list gives one value for each tick, and a box gives one value with a name on each line.
    lines = "\n".join(inputs.fields.get("here", ())).splitlines()
    here = tuple(as_ref(line.strip()) for line in lines if line.strip())
    list_checksum, _, ticks_in_hex = inputs.args.detail.partition(".")  # as `_as_first_shown` wrote them
    ticks = int(ticks_in_hex, 16) if ticks_in_hex else None
    return TakeAttendance(here=here, listed=list_checksum or None, ticked=ticks)


def removal_form(data: CardData, _: Thing | None) -> Form:
    crew = data.record.crew
    roster = [picked(character) for character in crew.characters]
    roster += [picked(contractor)._replace(description="Contractor") for contractor in crew.contractors]
    if not roster:
        raise Refusal("The crew has no characters or contractors.")
    fields = [
        pick_or_type("character", "Character or contractor" if crew.contractors else "Character", roster),
        ChoiceField("fate", "What became of them", options=[Option("Died", "died"), Option("Left", "left")]),
    ]
    if any(character.credits for character in crew.characters):
        places = [Option("To the purse", "purse", chosen=True), Option("Lost", "lost")]
        fields.append(ChoiceField("credits", "Where their credits go", options=places))
    return Form("Remove a character", [*fields, REASON])


def remove_someone(inputs: Inputs) -> RemoveSomeone:
    return RemoveSomeone(
        target=inputs.ref("character"),
        fate=cast(Fate, inputs.text("fate")),
        credits=cast(Literal["purse", "lost"], inputs.text("credits")) or None,
    )


def letter_form(data: CardData, _: Thing | None) -> Form:
    fields = [
        TextField("letter", "Letter", "The whole table reads it", limit=MAX_LETTER, tall=True),
        TextField("sender", "From", required=False, value=data.record.crew.creditor),
    ]
    return Form("Write a letter", fields)


def write_letter(inputs: Inputs) -> WriteLetter:
    return WriteLetter(letter=inputs.text("letter"), sender=inputs.text("sender") or None)


def special_check_form(data: CardData, _: Thing | None) -> Form:
    """The form for a check with advantage or disadvantage, or in secret."""
    crew = data.record.crew
    checks = [Option(f"{check_name(track)} ({failure_percent(crew.score(track))} to fail)", track) for track in TRACKS]
    edges = [
        Option("One die", "none", chosen=True),
        Option("Advantage", "advantage"),
        Option("Disadvantage", "disadvantage"),
    ]
    fields: list[Field] = [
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
