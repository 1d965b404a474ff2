"""No credit is made, lost or kept from a sharer, whoever comes and goes and whatever is taken back."""

import random
from collections import Counter
from dataclasses import replace

from bot.rules.actions.income import ShareOut
from bot.rules.actions.purse import SetCredits, SpendCredits
from bot.rules.actions.quiet import SetSheetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.service.catalog import unpacked
from bot.service.context import DiscordUser
from bot.service.questions import StoredQuestion
from bot.service.requests import AddPlayers, RemovePlayer
from bot.service.use_cases import play, players
from bot.views import results
from tests.properties.campaign import Campaign
from tests.properties.moves import Move
from tests.properties.sheets import Sheets

USERS = [DiscordUser(user_id=10 + n, name=name) for n, name in enumerate(("Kestrel", "Lark", "Merlin"))]
RICH = 1_000_000  # so that no bill falls short


def by_the_rules(script):
    """What everyone has gained, worked out from the ruling alone. Characters' rounding is left to their total."""
    gained, here = Counter(), {"Ada": True, "Brann": True}
    for kind, value, sheets in script:
        sharers = [name for name in here if here[name]] + sheets
        if kind == "attendance":
            here[value[0]] = value[1]
        elif kind == "income":
            gained.update(dict.fromkeys(sharers, value // len(sharers)))
            gained["purse"] += value % len(sharers)
        else:
            owed = max(value - gained["purse"], 0)
            gained["purse"] -= value - owed
            gained.subtract(dict.fromkeys(sharers, owed // len(sharers)))
            gained["rounding"] -= owed % len(sharers)
    return gained


class Table:
    def __init__(self, campaign, rng):
        self.campaign, self.rng, self.script, self.shares = campaign, rng, {}, {}
        self.away = set()
        self.sheets = Sheets({user.name: Counter() for user in USERS})
        self.sheets.copy_from(campaign.record.crew)

    async def come_or_go(self):
        user, ctx = self.rng.choice(USERS), self.campaign.ctx()
        if user.name not in self.shares:
            await players.add_players(ctx, AddPlayers(users=(user,)))
            self.shares[user.name] = None
        elif self.rng.random() < 0.3:
            await players.remove_player(ctx, RemovePlayer(user=user))
            del self.shares[user.name]
            self.away.discard(user.name)
        else:
            self.away ^= {user.name}
            await play.act(replace(ctx, user=user), SetSheetAway(away=user.name in self.away))

    async def attend(self):
        name, here = self.rng.choice(("Brann", "Cole")), self.rng.random() < 0.5
        if any(one.name == name for one in self.campaign.record.crew.characters):
            action = EditCharacter(target=name, away=not here)
        else:
            action, here = AddCharacter(name=name, credits=RICH), True
        if receipt := await self.campaign.make(Move(action)):
            self.script[receipt.logged.number] = "attendance", (name, here), []
            self.sheets.copy_from(receipt.record.crew)

    async def move_credits(self):
        kind, amount = self.rng.choice(("income", "bill")), self.rng.choice((1, 7, 1000, 2501))
        action = ShareOut(amount=amount) if kind == "income" else SpendCredits(amount=amount)
        depends = kind == "income" or amount > self.campaign.record.crew.purse
        here = [name for name in self.shares if name not in self.away]
        undecided = [name for name in here if self.shares[name] is None and depends]
        receipt = await self.campaign.make(Move(action))
        assert (receipt is None) == bool(undecided)
        if undecided:
            asked, counted = self.campaign.refusal, self.rng.random() < 0.6
            assert isinstance(asked, StoredQuestion) and all(name in str(asked) for name in undecided)
            receipt = await self.campaign.make(Move(unpacked(asked.offers[not counted].request)))
            self.shares |= dict.fromkeys(undecided, counted)
        self.script[receipt.logged.number] = kind, amount, [name for name in here if self.shares[name]]
        self.sheets.follow(results.result(receipt))

    def forget_answers(self, new_characters):
        """Cole is unclaimed, so a yes lapses when he appears and a no when he goes."""
        if new_characters:
            self.shares |= {name: None for name, share in self.shares.items() if share == (new_characters > 0)}

    async def take_back(self):
        if self.script and (receipt := await self.campaign.take_back(mistake := self.rng.choice(list(self.script)))):
            del self.script[mistake]
            self.sheets.follow(results.result(receipt))


async def test_everyone_has_what_the_ruling_gives_them(db, seeds):
    on_paper = 0
    for seed in seeds(20):
        rng = random.Random(seed)
        campaign = await Campaign(db, seed).open(rng)
        for name in ("Ada", "Brann"):
            await campaign.make(Move(SetCredits(target=name, amount=RICH)))
        table = Table(campaign, rng)
        for _ in range(30):
            roster_size = len(campaign.record.crew.characters)
            await rng.choice([table.come_or_go, table.attend, table.take_back, *[table.move_credits] * 2])()
            table.forget_answers(len(campaign.record.crew.characters) - roster_size)
            crew, wanted = campaign.record.crew, by_the_rules(table.script.values())
            assert crew.purse == wanted["purse"], seed
            assert all(table.sheets[user.name]["credits"] == wanted[user.name] for user in USERS), seed
            over = [one.credits - RICH - wanted[one.name] for one in crew.characters]
            assert sum(over) == wanted["rounding"] and max(over) <= 0, seed
        on_paper += sum(bool(wanted[user.name]) for user in USERS)
    assert on_paper > 20
