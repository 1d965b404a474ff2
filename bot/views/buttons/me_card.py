"""The Me card: a player's own character."""

from dataclasses import replace

from bot.rules.actions.purse import PURSE, AddCredits, GiveCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway, StepStress
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import EditCharacter
from bot.rules.credits import cr
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.seating import Share
from bot.rules.state.things import Character, Thing
from bot.rules.text import counted
from bot.service.requests import Release
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import forms
from bot.views.buttons.card_parts import link
from bot.views.buttons.inputs import REASON, Inputs, pick_or_type, picked
from bot.views.buttons.spec import ButtonSpec
from bot.views.markup import plain
from bot.views.message import Button, Control, Form, Menu, Option, Part, Style, TextField, in_rows, menu_sized
from bot.views.verbs import Verb, custom_id

_MAX_BUTTONS = 4  # more characters than this are offered in a menu
_ANY_SPENDING = SpendCredits(amount=1, crew_bill=True)


def _edit_form(data: CardData, character: Thing | None) -> Form:
    """The fields start empty, so that a form left open cannot write an old value over a newer one."""
    assert isinstance(character, Character)
    fields = [
        TextField("name", "Name", "Leave empty what stays as it is", required=False, hint=character.name),
        TextField("stress", "Stress", required=False, hint=str(character.stress)),
        TextField("min_stress", "Minimum Stress", required=False, hint=str(character.min_stress)),
    ]
    if data.record.crew.house_rules.track_credits:
        fields.append(TextField("credits", "Credits", "As on your sheet", required=False, hint=cr(character.credits)))
    return Form(f"Edit {character.name}", fields)


def _edit(inputs: Inputs) -> EditCharacter:
    return EditCharacter(
        target=inputs.target,
        new_name=inputs.text("name") or None,
        stress=inputs.stress("stress", "Stress"),
        min_stress=inputs.stress("min_stress", "Minimum Stress"),
        credits=inputs.amounts.balance(inputs.text("credits")) if inputs.text("credits") else None,
    )


def _gain_form(_: CardData, character: Thing | None) -> Form:
    assert isinstance(character, Character)
    amount = replace(forms.AMOUNT, help=f"{character.name} has {cr(character.credits)}")
    return Form("Gain credits", [amount, replace(REASON, hint="Sold the rifle")])


def _spend_form(data: CardData, character: Thing | None) -> Form:
    assert isinstance(character, Character)
    balance = None
    if data.record.crew.house_rules.track_credits:
        balance = f"{character.name} has {cr(character.credits)}"
    return Form("Spend your own credits", [replace(forms.AMOUNT, help=balance), REASON])


def _give_form(data: CardData, giver: Thing | None) -> Form:
    assert isinstance(giver, Character)
    if not giver.credits:
        raise Refusal("**{}** has no credits in the books to give.", giver.name)
    others = [picked(character) for character in data.record.crew.characters if character.id != giver.id]
    recipient = pick_or_type("to", "To", [*others, picked(PURSE)])
    amount = replace(forms.AMOUNT, help=f"{giver.name} has {cr(giver.credits)}")
    return Form("Give credits", [recipient, amount, REASON])


ADD = ButtonSpec(
    verb="me_add",
    label="Add my character",
    request=forms.add_my_character,
    style=Style.PRIMARY,
    form=forms.character_form,
    example=forms.ANY_CHARACTER,
    card="me",
)
CLAIM = ButtonSpec(
    verb="claim", label="Claim", request=lambda inputs: EditCharacter(target=inputs.target, claim=True), card="me"
)
RELEASE = ButtonSpec(
    verb="release", label="Release", request=lambda inputs: Release(character=inputs.args.subject), card="me"
)
STRESS_UP = ButtonSpec(
    verb="stress_up",
    label="Stress +1",
    request=lambda inputs: StepStress(target=inputs.target, by=1),
    card="me",
    repeats=True,
)
STRESS_DOWN = ButtonSpec(
    verb="stress_down",
    label="Stress \u22121",
    request=lambda inputs: StepStress(target=inputs.target, by=-1),
    card="me",
    repeats=True,
)
AWAY = ButtonSpec(verb="away", label="Away", request=lambda inputs: SetAway(target=inputs.target, away=True), card="me")
BACK = ButtonSpec(
    verb="back", label="Back", request=lambda inputs: SetAway(target=inputs.target, away=False), card="me"
)
SHEET_AWAY = ButtonSpec(verb="sheet_away", label="Away", request=lambda _: SetSheetAway(away=True), card="me")
SHEET_BACK = ButtonSpec(verb="sheet_back", label="Back", request=lambda _: SetSheetAway(away=False), card="me")
EDIT = ButtonSpec(verb="me_edit", label="Edit", request=_edit, form=_edit_form, card="me")
SPEND = ButtonSpec(
    verb="spend",
    label="Spend",
    request=lambda inputs: SpendCredits(target=inputs.target, amount=inputs.credits("amount")),
    form=_spend_form,
    card="me",
    example=_ANY_SPENDING,
)
GAIN = ButtonSpec(
    verb="gain",
    label="Gain",
    request=lambda inputs: AddCredits(target=inputs.target, amount=inputs.credits("amount")),
    form=_gain_form,
    card="me",
)
GIVE = ButtonSpec(
    verb="give",
    label="Give",
    request=lambda inputs: GiveCredits(
        giver=inputs.args.subject, target=inputs.ref("to"), amount=inputs.credits("amount")
    ),
    form=_give_form,
    card="me",
    example=_ANY_SPENDING,
)
USE_VOUCHER = ButtonSpec(
    verb="voucher", label="Use a voucher", request=lambda inputs: UseReward(target=inputs.target), card="me"
)

BUTTONS = (
    ADD,
    CLAIM,
    RELEASE,
    STRESS_UP,
    STRESS_DOWN,
    AWAY,
    BACK,
    SHEET_AWAY,
    SHEET_BACK,
    EDIT,
    SPEND,
    GAIN,
    GIVE,
    USE_VOUCHER,
)

# What the card tells a player who is here with no character, by whether they have a share.
_SHARES: dict[Share, str] = {
    "undecided": "**Away** leaves you out of splits, bills, leave and results.",
    "yes": "You have a share in splits and bills, on your own sheet.",
    "no": "You have no share of your own in splits and bills. The Warden can give you one in **Who's here**.",
}


def me_card(data: CardData, character_id: str) -> list[Part]:
    """The card for the player's character. A player with several is asked which, unless `character_id` says."""
    own = [character for character in data.record.crew.characters if character.id in data.actor.own]
    if not own:
        return _without_a_character(data)
    if len(own) == 1:
        return _character(data, own[0], has_others=False)
    for character in own:
        if character.id == character_id:
            return _character(data, character, has_others=True)
    return ["Which of your characters?", *in_rows(_choices(data, own)), [_add_another(data)]]


def _without_a_character(data: CardData) -> list[Part]:
    text = "You have no character here, and need none to play. With one, the bot keeps their Stress and credits."
    parts: list[Part] = [text, *in_rows([ADD.on_card(data), *_claims(data)])]
    if data.actor.player:
        parts += _attendance(data)
    return parts


def _claims(data: CardData) -> list[Control]:
    """A button to claim each character whom nobody plays, or menus if there are many."""
    unplayed = [character for character in data.record.crew.characters if character.id not in data.actor.others]
    if len(unplayed) <= _MAX_BUTTONS:
        return [CLAIM.on_card(data, character.id, label=f"Claim {character.name}") for character in unplayed]
    options = [Option(f"Claim {character.name}", character.id) for character in unplayed]
    return [
        Menu("Claim a character", CLAIM.custom_id(data.record, detail=start), batch)
        for start, batch in menu_sized(options).items()
    ]


def _attendance(data: CardData) -> list[Part]:
    """Away and Back for a player with no character, with a line on where they stand."""
    player = data.seating.players.get(data.actor.person or "")
    if player is None:  # they hold the crew's role, and have yet to play
        text = "**Back** puts you on the crew's list as here, and **Away** as absent."
        return [text, [SHEET_AWAY.on_card(data), SHEET_BACK.on_card(data)]]
    if player.away and player.share == "no":
        text = "You are away. If your character is on the roster, **Claim** them and mark them away too."
        return [text, [SHEET_BACK.on_card(data)]]
    if player.away:
        return ["You are away, so left out of splits, bills, leave and results.", [SHEET_BACK.on_card(data)]]
    return [_SHARES[player.share], [SHEET_AWAY.on_card(data)]]


def _add_another(data: CardData) -> Button:
    """The Add button, in a quieter form for someone who has a character already."""
    return ADD.on_card(data, label="Add a character")._replace(style=Style.PLAIN)


def _choices(data: CardData, own: list[Character]) -> list[Control]:
    """A link to the card of each of the player's characters, or menus if there are many."""
    if len(own) <= _MAX_BUTTONS:
        return [link(data, character.name, "me", character.id) for character in own]
    options = [Option(character.name, character.id) for character in own]
    return [
        Menu("Your characters", custom_id(Verb.CARD, data.record.id, "me", start), batch)
        for start, batch in menu_sized(options).items()
    ]


def _character(data: CardData, character: Character, *, has_others: bool) -> list[Part]:
    """The card for one character. `has_others` is true if their player has more."""
    stress_row: list[Control] = [spec.on_card(data, character.id) for spec in (STRESS_UP, STRESS_DOWN, EDIT)]

    action_row: list[Control] = [SPEND.on_card(data, character.id)]
    if data.record.crew.house_rules.track_credits:
        give = GIVE.on_card(data, character.id)
        if not character.credits:
            give = give._replace(disabled=True)
        action_row += [GAIN.on_card(data, character.id), give]
    attendance = BACK if character.away else AWAY
    action_row.append(attendance.on_card(data, character.id))
    if character.vouchers:
        action_row.append(USE_VOUCHER.on_card(data, character.id))

    roster_row: list[Control] = [_add_another(data), RELEASE.on_card(data, character.id)]
    if has_others:
        roster_row.append(link(data, "Switch character", "me"))
    return [_character_text(data.record.crew, character), stress_row, action_row, roster_row]


def _character_text(crew: Crew, character: Character) -> str:
    """The character's name and figures."""
    tracks_credits = crew.house_rules.track_credits
    figures = [f"Stress **{character.stress}** (minimum {character.min_stress})"]
    if tracks_credits:
        figures.append(cr(character.credits))
    if character.vouchers:
        figures.append(counted(character.vouchers, "travel voucher"))
    lines = [f"**{plain(character.name)}**", " · ".join(figures)]
    if character.away:
        lines.append("Away, so left out of splits, bills, leave and results.")
    return "\n".join(lines)
