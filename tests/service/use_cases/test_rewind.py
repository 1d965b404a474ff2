from sqlalchemy import delete

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire, LoyaltySave
from bot.rules.actions.law import ResistArrest
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.state.events import Remarked
from bot.service.requests import Redo, Undo
from bot.service.use_cases import reports
from bot.store import schema
from bot.store.database import Write
from tests.helpers.steps import CRIME, DEBT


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


async def test_an_undo_does_not_count_the_undecided_of_a_matter_that_it_leaves_alone(books):
    await books.open(debt=15)
    await books.play(Hire(name="Pike", salary=5, loyalty=5), (DEBT, 15), AddOutlaw(amount=1))
    assert (await books.undo()).lines == ["Outlaw 1 → 0", "Another undo would reverse #3: Debt Check (Headhunter)."]


async def test_a_crew_whose_log_is_erased_while_it_is_being_read_has_nothing_to_undo(books):
    await books.open()
    await books.do(AddOutlaw(amount=1))
    await books.services.db.commit(Write(delete(schema.ledger)))
    assert not [label for label in (await books.card("warden")).labels if label.startswith("Undo")]
    assert "There is nothing to undo" in await books.refused(Undo())
