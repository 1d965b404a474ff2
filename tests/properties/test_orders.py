"""A player who copies every bold line onto their sheet, and nothing else, ends up with what the books hold."""

import random
from collections import Counter

from bot.rules.actions.purse import GiveCredits
from bot.service.requests import Redo, Undo
from bot.views import results
from tests.properties.campaign import Campaign
from tests.properties.moves import NAMES, Move, random_move
from tests.properties.sheets import Sheets, bold_sentences

COPIED_FROM_A_SHEET = ("set_credits", "add_character", "edit_character", "step_stress")


async def anything(table, rng, subject):
    roll, record = rng.random(), table.record
    if roll < 0.2:
        return await table.take_back(max(record.revision - rng.randrange(10), 5))
    if roll < 0.4:
        return await table.step(rng.choice((Undo(), Undo(), Redo())))
    if roll < 0.43 and record.crew.characters:
        giver = rng.choice(record.crew.characters).id
        return await table.make(Move(GiveCredits(giver=giver, target=rng.choice((*NAMES, "purse")), amount=200)))
    return await table.make(random_move(rng, subject))


async def test_sheets_that_follow_the_bold_lines_agree_with_the_books(db, seeds):
    followed = Counter()
    for seed in seeds(30):
        rng, sheets, books = random.Random(seed), Sheets(), Sheets()
        table = await Campaign(db, seed).open(rng)
        sheets.copy_from(table.record.crew)
        for _ in range(40):
            if not (receipt := await anything(table, rng, ("money", "stress", "staff")[seed % 3])):
                continue
            key, reply = receipt.logged.entry.key, results.result(receipt)
            if key in COPIED_FROM_A_SHEET:
                sheets.copy_from(receipt.record.crew)
            sheets.follow(reply)
            books.clear()
            books.copy_from(receipt.record.crew)
            assert {name: sheets.get(name) for name in books} == books, (seed, key, bold_sentences(reply))
            followed[key] += 1
    assert min(followed[key] for key in ("undo", "redo", "take_back", "spend_credits", "check")) > 5, followed
