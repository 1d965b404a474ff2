"""After a take back the books are those of a twin crew that never made the entry. Otherwise it is refused."""

import json
import random
import re
from collections import Counter

from bot.rules.state.model import to_data
from bot.service.requests import Undo
from tests.properties.campaign import Campaign
from tests.properties.moves import SUBJECTS, random_move
from tests.properties.twins import DIVERGED, REFUSED, twin


def books(crew):
    """Without ids or order."""
    names = {one.id: one.name for one in crew.contractors}

    def bare(value):
        if isinstance(value, dict):
            return {key: bare(item) for key, item in value.items() if key != "id"}
        return sorted(map(bare, value), key=json.dumps) if isinstance(value, list) else names.get(value, value)

    return bare(to_data(crew))


async def one_campaign(db, seed):
    """Play and take backs take turns, so later ones meet earlier ones. Yields how each went."""
    rng = random.Random(seed)
    table = await Campaign(db, seed).open(rng)
    start, script = table.record.crew, {}
    for _ in range(3):
        for _ in range(8):
            move = random_move(rng, SUBJECTS[seed % len(SUBJECTS)])
            if receipt := await table.make(move):
                script[receipt.logged.number] = move, receipt.logged.entry
        mistakes = [
            number for number, (move, _) in script.items() if not move.action.quiet and "house" not in move.action.key
        ]
        for mistake in rng.sample(mistakes, min(len(mistakes), 3)):
            before, story = table.record.crew, f"seed {seed}, #{mistake} of {[(n, s[0]) for n, s in script.items()]}"
            wanted = twin(start, [step for number, step in script.items() if number != mistake])
            taken = await table.take_back(mistake)
            if not taken:
                assert wanted in (REFUSED, DIVERGED), f"{table.refusal}: {story}"
                assert set(map(int, re.findall(r"#(\d+)", str(table.refusal)))) - {mistake}, table.refusal
                yield REFUSED
                continue
            assert wanted != REFUSED, story
            assert wanted == DIVERGED or books(taken.record.crew) == books(wanted), story
            if wanted == DIVERGED or rng.random() < 0.3:
                assert (await table.step(Undo())).record.crew == before, story
            else:
                del script[mistake]
            yield DIVERGED if wanted == DIVERGED else "taken"


async def test_the_books_are_those_of_a_twin_that_skipped_the_entry(db, seeds):
    went = Counter([verdict for seed in seeds(50) async for verdict in one_campaign(db, seed)])
    assert went["taken"] > 250 and went[REFUSED] > 20, went
