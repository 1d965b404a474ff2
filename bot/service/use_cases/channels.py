"""Asking which crew a request is for, and letting a crew play in more channels than its home."""

from dataclasses import replace

from bot.records import Listing
from bot.rules.engine.request import MAX_OFFERS, Request
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service.access import Level
from bot.service.catalog import unpacked
from bot.service.context import RequestContext
from bot.service.lookup import WhichCrew, visible_crews
from bot.service.permissions import level_in, write_access
from bot.service.private_channels import is_safe_for
from bot.service.questions import StoredQuestion
from bot.service.requests import OpenDeletionForm, PlayHere, Rearrange, Retire, packed
from bot.service.unit_of_work import serialized
from bot.store import crews

MAX_CHANNELS = 10  # a crew's home is one of them

_MAX_CREWS = MAX_OFFERS - 3  # leaving room for the question's other buttons
_WHO_WILL_READ = (
    "With **Play here too**, everyone who can read this channel will see the crew's books, and results made here will "
    "stay here. So use it only where the players read."
)


async def which_crew(ctx: RequestContext, request: Request, which: WhichCrew) -> StoredQuestion:
    """Store a button for each crew that the request may be for, and return the question that shows them.

    In a channel where no crew plays, **Play here too** is added if the caller runs a crew that could play there.
    """
    offered = which.candidates[:_MAX_CREWS]
    choices = [(crew.id, crew.name, request) for crew in offered]
    advice = []
    not_offered = len(which.candidates) - len(offered) + which.others
    if not_offered:
        advice.append(f"The `crew` option finds the other {not_offered:,}.")

    # Someone who is deleting, editing or retiring a crew is not looking for another place to play.
    if which.elsewhere and not isinstance(request, OpenDeletionForm | Rearrange | Retire):
        run_by_the_caller = [crew for crew in offered if _is_run_by_the_caller(ctx, crew)]
        could_play_here = tuple(crew.id for crew in run_by_the_caller if _why_not_here(ctx, crew) is None)
        if could_play_here:
            add_channel = PlayHere(then=packed(request), among=could_play_here, chosen=len(offered) == 1)
            choices.append((could_play_here[0], "Play here too", add_channel))
            advice.append(_WHO_WILL_READ)  # for a public crew too, since its home may be hidden later
        elif run_by_the_caller and ctx.channels.readers(ctx.here) == "unknown":
            advice.append("To make this one of a crew's channels, first give me View Channel here.")

    question = Refusal(which.cause, advice=" ".join(advice))
    return StoredQuestion(question, await questions.store_offers_for_crews(ctx, choices))


def _is_run_by_the_caller(ctx: RequestContext, crew: Listing) -> bool:
    return level_in(ctx, crew) is Level.WARDEN and not crew.retired


async def play_here(ctx: RequestContext, request: PlayHere) -> Request:
    """Make this channel one of the crew's, asking which crew if need be. Return the request that was waiting."""
    if not request.chosen:
        fitting = [crew for crew in await visible_crews(ctx) if crew.id in request.among]
        choices = [(crew.id, crew.name, replace(request, chosen=True)) for crew in fitting]
        raise StoredQuestion(
            Refusal("Which crew plays here too?"), await questions.store_offers_for_crews(ctx, choices)
        )
    await _add_this_channel(ctx)
    return unpacked(request.then)


@serialized
async def _add_this_channel(ctx: RequestContext) -> None:
    """Everything is checked again here, since the button may be a week old."""
    access = await write_access(ctx, Level.WARDEN)
    crew_id = access.record.id
    listings = {crew.id: crew for crew in await crews.listings(ctx.db, ctx.guild_id, ctx.user.user_id)}
    playing_here = [crew.id for crew in listings.values() if ctx.is_in_a_channel_of(crew)]
    if crew_id in playing_here:
        return
    if playing_here:
        raise Refusal("Another crew plays in this channel by now, so nothing was done.")
    if refusal := _why_not_here(ctx, listings[crew_id]):
        raise refusal
    await ctx.db.commit(crews.add_channel(crew_id, ctx.here.channel_id))


def _why_not_here(ctx: RequestContext, crew: Listing) -> Refusal | None:
    """Return the refusal if this channel cannot become one of the crew's, or None if it can."""
    if 1 + len(crew.channels) >= MAX_CHANNELS:
        return Refusal(f"A crew plays in at most {MAX_CHANNELS} channels.", advice="`/crew edit` can go back to one.")
    if is_safe_for(ctx.channels, crew, ctx.here, ctx.parent_id):
        return None
    if ctx.channels.readers(ctx.here) == "everyone":
        return Refusal("**{}** plays in private, and everyone can read this channel.", crew.name)
    return Refusal("I cannot tell who can read this channel.", advice="Give me View Channel here, and try again.")
