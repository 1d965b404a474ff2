"""Forms that are opened from more than one place."""

from typing import cast

from bot.records import CrewMember
from bot.rules.actions.contractors import Hire
from bot.rules.actions.creditor import NameCreditor
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.unnamed import NameAgent, unnamed_row
from bot.rules.engine.request import Guard
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.model import PORT_CLASSES, PortClass
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NOTE
from bot.service.requests import AddForPlayer
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.markup import clip, listed
from bot.views.message import MAX_OPTIONS, Answers, ChoiceField, Field, Form, Option, TextField

AMOUNT = TextField("amount", "Amount", hint="3,500 or 3.5k")
_FLAW = TextField("flaw", "Flaw", "Everyone can read it", required=False, limit=MAX_NOTE, tall=True)
_POLICY = TextField(
    "policy", "Policy", "Their one new rule. Everyone can read it", required=False, limit=MAX_NOTE, tall=True
)
_HABIT = TextField("habit", "Habit", "Everyone can read it", required=False, limit=MAX_NOTE, tall=True)
_NOBODY = "nobody"
_THE_CALLER = "me"
LEAVE_PRICE = Guard(on="leave_price")

# These examples are tried before a form opens, so that nobody fills in one that is bound to be refused.
ANY_LEAVE = StartLeave(port_class="S", port="Any port that is not barred")
ANY_CHARACTER = AddCharacter(name="Anyone who is not aboard")
ANY_HIRE = Hire(name="Anyone who is not aboard", salary=0, loyalty=0)


def leave_form(title: str, crew: Crew, price: str, port_help: str | None = None) -> Form:
    """The form that starts a leave. Under a Lockout it needs a port, and any barred ones replace `port_help`."""
    classes = []
    for port_class in PORT_CLASSES:
        floor = crew.house_rules.floor(port_class)
        classes.append(Option(f"{port_class}: Stress falls to {floor}", port_class))
    if crew.barred_ports:
        port_help = clip(f"Barred from {listed(crew.barred_ports)}", 100)
    fields: list[Field] = [
        ChoiceField("class", "Class of port", price, options=classes),
        TextField("port", "Port", port_help, required=crew.under("lockout")),
    ]
    return Form(title, fields)


def start_leave(inputs: Inputs, *, lie_low: bool = False, force: bool = False) -> StartLeave:
    return StartLeave(
        port_class=cast(PortClass, inputs.text("class")),
        port=inputs.text("port") or None,
        lie_low=lie_low,
        force=force,
        target=inputs.target,
    )


def character_form(data: CardData, _: Thing | None) -> Form:
    return Form("Add a character" if data.actor.own else "Add my character", _character_fields(data))


def _character_fields(data: CardData) -> list[Field]:
    fields: list[Field] = [
        TextField("name", "Name"),
        TextField("stress", "Stress", required=False, hint="2"),
        TextField("min_stress", "Minimum Stress", required=False, hint="2"),
    ]
    if data.record.crew.house_rules.track_credits:
        fields.append(TextField("credits", "Credits", required=False, hint="0"))
    return fields


def replacement_form(data: CardData, _: Thing | None) -> Form:
    """The form on a death. A Warden may be filling it in for someone else, and so is asked who plays the character."""
    if not data.actor.warden:
        return character_form(data, None)
    record = data.record
    have_lost_one = {person for character, person in record.played_by.items() if character not in record.crew.things}
    members = sorted(data.members, key=lambda member: member.id not in have_lost_one)  # the list may have to be cut
    options = [Option("Nobody", _NOBODY), *(_as_a_player(data, member) for member in members)]
    if all(member.id != data.actor.person for member in members):  # an admin who has not joined the crew
        options.insert(1, Option("Me", _THE_CALLER))
    played_by = ChoiceField("played_by", "Played by", options=options[:MAX_OPTIONS])
    return Form("Add a character", [*_character_fields(data), played_by])


def _as_a_player(data: CardData, member: CrewMember) -> Option:
    """The label shows any character that they have, in case they have already added their own replacement."""
    playing = [character.name for character in data.seating.characters_of(member.id, data.record.crew)]
    label = f"{member.name} (already plays {listed(playing)})" if playing else member.name
    return Option(clip(label, 100), member.id)


def dead_characters_player(args: ButtonArgs) -> Answers:
    """What **Played by** starts as. The button's detail is that player's id, or empty if the character had none."""
    return {"played_by": [args.detail or _NOBODY]}


def add_a_replacement(inputs: Inputs) -> AddCharacter | AddForPlayer:
    sheet = add_my_character(inputs)
    played_by = inputs.text("played_by")
    if played_by in ("", _THE_CALLER):
        return sheet
    return AddForPlayer(sheet=sheet, person=None if played_by == _NOBODY else played_by)


def add_my_character(inputs: Inputs) -> AddCharacter:
    return AddCharacter(
        name=inputs.text("name"),
        stress=inputs.stress("stress", "Stress"),
        min_stress=inputs.stress("min_stress", "Minimum Stress"),
        credits=inputs.credits("credits") if inputs.text("credits") else None,
        claim=True,
    )


def contractor_form(_: CardData, nepotism: Thing | None) -> Form:
    """The form that hires a contractor, whether by choice or to answer a Nepotism."""
    fields = [
        TextField("name", "Contractor's name"),
        TextField("salary", "Monthly salary", hint="1,500cr"),
        TextField("loyalty", "Loyalty", hint="20"),
        _FLAW,
    ]
    return Form("Nepotism" if nepotism else "Hire a contractor", fields)


def hire(inputs: Inputs) -> Hire:
    return Hire(
        name=inputs.text("name"),
        salary=inputs.credits("salary"),
        loyalty=inputs.number("loyalty", "Loyalty", 0, 100),
        flaw=inputs.text("flaw") or None,
        target=inputs.target,
    )


def creditor_form(_data: CardData, _consolidation: Thing | None) -> Form:
    return Form("Consolidation", [TextField("name", "Who holds the Debt now?"), _POLICY])


def name_creditor(inputs: Inputs) -> NameCreditor:
    return NameCreditor(target=inputs.target, name=inputs.text("name"), policy=inputs.text("policy") or None)


def agent_form(data: CardData, chaperone: Thing | None) -> Form:
    if chaperone is None or unnamed_row(data.record.crew, chaperone) is None:
        raise Stale
    return Form("Chaperone", [TextField("name", "Agent's name"), _HABIT])


def name_agent(inputs: Inputs) -> NameAgent:
    return NameAgent(target=inputs.target, name=inputs.text("name"), habit=inputs.text("habit") or None)
