import pytest

from bot.rules.actions import (
    contractors,
    creditor,
    debt,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    rewards,
    roster,
    warden,
)
from bot.rules.actions.checks import AnswerCall, CallCheck, Check
from bot.rules.actions.house import EditRow
from bot.rules.actions.unnamed import NameAgent, NameJob
from bot.rules.engine.game import Action
from bot.service.catalog import REQUESTS
from bot.views.words.clauses import CLAUSE_MAKERS
from tests.helpers.steps import DEBT, OUTLAW, under
from tests.helpers.table import DAY
from tests.helpers.written_logs import WHEN, written_change

PIKE, QUILL = (contractors.Hire(name=name, salary=1500, loyalty=50) for name in ("Pike", "Quill"))
FINED, BRIBE, ARREST = (OUTLAW, 1, 2), (OUTLAW, 6, 4), (OUTLAW, 11)
ADA = roster.AddCharacter(name="Ada")
LEAVE = leave.StartLeave(port_class="B", port="Prospero")
LIE_LOW = [warden.AddReward(kind="lie_low"), leave.StartLeave(port_class="C", lie_low=True)]
# What happened on an earlier evening, what happened tonight, and tonight's last line.
TOLD = [
    ([], [(outlaw.AddOutlaw(amount=9), 11)], "Outlaw rose by 4, to its limit. The authorities found the crew. "
     "The crew faced **Imprisonment**."),
    ([outlaw.SetOutlaw(value=20)], [(outlaw.AddOutlaw(amount=1), 20)], "Outlaw stayed at 20. "
     "The authorities found the crew. The crew faced **Termination**."),
    ([], [outlaw.TakeOutlaw(favor="fuel")], "The crew took 1 Outlaw for a jump's fuel."),
    ([outlaw.SetOutlaw(value=20)], [(outlaw.TakeOutlaw(favor="contact"), 16)], "The crew took more Outlaw for an "
     "underworld lead. The authorities found the crew. The crew faced **Execution**."),
    ([], [outlaw.SetOutlaw(value=3)], "Outlaw was corrected from 16 to 3."),
    ([], [debt.SetDebt(value=0)], "Debt was corrected from 18 to 0."),
    ([], [CallCheck(track="outlaw", reason="Customs"), (AnswerCall(), 20)],
     "The crew passed an Outlaw Check: *Customs*."),
    ([], [CallCheck(track="debt"), (AnswerCall(), 3)], "The crew failed a Debt Check, and drew **Anxiety**."),
    ([], [FINED, law.PayNow()], "The crew was fined 1,000cr, and paid on the spot. Outlaw fell by 1."),
    ([FINED], [law.PayNow()], "The crew paid a fine of 1,000cr. Outlaw fell by 1."),
    ([], [FINED, law.TakeTicket()], "The crew was fined 1,000cr, and took a ticket."),
    ([FINED], [law.TakeTicket()], "The crew took a ticket for 1,000cr."),
    ([], [FINED, (law.PayAtOffice(), 20)], "The crew paid a fine of 1,000cr at an office. Outlaw fell by 1."),
    ([BRIBE], [law.PayBribe()], "The crew paid a bribe of 2,000cr."),
    ([BRIBE], [law.RefuseBribe()], "The crew refused to pay a bribe of 2,000cr, and faced **Imprisonment**."),
    ([], [ARREST, law.Escape()], "The crew faced **Imprisonment**, and escaped."),
    ([ARREST], [law.Escape()], "The crew escaped arrest."),
    ([], [ARREST, law.ResistArrest()], "The crew faced **Imprisonment**, and resisted arrest. Outlaw rose by 1."),
    ([ARREST], [law.Surrender()], "The crew surrendered, bound for prison."),
    ([(OUTLAW, 16)], [law.Surrender()], "The crew surrendered to await execution."),
    ([], [ARREST, law.Surrender(), lasting.Free()], "The crew was freed from custody."),
    ([], [LEAVE, (leave.FinishLeave(), 20)], "The crew took leave at Prospero for 1 Debt, and came back rested."),
    ([LEAVE], [(leave.FinishLeave(), 20)], "The crew came back from leave at Prospero."),
    ([LEAVE], [(leave.FinishLeave(), 12)], "The crew came back from leave at Prospero to **Frozen**."),
    ([], LIE_LOW, "The crew lay low at a class C port."),
    (LIE_LOW, [(leave.FinishLeave(), 20)], "The crew came back from lying low at a class C port. Outlaw fell by 2."),
    ([], [jobs.PayJob(worth=0, note="A favor")], "The crew finished a job, for no pay: *A favor*."),
    ([(DEBT, 8)], [(jobs.PayJob(target="Behest"), 1, 2)], "The crew finished the creditor's job (Behest), "
     "for 1 off its Debt and a Payday of 3,000cr."),
    ([], [jobs.ShadowJob(reward="salvage_lead", note="the Alexis")], "The crew finished a job in the shadows, "
     "for a salvage lead (the Alexis)."),
    ([], [jobs.ShadowJob(reward="bribes", worth=3)], "The crew finished a job in the shadows, "
     "for bribes in the right places. Outlaw fell by 3."),
    ([under("frozen"), under("lockdown")], [debt.ReduceDebt(amount=18)], "Debt fell by 18. The Debt was paid in full. "
     "Frozen and Lockdown were lifted."),
    ([under("frozen")], [warden.LiftCondition()], "**Frozen** was lifted."),
    ([PIKE, QUILL], [(DEBT, 15), (contractors.RollForAll(), 10, 20)], "The crew failed a Debt Check, "
     "and drew **Headhunter**. Pike and Quill stayed."),
    ([PIKE, QUILL, (DEBT, 15)], [(contractors.RollForAll(), 10, 80)], "Pike stayed. Quill quit."),
    ([PIKE, QUILL, (DEBT, 10)], [contractors.PaySalary()], "The crew paid 3,000cr to keep Pike and Quill."),
    ([contractors.Hire(name="Pike", salary=0, loyalty=5), (DEBT, 10)], [contractors.PaySalary()],
     "The crew kept Pike."),
    ([PIKE], [contractors.EditContractor(salary=900)], "Pike was given a new salary of 900cr a month."),
    ([], [warden.AddReward(kind="contact")], "The crew earned a reward: a contact on retainer."),
    ([warden.AddReward(kind="drugs")], [rewards.UseReward()], "The crew used up a reward: drugs."),
    ([ADA, (DEBT, 1)], [rewards.UseReward()], "Ada used a travel voucher."),
    ([(DEBT, 17)], [warden.NamePort(port="Tyr")], "The crew was barred from Tyr."),
    ([], [(DEBT, 17), warden.NamePort(port="Tyr")], "The crew failed a Debt Check, drew **Lockout**, "
     "and was barred from Tyr."),
    ([], [creditor.EditCrew(creditor="Halcyon")], "Halcyon was named as the creditor."),
    ([creditor.EditCrew(creditor="Halcyon"), (DEBT, 18, 3)], [creditor.NameCreditor(name="Orbital")],
     "Orbital took over the Debt."),
    ([creditor.EditCrew(creditor="Halcyon"), (DEBT, 18, 3)], [creditor.NameCreditor(name="Halcyon")],
     "The creditor kept its name."),
    ([], [(DEBT, 18, 18, 2)], "The crew failed a Debt Check, "
     "and drew **Consolidation** and then **Opportunity** (a job worth 2)."),
    ([EditRow(table="debt", roll=3, name="Iced", text="No.", effect="frozen")], [(DEBT, 3)],
     "The crew failed a Debt Check, and drew **Iced** (Frozen)."),
    ([EditRow(table="outlaw", roll=1, name="Toll", text="Pay.", effect="fine")], [FINED],
     "The crew drew **Toll**, and was fined 1,000cr."),
    ([EditRow(table="outlaw", roll=1, name="Fine", text="Move along.")], [(OUTLAW, 1)], "The crew drew **Fine**."),
    ([(DEBT, 5), (DEBT, 13)], [lasting.ReplaceGear(piece="armor")], "The crew replaced its best armor."),
    ([(DEBT, 5), (DEBT, 13)], [lasting.ReplaceGear()], "The crew replaced its best armor and consumables."),
    ([ADA, purse.AddCredits(amount=900)], [income.ShareOut(amount=600, from_purse=True)],
     "The crew shared out 600cr from the purse."),
    ([ADA, roster.AddCharacter(name="Brann")], [income.ShareOut(amount=601)], "The crew shared out 601cr."),
    ([ADA, purse.AddCredits(amount=900)], [(DEBT, 16)], "The crew failed a Debt Check, and drew **Final Notice**. "
     "900cr was lost."),
    ([], [purse.AddCredits(amount=5), purse.AddCredits(amount=5)], "The purse gained 5cr. (×2)"),
    ([roster.AddCharacter(name="vex")], [purse.AddCredits(amount=5, target="vex")], "vex gained 5cr."),
    ([], [contractors.Hire(name="Pike", salary=1500, loyalty=50, bonus=300)],
     "The crew hired Pike at 1,500cr a month, with a bonus of 300cr."),
    ([(DEBT, 14)], [NameAgent(name="Mr Oda")], "The creditor sent Mr Oda along as its agent."),
    ([], [(DEBT, 18, 12)], "The crew failed a Debt Check, and drew **Consolidation** and then **Frozen**."),
    ([EditRow(table="debt", roll=3, name="Fine", text="Pay.", effect="anxiety")], [(DEBT, 3)],
     "The crew failed a Debt Check, and drew **Fine**."),
    ([under("frozen")], [debt.ReduceDebt(amount=1)], "Debt fell by 1. Frozen was lifted."),
    ([under("lockout", port) for port in "ABCDE"], [debt.SetDebt(value=0)], "Debt was corrected from 18 to 0. "
     "Lockout (A), Lockout (B), Lockout (C), Lockout (D) and 1 more were lifted."),
]  # fmt: skip


def row(name, effect=None, track="outlaw"):
    return {"type": "drawn", "track": track, "name": name, "text": "Pay.", "effect": effect}


@pytest.mark.parametrize(("earlier", "tonight", "line"), TOLD, ids=[line[:50] for _, _, line in TOLD])
async def test_an_action_is_told_in_a_sentence(books, earlier, tonight, line):
    await books.open(debt=18, outlaw=16)
    await books.play(*earlier)
    books.services.clock.now += DAY
    await books.play(*tonight)
    assert (await books.story())[-1] == line


@pytest.mark.parametrize(
    ("opening", "what"),
    [
        (warden.AddFine(amount=500), "a fine of 500cr"),
        (BRIBE, "a bribe of 2,000cr"),
        (ARREST, "an arrest"),
        (CallCheck(track="debt"), "a called check"),
        ((DEBT, 6), "the creditor's pick of contractor"),
        (lasting.AddNote(note="Owes Oda"), "a note (*Owes Oda*)"),
        (warden.AddReward(kind="cargo", note="Ice"), "cargo (Ice)"),
        (LEAVE, "the leave at Prospero"),
        (jobs.AddJob(title="Heist", worth=2), "Heist"),
        (under("lockout", "Tyr"), "**Lockout (Tyr)**"),
    ],
)
async def test_what_the_warden_dismisses_is_named(books, opening, what):
    await books.open(debt=12, outlaw=12)
    await books.play(opening, warden.Dismiss())
    assert (await books.story())[-1] == f"The Warden struck off {what}."


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("pay_now", "The crew paid a fine."),
        ("pay_at_office", "The crew paid a fine at an office."),
        ("take_ticket", "The crew took a ticket."),
        ("add_fine", "The crew was fined."),
        ("refuse_bribe", "The crew refused to pay a bribe."),
        ("surrender", "The crew surrendered."),
        ("add_reward", "The crew earned a reward."),
        ("use_reward", "The crew used up a reward."),
        ("pay_salary", "The crew kept a contractor."),
        ("hire", "The crew hired someone."),
        ("remove_character", "Someone left the crew."),
        ("add_job", "A job came up: untitled."),
        ("pay_job", "The crew finished a job."),
        ("start_leave", "The crew took leave at a port."),
        ("finish_leave", "The crew came back from leave at a port."),
        ("lift_condition", "A condition was lifted."),
        ("replace_gear", "The crew replaced its broken gear."),
        ("borrow", "The crew borrowed 1 Debt for something."),
        ("write_letter", "Someone wrote to the crew."),
        ("name_agent", "The creditor sent someone along as its agent."),
        ("show", "Entry."),
        ("payday", "Payday."),
        ("rob_a_bank", "Entry."),
    ],
)
async def test_an_entry_written_by_hand_is_told_with_what_it_has(books, key, line):
    await books.bring_in([{"action": {"key": key}, "events": [{"type": "remarked", "remark": "resisted"}]}])
    assert await books.story() == [line]


@pytest.mark.parametrize(
    ("title", "told"),
    [
        ("Haul ice", "The creditor spelled out its **Behest**: Haul ice."),
        ("Behest", "The creditor spelled out its **Behest**."),
    ],
)
async def test_naming_a_creditors_job_is_told_even_if_it_keeps_its_title(books, title, told):
    await books.open(debt=8)
    await books.play((Check(track="debt"), 8), NameJob(title=title, brief="Go."))
    assert (await books.story())[-1] == told


async def test_a_gift_is_told_with_whoever_got_it(books):
    await books.aboard(credits=100)
    ada, _ = (await books.crew()).characters
    await books.do(purse.GiveCredits(giver=ada.id, amount=30, target="Brann"))
    assert (await books.story())[-1] == "Ada gave 30cr to Brann."


async def test_conditions_that_a_correction_is_counted_to_end_are_told_together(books):
    await books.open(debt=9)
    await books.play(under("frozen"), under("lockdown"), debt.SetDebt(value=5))
    await books.do(debt.CountAsReduced(conditions=[condition.id for condition in (await books.crew()).conditions]))
    assert (await books.story())[-1] == "**Frozen** and **Lockdown** were lifted."


@pytest.mark.parametrize(
    ("key", "events", "line"),
    [
        ("add_debt", [], "Debt added."),
        ("check", [row("Fine", "fine")], "The crew faced **Fine**."),
        ("check", [row("Bribe", "bribe")], "The crew faced **Bribe**."),
        ("check", [row("Toll"), {"type": "priced", "face": 1, "amount": 500}], "The crew drew **Toll**."),
        ("check", [row(name, track="debt") for name in "ABC"], "The crew drew **B** and then **C**."),
        ("edit_contractor", [written_change("name", "Pike", "Quill")], "Someone was renamed Quill."),
    ],
)
async def test_a_sentence_claims_no_more_than_its_entry_records(books, key, events, line):
    await books.bring_in([{"action": {"key": key}, "events": events}])
    assert await books.story() == [line]


async def test_a_leave_is_found_among_other_things_that_ended_with_it(books):
    note = {"shelf": "matters", "id": "1", "kind": "note", "note": "Thirsty"}
    leave = {"shelf": "leave", "id": "2", "port_class": "B", "port": "Dock", "lie_low": True}
    events = [{"type": "removed", "thing": thing} for thing in (note, leave)]
    await books.bring_in([{"at": WHEN, "action": {"key": "finish_leave"}, "events": events}])
    (line,) = await books.story()
    assert line.startswith("The crew came back from lying low at Dock")


async def test_the_naming_of_a_job_that_does_not_say_which_job_gives_its_title(books):
    await books.bring_in([{"at": WHEN, "action": {"key": "name_job"}, "events": [{"type": "noted", "note": "Ice"}]}])
    assert await books.story() == ["Job named: *Ice*."]


def test_every_action_has_its_sentence_or_is_bookkeeping():
    actions = {key: kind for key, kind in REQUESTS.items() if issubclass(kind, Action)}
    assert set(CLAUSE_MAKERS) <= set(actions)
    assert set(actions) - set(CLAUSE_MAKERS) == {
        "answer_call",  # logged as the check
        "remove_someone",  # logged as the action for a character or for a contractor
        "set_credits",
        *("step_stress", "set_away", "set_sheet_away", "take_attendance"),
        *("set_house_rules", "edit_row", "reset_rows", "add_note", "remove_note"),
    }, "give it a sentence in CLAUSE_MAKERS"
