"""The recap and the wiki page tell what happened in the order of the log, at a live table and by post."""

import random
import re

from bot.rules.refusal import Refusal
from bot.views.wiki import as_markdown
from tests.helpers.table import DAY, HOUR
from tests.properties.moves import random_move


async def play(books, rng):
    """Each entry's reason is its own number, which is how it is found again in the text."""
    gaps = rng.choice(([60], [60, 60, 60, DAY], [7 * HOUR, DAY]))
    subjects = rng.sample(("debt", "law", "staff"), 2)
    for _ in range(50):
        books.services.clock.now += rng.choice(gaps)
        move = random_move(rng, rng.choice(subjects))
        try:
            await books.do(move.action, *move.faces, reason=f"Entry{await books.last() + 1}x")
        except Refusal:
            continue


def numbers_told(text):
    return [int(number) for number in re.findall(r"Entry(\d+)x", text)]


async def whole_recap(books):
    """Every page of every recap, with Earlier followed to the start. The first page of each has its newest evening."""
    told, last = [], await books.last()
    while last:
        pages = [await books.recap(1, last)]
        while "Next" in pages[-1].labels:
            pages.append(await books.recap(len(pages) + 1, last))
        told = [number for page in pages for number in numbers_told(page.body)] + told
        earlier = [control for control in pages[0].reply.controls if control.label == "Earlier"]
        last = int(earlier[0].custom_id.split(":")[2]) if earlier else None
    return told


async def test_what_is_told_is_in_the_order_of_the_log(books, seeds):
    told = 0
    for seed in seeds(12):
        books.guild += 1
        await books.aboard(debt=17, outlaw=16, credits=9000)
        await play(books, random.Random(seed))
        in_the_wiki = numbers_told(await books.read_log(lambda crew, log: "".join(as_markdown(crew, log))))
        in_the_recap = await whole_recap(books)
        assert in_the_wiki == sorted(in_the_wiki)
        assert in_the_recap == in_the_wiki
        told += len(in_the_wiki)
    assert told > 200
