"""The forms that commands open."""

from dataclasses import replace
from typing import cast

from bot import dispatch
from bot.delivery import offload
from bot.delivery.response import Post, Response
from bot.rules.state.model import MAX_SCORE, Track
from bot.service import questions
from bot.service.access import Level
from bot.service.permissions import write_access
from bot.service.requests import Delete
from bot.service.transfer import exports
from bot.service.use_cases import deletion, registry
from bot.taps.tap import Tap
from bot.views import crews, forms, one_off, registration


async def edit_row(tap: Tap) -> Response:
    table, face, *shown = tap.arguments
    track, roll = cast(Track, table), int(face)
    if not tap.submitted:
        return forms.row_form((await write_access(tap.ctx, Level.WARDEN)).record, track, roll, None, shown)
    return await dispatch.answer(tap.interaction, tap.ctx, forms.row_edit(track, roll, shown, tap.form))


async def register(tap: Tap) -> Response:
    await registry.need_registrar(tap.ctx)
    if not tap.submitted:
        return registration.FORM
    return await dispatch.answer(tap.interaction, tap.ctx, registration.request(tap.form))


async def roll_one_off(tap: Tap) -> Response:
    request, faces = one_off.asked_for(tap.arguments)
    if not tap.submitted:
        return one_off.form(request.check, secret=request.secret, faces=faces)
    scored = replace(request, score=tap.form.number("score", "Score", 0, MAX_SCORE))
    return await dispatch.answer(tap.interaction, replace(tap.ctx, entered=faces), scored)


async def hand_over_before_deleting(tap: Tap) -> Response:
    if not tap.submitted:
        return forms.deletion_form(await deletion.to_delete(tap.ctx), None)
    await deletion.to_delete(tap.ctx, tap.form.text("name"))
    source = await exports.to_export(tap.ctx)
    exported = await offload.export(tap.ctx, source, "json", tap.interaction.filesize_limit)
    request = Delete(revision=source.listing.revision)
    (confirm,) = await questions.store_for_crews(tap.ctx, [(source.listing.id, "I have saved it", request)])
    return Post(crews.before_deleting(exported, confirm))
