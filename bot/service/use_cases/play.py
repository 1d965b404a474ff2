"""Taking an action: in the open, in secret, or with no crew at all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.records import StoredOffer
from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.checks import Check
from bot.rules.actions.purse import Shortfall
from bot.rules.actions.quiet import SetSheetAway
from bot.rules.actions.shares import Sharing
from bot.rules.engine.game import Action, Actor, Game, perform
from bot.rules.engine.request import Guard, Offer, Question, Request
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.rewind.undo import is_undoable
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn, Seated
from bot.rules.state.matters import CALLS
from bot.rules.state.seating import Seating
from bot.service import questions
from bot.service.access import CrewAccess, Level
from bot.service.context import DiscordUser, NoBooks, RequestContext
from bot.service.names import apart_from_characters, named_seating
from bot.service.permissions import access_denied, write_access
from bot.service.requests import OneOff
from bot.service.unit_of_work import Receipt, UnitOfWork, entry_for, serialized
from bot.service.use_cases.cooldown import question_about_a_second_check
from bot.service.use_cases.pings import pings_for
from bot.store import crews, people


@dataclass(frozen=True)
class Secret:
    """A check that was rolled in secret. Its entry is not in the ledger, and `reveal` is the button that logs it."""

    crew: Crew
    entry: Entry
    reveal: StoredOffer
    names: Mapping[str, str]


@serialized
async def act(ctx: RequestContext, action: Action) -> Receipt:
    """Run an action and commit it."""
    work = UnitOfWork(ctx, await access_for(ctx, action))
    game = await run_rule(work, action)
    if isinstance(action, Check) and (question := await question_about_a_second_check(ctx, work.access, action)):
        raise await questions.ask(work, question)
    return await save(work, game)


@serialized
async def roll_in_secret(ctx: RequestContext, check: Check) -> Secret:
    """Roll a check without changing the crew, and store a **Reveal** button that makes it with the same dice."""
    access = await access_for(ctx, check)
    if access.level is not Level.WARDEN:
        raise await access_denied(ctx, access, "roll in secret")
    work = UnitOfWork(ctx, access)
    game = await run_rule(work, check)
    entry = entry_for(ctx, check, game.crew, game.events, game.dice)
    open_calls = tuple(call.id for call in access.record.crew.open_matters(CALLS[check.track]))
    reveal = Offer("Reveal", replace(check, again=True, calls=open_calls), _guards_for_revealing(entry, check))
    rolled_by_the_bot = entry.dice[entry.entered :]
    (stored,) = await questions.store_for_caller(work, [reveal], replayed=rolled_by_the_bot)
    return Secret(access.record.crew, entry, stored, game.seating.names)


def roll_once(ctx: RequestContext, one_off: OneOff) -> Entry:
    """Roll a check against a typed score, on a made-up crew that is then thrown away."""
    if ctx.crew_name is not None:
        if not ctx.can_keep_crews:
            raise NoBooks
        raise Refusal("`score` rolls a one-off that no crew is affected by. Leave out either `score` or `crew`.")
    crew = Crew(name="One-off", debt=one_off.score, outlaw=one_off.score)
    game = perform(crew, one_off.check, ctx.dice(), Actor(warden=True))
    return entry_for(ctx, one_off.check, game.crew, game.events, game.dice)


async def access_for(ctx: RequestContext, action: Action) -> CrewAccess:
    """Find the crew, and refuse a caller who may not take that action in it."""
    return await write_access(ctx, Level.PLAYER if action.for_players else Level.WARDEN, action)


async def run_rule(work: UnitOfWork, action: Action, wrap: Callable[[Request], Request] | None = None) -> Game:
    """Run the rule, and return the finished game for `save` to commit.

    If the rule asks a question, its buttons are stored at once and it is raised. `wrap` first turns each answer back
    into the caller's kind of request.
    """
    ctx = work.ctx
    # Someone who plays by the crew's role joins its list of players when they act. There are two exceptions: Away and
    # Back add the caller themselves, and a Who's here form covers only those who were on the list when it was opened.
    if work.access.by_role and not isinstance(action, SetSheetAway | TakeAttendance):
        work.set_seating(work.record.seating.joined_by(work.people.caller.id))
    record = work.record
    seating = await _seating_for(work, action)
    actor = replace(work.access, person=work.people.caller).actor
    try:
        return perform(record.crew, action, ctx.dice(), actor, seating, record.letters)
    except WardenOnly as refusal:
        raise await access_denied(ctx, work.access, refusal.attempt) from None
    except Question as question:
        if wrap:
            question.offers = [replace(offer, request=wrap(offer.request)) for offer in question.offers]
        if isinstance(question, Shortfall) and question.seating != seating:
            # The bill is not paid, but an answer about who shares was given on the way, and must not be asked again.
            work.writes.append(crews.save_seating(record.with_seating(question.seating)))
        raise await questions.ask(work, question) from None


async def _seating_for(work: UnitOfWork, action: Action) -> Seating:
    """Return the crew's seating, with the names of any players whom the action may have to name."""
    record = work.record
    if isinstance(action, Check) and not record.seating.players_away(record.crew):
        return record.seating  # a check names no player when none is away, so the commonest action is spared a read
    seating = await named_seating(work.ctx.db, record)
    caller = work.people.caller
    if caller.id in seating.without_a_character(record.crew) and caller.id not in seating.names:
        # This is the caller's first change in the server, so their name has yet to be stored.
        callers_name = apart_from_characters({caller.id: caller.name}, record.crew)
        return replace(seating, names={**seating.names, **callers_name})
    return seating


async def save(work: UnitOfWork, game: Game, player: DiscordUser | None = None) -> Receipt:
    """Commit what a rule did. If it claimed a character, that goes to `player`, or by default to the caller."""
    _copy_outcome(work, game)
    if game.claimed:
        await _give_character(work, game.claimed, player or work.ctx.user)
    else:
        work.names |= game.seating.names
    offers = questions.add_to_result(work, game.offers)
    pings = await pings_for(work.ctx, work.record, game, work.events)
    receipt = await work.commit(game.action, game.dice)
    return replace(receipt, offers=offers, pings=pings)


def _copy_outcome(work: UnitOfWork, game: Game) -> None:
    """Put the game's crew, letters, seating and events into the unit of work."""
    before = work.record.crew
    if is_undoable(game.action, before, game.crew):
        work.change_undoably(game.crew)
    work.record = replace(work.record, crew=game.crew, letters=game.letters)
    work.set_seating(game.seating)
    work.events = [*game.events, *work.events]  # the rule's events come before any that the use case added
    if isinstance(game.action, Sharing):
        work.sharers = tuple(game.seating.sharing(before))


def _guards_for_revealing(entry: Entry, check: Check) -> list[Guard]:
    """Guard whatever decided a secret check, so that revealing it gives the result that the Warden saw."""
    faces = [roll.kept for roll in entry.all(Checked) if not roll.passed]
    faces += [row.rerolled for row in entry.all(Drawn) if row.rerolled]
    guards = [Guard(on="score", track=check.track)]
    guards += [Guard(on="row", track=check.track, face=face) for face in set(faces)]
    if check.track == "outlaw":
        guards.append(Guard(on="stop"))  # a failed Outlaw Check may replace the bribe or arrest that is open
    return guards


async def _give_character(work: UnitOfWork, character_id: str, user: DiscordUser) -> None:
    """Make the user the character's player. If they are not the caller, this also lets them into the crew."""
    person = await work.people.person(user)
    record = work.record
    members = await people.of_crew(work.ctx.db, record)
    was_added = any(member.id == person.id and member.membership != "not_added" for member in members)
    is_the_caller = user.user_id == work.ctx.user.user_id
    # Callers never add themselves: someone who plays by the role must still lose their place when they lose the role.
    is_a_newcomer = not was_added and not is_the_caller
    if is_a_newcomer:
        work.writes.append(people.add_member(record.id, person.id, warden=False))
        work.set_seating(record.seating.joined_by(person.id))
    if is_a_newcomer or record.played_by.get(character_id) != person.id:
        work.set_seating(work.record.seating.with_claim(character_id, person.id))
        work.events.append(Seated(person=person.id, seat="player", character=record.crew.things[character_id].label))
