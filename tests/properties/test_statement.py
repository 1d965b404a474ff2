"""The statement and the chart give the figures of a twin crew that made only the entries that stand."""

import random
from collections import Counter

from bot.rules.actions import debt, income, jobs, outlaw
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.refusal import Refusal
from bot.rules.state.events import Checked
from bot.service.requests import Redo, Undo
from bot.service.story.statement import Statement
from bot.service.story.what_stands import what_stands
from bot.store import ledger
from tests.helpers.table import HOUR
from tests.properties.campaign import Campaign
from tests.properties.moves import move_for_the_statement


class SameVerdicts(Dice):
    """A take back leaves every later verdict as it was."""

    def __init__(self, entry):
        super().__init__(random.Random(str(entry)), replayed=entry.dice)
        self.scores = [check.score for check in entry.all(Checked)]

    def number_to_beat(self, target):
        return self.scores.pop(0) if self.scores else target


def count_by_playing(crew, opened_at, script):
    """Play the moves on a new crew, and count what happens to it. Nothing here reads an entry's changes."""
    figures = Counter(evenings=1)  # the crew's characters were added on the first
    scores, creditors, dead, last_at, told = {}, [], [], opened_at, True
    used = {"debt": [], "outlaw": []}  # every score that was rolled against, or that play moved
    paid_in_full = False
    for number, (move, entry, at) in sorted(script.items()):
        action, before = move.action, crew
        game = perform(crew, action, SameVerdicts(entry), Actor(warden=True, player=False))
        crew = game.crew
        scores[number] = crew.debt, crew.outlaw
        corrects_a_score = isinstance(action, debt.SetDebt | outlaw.SetOutlaw)
        for track in used:
            if before.score(track) != crew.score(track) and not corrects_a_score:
                used[track].append(before.score(track))
            if any(isinstance(event, Checked) and event.track == track for event in game.events):
                used[track] += [before.score(track), crew.score(track)]

        if at - last_at >= 6 * HOUR:
            told = False
        last_at = at
        # A corrected score is told even if a take back has left it nothing to change.
        if not told and (crew != before or corrects_a_score or not action.bookkeeping):
            figures["evenings"] += 1
            told = True
        finishes_a_job = isinstance(action, jobs.PayJob | jobs.ShadowJob)
        figures["jobs"] += finishes_a_job
        figures["failed_jobs"] += isinstance(action, jobs.FailJob)
        if finishes_a_job or isinstance(action, income.Payday):
            figures["paydays"] += 1000 * sum(entry.dice)
        for check in (event for event in game.events if isinstance(event, Checked)):
            figures["checks"] += 1
            figures["failed_checks"] += check.kept <= check.score
        if crew.creditor != before.creditor:
            creditors.append(crew.creditor)
        if getattr(action, "fate", None) == "died":
            dead.append(action.target)
        if crew.debt != before.debt:
            paid_in_full = crew.debt == 0 and not isinstance(action, debt.SetDebt)
    peaks = {track: max([crew.score(track), *used[track]]) for track in used}
    counts = {name: figures[name] for name in ("evenings", "jobs", "failed_jobs", "paydays", "checks", "failed_checks")}
    return scores, counts | {"peaks": peaks, "creditors": creditors, "dead": dead, "paid_in_full": paid_in_full}


async def one_campaign(db, seed):
    """Returns how many standing entries the ledger has at other scores than the twin's, or None if there is no twin."""
    rng = random.Random(seed)
    table = Campaign(db, seed)
    now = opened_at = 1_800_000_000
    table.services.clock = lambda: now
    await table.open(rng)
    start, script = table.record.crew, {}
    for _ in range(60):
        now += rng.choice((60, 60, 60, 60, 4 * HOUR, 6 * HOUR, 200 * HOUR))
        roll = rng.random()
        if roll < 0.15 and script:
            await table.take_back(rng.choice(list(script)[-8:]))
        elif roll < 0.25:
            await table.step(rng.choice((Undo(), Undo(), Redo())))
        elif receipt := await table.make(move := move_for_the_statement(rng)):
            script[receipt.logged.number] = move, receipt.logged.entry, now

    log = await ledger.between(db, table.record.id, 1, table.record.revision)
    if any(logged.undone and logged.number < min(script) for logged in log):
        return None  # undo went back past the start of the script
    standing = {number: step for number, step in script.items() if not log[number - 1].undone}
    try:
        scores, wanted = count_by_playing(start, opened_at, standing)
    except Refusal:
        return None  # a typed name has come to mean two things

    statement, told = Statement(), {}
    for logged in what_stands(log):
        statement.count(logged.entry)
        told[logged.number] = logged.entry.debt, logged.entry.outlaw
    statement.close(table.record.crew)
    assert {number: told[number] for number in told if number >= min(script)} == scores
    assert (statement.paid_on_evening is not None) == wanted.pop("paid_in_full")
    assert {name: getattr(statement, name) for name in wanted} == wanted
    return sum((log[number - 1].entry.debt, log[number - 1].entry.outlaw) != scores[number] for number in scores)


async def test_the_figures_are_those_of_a_twin_that_made_only_what_stands(db, seeds):
    restated = [await one_campaign(db, seed) for seed in seeds(25)]
    compared = [count for count in restated if count is not None]
    assert len(compared) > 0.7 * len(restated) and sum(compared) > len(compared)
