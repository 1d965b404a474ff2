"""Taking an action: in the open, in secret, or with no crew at all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.records import StoredOffer
from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.checks import Check, check_name
from bot.rules.actions.purse import Shortfall
from bot.rules.actions.quiet import SetSheetAway
from bot.rules.actions.shares import Sharing
from bot.rules.engine.game import Action, Actor, Game, perform
from bot.rules.engine.request import Guard, Offer, Question, Request
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn, Seated
from bot.rules.state.matters import CALLS
from bot.rules.state.seating import Seating
from bot.rules.undo import is_undoable
from bot.service import questions
from bot.service.access import CrewAccess, Level
from bot.service.context import DiscordUser, NoBooks, RequestContext
from bot.service.names import apart_from_characters, named_seating
from bot.service.permissions import access_denied, write_access
from bot.service.requests import OneOff
from bot.service.unit_of_work import Receipt, UnitOfWork, entry_for, serialized
from bot.service.use_cases.pings import pings_for
from bot.store import crews, people

COOLDOWN = 30  # seconds in which a player's second check is taken for two people answering one call


@dataclass(frozen=True)
class Secret:
    crew: Crew
    entry: Entry
    reveal: StoredOffer
    names: Mapping[str, str]


@serialized
async def act(ctx: RequestContext, action: Action) -> Receipt:
    work = UnitOfWork(ctx, await access_for(ctx, action))
    game = await decide(work, action)
    if isinstance(action, Check) and _is_within_the_cooldown(ctx, work.access, action):
        again = Offer("Roll again", replace(action, again=True), [Guard(on="last_check", track=action.track)])
        cause = f"The crew's last {check_name(action.track)} was moments ago, so this one was not rolled."
        raise await questions.ask(work, Question(cause, advice="Is it really a second check?", offers=[again]))
    return await save(work, game)


@serialized
async def roll_in_secret(ctx: RequestContext, check: Check) -> Secret:
    access = await access_for(ctx, check)
    if access.level is not Level.WARDEN:
        raise await access_denied(ctx, access, "roll in secret")
    work = UnitOfWork(ctx, access)
    game = await decide(work, check)
    entry = entry_for(ctx, check, game.crew, game.events, game.dice)
    calls = tuple(call.id for call in access.record.crew.waiting(CALLS[check.track]))
    reveal = Offer("Reveal", replace(check, again=True, calls=calls), _what_decided(entry, check))
    (stored,) = await questions.store_for_caller(work, [reveal], replayed=entry.dice[entry.entered :])
    return Secret(access.record.crew, entry, stored, game.seating.names)


def roll_once(ctx: RequestContext, one_off: OneOff) -> Entry:
    if ctx.crew_name is not None and not ctx.has_books:
        raise NoBooks
    if ctx.crew_name is not None:
        raise Refusal("`score` rolls a one-off that no crew is affected by. Leave out either `score` or `crew`.")
    crew = Crew(name="One-off", debt=one_off.score, outlaw=one_off.score)
    game = perform(crew, one_off.check, ctx.dice(), Actor(warden=True))
    return entry_for(ctx, one_off.check, game.crew, game.events, game.dice)


async def access_for(ctx: RequestContext, action: Action) -> CrewAccess:
    return await write_access(ctx, Level.PLAYER if action.for_players else Level.WARDEN)


async def decide(work: UnitOfWork, action: Action, wrap: Callable[[Request], Request] | None = None) -> Game:
    """Run the rule. If it asks a question, `wrap` turns each answer back into the caller's kind of request."""
    ctx = work.ctx
    # Away and Back list the caller themselves, and a Who's here form holds only those who were listed before.
    if work.access.by_role and not isinstance(action, SetSheetAway | TakeAttendance):
        work.reseat(work.record.seating.joined_by(work.people.caller.id))
    record, seating = work.record, await _seating(work, action)
    actor = replace(work.access, person=work.people.caller).actor
    try:
        return perform(record.crew, action, ctx.dice(), actor, seating, record.letters)
    except WardenOnly as refusal:
        raise await access_denied(ctx, work.access, refusal.attempt) from None
    except Question as question:
        if wrap:
            question.offers = [replace(offer, request=wrap(offer.request)) for offer in question.offers]
        if isinstance(question, Shortfall) and question.seating != seating:
            work.writes.append(crews.save_seating(record.with_seating(question.seating)))
        raise await questions.ask(work, question) from None


async def _seating(work: UnitOfWork, action: Action) -> Seating:
    record, caller = work.record, work.people.caller
    if isinstance(action, Check) and not record.seating.away(record.crew):
        return record.seating  # the commonest action names no player then, so it is spared a read
    seating = await named_seating(work.ctx.db, record)
    if caller.id in seating.names or caller.id not in seating.without_a_character(record.crew):
        return seating
    # This is the caller's first change in the server, so their name has yet to be stored.
    return replace(seating, names={**seating.names, **apart_from_characters({caller.id: caller.name}, record.crew)})


async def save(work: UnitOfWork, game: Game, player: DiscordUser | None = None) -> Receipt:
    """`player` gets the character that the action claimed, if that is not the caller."""
    before = work.record.crew
    if is_undoable(game.action, before, game.crew):
        work.play(game.crew)
    work.record = replace(work.record, crew=game.crew, letters=game.letters)
    work.reseat(game.seating)
    work.events[:0] = game.events
    if isinstance(game.action, Sharing):
        work.sharers = tuple(game.seating.sharing(before))
    if game.claimed:
        await _give_character(work, game.claimed, player or work.ctx.user)
    else:
        work.names |= game.seating.names
    offered = questions.for_a_result(work.ctx, work.record, game.offers)
    work.writes += [write for _, write in offered]
    pings = await pings_for(work.ctx, work.record, game)
    receipt = await work.commit(game.action, game.dice)
    return replace(receipt, offers=tuple(offer for offer, _ in offered), pings=pings)


def _is_within_the_cooldown(ctx: RequestContext, access: CrewAccess, check: Check) -> bool:
    last = access.record.checked_at.get(check.track)
    if check.again or not access.plays or last is None or access.record.crew.waiting(CALLS[check.track]):
        return False
    return 0 <= ctx.services.clock() - last < COOLDOWN


def _what_decided(entry: Entry, check: Check) -> list[Guard]:
    """The score, each row that came up, and for an Outlaw Check the stop that it would replace."""
    faces = [roll.kept for roll in entry.all(Checked) if not roll.passed]
    faces += [row.rerolled for row in entry.all(Drawn) if row.rerolled]
    guards = [Guard(on="score", track=check.track)]
    guards += [Guard(on="row", track=check.track, face=face) for face in set(faces)]
    return [*guards, Guard(on="stop")] if check.track == "outlaw" else guards


async def _give_character(work: UnitOfWork, character_id: str, user: DiscordUser) -> None:
    """Naming someone else as a character's player also lets them into the crew."""
    person, record = await work.people.person(user), work.record
    seated = any(
        member.id == person.id and member.membership != "not_added"
        for member in await people.of_crew(work.ctx.db, record)
    )
    # Whoever is in by a role and claims a character must still be able to lose their place with the role.
    newcomer = not seated and user.user_id != work.ctx.user.user_id
    if newcomer:
        work.writes.append(people.seat(record.id, person.id, warden=False))
        work.reseat(record.seating.joined_by(person.id))
    if newcomer or record.played_by.get(character_id) != person.id:
        work.reseat(work.record.seating.with_claim(character_id, person.id))
        work.events.append(Seated(person=person.id, seat="player", character=record.crew.things[character_id].label))
