"""Buttons that make a request, and the private cards that most of them are on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot import dispatch
from bot.delivery.context import picked_users
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal, Stale
from bot.service.amounts import clarified
from bot.service.permissions import latest_access
from bot.service.questions import StoredQuestion
from bot.service.requests import AddPlayers
from bot.service.use_cases import play, reports
from bot.taps.tap import Tap, if_possible
from bot.views import cards, notices
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.cards import CARDS
from bot.views.message import Form, Part, Reply


async def open_card(tap: Tap) -> Response:
    return Post(await _card(tap, cast(CardName, tap.arguments[0])))


async def change_card(tap: Tap) -> Response:
    name, subject = tap.arguments
    return Replace(await _card(tap, cast(CardName, name), tap.picked[0] if tap.picked else subject))


async def press(tap: Tap) -> Response:
    spec, args = BUTTONS[tap.verb], ButtonArgs(*tap.arguments)
    if tap.picked:
        args = args._replace(subject=tap.picked[0])
    if spec.card:
        return await _press_on_a_card(tap, spec, spec.card, args)
    return await _form_or_result(tap, spec, args) or Post(notices.notice("Done."))


async def add_players(tap: Tap) -> Response:
    """The menu is on the Warden's card, and on the message that welcomes a new crew."""
    tapped = tap.interaction.message
    is_on_the_card = tapped is not None and tapped.flags.components_v2
    try:
        added = await dispatch.answer(tap.interaction, tap.ctx, AddPlayers(users=picked_users(tap.interaction)))
    except Refusal as refusal:
        if not is_on_the_card:
            raise
        return Replace(await _card(tap, "more", notice=cards.warning(refusal, [])))
    if isinstance(added, Post) and is_on_the_card:
        return _with_card(added, await if_possible(_card(tap, "warden")))
    return added


async def _press_on_a_card(tap: Tap, spec: ButtonSpec, name: CardName, args: ButtonArgs) -> Response:
    try:
        result = await _form_or_result(tap, spec, args)
    except StoredQuestion as question:
        # A button shares its key with the answers and needs a new one, while a form gets one each time it opens.
        asked = Post(notices.refused(question, *tap.try_again(question)))
        return _with_card(asked, None if tap.submitted else await _card(tap, name, args.subject))
    except Refusal as refusal:
        can_open = await if_possible(_form(tap, spec, args)) if tap.submitted else None
        warning = cards.warning(refusal, tap.try_again(refusal) if can_open else [])
        return Replace(await _card(tap, name, args.subject, warning))
    if isinstance(result, Form):
        return result
    unlogged = cards.in_secret(result.reply) if result and not tap.ctx.trail.logged else []
    redrawn = await if_possible(_card(tap, CARDS[name].home, args.subject, unlogged))
    if result is None:
        return Replace(redrawn) if redrawn else Post(notices.notice("Done."))
    return _with_card(result, redrawn)


async def _form_or_result(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Post | Form | None:
    """None for a quiet action, which is not announced."""
    if spec.form and not tap.submitted:
        return await _form(tap, spec, args)
    request = clarified(lambda amounts: spec.request(Inputs(args, tap.fields, amounts)))
    key = f"{args.idempotency_key}:{spec.verb}:{args.subject}:{args.detail}" if args.idempotency_key else None
    guard = spec.guard_for(args.subject, args.detail) if args.guard else None  # an older button may have none
    ctx = replace(tap.ctx, idempotency_key=key, guards=(replace(guard, value=args.guard),) if guard else ())
    if isinstance(request, Action) and request.quiet:
        await play.act(ctx, request)
        return None
    return await dispatch.answer(tap.interaction, ctx, request)


async def _form(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Form:
    assert spec.form
    access = await latest_access(tap.ctx, max(spec.needs, CARDS[spec.card].needs) if spec.card else spec.needs)
    record, data = access.record, await reports.card_data(tap.ctx, access)
    thing = record.crew.things.get(args.subject)
    if args.subject and thing is None:
        raise Stale
    if obstacle := spec.obstacle(record.crew):
        raise obstacle
    # Only Try again comes with a detail or a key, and it carries on from the form that was refused.
    form, key = spec.form(data, thing), args.idempotency_key or data.idempotency_key
    return form._replace(custom_id=spec.custom_id(record, args.subject, args.detail or form.detail, key))


async def _card(tap: Tap, name: CardName, subject: str = "", notice: Sequence[Part] = ()) -> Reply:
    data = await reports.card_data(tap.ctx, await latest_access(tap.ctx, CARDS[name].needs))
    if logged := tap.ctx.trail.logged:
        notice = cards.confirmation(logged, tap.ctx.trail.names)
    return cards.card(name, data, subject, notice)


def _with_card(post: Post, redrawn: Reply | None) -> Response:
    return PostAndRedraw(post.reply, redrawn) if redrawn else post
