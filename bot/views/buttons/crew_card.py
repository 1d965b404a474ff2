"""The Crew card: what the crew does together."""

from dataclasses import replace
from typing import cast

from bot.records import CrewMember
from bot.rules.actions.debt import DEBT_SCORE, Borrow, Loan
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.outlaw import OUTLAW_SCORE, Favor, TakeOutlaw
from bot.rules.actions.purse import SpendCredits
from bot.rules.state.crew import Crew
from bot.rules.state.things import Thing
from bot.rules.text import MAX_NOTE
from bot.service.access import Level
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import answers, forms
from bot.views.buttons.card_parts import cancel, link_to_choices, price_list
from bot.views.buttons.inputs import REASON
from bot.views.buttons.spec import ButtonSpec
from bot.views.console import statement_button
from bot.views.markup import clip, plain
from bot.views.message import Button, Control, Form, Part, TextField
from bot.views.verbs import Verb, custom_id
from bot.views.words import prices

_LOANS: dict[Loan, str] = {
    "cash": "Cash",
    "upgrade": "Ship upgrade",
    "repair": "Major repair",
    "cybermods": "Cybermods",
}
_FAVORS: dict[Favor, str] = {"fuel": "Fuel", "contact": "Contact"}
_LIE_LOW_HINT = "Lie low, on the Crew card, would cost no Debt"
_MAX_NAMES = 12


def _leave_form(data: CardData, _: Thing | None) -> Form:
    crew = data.record.crew
    hint = _LIE_LOW_HINT if crew.chance_to_lie_low else None
    return forms.leave_form("Shore Leave", crew, prices.of_leave(crew), port_help=hint)


SHORE_LEAVE = ButtonSpec(
    verb="leave",
    label="Shore Leave",
    request=forms.start_leave,
    form=_leave_form,
    card="crew",
    guard=forms.LEAVE_PRICE,
    example=forms.ANY_LEAVE,
)
LIE_LOW = replace(answers.LIE_LOW, verb="crew_lie_low", card="crew")
BORROW = ButtonSpec(
    verb="borrow",
    label="Borrow",
    request=lambda inputs: Borrow(loan=cast(Loan, inputs.args.detail)),
    card="borrow",
    guard=DEBT_SCORE,
    example=Borrow(loan="repair"),
)
TAKE_OUTLAW = ButtonSpec(
    verb="take_outlaw",
    label="Take Outlaw",
    request=lambda inputs: TakeOutlaw(favor=cast(Favor, inputs.args.detail)),
    card="take",
    guard=OUTLAW_SCORE,
    example=TakeOutlaw(favor="fuel"),
)
PAY_A_BILL = ButtonSpec(
    verb="bill",
    label="Pay a bill",
    request=lambda inputs: SpendCredits(amount=inputs.credits("amount"), crew_bill=True),
    form=lambda *_: Form("Pay a crew bill", [forms.AMOUNT, REASON]),
    card="crew",
    example=SpendCredits(amount=1, crew_bill=True),
)
NOTE = ButtonSpec(
    verb="note",
    label="Note",
    request=lambda inputs: AddNote(note=inputs.text("note")),
    form=lambda *_: Form("Put a note on the console", [TextField("note", "Note", limit=MAX_NOTE)]),
    card="crew",
    example=AddNote(note="Any note"),
)

BUTTONS = (SHORE_LEAVE, LIE_LOW, BORROW, TAKE_OUTLAW, PAY_A_BILL, NOTE)


def crew_card(data: CardData) -> list[Part]:
    record = data.record
    crew = record.crew
    reading_row: list[Control] = [
        Button(page.title(), custom_id(Verb.READ, record.id, page)) for page in ("odds", "log", "chart")
    ]
    reading_row.append(statement_button(record.id))
    if record.retired:
        return ["The crew is retired, so its books can only be read.", reading_row, *_wardens_and_players(data)]
    if data.level is Level.ANYONE:
        return ["You are not in this crew, so you can only read its books.", reading_row, *_wardens_and_players(data)]

    first_row: list[Control] = [
        SHORE_LEAVE.on_card(data),
        link_to_choices(data, BORROW),
        link_to_choices(data, TAKE_OUTLAW),
    ]
    second_row: list[Control] = [PAY_A_BILL.on_card(data), NOTE.on_card(data)]
    if crew.chance_to_lie_low:
        second_row.insert(0, LIE_LOW.on_card(data))
    return [price_list(crew, _prices(crew)), first_row, second_row, reading_row, *_wardens_and_players(data)]


def _prices(crew: Crew) -> dict[ButtonSpec, str]:
    by_button = {SHORE_LEAVE: prices.of_leave(crew)}
    if crew.chance_to_lie_low:
        by_button[LIE_LOW] = prices.of_lying_low(crew)
    by_button[BORROW] = prices.of_borrowing(crew)
    by_button[TAKE_OUTLAW] = prices.of_taking_outlaw(crew)
    return by_button


def borrow_card(data: CardData) -> list[Part]:
    crew = data.record.crew
    choices = [BORROW.on_card(data, detail=loan, label=label) for loan, label in _LOANS.items()]
    return [
        price_list(crew, {BORROW: prices.of_borrowing(crew)}),
        "-# Cash is 2d10 × 1,000cr, split like a Payday. An upgrade can be worth up to 5mcr.",
        [*choices, cancel(data, "crew")],
    ]


def take_outlaw_card(data: CardData) -> list[Part]:
    crew = data.record.crew
    choices = [TAKE_OUTLAW.on_card(data, detail=favor, label=label) for favor, label in _FAVORS.items()]
    return [
        price_list(crew, {TAKE_OUTLAW: prices.of_taking_outlaw(crew)}),
        "-# For one jump's fuel or warp cores, or for an underworld job or contact.",
        [*choices, cancel(data, "crew")],
    ]


def _wardens_and_players(data: CardData) -> list[Part]:
    """A line of small print that names the Wardens and the players, or nothing if there are none."""
    wardens = [member for member in data.members if member.membership == "warden"]
    players = [member for member in data.members if member.membership == "player"]
    who_plays = []
    if player_names := _names(players):
        who_plays.append(player_names)
    if data.record.role_id:
        who_plays.append(f"everyone with <@&{data.record.role_id}>")

    phrases = []
    if warden_names := _names(wardens):
        phrases.append(f"Warden: {warden_names}")
    if who_plays:
        phrases.append(f"Players: {', '.join(who_plays)}")
    if not phrases:
        return []
    return [f"-# {' · '.join(phrases)}"]


def _names(members: list[CrewMember]) -> str:
    names = ", ".join(plain(clip(member.name, 32)) for member in members[:_MAX_NAMES])
    if len(members) > _MAX_NAMES:
        names += f" and {len(members) - _MAX_NAMES:,} more"
    return names
