"""Buttons that make a request, and the private cards that most of them are on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot import dispatch
from bot.delivery.context import picked_users
from bot.delivery.drafts import filled_in
from bot.delivery.exchange import edit_if_still_there
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.delivery.waiting_cards import WaitingCard
from bot.rules.actions.unnamed import unnamed_row
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.service.access import Level
from bot.service.amounts import clarified
from bot.service.context import RequestContext
from bot.service.permissions import latest_access
from bot.service.questions import StoredQuestion
from bot.service.requests import AddPlayers
from bot.service.use_cases import play
from bot.service.use_cases.card_data import card_data, for_the_wardens_card, with_catches
from bot.taps.tap import Tap, if_possible
from bot.views import notices
from bot.views.buttons import cards
from bot.views.buttons.cards import CARDS
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.message import Button, Form, Part, Reply


async def open_card(tap: Tap) -> Response:
    """Opens a card as a new private message, as the console's Crew, Me and Warden buttons do."""
    name = cast(CardName, tap.arguments[0])
    return Post(await _draw_card(tap, name, ButtonArgs()))


async def suggest(tap: Tap) -> Response:
    """Opens a suggestion for the thing that a result left unnamed."""
    args = ButtonArgs(*tap.arguments)
    access = await latest_access(tap.ctx, Level.WARDEN)
    crew = access.record.crew
    if unnamed_row(crew, still_open(crew.open_things, args.subject)) is None:
        raise Stale
    return Post(await _draw_card(tap, "suggestion", args))


async def change_card(tap: Tap) -> Response:
    """Turns the tapped card into another, or into the same one for whatever was picked in its menu."""
    name, *rest = tap.arguments
    args = ButtonArgs(*rest)
    if tap.picked:
        args = args._replace(subject=tap.picked[0])
    return Replace(await _draw_card(tap, cast(CardName, name), args))


async def press(tap: Tap) -> Response:
    """Handles every button that a `ButtonSpec` declares, and the submitting of its form."""
    spec = BUTTONS[tap.verb]
    args = ButtonArgs(*tap.arguments)
    if tap.picked:
        args = args._replace(subject=tap.picked[0])
    if spec.card:
        return await _press_on_a_card(tap, spec, spec.card, args)
    result = await _open_form_or_make_request(tap, spec, args)
    assert result is not None, "the button of a quiet action is on a card"
    return result


async def add_players(tap: Tap) -> Response:
    """Adds the people who were picked in a menu. It is on the Warden's card, and on the welcome to a new crew."""
    tapped = tap.interaction.message
    is_on_the_card = tapped is not None and tapped.flags.components_v2  # a card is a layout, and the welcome is not
    try:
        request = AddPlayers(users=picked_users(tap.interaction))
        result = await dispatch.answer(tap.interaction, tap.ctx, request)
    except Refusal as refusal:
        if not is_on_the_card:
            raise
        return Replace(await _draw_card(tap, "more", ButtonArgs(), cards.warning(refusal, [])))
    if isinstance(result, Post) and is_on_the_card:
        card = await if_possible(_draw_card(tap, "warden", ButtonArgs()))
        return _with_card(result, card)
    return result


async def _press_on_a_card(tap: Tap, spec: ButtonSpec, card_name: CardName, args: ButtonArgs) -> Response:
    """Opens the button's form, or else makes its request and draws a card to show what came of that.

    A refusal is shown on the button's own card. After a success, the card is the one that its `afterwards` names.
    """
    try:
        result = await _open_form_or_make_request(tap, spec, args)
    except StoredQuestion as question:
        return await _ask_beside_the_card(tap, card_name, args, question)
    except Refusal as refusal:
        warning = cards.warning(refusal, await _try_again_button(tap, spec, args, refusal))
        return Replace(await _draw_card(tap, card_name, args, warning))
    if isinstance(result, Form):
        return result

    notice: list[Part] = []
    if result is not None and not tap.ctx.trail.logged:
        is_a_secret_check = result.reply.embed is not None
        notice = cards.in_secret(result.reply) if is_a_secret_check else cards.in_private(result.reply)
    card = await if_possible(_draw_card(tap, CARDS[card_name].afterwards, args, notice))

    if result is not None and result.reply.embed:
        return _with_card(result, card)
    if card is not None:
        return Replace(card)
    return result or Post(notices.notice("Done."))  # the card would have said so, but could not be drawn again


async def _ask_beside_the_card(tap: Tap, card_name: CardName, args: ButtonArgs, question: StoredQuestion) -> Response:
    """Posts the question and redraws the card, which then waits to be redrawn again by the answer.

    The question's answers share the button's idempotency key, so answering uses that key up. Redrawing gives the
    button a new one.
    """
    asked = notices.refused(question, *tap.try_again(question))
    tapped = tap.interaction.message
    if tapped is None or not tapped.flags.components_v2:  # the form was opened by Try again on an earlier question
        return Post(asked)
    waiting = WaitingCard(tap.interaction, card_name, args)
    tap.interaction.client.waiting_cards.keep(question.offers[0].idempotency_key, waiting)
    return PostAndRedraw(asked, await _draw_card(tap, card_name, args))


async def redraw_the_card_that_asked(tap: Tap, idempotency_key: str) -> None:
    """Brings up to date the card whose question this tap has answered, if there is one. The edit is not waited for."""
    client = tap.interaction.client
    waiting = client.waiting_cards.take(idempotency_key)
    if waiting is None:
        return
    card = await if_possible(_draw_card(tap, CARDS[waiting.name].afterwards, waiting.args))
    if card is not None:
        client.background.start(edit_if_still_there(waiting.interaction, card))


async def _try_again_button(tap: Tap, spec: ButtonSpec, args: ButtonArgs, refusal: Refusal) -> list[Button]:
    """Returns Try again for a form that was refused, or `[]` if opening that form would now be refused too."""
    if not tap.submitted:
        return []
    form = await if_possible(_open_form(tap, spec, args))
    if form is None:
        return []
    return tap.try_again(refusal)


async def _open_form_or_make_request(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Post | Form | None:
    """Returns the button's form if that has still to be filled in, and otherwise makes the button's request.

    It returns None for a quiet action, such as a tap on Stress, which has no result to post.
    """
    if spec.form and not tap.submitted:
        return await _open_form(tap, spec, args)
    request = clarified(lambda amounts: spec.request(Inputs(args, tap.fields, amounts)))
    ctx = _with_key_and_guard(tap.ctx, spec, args)
    if isinstance(request, Action) and request.quiet:
        await play.act(ctx, request)
        return None
    return await dispatch.answer(tap.interaction, ctx, request)


def _with_key_and_guard(ctx: RequestContext, spec: ButtonSpec, args: ButtonArgs) -> RequestContext:
    """Returns the context with the idempotency key and the guard that the button's custom id carries, if any."""
    key = None
    if args.idempotency_key:
        # All the buttons of a card carry the same value, so the rest makes the key this button's own.
        key = f"{args.idempotency_key}:{spec.group or spec.verb}:{args.subject}:{args.detail}"

    guard = spec.guard_for(args.subject, args.detail)
    if guard and args.guard:  # a button that an older release posted may carry no value for its guard
        return replace(ctx, idempotency_key=key, guards=(replace(guard, value=args.guard),))
    return replace(ctx, idempotency_key=key, guards=())


async def _open_form(tap: Tap, spec: ButtonSpec, args: ButtonArgs) -> Form:
    """Returns the button's form. If its request is sure to be refused, this refuses before anyone fills it in."""
    assert spec.form
    level_needed = spec.needs
    if spec.card:
        level_needed = max(level_needed, CARDS[spec.card].needs)
    access = await latest_access(tap.ctx, level_needed)
    record = access.record
    data = await card_data(tap.ctx, access)

    thing = record.crew.things.get(args.subject)
    if args.subject and thing is None:
        raise Stale
    if obstacle := spec.obstacle(record.crew):
        raise obstacle

    if spec.shows_a_catch:
        data = await with_catches(tap.ctx, data)
    form = spec.form(data, thing)
    if spec.prefill:
        form = filled_in(form, spec.prefill(args))
    # The Try again button reopens a form that was refused, and brings that form's detail and key with it.
    detail = args.detail or form.detail
    key = args.idempotency_key or data.idempotency_key
    return form._replace(custom_id=spec.custom_id(record, args.subject, detail, key))


async def _draw_card(tap: Tap, name: CardName, args: ButtonArgs, notice: Sequence[Part] = ()) -> Reply:
    """Draws a card with the notice at its top. If this tap made an entry, a line that confirms it is the notice."""
    access = await latest_access(tap.ctx, CARDS[name].needs)
    data = await card_data(tap.ctx, access)
    if name == "warden":
        data = await for_the_wardens_card(tap.ctx, data)
    elif name == "catches":
        data = await with_catches(tap.ctx, data)
    trail = tap.ctx.trail
    if trail.logged:
        notice = cards.confirmation(trail.logged, trail.names)
    return cards.card(name, data, args, notice)


def _with_card(result: Post, card: Reply | None) -> Response:
    """Posts the result, and redraws the tapped card too if it could be drawn."""
    if card is None:
        return result
    return PostAndRedraw(result.reply, card)
