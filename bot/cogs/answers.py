"""Taps that answer something open."""

from dataclasses import replace

from discord import ui

from bot.cogs.taps import Tap, on_tap
from bot.rules.checks import AnswerCall
from bot.rules.contractors import Hire, PaySalary, RiskLoyalty, concerned
from bot.rules.credits import read_credits
from bot.rules.jobs import FinishJob
from bot.rules.law import PayAtOffice, PayBribe, PayNow, RefuseBribe, ResistArrest, Surrender, TakeTicket
from bot.rules.leave import FinishLeave
from bot.rules.refusal import Stale
from bot.rules.rewards import Redeem
from bot.rules.things import Condition
from bot.rules.turn import Action
from bot.rules.warden import Dismiss, NameCreditor, NamePort
from bot.service import play
from bot.service.seats import Level
from bot.ui import results
from bot.ui.controls import contractor_card
from bot.ui.forms import form, read_number, text_field
from bot.ui.message import Reply, custom_id
from bot.ui.respond import Answer
from bot.ui.spent import drop_spent

_ON_A_THING: dict[str, type[Action]] = {
    "dismiss": Dismiss,
    "roll": AnswerCall,
    "pay_now": PayNow,
    "ticket": TakeTicket,
    "office": PayAtOffice,
    "pay_bribe": PayBribe,
    "refuse": RefuseBribe,
    "surrender": Surrender,
    "resist": ResistArrest,
    "finish_leave": FinishLeave,
    "job_done": FinishJob,
    "use": Redeem,
    "pay_salary": PaySalary,
    "loyalty": RiskLoyalty,
}


@on_tap(*_ON_A_THING)
async def answer(tap: Tap) -> Reply:
    ids = dict(zip(("id", "contractor"), tap.arguments, strict=False))
    return await _act(tap, _ON_A_THING[tap.verb].model_validate(ids))


@on_tap("offer")
async def take_offer(tap: Tap) -> Reply:
    return results.result(await play.take_offer(tap.call, tap.arguments[0]))


@on_tap("contractor", private=True)
async def pick_contractor(tap: Tap) -> Reply:
    matter_id, _, contractor_id = tap.arguments
    account, _ = await play.open_thing(tap.call, matter_id, Level.PLAYER)
    return contractor_card(account, *concerned(account.crew, matter_id, contractor_id))


@on_tap("port")
async def name_port(tap: Tap) -> Answer:
    if not tap.fields:
        return await _ask(tap, "Lockout", text_field("port", "Which port is the crew barred from?"))
    return await _act(tap, NamePort(id=tap.arguments[0], port=tap.fields["port"]))


@on_tap("creditor")
async def name_creditor(tap: Tap) -> Answer:
    if not tap.fields:
        return await _ask(tap, "Consolidation", text_field("name", "Who holds the Debt now?"))
    return await _act(tap, NameCreditor(id=tap.arguments[0], name=tap.fields["name"]))


@on_tap("nepotism")
async def name_contractor(tap: Tap) -> Answer:
    if not tap.fields:
        salary_field, loyalty_field = (
            text_field("salary", "Monthly salary", hint="1,500cr"),
            text_field("loyalty", "Loyalty", hint="20"),
        )
        return await _ask(tap, "Nepotism", text_field("name", "Contractor's name"), salary_field, loyalty_field)
    salary, loyalty = read_credits(tap.fields["salary"]), read_number(tap.fields["loyalty"], "Loyalty")
    return await _act(tap, Hire(name=tap.fields["name"], salary=salary, loyalty=loyalty, nepotism=tap.arguments[0]))


async def _ask(tap: Tap, title: str, *fields: ui.Label[ui.Modal]) -> ui.Modal:
    account, thing = await play.open_thing(tap.call, tap.arguments[0], Level.WARDEN)
    if isinstance(thing, Condition) and thing.note:
        raise Stale
    return form(title, custom_id(tap.verb, account.id, thing.id), *fields)


async def _act(tap: Tap, action: Action) -> Reply:
    receipt = await play.act(tap.call, action)
    return replace(results.result(receipt), then=lambda: drop_spent(tap.interaction, receipt.account, tap.arguments[0]))
