"""Which thing is which, when a take back plays later entries among other things than they first met."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.debt import SetDebt
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.jobs import AddJob, DropJob
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.warden import AddCondition, AddFine, AddReward, Dismiss
from bot.service.requests import TakeBack

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")


async def test_a_thing_keeps_its_own_id_when_the_replay_opens_less_beside_it(books):
    await books.open(debt=15)
    await books.do(SetHouseRules(changes={"leave_checks_twice": True}))
    hired = await books.entry(Hire(name="Pike", salary=5, loyalty=5))
    await books.do(StartLeave(port_class="S"), 15)
    leave = (await books.crew()).leave
    await books.take_back(hired)
    assert (await books.crew()).open_things == [leave], "so that its Finish leave button still works"


async def test_a_condition_that_came_up_again_is_the_same_whatever_its_note(books):
    await books.open(debt=12)
    added = await books.entry(AddCondition(kind="frozen", note="By the bank"))
    await books.do(DEBT, 12)
    assert (await books.take_back(added)).lines[0] == "Because of #3 (Debt Check), Frozen (By the bank) stays as it is."


async def test_a_lockout_from_another_port_is_another_lockout(books):
    await books.open(debt=12)
    added = await books.entry(AddCondition(kind="lockout", note="Tyr"))
    await books.play(SetDebt(value=0), AddCondition(kind="lockout", note="Vesta"))
    assert (await books.take_back(added)).lines == [
        "Because of #3 (Debt corrected), Lockout (Tyr) stays off the books."
    ]


@pytest.mark.parametrize(
    ("older", "mistake", "stands_in"),
    [
        (AddFine(amount=1000), (OUTLAW, 1, 2), True),
        (AddFine(amount=999), (OUTLAW, 1, 2), False),
        ((OUTLAW, 6, 1), (OUTLAW, 6, 2), True),
        ((OUTLAW, 11), (OUTLAW, 6, 2), False),
        (AddCondition(kind="lockout", note="Tyr"), AddCondition(kind="lockout", note="Vesta"), False),
        (AddCondition(kind="chaperone"), AddCondition(kind="frozen"), False),
        (AddReward(kind="cargo", note="Ice"), AddReward(kind="cargo", note="Ore"), False),
        ((DEBT, 5), (DEBT, 13), True),
    ],
)
async def test_only_a_thing_that_is_as_good_stands_in_for_one_that_is_taken_back(books, older, mistake, stands_in):
    await books.open(debt=13, outlaw=12)
    await books.play(older)
    before = (await books.crew()).things
    await books.play(mistake)
    (new,) = (await books.crew()).things.keys() - before.keys()
    await books.do(Dismiss(target=new))
    if stands_in:
        await books.take_back(3)
        assert (await books.crew()).open_things == []
    else:
        assert "would not have been there" in await books.refused(TakeBack(entry=3))


async def test_of_two_things_that_read_alike_the_one_that_is_alike_in_all_stands_in(books):
    await books.open(debt=9)
    await books.play((DEBT, 8), AddJob(title="Behest", worth=1))
    mistake = await books.entry(AddJob(title="Behest", worth=1))
    await books.do(DropJob(target=(await books.crew()).jobs[2].id))
    await books.take_back(mistake)
    assert [job.for_creditor for job in (await books.crew()).jobs] == [True]
