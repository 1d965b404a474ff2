"""Where every request about a crew is answered, whether it was typed, tapped, or stored behind a question."""

from dataclasses import replace

from bot.delivery import offload, worker_tasks
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.delivery.response import Post
from bot.errors import InDoubt, Unavailable
from bot.rules.actions.checks import Check
from bot.rules.engine.game import Action
from bot.rules.engine.request import Request
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service import requests as rq
from bot.service.access import CrewAccess, Level
from bot.service.context import NoBooks, RequestContext
from bot.service.lookup import NoCrew, NotInCrew, WhichCrew
from bot.service.permissions import own_access, read_access, write_access
from bot.service.registrars import registrars
from bot.service.transfer import exports
from bot.service.use_cases import catches, channels, deletion, play, players, registry, reports, rewind, take_back
from bot.service.use_cases.catches import CatchChanged
from bot.views import crews, house_rules, logbook, notices, odds, one_off, registration, results, row_form, rules_pages
from bot.views.console import console
from bot.views.message import Form, Reply

_ANSWERED_IN_PRIVATE = (
    rq.SecretCheck,
    rq.Export,
    rq.PinConsole,
    rq.OpenRowForm,
    rq.OpenDeletionForm,
    rq.Clarify,
    rq.ReadRules,
)


async def submit(
    interaction: Interaction,
    request: Request,
    crew: str | None = None,
    reason: str | None = None,
    dice: tuple[int, ...] = (),
) -> None:
    """Makes a slash command's request, and sends the answer to Discord."""

    async def work() -> Post | Form:
        ctx = context_of(interaction, crew, reason, dice)
        return await answer(interaction, ctx, request)

    await respond(interaction, work, private=_is_answered_in_private(request))


def _is_answered_in_private(request: Request) -> bool:
    if isinstance(request, rq.OneOff):
        return request.secret
    return isinstance(request, _ANSWERED_IN_PRIVATE)


async def answer(interaction: Interaction, ctx: RequestContext, request: Request) -> Post | Form:
    """Makes the request, and returns the response to it, which the caller still has to send."""
    try:
        reply = await _answer(interaction, ctx, request)
    except (NoBooks, NoCrew, NotInCrew) as error:
        reply = await _without_a_crew(interaction, ctx, request, error)
    return reply if isinstance(reply, Form) else Post(reply)


async def _without_a_crew(
    interaction: Interaction, ctx: RequestContext, request: Request, refusal: Refusal
) -> Reply | Form:
    """Offers what can be done when no one crew fits the request: picking one, registering one, or a one-off roll.

    With no button to add, it raises the refusal. For picking a crew, that is a question with its own buttons.
    """
    buttons = []
    if isinstance(refusal, WhichCrew):
        refusal = await channels.which_crew(ctx, request, refusal)
    elif isinstance(refusal, NoCrew) and (await registrars(ctx)).include_the_caller:
        refusal = Refusal(refusal.cause)  # the button takes the place of its advice
        buttons.append(registration.BUTTON)

    if isinstance(request, Check | rq.SecretCheck):
        check = request.check if isinstance(request, rq.SecretCheck) else request
        is_secret = isinstance(request, rq.SecretCheck)
        names_a_crew = bool(ctx.crew_name or ctx.crew_id)
        if isinstance(refusal, NoBooks) and not names_a_crew:  # as in a DM, where a one-off is all that could be meant
            return one_off.form(check, secret=is_secret, faces=ctx.entered, reason=ctx.reason)
        button = one_off.button(check, secret=is_secret, faces=ctx.entered)
        draft = {"reason": [ctx.reason or ""]}
        buttons.append(interaction.client.drafts.attach(button, draft))

    if not buttons:
        raise refusal from None
    return notices.refused(refusal, *buttons)


async def _answer(interaction: Interaction, ctx: RequestContext, request: Request) -> Reply | Form:
    """Hands the request to its use case, and the result to its view."""
    match request:
        case Action():
            return results.result(await play.act(ctx, request))
        case rq.SecretCheck(check=check):
            return results.secret(await play.roll_in_secret(ctx, check))
        case rq.OneOff():
            reply = results.one_off(play.roll_once(ctx, request), ctx.user.name)
            return replace(reply, private=request.secret)
        case rq.AssignCharacter():
            return results.result(await players.assign_character(ctx, request))
        case rq.AddForPlayer():
            return results.result(await players.add_for_player(ctx, request))
        case rq.WithCatch():
            done = await catches.act_with_catch(ctx, request)
            return notices.catch_changed(done) if isinstance(done, CatchChanged) else results.result(done)
        case rq.AddPlayers():
            return results.result(await players.add_players(ctx, request))
        case rq.RemovePlayer():
            return results.result(await players.remove_player(ctx, request))
        case rq.Undo() | rq.Redo():
            return results.rewound(await rewind.rewind(ctx, request))
        case rq.TakeBack():
            return results.result(await take_back.take_back(ctx, request))
        case rq.Register():
            return results.registered(await registry.register(ctx, request))
        case rq.Rearrange():
            return results.result(await registry.rearrange(ctx, request))
        case rq.Retire():
            return results.result(await registry.retire(ctx, request))
        case rq.Restore():
            return results.result(await registry.restore(ctx, request))
        case rq.Clarify():
            raise await questions.clarify(ctx, request)
        case rq.Show():
            return await show(ctx, await read_access(ctx), request)
        case rq.ReadRules(topic=topic):
            return rules_pages.rules_page(await own_access(ctx), topic, may_show=ctx.can_keep_crews)
        case rq.PlayHere():
            return await _play_here(interaction, ctx, request)
        case rq.Release():
            return results.result(await players.release(ctx, request))
        case rq.Export(format=format):
            source = await exports.to_export(ctx, format)
            return await offload.export(ctx, source, format, interaction.filesize_limit)
        case rq.PinConsole():
            access = await write_access(ctx, Level.WARDEN)
            return await interaction.client.boards.put_up(ctx, access.record)
        case rq.OpenRowForm(table=table, roll=roll):
            access = await write_access(ctx, Level.WARDEN)
            return row_form.row_form(access.record, table, roll, ctx.reason)
        case rq.OpenDeletionForm():
            return crews.deletion_form(await deletion.to_delete(ctx), ctx.reason)
        case rq.Delete(revision=revision):
            crew = await deletion.delete(ctx, revision)
            interaction.client.boards.take_down_old_in(ctx.guild_id)
            interaction.client.background.start(deletion.erase(ctx.services, crew.id))
            return crews.deleted(crew, ctx.user.name, ctx.reason)
    raise TypeError(f"nothing answers {request.key}")


async def _play_here(interaction: Interaction, ctx: RequestContext, request: rq.PlayHere) -> Reply | Form:
    waiting_request = await channels.play_here(ctx, request)
    try:
        return await _answer(interaction, ctx, waiting_request)
    except Unavailable as error:
        if isinstance(error, InDoubt) or ctx.trail.saved:
            raise
        cause = "The crew now plays here too. The bot's database then failed, so the rest was not done."
        raise Refusal(cause, advice="Try that again in a minute.") from error


async def show(ctx: RequestContext, access: CrewAccess, request: rq.Show) -> Reply:
    """Draws the page of the crew's books that the request names."""
    record = access.record
    match request.page:
        case "console":
            return console(await reports.console_data(ctx.services, record))
        case "log":
            return logbook.log_page(await reports.log(ctx, record))
        case "house_rules":
            return house_rules.house_page(record.crew)
        case "odds":
            return odds.odds(record)
        case "chart":
            return await offload.report(ctx, worker_tasks.chart_of, record)
