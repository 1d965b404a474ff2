"""Crews made in memory, and actions run on them with scripted dice."""

import random

import pytest

from bot.records import CrewRecord, Home
from bot.rules.actions.house import EditRow
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.engine.request import Question
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Remarked
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Character, Condition, Contractor

WARDEN, PLAYER = Actor(warden=True, player=False), Actor()
_ids = random.Random(0)


class NoRolls:
    """Hands out ids, and fails the test if a rule rolls a die that was not scripted."""

    def randint(self, low, high):
        assert high > 100, f"an unscripted d{high}"
        return _ids.randint(low, high)


def crew(*conditions, **fields):
    held = [Condition(id=f"c{n}", kind=kind) for n, kind in enumerate(conditions)]
    return Crew(**{"name": "Tin Widow", "conditions": held} | fields)


def character(name, **fields):
    return Character(id=name.lower(), name=name, **fields)


def contractor(name, salary=1500, loyalty=30):
    return Contractor(id=name.lower(), name=name, salary=salary, loyalty=loyalty)


def seated(*states):
    """Players with no character, each "away" or else here with that share."""
    players = {f"p{n}": Player(away=True) if state == "away" else Player(share=state) for n, state in enumerate(states)}
    return Seating(players, names={person: person.upper() for person in players})


def do(before, action, *faces, by=WARDEN, among=None):
    return perform(before, action, Dice(NoRolls(), replayed=faces), by, among)


def after(before, action, *faces, **table):
    return do(before, action, *faces, **table).crew


def as_entry(outcome):
    scores = {"debt": outcome.crew.debt, "outlaw": outcome.crew.outlaw}
    return Entry(action=outcome.action.logged(), events=outcome.events, **scores)


def as_record(books, **fields):
    return CrewRecord("crew", 1, Home(1), books, **fields)


def events_of(outcome, kind):
    return [event for event in outcome.events if isinstance(event, kind)]


def drawn(outcome):
    return [event.name for event in events_of(outcome, Drawn)]


def kinds(things):
    return [thing.kind for thing in things]


def each(subject, field):
    return [getattr(one, field) for one in subject.characters]


def asked(before, action, *faces, **table):
    """The answers to the question that the action raises, by label. No die may be rolled first."""
    with pytest.raises(Question) as question:
        do(before, action, *faces, **table)
    return {offer.label: offer.request for offer in question.value.offers}


PLAYS_A = Actor(own=frozenset("a"), others=frozenset("b"))
TRIO = crew(purse=100, characters=[character("A", credits=50), character("B"), character("C")])
FULL = crew(
    debt=20,
    outlaw=20,
    purse=7,
    characters=[character("A", credits=100), character("B", stress=9, min_stress=3, credits=50)],
    contractors=[contractor("Bo"), contractor("Cy")],
)


def holding(purse, *balances, **fields):
    return crew(
        purse=purse,
        characters=[character(name, credits=n) for name, n in zip("ABCDEFGH", balances, strict=False)],
        **fields,
    )


def labels(subject):
    return [matter.label for matter in subject.matters]


def only(game, kind):
    (event,) = events_of(game, kind)
    return event


def row_edit(table, roll, name, effect):
    return EditRow(table=table, roll=roll, name=name, text="Text", effect=effect)


NO_CHAIN = after(crew(), row_edit("debt", 18, "Dead End", None))
EARLY_CHAIN = after(NO_CHAIN, row_edit("debt", 2, "Twist", "consolidation"))


def remarks(game):
    return [event.remark for event in events_of(game, Remarked)]


def lockout(port):
    return Condition(id=port.lower(), kind="lockout", note=port)


def money(subject):
    return subject.purse, each(subject, "credits")
