"""One crew on a real database, played through the service."""

import itertools
import random
from dataclasses import replace

from bot.rules.actions.purse import GiveCredits
from bot.rules.actions.roster import AddCharacter
from bot.rules.refusal import Refusal
from bot.service.context import DiscordUser, Services
from bot.service.requests import AddPlayers, AssignCharacter, Redo, Register, TakeBack, Undo
from bot.service.use_cases import play, players, registry, rewind, take_back
from tests.helpers.service import ADMIN, context
from tests.properties.moves import ADAS_ID, NAMES, Move, random_move

PLAYER = DiscordUser(user_id=2, name="Player")
_guilds = itertools.count(1)


class Loaded(random.Random):
    """Its next d20s are `faces`."""

    faces = ()
    next_id = None

    def randint(self, low, high):
        if high > 100 and self.next_id:
            given, self.next_id = self.next_id, None
            return int(given, 16)
        if high == 20 and self.faces:
            face, *self.faces = self.faces
            return face
        return super().randint(low, high)


class Campaign:
    def __init__(self, db, seed):
        self.services, self.guild = Services(db, Loaded(seed)), next(_guilds)

    def ctx(self, user=ADMIN):
        return replace(context(self.services, self.guild), user=user)

    async def open(self, rng):
        standing = {"debt": rng.choice((2, 4, 17, 17)), "outlaw": rng.choice((2, 6, 18))}
        await registry.register(self.ctx(), Register(name="Tin Widow", **standing))
        await players.add_players(self.ctx(), AddPlayers(users=(PLAYER,)))
        self.services.chance.next_id = ADAS_ID
        await play.act(self.ctx(), AddCharacter(name="Ada", credits=1000, stress=8))
        brann = AssignCharacter(sheet=AddCharacter(name="Brann", credits=500), player=PLAYER)
        self.record = (await players.assign_character(self.ctx(), brann)).record
        return self

    async def make(self, move, entered=()):
        """Its receipt, or None if it was refused."""
        self.services.chance.faces = move.faces
        ctx = replace(self.ctx(PLAYER if move.by_player else ADMIN), entered=entered)
        return await self._unless_refused(play.act(ctx, move.action))

    async def act_unless_refused(self, action):
        return await self.make(Move(action))

    async def take_back(self, number):
        return await self._unless_refused(take_back.take_back(self.ctx(), TakeBack(entry=number)))

    async def step(self, undo_or_redo):
        async def receipt():
            return (await rewind.rewind(self.ctx(), undo_or_redo)).receipt

        return await self._unless_refused(receipt())

    async def _unless_refused(self, change):
        try:
            receipt = await change
        except Refusal as refusal:
            self.refusal = refusal
            return None
        self.record = receipt.record
        return receipt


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
