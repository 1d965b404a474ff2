"""Letting people into a crew, and out of it."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.records import CrewMember
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.engine.request import Offer, Question, Request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import still_open
from bot.rules.state.events import Seated
from bot.service import questions
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.lookup import belongs
from bot.service.permissions import access_denied, read_access, write_access
from bot.service.requests import AddPlayers, AssignCharacter, Release, RemovePlayer
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases import play
from bot.store import people


@serialized
async def add_players(ctx: RequestContext, request: AddPlayers) -> Receipt:
    access = await write_access(ctx, Level.WARDEN)
    work, members = UnitOfWork(ctx, access), await people.of_crew(ctx.db, access.record)
    memberships = {member.id: member.membership for member in members}
    includes_the_caller = any(user.user_id == ctx.user.user_id for user in request.users)
    if request.membership == "player" and includes_the_caller and not request.sure:
        await _ask_the_only_warden(work, members, Offer("Step down", replace(request, sure=True)))
    for user in request.users:
        person = await work.people.person(user)
        was = memberships.get(person.id, "not_added")
        wanted = request.membership or ("player" if was == "not_added" else was)
        if wanted != was:
            work.seat(person, warden=wanted == "warden")
    if not work.events:
        raise Refusal("Already in the crew: {}.", ", ".join(user.name for user in request.users))
    return await work.commit(request)


@serialized
async def remove_player(ctx: RequestContext, request: RemovePlayer) -> Receipt:
    user, leaving = request.user, request.user.user_id == ctx.user.user_id
    access = await (read_access(ctx, may_change=partial(belongs, ctx)) if leaving else write_access(ctx, Level.WARDEN))
    record, work = access.record, UnitOfWork(ctx, access)
    person, members = await work.people.person(user), await people.of_crew(ctx.db, record)
    by_role = record.role_id in user.role_ids
    is_a_warden = any(member.id == person.id and member.membership == "warden" for member in members)
    if person.id not in record.players and not is_a_warden:
        advice = "They play through the crew's role, and stay in until they lose it." if by_role else ""
        raise Refusal("**{}** was never added to **{}**.", user.name, record.crew.name, advice=advice)
    if leaving and not request.sure:
        await _ask_the_only_warden(work, members, Offer("Leave anyway", replace(request, sure=True)))
    work.writes.append(people.unseat(record.id, person.id))
    seat: Literal["by_role", "as_admin", "none"] = "by_role" if by_role else "as_admin" if user.admin else "none"
    # Whoever holds the crew's role can go on playing, so their characters stay theirs.
    work.reseat(record.seating.without_players([person.id]) if by_role else record.seating.left_by(person.id))
    work.events.append(Seated(person=person.id, seat=seat))
    return await work.commit(request)


@serialized
async def assign_character(ctx: RequestContext, request: AssignCharacter) -> Receipt:
    access = await play.access_for(ctx, request.sheet)
    if access.level is not Level.WARDEN and request.player.user_id != ctx.user.user_id:
        raise await access_denied(ctx, access, "say who plays a character")

    def wrap(sheet: Request) -> AssignCharacter:
        assert isinstance(sheet, AddCharacter | EditCharacter)
        return replace(request, sheet=sheet)

    work = UnitOfWork(ctx, access)
    return await play.save(work, await play.decide(work, replace(request.sheet, claim=True), wrap), request.player)


@serialized
async def release(ctx: RequestContext, request: Release) -> Receipt:
    """The character stays on the roster, for anyone to claim."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.PLAYER))
    character = still_open(work.record.crew.characters, request.character)
    if work.record.played_by.get(character.id) != work.people.caller.id:
        raise Stale("You do not play **{}**.", character.name)
    if work.access.by_role:
        work.reseat(work.record.seating.joined_by(work.people.caller.id))
    work.reseat(work.record.seating.without_claims([character.id]))
    work.events.append(Seated(person=work.people.caller.id, seat="released", character=character.name))
    return await work.commit(request)


async def _ask_the_only_warden(work: UnitOfWork, members: list[CrewMember], sure: Offer) -> None:
    if [member.user_id for member in members if member.membership == "warden"] == [work.ctx.user.user_id]:
        question = Question(
            "You are the only Warden of **{}**, and without one only a server admin can run it.",
            work.record.crew.name,
            advice="To hand it over, first make someone else a Warden with `/player add`.",
            offers=[sure],
        )
        raise await questions.ask(work, question)
