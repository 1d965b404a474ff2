"""Logs to draw a chart from."""

import random

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn
from bot.rules.tables.rows import row_at
from tests.helpers.rules import crew


def campaign(length, seed):
    chance, scores = random.Random(seed), {"debt": 10, "outlaw": 3}
    for number in range(1, length + 1):
        track = chance.choice(list(scores))
        scores[track] = min(max(scores[track] + chance.randint(-2, 3), 0), 20)
        face, events = chance.randint(1, 20), ()
        if face <= scores[track] and chance.random() < 0.6:
            check = Checked(track=track, score=scores[track], faces=(face,), kept=face)
            events = (check, Drawn(track=track, name=row_at(crew(), track, face).name, text="Text"))
        yield Logged(number, Entry(events=events, **scores))


def failed(number, face, *rerolls, track="debt", name="Anxiety", against=10, **entry):
    check = Checked(track=track, score=against, faces=(face,), kept=face)
    rows = [Drawn(track=track, name=name, text="Text", rerolled=reroll) for reroll in (None, *rerolls)]
    return Logged(number, Entry(events=(check, *rows, *entry.pop("events", ())), **entry))


def level_course(length, failing=(), name="Fine"):
    """Debt stays at 10 and Outlaw at 0, and the entries with those numbers fail on a 3."""
    scores = {"debt": 10, "outlaw": 0}
    return [
        failed(number, 3, name=name, **scores) if number in failing else Logged(number, Entry(**scores))
        for number in range(1, length + 1)
    ]
