"""Any sequence of actions, on a real database: what must always hold, holds."""

import asyncio
import itertools
import random
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from sqlalchemy import URL

from bot.rules import checks, contractors, debt, house, jobs, law, leave, outlaw, purse, rewards, roster, warden
from bot.rules.audit import audit
from bot.rules.crew import PORT_CLASSES
from bot.rules.events import Billed, Drawn, Paid
from bot.rules.refusal import Refusal
from bot.rules.tables import RULINGS
from bot.rules.things import CONDITIONS, REWARDS
from bot.rules.turn import Question
from bot.service import play, registry, reports
from bot.service.call import Books, Call, User
from bot.service.exports import as_json
from bot.service.imports import import_crew
from bot.service.rewind import rewind
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.ui import results, status
from bot.ui.pages import MAX_SECTION

tracks, scores, steps = st.sampled_from(["debt", "outlaw"]), st.integers(0, 20), st.integers(1, 4)
amounts, flags = st.integers(1, 9000), st.booleans()
names = st.sampled_from(["Vasquez", "Äther", "[x](y)", "_" * 60, "船", "{0}"])


def maybe(values):
    return st.none() | values


CHECKS = st.builds(checks.Check, track=tracks, edge=st.sampled_from([None, "advantage", "disadvantage"]))
COMMANDS = st.one_of(
    st.builds(checks.CallCheck, track=tracks, reason=maybe(names)),
    st.builds(debt.AddDebt, amount=steps, force=flags),
    st.builds(debt.ReduceDebt, amount=steps),
    st.builds(debt.SetDebt, value=scores),
    st.builds(debt.Borrow),
    st.builds(outlaw.AddOutlaw, amount=steps),
    st.builds(outlaw.ReduceOutlaw, amount=steps),
    st.builds(outlaw.TakeOutlaw),
    st.builds(roster.AddCharacter, name=names, stress=maybe(scores), min_stress=maybe(scores)),
    st.builds(roster.EditCharacter, character=names, name=maybe(names), min_stress=maybe(scores), away=maybe(flags)),
    st.builds(roster.RemoveCharacter, character=names, credits=st.just("purse")),
    st.builds(purse.Payday),
    st.builds(purse.SpendCredits, amount=amounts, character=maybe(names)),
    st.builds(contractors.Hire, name=names, salary=amounts, loyalty=st.integers(0, 100), bonus=st.integers(0, 900)),
    st.builds(contractors.DismissContractor, contractor=names),
    st.builds(contractors.LoyaltySave, contractor=names),
    st.builds(jobs.AddJob, name=names, worth=scores),
    st.builds(jobs.PayJob, worth=maybe(steps)),
    st.builds(
        jobs.ShadowJob, reward=st.sampled_from([*REWARDS, "bribes", "new_identity"]), payday=flags, note=maybe(names)
    ),
    st.builds(rewards.UseReward, reward=names),
    st.builds(leave.StartLeave, port_class=st.sampled_from(PORT_CLASSES), port=maybe(names), lie_low=flags),
    st.builds(law.PayAtOffice, force=flags),
    st.builds(warden.AddCondition, kind=st.sampled_from(list(CONDITIONS)), note=maybe(names)),
    st.builds(
        house.SetHouseRules, leave_cost=maybe(steps), leave_checks_twice=maybe(flags), track_credits=maybe(flags)
    ),
    st.builds(
        house.EditRow,
        table=st.just("debt"),
        roll=st.integers(1, 20),
        name=names,
        text=names,
        effect=maybe(st.sampled_from(list(RULINGS["debt"]))),
    ),
)
ANSWERS = (
    checks.AnswerCall,
    jobs.FinishJob,
    law.PayNow,
    law.TakeTicket,
    law.PayBribe,
    law.RefuseBribe,
    law.Surrender,
    law.ResistArrest,
    leave.FinishLeave,
    rewards.Redeem,
)


def credits(crew):
    return crew.purse + sum(one.credits for one in crew.characters)


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner, self.ids = tempfile.TemporaryDirectory(), asyncio.Runner(), itertools.count(1)
        self.run = self.runner.run
        url = URL.create("sqlite", database=str(Path(self.folder.name) / "books.db"))
        self.run(migrate(url))
        self.books = Books(Database(url))

    def teardown(self):
        self.run(self.books.db.aclose())
        self.runner.close()
        self.folder.cleanup()

    @property
    def call(self):
        return Call(self.books, next(self.ids), 1, 1, User(1, "Warden"), admin=True)

    @initialize(debt=st.integers(10, 20), outlaw=scores, seed=st.integers())
    def register(self, debt, outlaw, seed):
        self.books.chance = random.Random(seed)
        self.run(registry.register(self.call, registry.Registration(name="Crew", debt=debt, outlaw=outlaw)))
        for name in ("Vasquez", "Äther", "船"):
            self.account = self.run(play.act(self.call, roster.AddCharacter(name=name))).account
        self.act(contractors.Hire(name="Äther", salary=500, loyalty=50))

    def act(self, action):
        before = self.account
        try:
            receipt = self.run(play.act(self.call, action))
        except Refusal as refusal:
            assert self.run(reports.status(self.call)).account == before
            if isinstance(refusal, Question):
                self.act(refusal.offers[0].action)
            return
        self.account = receipt.account
        self.credits_are_accounted_for(before.crew, receipt.logged.entry.events)
        self.fits_discord(lambda: results.result(receipt))
        if self.account.undo_at == self.account.revision:
            assert self.run(rewind(self.call, "undo")).receipt.account.crew == before.crew
            self.account = self.run(rewind(self.call, "redo")).receipt.account
            assert self.account.crew == receipt.account.crew

    def credits_are_accounted_for(self, before, events):
        expected = credits(before)
        for event in events if before.house_rules.track_credits else ():
            if isinstance(event, Paid):
                expected += event.total
            elif isinstance(event, Billed) and not event.from_sheets:
                expected -= event.amount
            elif isinstance(event, Drawn) and event.effect == "final_notice" and self.was_rolled(events):
                expected = sum(one.credits for one in before.characters if one.away)
        assert credits(self.account.crew) == expected

    @staticmethod
    def was_rolled(events):
        return any(event.type == "checked" for event in events)

    def fits_discord(self, draw):
        async def drawn():
            return draw()

        reply = self.run(drawn())
        assert len(reply.embed) <= 6000 and all(len(field.value) <= MAX_SECTION for field in reply.embed.fields)
        assert len(reply.rows) <= 5 and all(len(row) <= 5 for row in reply.rows)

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
        if things := self.account.crew.open_things:
            thing = data.draw(st.sampled_from(things))
            for contractor in getattr(thing, "contractors", ())[:1]:
                answer = data.draw(st.sampled_from([contractors.PaySalary, contractors.RiskLoyalty]))
                self.act(answer(id=thing.id, contractor=contractor))
            for answer in data.draw(st.permutations(ANSWERS))[:6]:
                self.act(answer(id=thing.id))

    @rule(direction=st.sampled_from(["undo", "redo"]))
    def step(self, direction):
        with suppress(Refusal):
            self.account = self.run(rewind(self.call, direction)).receipt.account

    @rule()
    def move_house(self):
        here = self.run(reports.history(self.call))
        file, abroad = as_json(here), replace(self.call, guild_id=1 + next(self.ids))

        async def download():
            return file

        self.run(import_crew(abroad, len(file), download, None))
        there = self.run(reports.history(abroad))
        assert as_json(there).partition(b'"log"')[0] == file.partition(b'"log"')[0]
        assert list(there.entries())[:-1] == [entry.but(imported=True) for entry in here.entries()]

    @invariant()
    def the_crew_is_sound(self):
        crew = self.account.crew
        audit(crew)
        assert 0 <= crew.debt <= 20 and 0 <= crew.outlaw <= 20 and crew.purse >= 0
        assert all(one.credits >= 0 and one.min_stress <= one.stress <= 20 for one in crew.characters)
        self.fits_discord(lambda: status.status(self.account))


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(
    derandomize=True,
    max_examples=50,
    stateful_step_count=40,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
