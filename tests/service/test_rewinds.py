"""What an undo reports, how far a take back reaches, and what a commit tells those who announce it."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire, LoyaltySave
from bot.rules.actions.law import ResistArrest
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.state.events import Remarked
from bot.service.requests import AddPlayers, Redo, TakeBack, Undo
from bot.service.use_cases import players, reports, take_back
from tests.helpers.without_discord import SAM

CRIME = AddOutlaw(amount=1)


async def test_the_crew_is_said_to_be_on_the_run_only_by_the_rewind_that_makes_it_so(b):
    async def says_so(request):
        await b.do(request)
        receipt = await reports.entry(b.ctx(), await b.record(), await b.last())
        return Remarked(remark="on_the_run") in receipt.logged.entry.events

    await b.open(outlaw=12)
    await b.play((Check(track="outlaw"), 11), ResistArrest(), CRIME)
    assert not await says_so(Undo())
    assert not await says_so(Undo())
    assert await says_so(Redo())


async def test_undoing_one_contractors_save_says_that_they_are_undecided_again(b):
    await b.open(debt=15)
    await b.play(*(Hire(name=name, salary=100, loyalty=40) for name in ("Vic", "Wu")), (Check(track="debt"), 15))
    (headhunter,) = (await b.crew()).matters
    await b.do(LoyaltySave(target="Vic", matter=headhunter.id), 10)
    assert "2 contractors" in await b.undo()


@pytest.mark.parametrize(
    ("rewinds", "overlaps"),
    [
        ([Undo(), Undo(), Redo(), Redo()], False),
        ([TakeBack(entry=2), Undo()], False),
        ([TakeBack(entry=2)], True),
    ],
)
async def test_only_an_earlier_take_back_that_stands_shortens_the_reach_of_another(b, monkeypatch, rewinds, overlaps):
    await b.open()
    await b.play(CRIME, CRIME, *rewinds)
    monkeypatch.setattr(take_back, "REACH", len(rewinds))
    if overlaps:
        assert "entries can be played again without it" in await b.refused(TakeBack(entry=3))
    else:
        assert (await b.take_back(3)).lines == ["Outlaw 2 → 1"]


async def test_an_entry_from_the_first_release_that_is_in_the_way_is_called_by_its_own_title(b):
    await b.open()
    await b.play(CRIME, (Check(track="outlaw"), 20))
    await b.overwrite(3, {"format": 1, "log": [{"title": "Outlaw Check"}]})
    assert "because #3 (Outlaw Check) cannot be played again" in await b.refused(TakeBack(entry=2))


async def test_an_earlier_chart_has_undone_exactly_what_was_undone_by_then(b):
    await b.open()
    await b.play(CRIME, Undo(), Redo())

    def undone_at_each_entry(_crew, log):
        return [[logged.number for logged in log.as_it_was_at(last) if logged.undone] for last in (2, 3, 4)]

    assert await b.read_log(undone_at_each_entry) == [[], [2], []]


async def test_a_commit_leaves_all_that_is_needed_to_announce_it_without_the_database(b):
    await b.open()
    commits = []
    b.services.on_commit = commits.append
    ctx = b.ctx()
    await players.add_players(ctx, AddPlayers(users=(SAM,)))

    assert [(commit.before.revision, commit.after.revision) for commit in commits] == [(1, 2)]
    assert (ctx.trail.logged.number, ctx.trail.access.record.revision) == (2, 2)
    assert [ctx.trail.names[person] for person in ctx.trail.logged.entry.people] == ["Sam"]
    assert (ctx.trail.logged.entry.dice, ctx.trail.logged.entry.entered) == ((), 0)
