"""Taps that make a request: a declared button, or an answer to a question."""

from dataclasses import replace

from bot.cogs import dispatch
from bot.cogs.taps import Tap, if_possible, on_tap
from bot.delivery.respond import private_source
from bot.records import Expectation
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal, Stale
from bot.service import questions
from bot.service.access import Level, read_access, write_access
from bot.service.amounts import clarified
from bot.service.catalog import unpacked
from bot.service.questions import StoredQuestion
from bot.service.requests import Export, PinConsole, ReadRules, Show
from bot.service.use_cases import play, reports
from bot.views import cards, notices
from bot.views.buttons.spec import BUTTONS, ButtonArgs, ButtonSpec, CardName, Inputs
from bot.views.markup import plain
from bot.views.message import Answer, Form, NewRows, Reply
from bot.views.pages import as_page
from bot.views.verbs import Verb


@on_tap(*BUTTONS)
async def do_deed(tap: Tap) -> Answer:
    spec, args = BUTTONS[tap.verb], ButtonArgs(*tap.arguments)
    if tap.picked:
        args = args._replace(subject=tap.picked[0])
    if spec.card is None:
        return await _do(tap, spec, args) or notices.notice("Done.")
    try:
        answer = await _do(tap, spec, args)
    except StoredQuestion as question:
        # A button shares its key with the answers and needs a new one, while a form gets one each time it opens.
        card = None if tap.submitted else await draw_card(tap, spec.card, args.subject)
        return replace(notices.refused(question), source=card)
    except Refusal as refusal:
        return as_page(await draw_card(tap, spec.card, args.subject, refusal.worded(plain)))
    if isinstance(answer, Form):
        return answer
    card = await if_possible(draw_card(tap, cards.CARDS[spec.card].home, args.subject))
    if answer is None:
        return as_page(card) if card else notices.notice("Done.")
    return replace(answer, source=card)


@on_tap(Verb.OFFER)
async def take_offer(tap: Tap) -> Answer:
    try:
        ctx, offer = await questions.take_up(tap.ctx, tap.arguments[0])
        answer = await dispatch.answer(tap.interaction, ctx, request := unpacked(offer.request))
    except (StoredQuestion, Stale) as refusal:
        message = tap.interaction.message
        if message and (message.embeds or message.attachments):  # a secret roll or a file, which must not be lost
            return replace(notices.refused(refusal), source=NewRows([]))
        return as_page(notices.refused(refusal))  # the buttons that it replaces are of no more use
    if isinstance(answer, Form):
        return answer
    if isinstance(request, Show | Export | PinConsole | ReadRules):
        await if_possible(questions.close(ctx))
    if answer.private and private_source(tap.interaction):
        return as_page(answer)
    return replace(answer, source=notices.answered(offer.label))


async def draw_card(tap: Tap, name: CardName, subject: str = "", notice: str | None = None) -> Reply:
    needs = cards.CARDS[name].needs
    access = await (read_access(tap.ctx) if needs is Level.ANYONE else write_access(tap.ctx, needs))
    return cards.card(name, await reports.card_data(tap.ctx, access), subject, notice)


async def _do(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Answer | None:
    """None for a quiet action, which only redraws its card."""
    if spec.form and not tap.submitted:
        return await _open_form(tap, spec, args)
    await write_access(tap.ctx, spec.needs)
    request = clarified(lambda amounts: spec.request(Inputs(args, tap.fields, amounts)))
    ctx = replace(
        tap.ctx,
        idempotency_key=f"{args.idempotency_key}:{spec.verb}:{args.subject}:{args.detail}"
        if args.idempotency_key
        else None,
        expected=(Expectation(spec.guard, args.guard),) if spec.guard else (),
    )
    if isinstance(request, Action) and request.quiet:
        await play.act(ctx, request)
        return None
    return await dispatch.answer(tap.interaction, ctx, request)


async def _open_form(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Form:
    assert spec.form
    access = await write_access(tap.ctx, spec.needs)
    record, data = access.record, await reports.card_data(tap.ctx, access)
    thing = record.crew.things.get(args.subject)
    if args.subject and thing is None:
        raise Stale
    if obstacle := spec.obstacle(record.crew):
        raise obstacle
    form = spec.form(data, thing)
    return form._replace(
        custom_id=spec.custom_id(record, args.subject, form.detail or args.detail, data.idempotency_key)
    )
