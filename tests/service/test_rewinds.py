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


async def test_the_crew_is_said_to_be_on_the_run_only_by_the_rewind_that_makes_it_so(books):
    async def says_so(request):
        await books.do(request)
        receipt = await reports.entry(books.ctx(), await books.record(), await books.last())
        return Remarked(remark="on_the_run") in receipt.logged.entry.events

    await books.open(outlaw=12)
    await books.play((Check(track="outlaw"), 11), ResistArrest(), CRIME)
    assert not await says_so(Undo())
    assert not await says_so(Undo())
    assert await says_so(Redo())


async def test_undoing_one_contractors_save_says_that_they_are_undecided_again(books):
    await books.open(debt=15)
    await books.play(*(Hire(name=name, salary=100, loyalty=40) for name in ("Vic", "Wu")), (Check(track="debt"), 15))
    (headhunter,) = (await books.crew()).matters
    await books.do(LoyaltySave(target="Vic", matter=headhunter.id), 10)
    assert "2 contractors" in await books.undo()


@pytest.mark.parametrize(
    ("rewinds", "overlaps"),
    [
        ([Undo(), Undo(), Redo(), Redo()], False),
        ([TakeBack(entry=2), Undo()], False),
        ([TakeBack(entry=2)], True),
    ],
)
async def test_only_an_earlier_take_back_that_stands_shortens_the_reach_of_another(
    books, monkeypatch, rewinds, overlaps
):
    await books.open()
    await books.play(CRIME, CRIME, *rewinds)
    monkeypatch.setattr(take_back, "REACH", len(rewinds))
    if overlaps:
        assert "entries can be played again without it" in await books.refused(TakeBack(entry=3))
    else:
        assert (await books.take_back(3)).lines == ["Outlaw 2 → 1"]


async def test_an_entry_from_the_first_release_that_is_in_the_way_is_called_by_its_own_title(books):
    await books.open()
    await books.play(CRIME, (Check(track="outlaw"), 20))
    await books.overwrite(3, {"format": 1, "log": [{"title": "Outlaw Check"}]})
    assert "because #3 (Outlaw Check) cannot be played again" in await books.refused(TakeBack(entry=2))


async def test_an_earlier_chart_has_undone_exactly_what_was_undone_by_then(books):
    await books.open()
    await books.play(CRIME, Undo(), Redo())

    def undone_at_each_entry(_crew, log):
        return [[logged.number for logged in log.as_it_was_at(last) if logged.undone] for last in (2, 3, 4)]

    assert await books.read_log(undone_at_each_entry) == [[], [2], []]


async def test_a_commit_leaves_all_that_is_needed_to_announce_it_without_the_database(books):
    await books.open()
    commits = []
    books.services.on_commit = commits.append
    ctx = books.ctx()
    await players.add_players(ctx, AddPlayers(users=(SAM,)))

    assert [(commit.before.revision, commit.after.revision) for commit in commits] == [(1, 2)]
    assert (ctx.trail.logged.number, ctx.trail.access.record.revision) == (2, 2)
    assert [ctx.trail.names[person] for person in ctx.trail.logged.entry.people] == ["Sam"]
    assert (ctx.trail.logged.entry.dice, ctx.trail.logged.entry.entered) == ((), 0)
