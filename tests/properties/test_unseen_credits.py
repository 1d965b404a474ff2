"""Characters' sheets hold credits that the books do not. Whatever is rewound, the bold lines keep them right."""

import random
import re
from collections import Counter

import pytest

from bot.rules.actions.income import ShareOut
from bot.rules.actions.purse import AddCredits, SpendCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.refusal import Refusal
from bot.rules.state.events import Rewound
from bot.service.requests import Redo, TakeBack, Undo
from bot.store import ledger
from tests.helpers.rewinds import reversed_by
from tests.helpers.steps import FINAL_NOTICE, UNTRACKED

NAMES = ("Ada", "Brann")
ON_PAPER = 50_000  # what each sheet starts with, which the books never hear of


def by_the_rules(steps):
    """What each sheet should hold after those steps. Every amount divides by two."""
    sheets, away = Counter(dict.fromkeys(NAMES, ON_PAPER)), set()
    for step in steps:
        here = [name for name in NAMES if name not in away]
        match step:
            case EditCharacter():
                (away.add if step.away else away.discard)(step.target)
            case AddCredits():
                sheets[step.target] += step.amount
            case SpendCredits(target=str(name)):
                sheets[name] -= step.amount
            case SpendCredits():
                sheets.subtract(dict.fromkeys(here, step.amount // len(here)))
            case ShareOut():
                sheets.update(dict.fromkeys(here, step.amount // len(here)))
            case _:
                sheets.subtract({name: sheets[name] for name in here})
    return sheets


def follow(sheets, said, lost):
    """Carries out the orders, and returns whose credits must be worked out. `lost` is what the reversed entry took."""
    to_work_out = set()
    here = [name for name in NAMES if not re.search(rf"{name} (is|was) away, and is left out", said.body)]
    for order in said.orders:
        named = [name for name in NAMES if name in order] or here
        if " out their credits" in order:
            to_work_out.update(name for name in NAMES if name in order or "Everyone" in order)
        elif "loses all their credits" in order:
            sheets.subtract({name: sheets[name] for name in named})
        elif re.search("credits (they lost|that they put back)", order):
            sheets.update({name: lost[name] for name in named})
        elif step := re.search(r"(gain|put|pay|take)s? ([\d,]+)cr", order):
            amount = int(step[2].replace(",", "")) * (1 if step[1] in ("gain", "put") else -1)
            sheets.update(dict.fromkeys(named, amount))
    return to_work_out


def random_step(rng, is_tracked):
    who, amount = rng.choice(NAMES), rng.choice((400, 1000, 3000))
    steps = [ShareOut(amount=amount), SpendCredits(amount=amount, target=who, from_sheets=is_tracked)]
    if is_tracked:
        return rng.choice(
            [*steps, SpendCredits(amount=amount, from_sheets=True), AddCredits(amount=amount, target=who)]
        )
    return rng.choice([*steps, FINAL_NOTICE, EditCharacter(target="Brann", away=rng.random() < 0.6)])


@pytest.mark.parametrize("is_tracked", [True, False], ids=["paid from sheets", "credits untracked"])
async def test_a_sheet_that_follows_the_orders_holds_what_the_rules_give_it(books, seeds, is_tracked):
    exact_rewinds = 0
    for seed in seeds(20):
        rng, books.guild = random.Random(seed), books.guild + 1
        await books.aboard(debt=17)
        await books.play(*([] if is_tracked else [UNTRACKED]))
        sheets, script, lost_in = by_the_rules([]), {}, {}
        for turn in range(16):
            step = random_step(rng, is_tracked)
            if turn > 6 and script:
                older = TakeBack(entry=rng.choice(list(script)))
                step = rng.choice([step, older, older, older, Undo(), Redo()])
            try:
                said = await books.play(step)
            except Refusal:
                continue
            record = await books.record()
            log = await ledger.between(books.services.db, record.id, 1, record.revision)
            rewound = log[-1].entry.first(Rewound)
            if rewound is None:
                script[record.revision] = step
            elif rewound.number not in lost_in:
                break  # undo has gone back past the first step

            before = sheets.copy()
            to_work_out = follow(sheets, said, lost_in[reversed_by(rewound)] if rewound else None)
            wanted = by_the_rules(one for number, one in script.items() if not log[number - 1].undone)
            for name in to_work_out:
                sheets[name] = wanted[name]
            assert sheets == wanted, said
            assert all(one.credits <= sheets[one.name] for one in record.crew.characters if is_tracked)
            lost_in[record.revision] = {name: before[name] - sheets[name] for name in NAMES}
            exact_rewinds += bool(rewound) and not to_work_out and sheets != before
    assert exact_rewinds > 30
