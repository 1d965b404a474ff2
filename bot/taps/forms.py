"""The forms that commands open."""

from dataclasses import replace
from typing import cast

from bot import dispatch
from bot.delivery import offload
from bot.delivery.response import Post, Response
from bot.rules.actions.house import EditRow
from bot.rules.state.model import MAX_SCORE, Track
from bot.service import questions
from bot.service.requests import Delete
from bot.service.transfer import exports
from bot.service.use_cases import deletion
from bot.taps.tap import Tap
from bot.views import crews, one_off
from bot.views.forms import NO_EFFECT


async def edit_row(tap: Tap) -> Response:
    (table, roll), text = tap.arguments, tap.form.text
    effect = None if text("effect") in (NO_EFFECT, "") else text("effect")
    edit = EditRow(table=cast(Track, table), roll=int(roll), name=text("name"), text=text("text"), effect=effect)
    return await dispatch.answer(tap.interaction, tap.ctx, edit)


async def roll_one_off(tap: Tap) -> Response:
    request, faces = one_off.asked_for(tap.arguments)
    if not tap.submitted:
        return one_off.form(request.check, secret=request.secret, faces=faces)
    scored = replace(request, score=tap.form.number("score", "Score", 0, MAX_SCORE))
    return await dispatch.answer(tap.interaction, replace(tap.ctx, entered=faces), scored)


async def hand_over_before_deleting(tap: Tap) -> Response:
    await deletion.to_delete(tap.ctx, tap.form.text("name"))
    source = await exports.to_export(tap.ctx)
    exported = await offload.export(tap.ctx, source, "json", tap.interaction.filesize_limit)
    request = Delete(revision=source.listing.revision)
    (confirm,) = await questions.hold_for_crews(tap.ctx, [(source.listing.id, "I have saved it", request)])
    return Post(crews.before_deleting(exported, confirm))
