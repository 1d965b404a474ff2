"""Letting people into a crew, and out of it."""

from dataclasses import replace
from functools import partial

from bot.records import CrewMember
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.engine.request import Offer, Question, Request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.rules.state.events import Seated
from bot.service import questions
from bot.service.access import Level
from bot.service.context import DiscordUser, RequestContext
from bot.service.lookup import belongs
from bot.service.permissions import access_denied, read_access, write_access
from bot.service.requests import AddForPlayer, AddPlayers, AssignCharacter, Release, RemovePlayer
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases import play
from bot.store import people


@serialized
async def add_players(ctx: RequestContext, request: AddPlayers) -> Receipt:
    """Let people into the crew, or change them from player to Warden or back."""
    access = await write_access(ctx, Level.WARDEN)
    work = UnitOfWork(ctx, access)
    members = await people.of_crew(ctx.db, access.record)
    memberships = {member.id: member.membership for member in members}
    includes_the_caller = any(user.user_id == ctx.user.user_id for user in request.users)
    if request.membership == "player" and includes_the_caller and not request.sure:
        await _confirm_if_the_only_warden(work, members, Offer("Step down", replace(request, sure=True)))
    for user in request.users:
        person = await work.people.person(user)
        current = memberships.get(person.id, "not_added")
        is_new = current == "not_added"
        is_changing = request.membership is not None and request.membership != current
        if is_new or is_changing:
            work.add_member(person, warden=request.membership == "warden")
    if not work.events:
        raise Refusal("Already in the crew: {}.", ", ".join(user.name for user in request.users))
    return await work.commit(request)


@serialized
async def remove_player(ctx: RequestContext, request: RemovePlayer) -> Receipt:
    """Remove a player or a Warden, and free their characters unless they can still play through the crew's role.

    The Warden may remove anyone. Anyone may remove themselves, even from a retired crew, but the only Warden is first
    asked to confirm.
    """
    user = request.user
    is_leaving = user.user_id == ctx.user.user_id
    if is_leaving:
        access = await read_access(ctx, may_change=partial(belongs, ctx))
    else:
        access = await write_access(ctx, Level.WARDEN)
    record = access.record
    work = UnitOfWork(ctx, access)
    person = await work.people.person(user)
    members = await people.of_crew(ctx.db, record)

    has_the_role = record.role_id in user.role_ids
    is_a_warden = any(member.id == person.id and member.membership == "warden" for member in members)
    if person.id not in record.players and not is_a_warden:
        advice = "They play through the crew's role, and stay in until they lose it." if has_the_role else ""
        raise Refusal("**{}** was never added to **{}**.", user.name, record.crew.name, advice=advice)
    if is_leaving and not request.sure:
        await _confirm_if_the_only_warden(work, members, Offer("Leave anyway", replace(request, sure=True)))

    work.writes.append(people.remove_member(record.id, person.id))
    if has_the_role:
        # They can go on playing, so their characters stay theirs.
        work.set_seating(record.seating.without_players([person.id]))
        work.events.append(Seated(person=person.id, seat="by_role"))
    else:
        work.set_seating(record.seating.left_by(person.id))
        work.events.append(Seated(person=person.id, seat="as_admin" if user.admin else "none"))
    return await work.commit(request)


@serialized
async def assign_character(ctx: RequestContext, request: AssignCharacter) -> Receipt:
    """Add or edit a character, and give it a player. Only the Warden may name someone other than themselves."""
    access = await play.access_for(ctx, request.sheet)
    if access.level is not Level.WARDEN and request.player.user_id != ctx.user.user_id:
        raise await access_denied(ctx, access, "say who plays a character")

    def wrap(sheet: Request) -> AssignCharacter:
        assert isinstance(sheet, AddCharacter | EditCharacter)
        return replace(request, sheet=sheet)

    work = UnitOfWork(ctx, access)
    game = await play.run_rule(work, replace(request.sheet, claim=True), wrap)
    return await play.save(work, game, request.player)


@serialized
async def add_for_player(ctx: RequestContext, request: AddForPlayer) -> Receipt:
    """Add a character whom that member of the crew plays, or whom nobody does."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    game = await play.run_rule(work, replace(request.sheet, claim=request.person is not None))
    if request.person is None:
        game.claimed = None  # an admin who plays would otherwise be given their first character
        return await play.save(work, game)
    for member in await people.of_crew(ctx.db, work.record):
        if member.id == request.person:
            return await play.save(work, game, DiscordUser(user_id=member.user_id, name=member.name))
    raise Refusal("That player has left the crew since the form was opened.")


@serialized
async def release(ctx: RequestContext, request: Release) -> Receipt:
    """End the caller's claim on a character, who stays on the roster for anyone to claim."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.PLAYER))
    character = still_open(work.record.crew.characters, request.character)
    if work.record.played_by.get(character.id) != work.people.caller.id:
        raise Stale("You do not play **{}**.", character.name)
    if work.access.by_role:
        work.set_seating(work.record.seating.joined_by(work.people.caller.id))
    work.set_seating(work.record.seating.without_claims([character.id]))
    work.events.append(Seated(person=work.people.caller.id, seat="released", character=character.name))
    return await work.commit(request)


async def _confirm_if_the_only_warden(work: UnitOfWork, members: list[CrewMember], go_ahead: Offer) -> None:
    """If the caller is the crew's only Warden, raise a question whose one button is `go_ahead`."""
    wardens = [member.user_id for member in members if member.membership == "warden"]
    if wardens != [work.ctx.user.user_id]:
        return
    question = Question(
        "You are the only Warden of **{}**, and without one only a server admin can run it.",
        work.record.crew.name,
        advice="To hand it over, first make someone else a Warden with `/player add`.",
        offers=[go_ahead],
    )
    raise await questions.ask(work, question)
