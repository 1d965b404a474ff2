"""The answer to a question: a stored request, which one tap makes."""

from bot import dispatch
from bot.delivery.response import PostAndRedraw, Replace, Response
from bot.rules.refusal import Refusal, Stale
from bot.service import questions
from bot.service.catalog import unpacked
from bot.service.questions import StoredQuestion
from bot.service.requests import Export, PinConsole, ReadRules, Show
from bot.taps.buttons import redraw_the_card_that_asked
from bot.taps.tap import Tap, if_possible
from bot.views import notices
from bot.views.message import Form, NewRows


async def take(tap: Tap) -> Response:
    """Makes the request that is stored behind the tapped button, and takes the question off the screen."""
    offer_id = tap.arguments[0]
    try:
        ctx, offer = await questions.resume(tap.ctx, offer_id)
        request = unpacked(offer.request)
        result = await dispatch.answer(tap.interaction, ctx, request)
    except (StoredQuestion, Stale) as refusal:
        return _in_place_of_the_question(tap, refusal)
    if isinstance(result, Form):
        return result

    # The commit of an entry closes its question. These requests make no entry, so theirs is closed here.
    if isinstance(request, Show | Export | PinConsole | ReadRules):
        await if_possible(questions.close(ctx, offer))
    await redraw_the_card_that_asked(tap, offer.idempotency_key)
    if result.reply.private:
        return Replace(result.reply)
    return PostAndRedraw(result.reply, notices.answered(offer.label))


def _in_place_of_the_question(tap: Tap, refusal: Refusal) -> Response:
    """Replaces the question with the next one, or with the news that it has lapsed."""
    refused = notices.refused(refusal)
    tapped = tap.interaction.message
    if tapped and (tapped.embeds or tapped.attachments):
        # The message shows a secret roll or a file, which must not be lost, so only its buttons go.
        return PostAndRedraw(refused, NewRows([]))
    return Replace(refused)
