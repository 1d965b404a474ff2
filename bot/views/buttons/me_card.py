"""The Me card: a player's own character."""

from dataclasses import replace

from bot.rules.actions.purse import PURSE, GiveCredits, SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway, StepStress
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import EditCharacter
from bot.rules.credits import cr
from bot.rules.refusal import Refusal
from bot.rules.state.seating import Share
from bot.rules.state.things import Character, Thing
from bot.rules.text import counted
from bot.service.requests import Release
from bot.service.use_cases.reports import CardData
from bot.views.buttons import forms
from bot.views.buttons.card import link, priced
from bot.views.buttons.inputs import REASON, Inputs, one_of, picked
from bot.views.buttons.spec import ButtonSpec
from bot.views.markup import plain
from bot.views.message import Button, Control, Form, Menu, Option, Part, Style, TextField, in_rows, menu_sized
from bot.views.verbs import Verb, custom_id

_MAX_BUTTONS = 4
_ANY_SPENDING = SpendCredits(amount=1, crew_bill=True)


def _edit_form(_: CardData, one: Thing | None) -> Form:
    """The fields start empty, so that a form left open cannot write an old value over a newer one."""
    assert isinstance(one, Character)
    return Form(
        f"Edit {one.name}",
        [
            TextField("name", "Name", "Leave empty what stays as it is", required=False, hint=one.name),
            TextField("stress", "Stress", required=False, hint=str(one.stress)),
            TextField("min_stress", "Minimum Stress", required=False, hint=str(one.min_stress)),
        ],
    )


def _edit(inputs: Inputs) -> EditCharacter:
    return EditCharacter(
        target=inputs.target,
        new_name=inputs.text("name") or None,
        stress=inputs.stress("stress", "Stress"),
        min_stress=inputs.stress("min_stress", "Minimum Stress"),
    )


def _spend_form(data: CardData, one: Thing | None) -> Form:
    assert isinstance(one, Character)
    balance = f"{one.name} has {cr(one.credits)}" if data.record.crew.house_rules.track_credits else None
    return Form("Spend your own credits", [replace(forms.AMOUNT, help=balance), REASON])


def _give_form(data: CardData, giver: Thing | None) -> Form:
    assert isinstance(giver, Character)
    if not giver.credits:
        raise Refusal("**{}** has no credits in the books to give.", giver.name)
    others = [picked(one) for one in data.record.crew.characters if one.id != giver.id]
    amount = replace(forms.AMOUNT, help=f"{giver.name} has {cr(giver.credits)}")
    return Form("Give credits", [one_of("to", "To", [*others, picked(PURSE)]), amount, REASON])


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
    GIVE,
    USE_VOUCHER,
)

_SHARES: dict[Share, str] = {
    "undecided": "**Away** leaves you out of splits, bills, leave and results.",
    "yes": "You have a share in splits and bills, on your own sheet.",
    "no": "You have no share of your own in splits and bills. The Warden can give you one in **Who's here**.",
}


def me_card(data: CardData, character_id: str) -> list[Part]:
    own = [one for one in data.record.crew.characters if one.id in data.actor.own]
    chosen = [one for one in own if one.id == character_id] or own
    if not own:
        return _without_a_character(data)
    if len(chosen) > 1:
        return ["Which of your characters?", *in_rows(_choices(data, own)), [_add_another(data)]]
    return _character(data, chosen[0], has_others=len(own) > 1)


def _without_a_character(data: CardData) -> list[Part]:
    unplayed = [one for one in data.record.crew.characters if one.id not in data.actor.others]
    claims: list[Control] = [CLAIM.on_card(data, one.id, label=f"Claim {one.name}") for one in unplayed]
    if len(claims) > _MAX_BUTTONS:
        options = [Option(f"Claim {one.name}", one.id) for one in unplayed]
        claims = [
            Menu("Claim a character", CLAIM.custom_id(data.record, detail=at), some)
            for at, some in menu_sized(options).items()
        ]
    text = "You have no character here, and need none to play. With one, the bot keeps their Stress and credits."
    parts: list[Part] = [text, *in_rows([ADD.on_card(data), *claims])]
    if data.actor.player:
        parts += _attendance(data)
    return parts


def _attendance(data: CardData) -> list[Part]:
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
    return ADD.on_card(data, label="Add a character")._replace(style=Style.PLAIN)


def _choices(data: CardData, own: list[Character]) -> list[Control]:
    if len(own) <= _MAX_BUTTONS:
        return [link(data, one.name, "me", one.id) for one in own]
    options = [Option(one.name, one.id) for one in own]
    return [
        Menu("Your characters", custom_id(Verb.CARD, data.record.id, "me", at), some)
        for at, some in menu_sized(options).items()
    ]


def _character(data: CardData, one: Character, *, has_others: bool) -> list[Part]:
    crew = data.record.crew
    money = [SPEND, GIVE] if crew.house_rules.track_credits else [SPEND]
    facts = [f"Stress **{one.stress}** (minimum {one.min_stress})"]
    if crew.house_rules.track_credits:
        facts.append(cr(one.credits))
    if one.vouchers:
        facts.append(counted(one.vouchers, "travel voucher"))
    lines = [f"**{plain(one.name)}**", " · ".join(facts), *priced(crew, dict.fromkeys(money))]
    if one.away:
        lines.append("Away, so left out of splits, bills, leave and results.")
    others: list[Control] = [spec.on_card(data, one.id) for spec in (*money, BACK if one.away else AWAY)]
    if GIVE in money and not one.credits:
        others[1] = GIVE.on_card(data, one.id)._replace(disabled=True)
    if one.vouchers:
        others.append(USE_VOUCHER.on_card(data, one.id))
    roster: list[Control] = [_add_another(data), RELEASE.on_card(data, one.id)]
    if has_others:
        roster.append(link(data, "Switch character", "me"))
    stress: list[Control] = [spec.on_card(data, one.id) for spec in (STRESS_UP, STRESS_DOWN, EDIT)]
    return ["\n".join(filter(None, lines)), stress, others, roster]
