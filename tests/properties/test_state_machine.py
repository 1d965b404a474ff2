"""Any sequence of actions, on a real database: what must always hold, holds."""

import asyncio
import random
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import URL

from bot.rules.actions import (
    checks,
    contractors,
    creditor,
    debt,
    house,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    quiet,
    rewards,
    roster,
    unnamed,
    warden,
)
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal
from bot.rules.state.events import Billed, Drawn, Split
from bot.rules.state.model import PORT_CLASSES
from bot.rules.state.things import CONDITIONS, REWARDS
from bot.rules.tables.rows import EFFECTS
from bot.service.catalog import unpacked
from bot.service.context import Services
from bot.service.questions import StoredQuestion
from bot.service.requests import Redo, Register, TakeBack, Undo
from bot.service.transfer.audit import audit
from bot.service.transfer.crew_file import entries_in, read_crew_file
from bot.service.use_cases import play, registry
from bot.service.use_cases.reports import ConsoleData
from bot.service.use_cases.rewind import rewind
from bot.service.use_cases.take_back import take_back
from bot.store import ledger
from bot.store.database import Database
from bot.store.documents import load_entry
from bot.views import results
from bot.views.console import console
from bot.views.pages import MAX_SECTION
from tests.helpers.service import context, exported, record_of

tracks, scores, steps = st.sampled_from(["debt", "outlaw"]), st.integers(0, 20), st.integers(1, 4)
amounts, flags = st.integers(1, 9000), st.booleans()
names = st.sampled_from(["Vasquez", "Äther", "[x](y)", "_" * 60, "船", "{0}"])
keys = st.sampled_from([None, "janitor", "pears"])
ANSWERS = (
    contractors.PaySalary,
    contractors.RollForAll,
    jobs.PayJob,
    lasting.FightOff,
    lasting.Free,
    lasting.ReplaceGear,
    law.Escape,
    law.PayNow,
    law.TakeTicket,
    law.PayBribe,
    law.RefuseBribe,
    law.Surrender,
    law.ResistArrest,
    leave.FinishLeave,
    rewards.UseReward,
)


def maybe(values):
    return st.none() | values


def builds(kind, /, **arguments):
    return st.fixed_dictionaries(arguments).map(lambda given: kind(**given))


CHECKS = builds(checks.Check, track=tracks, edge=st.sampled_from([None, "advantage", "disadvantage"]))
COMMANDS = st.one_of(
    builds(checks.CallCheck, track=tracks, reason=maybe(names)),
    builds(debt.AddDebt, amount=steps, force=flags),
    builds(debt.ReduceDebt, amount=steps),
    builds(debt.SetDebt, value=scores),
    builds(debt.Borrow, loan=st.sampled_from(["cash", "repair"])),
    builds(outlaw.AddOutlaw, amount=steps),
    builds(outlaw.ReduceOutlaw, amount=steps),
    builds(outlaw.TakeOutlaw, favor=st.just("fuel")),
    builds(roster.AddCharacter, name=names, stress=maybe(scores), min_stress=maybe(scores)),
    builds(roster.EditCharacter, target=names, new_name=maybe(names), min_stress=maybe(scores), away=maybe(flags)),
    builds(roster.RemoveCharacter, target=names, credits=st.just("purse")),
    builds(income.Payday),
    builds(income.ShareOut, amount=amounts, from_purse=flags),
    builds(lasting.AddNote, note=names),
    builds(purse.SpendCredits, amount=amounts, target=maybe(names)),
    builds(contractors.Hire, name=names, salary=amounts, loyalty=st.integers(0, 100), bonus=st.integers(0, 900)),
    builds(contractors.DismissContractor, target=names),
    builds(roster.RemoveSomeone, target=names, fate=st.just("died"), credits=st.just("purse")),
    builds(warden.WriteLetter, letter=names, sender=maybe(names)),
    builds(contractors.LoyaltySave, target=names),
    builds(jobs.AddJob, title=names, worth=scores, brief=maybe(names), shadow=flags, suggestion=keys),
    builds(jobs.EditJob, target=names, title=maybe(names), brief=maybe(names)),
    builds(unnamed.NameJob, title=names, brief=maybe(names), suggestion=keys),
    builds(unnamed.NameAgent, target=st.just("chaperone"), name=names, habit=maybe(names), suggestion=keys),
    builds(creditor.NameCreditor, name=names, policy=maybe(names), suggestion=keys),
    builds(jobs.PayJob, worth=maybe(steps)),
    builds(
        jobs.ShadowJob, reward=st.sampled_from([*REWARDS, "bribes", "new_identity"]), payday=flags, note=maybe(names)
    ),
    builds(rewards.UseReward, target=names),
    builds(leave.StartLeave, port_class=st.sampled_from(PORT_CLASSES), port=maybe(names), lie_low=flags),
    builds(law.PayAtOffice, force=flags),
    builds(warden.AddCondition, kind=st.sampled_from(list(CONDITIONS)), note=maybe(names)),
    builds(
        house.SetHouseRules,
        changes=st.fixed_dictionaries(
            {}, optional={"leave_cost": steps, "leave_checks_twice": flags, "track_credits": flags}
        ),
    ),
    builds(
        house.EditRow,
        table=st.just("debt"),
        roll=st.integers(1, 20),
        name=names,
        text=names,
        effect=maybe(st.sampled_from(list(EFFECTS["debt"]))),
    ),
)


def credits(crew):
    return crew.purse + sum(one.credits for one in crew.characters)


class Campaign(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run = self.runner.get_loop().run_until_complete
        url = URL.create("sqlite", database=str(Path(self.folder.name) / "books.db"))
        shutil.copy(template, url.database)
        self.services = Services(Database(url))

    def teardown(self):
        self.run(self.services.db.aclose())
        self.runner.close()
        self.folder.cleanup()

    @property
    def ctx(self):
        return context(self.services)

    @initialize(debt=st.integers(10, 20), outlaw=scores, seed=st.integers())
    def register(self, debt, outlaw, seed):
        self.services.chance = random.Random(seed)
        self.run(registry.register(self.ctx, Register(name="Crew", debt=debt, outlaw=outlaw)))
        for name in ("Vasquez", "Äther", "船"):
            self.record = self.run(play.act(self.ctx, roster.AddCharacter(name=name))).record
        self.act(contractors.Hire(name="Äther", salary=500, loyalty=50))

    def act(self, action):
        before = self.record
        try:
            receipt = self.run(play.act(self.ctx, action))
        except Refusal as refusal:
            assert self.run(record_of(self.ctx)) == before
            if isinstance(refusal, StoredQuestion):
                self.act(unpacked(refusal.offers[0].request))
            return
        self.credits_are_accounted_for(before.crew, action, receipt)
        self.committed(before, receipt)

    def committed(self, before, receipt):
        self.record = receipt.record
        reply = results.result(receipt)
        assert all(len(text) <= MAX_SECTION for _, text in reply.embed.sections) and len(reply.rows) <= 5
        if self.record.undo_at == self.record.revision:
            assert self.run(rewind(self.ctx, Undo())).receipt.record.crew == before.crew
            self.record = self.run(rewind(self.ctx, Redo())).receipt.record
            assert self.record.crew == receipt.record.crew

    def credits_are_accounted_for(self, before, action, receipt):
        expected = credits(before)
        for event in receipt.logged.entry.events if before.house_rules.track_credits else ():
            if isinstance(event, Split):
                expected += event.total * (event.into != "sheets") - event.total * getattr(action, "from_purse", False)
            elif isinstance(event, Billed) and not event.from_sheets:
                expected -= event.amount + sum(part.amount for part in event.parts)  # what is paid on paper is negative
            elif isinstance(event, Billed) and event.payer is None:  # the sheets pay what the purse cannot
                expected -= min(event.amount, before.purse)
            elif isinstance(event, Drawn) and event.effect == "final_notice":
                expected = sum(one.credits for one in before.characters if one.away)
        assert credits(receipt.record.crew) == expected

    @rule(action=CHECKS)
    def check(self, action):
        self.act(action)

    @rule(action=COMMANDS)
    def command(self, action):
        self.act(action)

    @rule(actions=st.lists(COMMANDS | CHECKS, min_size=3, max_size=6))
    def busy_scene(self, actions):
        for action in actions:
            self.act(action)

    @rule(data=st.data())
    def answer(self, data):
        if things := self.record.crew.open_things:
            thing = data.draw(st.sampled_from(things))
            for answer in data.draw(st.permutations(ANSWERS))[:8]:
                self.act(answer(target=ById(id=thing.id)))

    @rule(name=names, by=st.sampled_from([-1, 1]), to=names, amount=amounts)
    def tap(self, name, by, to, amount):
        self.act(quiet.StepStress(target=name, by=by))
        for one in self.record.crew.characters[:1]:
            self.act(purse.GiveCredits(giver=one.id, target=to, amount=amount))

    @rule(request=st.sampled_from([Undo(), Redo()]))
    def step(self, request):
        with suppress(Refusal):
            self.record = self.run(rewind(self.ctx, request)).receipt.record

    @rule(back=st.integers(0, 20))
    def take_back(self, back):
        for number in range(max(self.record.revision - back, 1), self.record.revision + 1)[:3]:
            before = self.record
            try:
                receipt = self.run(take_back(self.ctx, TakeBack(entry=number)))
            except Refusal:
                assert self.run(record_of(self.ctx)) == before
                continue
            self.committed(before, receipt)
            with pytest.raises(Refusal, match="already undone"):
                self.run(take_back(self.ctx, TakeBack(entry=number)))

    @rule()
    def move_house(self):
        file = read_crew_file(self.run(exported(self.ctx)).upload.content)
        log = self.run(ledger.between(self.services.db, self.record.id, 1, self.record.revision))
        assert file.crew == self.record.crew
        entries = [load_entry(document) for chunk in file.chunks for document in entries_in(chunk)]
        assert entries == [replace(logged.entry, imported=True) for logged in log]
        assert [file.undone.get(logged.number, False) for logged in log] == [logged.undone for logged in log]

    @invariant()
    def the_crew_is_sound(self):
        crew = self.record.crew
        audit(crew)
        assert 0 <= crew.debt <= 20 and 0 <= crew.outlaw <= 20 and crew.purse >= 0
        assert all(one.credits >= 0 and one.min_stress <= one.stress <= 20 for one in crew.characters)
        controls = console(ConsoleData(self.record)).controls
        assert len({control.custom_id for control in controls}) == len(controls)


@pytest.mark.parametrize("campaigns", [20, pytest.param(60, marks=pytest.mark.slow)])
def test_what_must_always_hold_holds(quickest, template, campaigns):
    run_state_machine_as_test(
        lambda: Campaign(template),
        settings=settings(
            derandomize=True,
            max_examples=campaigns,
            stateful_step_count=40,
            deadline=None,
            suppress_health_check=[HealthCheck.too_slow],
        ),
    )
