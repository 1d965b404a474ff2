"""The answer to a question: a stored request, which one tap makes."""

from bot import dispatch
from bot.delivery.response import PostAndRedraw, Replace, Response
from bot.rules.refusal import Stale
from bot.service import questions
from bot.service.catalog import unpacked
from bot.service.questions import StoredQuestion
from bot.service.requests import Export, PinConsole, ReadRules, Show
from bot.taps.tap import Tap, if_possible
from bot.views import notices
from bot.views.message import Form, NewRows


async def take(tap: Tap) -> Response:
    try:
        ctx, offer = await questions.take_up(tap.ctx, tap.arguments[0])
        result = await dispatch.answer(tap.interaction, ctx, request := unpacked(offer.request))
    except (StoredQuestion, Stale) as refusal:
        tapped = tap.interaction.message
        if tapped and (tapped.embeds or tapped.attachments):  # a secret roll or a file, which must not be lost
            return PostAndRedraw(notices.refused(refusal), NewRows([]))
        return Replace(notices.refused(refusal))
    if isinstance(result, Form):
        return result
    if isinstance(request, Show | Export | PinConsole | ReadRules):
        await if_possible(questions.close(ctx))
    return Replace(result.reply) if result.reply.private else PostAndRedraw(result.reply, notices.answered(offer.label))
