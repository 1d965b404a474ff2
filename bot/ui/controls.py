"""The buttons and selects for whatever is waiting on a person."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.rules.credits import cr
from bot.rules.things import Condition, Contractor, Fine, Job, Leave, Matter, MatterKind, Reward, Thing
from bot.rules.turn import Offer
from bot.store.crews import Account
from bot.ui.markup import clip, plain
from bot.ui.message import Control, Reply, button, card, custom_id, menu, packed

_GO, _PLAIN, _DANGER = ButtonStyle.primary, ButtonStyle.secondary, ButtonStyle.danger

Answers = list[tuple[str, str, ButtonStyle]]  # label, verb, style

_RESIST = ("Resist arrest", "resist", _DANGER)
_ANSWERS: dict[MatterKind, Answers] = {
    "bribe": [("Pay bribe", "pay_bribe", _GO), ("Refuse", "refuse", _DANGER)],
    "imprisonment": [("Surrender", "surrender", _PLAIN), _RESIST],
    "execution": [("Surrender", "surrender", _PLAIN), _RESIST],
    "termination": [_RESIST],
    "nepotism": [("Name the contractor", "nepotism", _GO)],
    "consolidation": [("Name the creditor", "creditor", _GO)],
    "debt_call": [("Roll", "roll", _GO)],
    "outlaw_call": [("Roll", "roll", _GO)],
}
_MENU_SIZE = 25


def controls(account: Account, thing: Thing, *, named: bool = False) -> list[Control]:
    """`named` says on each button what it is for, where several things share a message."""
    if isinstance(thing, Matter) and thing.contractors:
        return _contractor_menus(account, thing)
    subject = f" · {clip(_subject(thing), 24)}" if named and _subject(thing) else ""
    return [
        button(label + subject, custom_id(verb, account.id, thing.id), style) for label, verb, style in _answers(thing)
    ]


def contractor_card(account: Account, matter: Matter, contractor: Contractor) -> Reply:
    answers: Answers = [("Pay salary", "pay_salary", _GO)] if matter.kind == "payroll" else []
    answers.append(("Loyalty save", "loyalty", _DANGER))
    buttons = [
        button(label, custom_id(verb, account.id, matter.id, contractor.id), style) for label, verb, style in answers
    ]
    salary = (
        f"A month's salary of {cr(contractor.salary)} keeps them. Otherwise they"
        if matter.kind == "payroll"
        else "They"
    )
    text = f"**{plain(contractor.name)}**\n{salary} quit, unless a d100 comes up under Loyalty {contractor.loyalty}."
    return Reply(card(matter.label, text, crew=account.crew.name), packed(buttons), private=True)


def offer_buttons(offers: Iterable[Offer]) -> list[Control]:
    return [
        button(offer.label, custom_id("offer", "", offer.id), _PLAIN if index else _GO)
        for index, offer in enumerate(offers)
    ]


def _answers(thing: Thing) -> Answers:
    match thing:
        case Matter(kind=kind):
            return _ANSWERS.get(kind, [])
        case Fine(pay_now=True):
            return [("Pay now", "pay_now", _GO), ("Take ticket", "ticket", _PLAIN)]
        case Fine():
            return [("Pay at office", "office", _PLAIN)]
        case Condition(kind="lockout", note=None):
            return [("Name the port", "port", _GO)]
        case Leave():
            return [("Finish leave", "finish_leave", _GO)]
        case Job():
            return [("Job done", "job_done", _PLAIN)]
        case Reward(kind=kind) if kind != "lie_low":
            return [("Use", "use", _PLAIN)]
    return []


def _subject(thing: Thing) -> str:
    match thing:
        case Fine(amount=amount):
            return cr(amount)
        case Job(title=title):
            return title
        case Reward():
            return thing.label
        case Matter(kind="debt_call" | "outlaw_call"):
            return f"{thing.kind.removesuffix('_call').title()} Check"
    return ""


def _contractor_menus(account: Account, matter: Matter) -> list[Control]:
    options = [(one.name, one.id) for one in account.crew.contractors if one.id in matter.contractors]
    return [
        menu(
            f"{matter.label}: {'more contractors' if start else 'pick a contractor'}",
            custom_id("contractor", account.id, matter.id, start),
            options[start : start + _MENU_SIZE],
        )
        for start in range(0, len(options), _MENU_SIZE)
    ]
