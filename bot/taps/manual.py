"""Taps on `/help` and `/rules`."""

from dataclasses import replace

from bot.delivery.response import Post, Replace, Response
from bot.rules.actions.checks import Check
from bot.service.lookup import WhichCrew
from bot.service.permissions import own_access, read_access
from bot.service.requests import OneOff, ReadRules
from bot.service.use_cases import channels, play
from bot.taps import showing
from bot.taps.tap import Tap
from bot.views import results
from bot.views.help import help_for_the_table
from bot.views.rules_pages import topic_page
from bot.views.rules_search import topics

_PRACTICE = OneOff(check=Check(track="debt"), score=12)


async def rules(tap: Tap) -> Response:
    """Opens the topic that was picked from the menu, or turns its page. A topic goes by its position in the list."""
    if tap.picked:
        position = int(tap.picked[0])
        page = 1
    else:
        position, page = map(int, tap.arguments)

    try:
        access = await read_access(tap.ctx) if tap.ctx.crew_id else await own_access(tap.ctx)
    except WhichCrew as doubt:
        request = ReadRules(topic=topics(None)[position])
        raise await channels.which_crew(tap.ctx, request, doubt) from None
    return Replace(topic_page(access, topics(access)[position], page, may_show=tap.ctx.can_keep_crews))


async def practice_roll(tap: Tap) -> Response:
    """Rolls a sample Debt Check, with no crew and nothing stored."""
    rolled = play.roll_once(tap.ctx, _PRACTICE)
    return Post(replace(results.one_off(rolled, tap.ctx.user.name), private=True))


async def show_help(tap: Tap) -> Response:
    with showing.once(tap):
        return showing.shown(tap, help_for_the_table(tap.ctx.user.name))


async def show_rules(tap: Tap) -> Response:
    """Posts the page that is being read. Outside a private crew's channels, it posts the standard one in its place."""
    record = (await read_access(tap.ctx)).record if tap.ctx.crew_id else None
    is_a_topic = bool(tap.arguments)  # and not the results of a search
    with showing.once(tap):
        if record and is_a_topic and not tap.ctx.may_show(record):
            position, page = map(int, tap.arguments)
            standard = topic_page(None, topics(None)[position], page, may_show=False)
            assert standard.embed
            tap.ctx.trail.must_stay_private = False  # this page says nothing of the crew
            heading = f"{standard.text}\n-# These are the standard rules. A table's own may differ."
            return showing.shown(tap, showing.signed(tap, heading, standard.embed))
        if record:
            showing.need_showable(tap, record, "own rules are")
        return showing.shown(tap, showing.copy_of_the_page(tap))
