"""A player on paper starts with Ada's figures and follows the bold lines. Their sheet always agrees with her books."""

import random
import re
from collections import Counter

import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.roster import AddCharacter
from bot.rules.refusal import Refusal
from bot.rules.state.events import Rewound
from bot.service.requests import AssignCharacter, Redo, TakeBack, Undo
from bot.service.use_cases import reports
from tests.helpers.rewinds import reversed_by
from tests.helpers.steps import ANXIETY, FINAL_NOTICE, LOCKDOWN
from tests.helpers.without_discord import LEE, SAM

FIGURES = ("credits", "stress", "min_stress")
TO_LEE = r"(?:Everyone|Anyone not on the roster|Lee|Ada and Lee each)"
PAYDAY = (Payday(), 3, 3)


class Twin:
    """Lee's sheet. Lee remembers what each entry did to it, and knows nothing that the results do not say."""

    def __init__(self, start):
        self.start = Counter(start)
        self.sheet = Counter(start)
        self.did = {}  # by entry: how far it moved each figure
        self.orders = {}  # by entry: what it told Lee
        self.standing = set()
        self.worked_out = 0

    def follow(self, number, said, rewound):
        before = self.sheet.copy()
        if rewound is None:
            self.orders[number] = said.orders
            self.standing.add(number)
        else:
            for other, is_undone in rewound.undone.items():
                (self.standing.discard if is_undone else self.standing.add)(other)
        for order in said.orders:
            follow(self.sheet, order, self.did[reversed_by(rewound)] if rewound else None)
        for line in said.lines:
            if again := re.match(rf"\*\*{TO_LEE} works? out their (Stress|credits) again", line):
                self.work_out(again[1].lower(), line)
        self.did[number] = {figure: self.sheet[figure] - before[figure] for figure in FIGURES}
        if rewound and rewound.direction == "redo":
            self.did[rewound.number] = self.did[number]

    def work_out(self, figure, line):
        """From the first entry that the line names, Lee applies only those that it says count."""
        named = numbers_in(line)
        counting = numbers_in(" ".join(re.findall(r"(?:with #\d+|(?:#\d+(?:, | and )?)+ still counts?)", line)))
        sheet = self.start.copy()
        for number, orders in self.orders.items():
            if number in counting or (number < min(named) and number in self.standing):
                for order in orders:
                    follow(sheet, order, None)
        self.sheet[figure] = sheet[figure]
        self.worked_out += 1


def numbers_in(text):
    return {int(number) for number in re.findall(r"#(\d+)", text)}


def follow(sheet, order, earlier):
    """Carries out one bold order. `earlier` is what the entry that it reverses did to this sheet."""
    if rest := re.search(r"Stress above (\d+) (?:falls|lowers it) to", order):
        sheet["stress"] = min(sheet["stress"], max(int(rest[1]), sheet["min_stress"]))
    elif not re.match(TO_LEE, order) or "Health" in order or " out their " in order:
        pass
    elif "Minimum Stress" in order:
        sheet["min_stress"] += -1 if "lowers" in order else 1
        if "with it" in order:
            sheet["stress"] -= earlier["stress"]
        elif "Stress too" in order:
            sheet["stress"] = max(sheet["stress"], sheet["min_stress"])
    elif re.search("(gains|takes that) 1 Stress|1 Stress off puts it back", order):
        sheet["stress"] += -1 if "takes that" in order else 1
    elif "Stress" in order:
        sheet["stress"] -= earlier["stress"]
    elif "loses all their credits" in order:
        sheet["credits"] = 0
    elif amount := re.search(r"(gain|pay|take)s? ([\d,]+)cr", order):
        sheet["credits"] += int(amount[2].replace(",", "")) * (1 if amount[1] == "gain" else -1)
    else:
        assert re.search("credits (they lost|that they put back)", order), order
        sheet["credits"] -= earlier["credits"]


class Twins:
    """Ada is on the roster, and Lee has a share on paper."""

    def __init__(self, books):
        self.books = books

    async def open(self, stress=2):
        await self.books.open(LEE, debt=17)
        await self.books.do(AssignCharacter(sheet=AddCharacter(name="Ada", stress=stress), player=SAM))
        await self.books.answer(Payday(), "Split 2 ways", 3, 3)
        self.twin = Twin(await self.adas_figures())
        return self

    async def adas_figures(self):
        (ada,) = (await self.books.crew()).characters
        return {figure: getattr(ada, figure) for figure in FIGURES}

    async def play(self, step):
        try:
            said = await self.books.play(step)
        except Refusal:
            return
        record = await self.books.record()
        receipt = await reports.entry(self.books.ctx(), record, record.revision)
        self.twin.follow(record.revision, said, receipt.logged.entry.first(Rewound))
        assert {figure: self.twin.sheet[figure] for figure in FIGURES} == await self.adas_figures(), said


def steps_about(figure):
    if figure == "credits":
        return [PAYDAY, (Payday(), 5, 5), FINAL_NOTICE, FINAL_NOTICE, SpendCredits(amount=1000, crew_bill=True)]
    return [ANXIETY, ANXIETY, LOCKDOWN, StartLeave(port_class="S"), (FinishLeave(), 20)]


@pytest.mark.parametrize("figure", ["credits", "stress"])
async def test_the_twin_agrees_through_take_backs_and_their_undos_and_redos(books, seeds, figure):
    rewinds = worked_out = 0
    for seed in seeds(40):
        rng = random.Random(seed)
        books.guild += 1
        table = await Twins(books).open(stress=rng.choice((2, 2, 3, 6)))
        for _ in range(7):
            await table.play(rng.choice([*steps_about(figure), AddOutlaw(amount=1)]))
        for _ in range(10):
            standing = sorted(table.twin.standing & table.twin.orders.keys())
            # With nothing standing, an undo could reach the entries from before the twin's first figures.
            back = [*[TakeBack(entry=rng.choice(standing))] * 3, Undo(), Undo()] if standing else []
            await table.play(rng.choice([*back, Redo(), rng.choice(steps_about(figure))]))
        rewinds += len(table.twin.did) - len(table.twin.orders)
        worked_out += table.twin.worked_out
    assert 5 < worked_out < rewinds / 2, "both kinds of order were tried, and most are plain steps"
