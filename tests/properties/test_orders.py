"""A player who copies every bold line onto their sheet, and nothing else, ends up with what the books hold."""

import random
from collections import Counter

from bot.views import results
from tests.properties.campaign import Campaign, anything
from tests.properties.sheets import Sheets, bold_sentences

COPIED_FROM_A_SHEET = ("set_credits", "add_character", "edit_character", "step_stress")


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
