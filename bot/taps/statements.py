"""Reading a campaign's statement in private, and showing it to the table."""

from dataclasses import replace

from bot.delivery import offload, worker_tasks
from bot.delivery.response import Post, Response
from bot.service.access import Level
from bot.service.permissions import read_access
from bot.taps import showing
from bot.taps.tap import Tap
from bot.views.message import Button
from bot.views.verbs import Verb, custom_id


async def statement(tap: Tap) -> Response:
    access = await read_access(tap.ctx)
    record = access.record
    reply = await offload.report(tap.ctx, worker_tasks.statement_of, record)
    if showing.may_show_the_table(tap, access):
        show = Button("Show the table", custom_id(Verb.SHOW_STATEMENT, record.id, record.revision))
        reply = replace(reply, rows=[[show]])
    return Post(reply)


async def show_the_table(tap: Tap) -> Response:
    """Posts the statement with its chart drawn again, since the picture of a private message does not last."""
    access = await read_access(tap.ctx, Level.PLAYER)
    revision = int(tap.arguments[0])
    copy = showing.copy_of_the_books(tap, access.record, "statement")
    with showing.once(tap):
        drawn = await offload.report(tap.ctx, worker_tasks.earlier_chart_of, access.record, revision=revision)
        chart = drawn.upload
        assert chart and copy.embed
        return showing.shown(tap, replace(copy, embed=copy.embed._replace(image=chart.name), upload=chart))
