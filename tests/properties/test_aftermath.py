"""A take back accounts for all that its entry did: each effect is reversed, or a later entry is named as keeping it."""

import random
import re
from collections import Counter
from functools import partial

from bot.rules.actions.house import SetHouseRules
from bot.rules.state.crew import Crew
from bot.views import results
from tests.properties.campaign import Campaign
from tests.properties.moves import SUBJECTS, Move, move_on_paper, random_move
from tests.properties.sheets import FIELDS, Sheets
from tests.properties.twins import twin


def figures(crew):
    """Every number in the books, and how many there are of each open thing."""
    found = Counter(debt=crew.debt, outlaw=crew.outlaw, purse=crew.purse)
    for character in crew.characters:
        found.update({(character.name, field): getattr(character, field) for field in FIELDS})
    found.update(thing.label for thing in crew.open_in_pieces)
    return found


def difference(start, script, taken_back, up_to):
    """What that entry accounts for in the books after entry `up_to`, by playing afresh with it and without."""
    so_far = {number: step for number, step in script.items() if number <= up_to}
    with_it = twin(start, so_far.values())
    without = twin(start, [step for number, step in so_far.items() if number != taken_back])
    if not (isinstance(with_it, Crew) and isinstance(without, Crew)):
        return None
    found = figures(with_it)
    found.subtract(figures(without))
    return found


async def played(table, next_move, moves):
    script, replies = {}, []
    for _ in range(moves):
        move = next_move()
        if receipt := await table.make(move):
            script[receipt.logged.number] = move, receipt.logged.entry
            replies.append(results.result(receipt))
    return script, replies


def pick_an_entry(rng, script):
    numbers = [number for number, (move, _) in script.items() if not move.action.quiet]
    return rng.choice(numbers[: len(numbers) // 2 + 1]) if numbers else None


async def test_what_is_not_reversed_is_said_to_stay_with_the_entry_that_keeps_it(db, seeds):
    stayed = 0
    for seed in seeds(75):
        rng = random.Random(seed)
        table = await Campaign(db, seed).open(rng)
        start = table.record.crew
        script, _ = await played(table, partial(random_move, rng, SUBJECTS[seed % 4]), 10)
        number = pick_an_entry(rng, script)
        if not (number and (receipt := await table.take_back(number))):
            continue
        text = results.result(receipt).embed.text
        assert text, "a bare title"
        after = {later: difference(start, script, number, later) for later in script if later >= number}
        if None in after.values():
            continue
        named = {int(found) for found in re.findall(r"#(\d+)", text)}
        aboard = {character.name for character in receipt.record.crew.characters}
        for figure, effect in after[number].items():
            went_with_its_character = isinstance(figure, tuple) and script[number][1].key.endswith("_character")
            if (
                effect
                and not (went_with_its_character and (figure[0] not in aboard or effect < 0))
                and after[max(after)][figure] != effect
            ):
                steps = zip(after.values(), list(after.items())[1:], strict=False)
                keepers = {later for before, (later, now) in steps if before[figure] != now[figure]}
                assert named & keepers, (figure, keepers, text)
                stayed += 1
    assert stayed > 10


async def test_with_credits_untracked_the_sheets_end_as_a_twins_would(db, seeds):
    differed = 0
    for seed in seeds(60):
        rng = random.Random(seed)
        table, other = [await Campaign(db, seed).open(random.Random(seed)) for _ in range(2)]
        sheets, twins_sheets = Sheets(), Sheets()
        for campaign, kept in ((table, sheets), (other, twins_sheets)):
            await campaign.make(Move(SetHouseRules(changes={"track_credits": False})))
            kept.update({name: Counter() for name in ("Ada", "Brann", "Cole")})
        script, replies = await played(table, partial(move_on_paper, rng), 8)
        number = pick_an_entry(rng, script)
        if not (number and (receipt := await table.take_back(number))):
            continue
        for reply in replies:
            sheets.follow(reply)
        before = {name: sheet["credits"] for name, sheet in sheets.items()}
        sheets.follow(results.result(receipt))
        for later, (move, entry) in script.items():
            if later != number and (repeated := await other.make(move, entered=entry.dice)):
                twins_sheets.follow(results.result(repeated))
        for character in receipt.record.crew.characters:
            assert sheets[character.name]["credits"] == twins_sheets[character.name]["credits"], character.name
            differed += sheets[character.name]["credits"] != before[character.name]
    assert differed > 40
