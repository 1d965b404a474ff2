"""If the table answers every question truthfully, no split or bill reaches the wrong people.

The oracle is the table itself, which knows who is really present and whose each character really is.
"""

import random
from collections import Counter
from dataclasses import dataclass

from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.income import ShareOut
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.state.events import Billed, Split
from bot.service import requests as rq
from bot.service.catalog import unpacked
from bot.service.context import DiscordUser
from bot.service.permissions import read_access
from bot.service.questions import StoredQuestion
from bot.service.use_cases import play, players, registry, servers
from bot.service.use_cases.card_data import card_data
from bot.views.buttons import warden_forms
from bot.views.buttons.inputs import ButtonArgs, Inputs
from tests.properties.campaign import Campaign

PLAYERS = ("Kestrel", "Linnet", "Merlin")
SUM = 2520  # any number of shares up to ten divides it
RICH = 1_000_000


@dataclass(eq=False)
class Player:
    user: DiscordUser
    here: bool = True
    answered: bool = False  # the table has answered about them, and no claim has changed since


@dataclass(eq=False)
class Character:
    owner: Player | None  # really. A spare has none
    claimed_by: Player | None  # as the bot was told

    @property
    def here(self):
        return self.owner is None or self.owner.here


class Table:
    def __init__(self, campaign, rng):
        self.campaign, self.rng = campaign, rng
        self.players, self.characters, self.entries = {}, {}, []
        self.role, self.joined, self.counts = 100, 0, Counter()

    async def open(self):
        await registry.register(self.campaign.ctx(), rq.Register(name="Tin Widow", role_id=self.role))
        return self

    async def read(self):
        self.record = (await read_access(self.campaign.ctx())).record
        self.aboard = {one.name: self.characters[one.name] for one in self.record.crew.characters}

    async def act(self, action, player=None):
        return await play.act(self.campaign.ctx(player.user) if player else self.campaign.ctx(), action)

    def claims(self):
        return {(name, character.claimed_by) for name, character in self.aboard.items()}

    def has_claimed(self, player):
        return any(character.claimed_by is player for character in self.aboard.values())

    def with_own_share(self):
        owners = [character.owner for character in self.aboard.values()]
        return {name for name, player in self.players.items() if player.here and player not in owners}

    async def step(self):
        steps = [self.join, self.come_or_go, self.add, self.claim, self.release, self.give, self.die, self.rewind] * 3
        step = self.rng.choice([*steps, self.whos_here, self.whos_here, self.swap_the_role, self.leave])
        before = self.claims()
        player = self.rng.choice([*self.players.values()] or [None])
        name = self.rng.choice([*self.aboard] or [None])
        await (step if player else self.join)(player, name)
        await self.read()
        if before != self.claims():
            for player in self.players.values():
                player.answered = False
        for character in self.record.crew.characters:
            if character.away == self.aboard[character.name].here:
                await self.act(SetAway(target=character.name, away=not character.away))
        await self.read()

    async def join(self, *_):
        if not (absent := [name for name in PLAYERS if name not in self.players]):
            return
        self.joined += 1
        roles = self.rng.choice([(), (), (self.role,)])
        player = self.players[absent[0]] = Player(DiscordUser(user_id=10 + self.joined, name=absent[0], role_ids=roles))
        if roles:
            await self.act(SetSheetAway(away=False), player)
        else:
            await players.add_players(self.campaign.ctx(), rq.AddPlayers(users=(player.user,)))

    async def come_or_go(self, player, _):
        player.here = not player.here
        if not self.has_claimed(player):
            await self.act(SetSheetAway(away=not player.here), player)

    async def add(self, player, _):
        if len(self.aboard) == 5:
            return
        sheet = AddCharacter(name=f"Character {len(self.characters)}", credits=RICH)
        owner, claimed_by = self.rng.choice([(player, player), (player, player), (player, None), (None, None)])
        if claimed_by and not self.has_claimed(player):
            receipt = await self.act(sheet, player)
        elif claimed_by:
            receipt = await self.assign(sheet, player)
        else:
            receipt = await self.act(sheet)
        self.characters[sheet.name] = Character(owner, claimed_by)
        self.entries.append(receipt.logged.number)

    async def assign(self, sheet, player):
        player.user = DiscordUser(
            user_id=player.user.user_id, name=player.user.name
        )  # being named seats them, role or not
        return await players.assign_character(self.campaign.ctx(), rq.AssignCharacter(sheet=sheet, player=player.user))

    async def claim(self, player, name):
        if name and not self.aboard[name].claimed_by:
            await self.act(EditCharacter(target=name, claim=True), player)
            self.characters[name] = Character(player, player)

    async def release(self, player, name):
        if name and (claimant := self.aboard[name].claimed_by) in self.players.values():
            (character,) = (one for one in self.record.crew.characters if one.name == name)
            await players.release(self.campaign.ctx(claimant.user), rq.Release(character=character.id))
            self.characters[name] = Character(self.rng.choice((claimant, player, None)), None)

    async def give(self, player, name):
        if name and self.aboard[name].claimed_by is not player:
            await self.assign(EditCharacter(target=name), player)
            self.characters[name] = Character(player, player)

    async def die(self, _, name):
        if name:
            receipt = await self.act(RemoveCharacter(target=name, fate="died", credits="lost"))
            self.entries.append(receipt.logged.number)

    async def rewind(self, *_):
        if self.entries and self.rng.random() < 0.4:
            await self.campaign.take_back(self.rng.choice(self.entries))
        else:
            await self.campaign.step(self.rng.choice((rq.Undo(), rq.Undo(), rq.Redo())))

    async def swap_the_role(self, *_):
        self.role += 1
        await registry.rearrange(self.campaign.ctx(), rq.Rearrange(edit=EditCrew(), role_id=self.role))
        for player in [player for player in self.players.values() if player.user.role_ids]:
            self.lose(player, unclaims=False)

    async def leave(self, player, _):
        if self.rng.random() < 0.5:
            await servers.erase_caller(self.campaign.ctx(player.user))
            self.lose(player, unclaims=True)
        elif not player.user.role_ids:
            user = DiscordUser(user_id=player.user.user_id, name=player.user.name)
            await players.remove_player(self.campaign.ctx(), rq.RemovePlayer(user=user))
            self.lose(player, unclaims=True)

    def lose(self, player, *, unclaims):
        del self.players[player.user.name]
        for character in self.characters.values():
            if character.owner is player:
                character.owner = None
            if character.claimed_by is player and unclaims:
                character.claimed_by = None

    async def whos_here(self, *_, ticking=()):
        """The Warden ticks those players, and leaves the rest of the form as it opened."""
        ctx = self.campaign.ctx()
        form = warden_forms.attendance_form(await card_data(ctx, await read_access(ctx)), None)
        ticked = [option.value for option in form.fields[0].options if option.chosen or option.label in ticking]
        await self.campaign.act_unless_refused(
            warden_forms.take_attendance(Inputs(ButtonArgs(detail=form.detail), {"here": ticked}))
        )

    async def pay(self):
        """Returns the receipt of a split or a bill, with every question on the way answered truthfully."""
        purse = self.record.crew.purse
        action = self.rng.choice((ShareOut(amount=SUM), SpendCredits(amount=purse + SUM, crew_bill=True)))
        while True:
            try:
                return await self.act(action)
            except StoredQuestion as question:
                asked, split, roster_only, _ = set(question.quoted), *question.offers
            assert all(self.players[name].here and not self.players[name].answered for name in asked), "needless"
            self.counts["questions"] += 1
            sharing = asked & self.with_own_share()
            if sharing and sharing != asked:
                await self.whos_here(ticking=sharing)
                asked = sharing
            else:
                action = unpacked((split if sharing else roster_only).request)
            for name in asked:
                self.players[name].answered = True

    async def check_a_payout(self):
        characters = {name for name, character in self.aboard.items() if character.here}
        if not characters:
            return  # with no roster the table splits its own credits
        before = {one.name: one.credits for one in self.record.crew.characters}
        receipt = await self.pay()
        entry = receipt.logged.entry
        people = [person for split in entry.all(Split) for person in split.players]
        people += [part.person for bill in entry.all(Billed) for part in bill.parts]
        assert {receipt.names[person] for person in people} == self.with_own_share()
        share = SUM // (len(characters) + len(people))
        moved = {one.name: abs(one.credits - before[one.name]) for one in receipt.record.crew.characters}
        assert moved == {name: share if name in characters else 0 for name in before}
        self.counts["payouts"] += 1
        await self.campaign.step(rq.Undo())  # so that the next undo reaches the roster


async def test_no_split_or_bill_reaches_the_wrong_people(db, seeds):
    counts = Counter()
    for seed in seeds(40):
        table = await Table(Campaign(db, seed), random.Random(seed)).open()
        await table.read()
        for _ in range(25):
            await table.step()
            if table.rng.random() < 0.5:
                await table.check_a_payout()
        counts += table.counts
    assert counts["payouts"] > 150 and counts["questions"] > 50, counts
