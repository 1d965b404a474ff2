"""Each evening is told as the books stood when it ended, whatever is taken back afterwards."""

import random
import re

from bot.service.story.evenings import Reversal, is_story
from bot.service.use_cases import recaps
from bot.store import ledger
from bot.views.words import sentences
from bot.views.words.clauses import clauses
from tests.helpers.table import Clock
from tests.properties.campaign import Campaign, anything
from tests.properties.moves import SUBJECTS


async def play_an_evening(table, rng, subject):
    """What a scribe at the table would have noted: the scores before and after, and the log as it was left."""
    before = table.record
    for _ in range(12):
        await anything(table, rng, subject)
    log = await ledger.between(table.services.db, before.id, 1, table.record.revision)
    return before, table.record, {one.number: one for one in log}


async def test_an_evening_keeps_its_own_standing_and_tells_what_stood(db, seeds):
    reversals = 0
    for seed in seeds(15):
        rng, table = random.Random(seed), Campaign(db, seed)
        table.services.clock = clock = Clock()
        await table.open(rng)
        noted, was = [], {}
        for _ in range(4):
            clock.now += 7 * 86400
            noted.append(await play_an_evening(table, rng, SUBJECTS[seed % len(SUBJECTS)]))
        for before, after, log in noted:
            found = await recaps.recap(table.ctx(), table.record, after.revision)
            own = [one for one in found.evenings if one.entries[0].number > before.revision]
            told = [each for one in own for each in one.parts]
            scenes = [scene for scene in told if not isinstance(scene, Reversal)]
            stood = {n for n, one in log.items() if n > before.revision and not one.undone and is_story(one.entry)}
            assert {one.number for scene in scenes for one in scene if is_story(one.entry)} == stood, seed
            flipped = {n for n, one in was.items() if one.undone != log[n].undone and is_story(one.entry)}
            assert flipped <= {one.number for one in told if isinstance(one, Reversal)}, seed
            for evening in own:
                assert evening.standing("debt") == (before.crew.debt, after.crew.debt), seed
                assert evening.standing("outlaw") == (before.crew.outlaw, after.crew.outlaw), seed
                for line in sentences.lines(evening, found.rewound_entries):
                    assert re.fullmatch(r"[A-Z*].*[.*)]", line) and not re.search("None|→|  ", line), line
            assert all(clauses(one.entry, answers_earlier_clause=False) for scene in scenes for one in scene), seed
            was, reversals = log, reversals + len(flipped)
    assert reversals > 10
