"""Taking back an entry that nothing rests on changes nothing else, whatever was tapped, undone and redone since."""

import random
from dataclasses import replace

from bot.rules.actions.checks import Check
from bot.rules.actions.income import Payday
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.quiet import SetAway, StepStress
from bot.rules.actions.roster import EditCharacter
from bot.service.requests import Redo, Undo
from tests.properties.campaign import Campaign
from tests.properties.moves import Move


async def tap_act_or_rewind(table, rng, floor):
    who, roll = rng.choice(("Ada", "Brann")), rng.random()
    if roll < 0.5:
        taps = StepStress(target=who, by=rng.choice((-1, 1))), SetAway(target=who, away=rng.random() < 0.5)
        await table.make(Move(rng.choice(taps)))
    elif roll < 0.75:
        edits = (
            EditCharacter(target=who, away=rng.random() < 0.5),
            EditCharacter(target=who, stress=rng.choice((4, 20))),
        )
        check = Move(Check(track="debt", again=True), (rng.choice((3, 7)),))
        await table.make(rng.choice((check, Move(Payday()), *map(Move, edits))))
    elif roll < 0.92 and table.record.undo_at != floor:
        await table.step(Undo())
    else:
        await table.step(Redo())


async def test_taking_back_a_note_leaves_the_rest_of_the_books_alone(db, seeds):
    for seed in seeds(60):
        rng = random.Random(seed)
        table = await Campaign(db, seed).open(rng)
        note = (await table.make(Move(AddNote(note="A mistake")))).logged.number
        for _ in range(16):
            await tap_act_or_rewind(table, rng, floor=note)
        before = table.record.crew
        assert await table.take_back(note), (seed, table.refusal)
        assert table.record.crew == replace(before, matters=()), seed
