"""Taking an action: now, after a tap, in secret, or with no crew at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.checks import Check, check_name
from bot.rules.crew import Crew, still_open
from bot.rules.dice import Dice, random_id
from bot.rules.model import Score
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.things import Thing
from bot.rules.turn import Action, Actor, Offer, Outcome, Question, Request, perform
from bot.service.call import Call
from bot.service.draft import Draft, Receipt, in_turn
from bot.service.seats import Level, Seat, active_seat, turned_away
from bot.store import offers
from bot.store.crews import Account
from bot.store.database import Write
from bot.store.documents import Entry
from bot.store.offers import Held

ECHO = 30  # seconds in which a second check is taken for two people answering one call
OFFER_LIFE = 7 * 24 * 3600

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Secret:
    crew: Crew
    entry: Entry
    reveal: Offer


class _Against(Request):
    score: Score


@in_turn
async def act(call: Call, action: Action, faces: Faces = ()) -> Receipt:
    return await _act(call, await seat_for(call, action), action, Dice(call.books.chance, faces))


@in_turn
async def roll(call: Call, check: Check, faces: Faces = ()) -> Receipt:
    seat, dice = await seat_for(call, check), Dice(call.books.chance, faces)
    outcome = await decide(call, seat, check, dice)
    last = seat.account.debt_checked_at if check.track == "debt" else seat.account.outlaw_checked_at
    if seat.level is Level.PLAYER and last is not None and 0 <= call.books.clock() - last < ECHO:
        again = Offer(random_id(call.books.chance), "Roll again", check)
        await _hold(call, seat, [again], faces)
        message = f"The crew's last {check_name(check.track)} was moments ago, so this one was not rolled. "
        raise Question(message + "Is it really a second check?", offers=[again])
    return await record(Draft(call, seat), check, outcome, dice)


@in_turn
async def roll_in_secret(call: Call, check: Check, faces: Faces = ()) -> Secret:
    seat, dice = await seat_for(call, check), Dice(call.books.chance, faces)
    if seat.level is not Level.WARDEN:
        raise await turned_away(call, seat, "roll in secret")
    outcome = await decide(call, seat, check, dice)
    reveal = Offer(random_id(call.books.chance), "Reveal", check)
    await _hold(call, seat, [reveal], faces, replayed=tuple(dice.faces[len(faces) :]))
    return Secret(seat.account.crew, _unlogged(call, outcome, dice), reveal)


def roll_against(call: Call, check: Check, score: int, faces: Faces = ()) -> Entry:
    """A one-off: the result is shown and nothing is stored."""
    if call.crew_name is not None:
        raise Refusal("`score` rolls a one-off that no crew is affected by. Leave out either `score` or `crew`.")
    crew, dice = Crew(name="One-off").but(**{check.track: _Against(score=score).score}), Dice(call.books.chance, faces)
    return _unlogged(call, perform(crew, check, dice, Actor(warden=True)), dice)


@in_turn
async def take_offer(call: Call, offer_id: str) -> Receipt:
    held = await offers.find(call.db, call.guild_id, offer_id, call.books.clock())
    if held is None:
        raise Refusal("That button has expired, so nothing changed. `/log` shows where things stand.")
    call = replace(call, crew_id=held.crew_id, reason=held.reason)
    seat = await seat_for(call, held.action)
    if held.person_id is not None and (seat.person is None or seat.person.id != held.person_id):
        raise Refusal("That button is for whoever ran the command. Run it yourself to get your own.")
    if held.revision != seat.account.revision:
        raise Refusal("The crew's books have changed since, so that button no longer applies. `/log` shows how.")
    return await _act(call, seat, held.action, Dice(call.books.chance, held.entered, held.replayed))


async def open_thing(call: Call, thing_id: str, needs: Level) -> tuple[Account, Thing]:
    """Before a form or a choice is shown. Whatever is then submitted is checked again."""
    account = (await active_seat(call, needs)).account
    return account, still_open(account.crew.open_things, thing_id)


async def seat_for(call: Call, action: Action) -> Seat:
    return await active_seat(call, Level.PLAYER if action.for_players else Level.WARDEN)


async def decide(call: Call, seat: Seat, action: Action, dice: Dice) -> Outcome:
    try:
        return perform(seat.account.crew, action, dice, seat.actor)
    except WardenOnly as refusal:
        raise await turned_away(call, seat, refusal.deed) from None
    except Question as question:
        await _hold(call, seat, question.offers, dice.entered)
        raise


async def record(draft: Draft, action: Action, outcome: Outcome, dice: Dice) -> Receipt:
    account = draft.account
    if action.amends and not outcome.events and not draft.events:
        raise Refusal("That would change nothing. Give the option you want to change, with its new value.")
    nothing_to_undo = action.amends and outcome.crew.rewound_to(account.crew) == outcome.crew
    draft.play(outcome.crew, undoable=action.undoable and not nothing_to_undo)
    draft.events[:0] = outcome.events
    for offer in outcome.offers:
        draft.writes.append(_held(draft.call, offer, Held(account.id, account.revision + 1, None, offer.action)))
    return replace(await draft.commit(outcome.title, dice), offers=outcome.offers)


async def _act(call: Call, seat: Seat, action: Action, dice: Dice) -> Receipt:
    return await record(Draft(call, seat), action, await decide(call, seat, action, dice), dice)


async def _hold(call: Call, seat: Seat, waiting: Sequence[Offer], entered: Faces, replayed: Faces = ()) -> None:
    draft, account = Draft(call, seat), seat.account
    terms = account.id, account.revision, draft.author.id
    holds = [_held(call, offer, Held(*terms, offer.action, call.reason, entered, replayed)) for offer in waiting]
    await call.db.commit(*draft.introductions, *holds)


def _held(call: Call, offer: Offer, held: Held) -> Write:
    return offers.hold(offer.id, held, call.books.clock() + OFFER_LIFE)


def _unlogged(call: Call, outcome: Outcome, dice: Dice) -> Entry:
    return Entry(
        title=outcome.title,
        reason=call.reason,
        dice=tuple(dice.faces),
        entered=len(dice.entered),
        events=outcome.events,
    )
