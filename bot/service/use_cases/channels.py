"""Asking which crew a request is for, and letting a crew play in more channels than its home."""

from dataclasses import replace

from bot.records import Listing
from bot.rules.engine.request import MAX_OFFERS, Request
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service.access import Level
from bot.service.catalog import unpacked
from bot.service.context import RequestContext, is_safe_for
from bot.service.lookup import WhichCrew, visible_crews
from bot.service.permissions import level_in, write_access
from bot.service.questions import StoredQuestion
from bot.service.requests import OpenDeletionForm, PlayHere, Rearrange, Retire, packed
from bot.service.unit_of_work import serialized
from bot.store import crews

MAX_CHANNELS = 10  # a crew's home is one of them

_MAX_CREWS = MAX_OFFERS - 3  # leaving room for the question's other buttons
_WHO_WILL_READ = "With **Play here too**, everyone who can read this channel will see the crew's books."


async def which_crew(ctx: RequestContext, request: Request, doubt: WhichCrew) -> StoredQuestion:
    offered = doubt.candidates[:_MAX_CREWS]
    choices = [(crew.id, crew.name, request) for crew in offered]
    advice = []
    if more := len(doubt.candidates) - len(offered) + doubt.others:
        advice.append(f"The `crew` option finds the other {more:,}.")
    may_settle_here = doubt.elsewhere and not isinstance(request, OpenDeletionForm | Rearrange | Retire)
    could_play_here = [crew for crew in offered if may_settle_here and _could_play_here(ctx, crew)]
    if could_play_here:
        ids = tuple(crew.id for crew in could_play_here)
        choices.append((ids[0], "Play here too", PlayHere(then=packed(request), among=ids, chosen=len(offered) == 1)))
        advice.append(_WHO_WILL_READ)  # for a public crew too, since its home may be hidden later
    elif may_settle_here and ctx.channels.readers(ctx.here) == "unknown" and any(_runs(ctx, crew) for crew in offered):
        advice.append("To make this one of a crew's channels, first give me View Channel here.")
    question = Refusal(doubt.cause, advice=" ".join(advice))
    return StoredQuestion(question, await questions.store_for_crews(ctx, choices))


def _could_play_here(ctx: RequestContext, crew: Listing) -> bool:
    return _runs(ctx, crew) and _obstacle(ctx, crew) is None


def _runs(ctx: RequestContext, crew: Listing) -> bool:
    return level_in(ctx, crew) is Level.WARDEN and not crew.retired


async def play_here(ctx: RequestContext, request: PlayHere) -> Request:
    """Returns the request that was waiting for it."""
    if not request.chosen:
        fitting = [crew for crew in await visible_crews(ctx) if crew.id in request.among]
        choices = [(crew.id, crew.name, replace(request, chosen=True)) for crew in fitting]
        raise StoredQuestion(Refusal("Which crew plays here too?"), await questions.store_for_crews(ctx, choices))
    await _add_this_channel(ctx)
    return unpacked(request.then)


@serialized
async def _add_this_channel(ctx: RequestContext) -> None:
    record = (await write_access(ctx, Level.WARDEN)).record
    listings = await crews.listings(ctx.db, ctx.guild_id, ctx.user.user_id)
    here = [crew.id for crew in listings if ctx.is_in_a_channel_of(crew)]
    if record.id in here:
        return
    if here:
        raise Refusal("Another crew plays in this channel by now, so nothing was done.")
    if obstacle := _obstacle(ctx, next(crew for crew in listings if crew.id == record.id)):
        raise obstacle
    await ctx.db.commit(crews.add_channel(record.id, ctx.here.channel_id))


def _obstacle(ctx: RequestContext, crew: Listing) -> Refusal | None:
    if 1 + len(crew.channels) >= MAX_CHANNELS:
        return Refusal(f"A crew plays in at most {MAX_CHANNELS} channels.", advice="`/crew edit` can go back to one.")
    if is_safe_for(ctx.channels, crew, ctx.here, ctx.parent_id):
        return None
    if ctx.channels.readers(ctx.here) == "everyone":
        return Refusal("**{}** plays in private, and everyone can read this channel.", crew.name)
    return Refusal("I cannot tell who can read this channel.", advice="Give me View Channel here, and try again.")
