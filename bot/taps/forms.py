"""The forms that commands open.

A button can open each one too, as Try again does. So a handler returns its form, unless the form is being submitted.
"""

from dataclasses import replace
from typing import cast

from bot import dispatch
from bot.delivery import offload
from bot.delivery.response import Post, Response
from bot.rules.state.model import MAX_SCORE, Track
from bot.service import questions
from bot.service.access import Level
from bot.service.permissions import write_access
from bot.service.registrars import need_registrar
from bot.service.requests import Delete
from bot.service.transfer import exports
from bot.service.use_cases import deletion
from bot.taps.tap import Tap
from bot.views import crews, one_off, registration, row_form


async def edit_row(tap: Tap) -> Response:
    """Rewrites a row of a crew's table. The digests of the row as it was first shown tell which parts were changed."""
    table, face, *digests = tap.arguments
    track = cast(Track, table)
    roll = int(face)
    if not tap.submitted:
        access = await write_access(tap.ctx, Level.WARDEN)
        return row_form.row_form(access.record, track, roll, reason=None, first_digests=digests)
    request = row_form.row_edit(track, roll, digests, tap.form)
    return await dispatch.answer(tap.interaction, tap.ctx, request)


async def register(tap: Tap) -> Response:
    await need_registrar(tap.ctx)
    if not tap.submitted:
        return registration.FORM
    return await dispatch.answer(tap.interaction, tap.ctx, registration.request(tap.form))


async def roll_one_off(tap: Tap) -> Response:
    """Rolls a check with no crew, against the score that its form asks for."""
    request, faces = one_off.read_custom_id(tap.arguments)
    if not tap.submitted:
        return one_off.form(request.check, secret=request.secret, faces=faces)
    score = tap.form.number("score", "Score", 0, MAX_SCORE)
    ctx = replace(tap.ctx, entered=faces)
    return await dispatch.answer(tap.interaction, ctx, replace(request, score=score))


async def hand_over_before_deleting(tap: Tap) -> Response:
    """Asks for the crew's name, then hands over its export with the button that deletes the crew."""
    if not tap.submitted:
        return crews.deletion_form(await deletion.to_delete(tap.ctx), reason=None)
    await deletion.to_delete(tap.ctx, tap.form.text("name"))  # refuses if the name is not the crew's
    source = await exports.to_export(tap.ctx)
    exported = await offload.export(tap.ctx, source, "json", tap.interaction.filesize_limit)
    request = Delete(revision=source.listing.revision)
    (confirm,) = await questions.store_offers_for_crews(tap.ctx, [(source.listing.id, "I have saved it", request)])
    return Post(crews.before_deleting(exported, confirm))
