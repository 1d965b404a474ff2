"""What each action opens, closes and mentions on the console."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, LoyaltySave
from bot.rules.actions.debt import AddDebt, Borrow, CountAsReduced, SetDebt
from bot.rules.actions.house import EditRow
from bot.rules.actions.jobs import AddJob, DropJob, EditJob, PayJob
from bot.rules.actions.lasting import ReplaceGear, Repossess
from bot.rules.actions.law import Captured, Escape, ResistArrest, Surrender
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import TakeOutlaw
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.unnamed import NameAgent, NameJob
from bot.rules.actions.warden import AddCondition, AddFine, NamePort
from bot.rules.dice import Dice
from bot.rules.engine.game import perform
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import Drawn, Remarked, Reminded, Repeated
from bot.rules.state.house_rules import RowEdit
from bot.rules.state.things import Condition, Fine, Job, Leave, Matter, Reward
from bot.rules.tables.rows import stock_row_at
from bot.service.transfer.audit import audit
from tests.helpers.rules import WARDEN, NoRolls, after, asked, character, contractor, crew, do, events_of, kinds

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")
CUSTODY = Matter(id="cell", kind="custody", sentence="prison")
BEHEST = Job(id="job", title="Behest", for_creditor=True, unnamed_row="behest", brief="Bring it back.")


def remarks(game):
    return [event.remark for event in events_of(game, Remarked)]


def lockout(port):
    return Condition(id=port.lower(), kind="lockout", note=port)


@pytest.mark.parametrize(
    ("before", "action", "said"),
    [
        (crew(), CallCheck(track="debt"), ["called"]),
        (crew(), StartLeave(port_class="S"), ["on_leave"]),
        (crew(matters=[Matter(id="m", kind="execution")]), Escape(), ["escaped"]),
        (crew(jobs=[BEHEST]), DropJob(), ["creditor_upset"]),
        (crew(jobs=[Job(id="job", title="Heist")]), DropJob(), []),
        (crew(matters=[CUSTODY], leave=Leave(id="l", port_class="S")), FinishLeave(), ["in_custody"]),
        (crew("frozen", debt=5), SetDebt(value=4), ["not_a_reduction"]),
        (crew("frozen", debt=5), SetDebt(value=5), []),
    ],
)
def test_a_result_says_what_the_table_needs_to_know(before, action, said):
    assert remarks(do(before, action)) == said


@pytest.mark.parametrize(("debt", "said"), [(1, ["paid_in_full"]), (0, [])])
def test_a_job_pays_the_debt_in_full_only_if_there_was_any(debt, said):
    assert remarks(do(crew(debt=debt), PayJob(), 1, 1)) == said


@pytest.mark.parametrize(
    ("action", "reminders"),
    [
        (AddJob(title="Heist", worth=1), ["lockdown", "assurance", "chaperone"]),
        (TakeOutlaw(favor="fuel"), ["lockdown", "assurance"]),
        (TakeOutlaw(favor="contact"), []),
        (UseReward(target="voucher"), ["lockdown", "assurance"]),
        (DismissContractor(), ["assurance"]),
        (DismissContractor(fate="died"), []),
        (AddCondition(kind="frozen"), ["frozen"]),
    ],
)
def test_a_condition_is_mentioned_on_what_it_bears_on(action, reminders):
    aboard = {"characters": [character("Ada", vouchers=1)], "contractors": [contractor("Bo")]}
    game = do(crew("lockdown", "assurance", "chaperone", debt=5, **aboard), action)
    assert [event.condition for event in events_of(game, Reminded)] == reminders


def test_credit_limit_is_met_before_any_offer_to_add_what_fits():
    assert list(asked(crew("credit_limit", debt=19), AddDebt(amount=3))) == ["Force it"]


def test_an_older_count_as_reduced_that_names_no_debt_still_lifts_its_conditions():
    assert after(crew("frozen", debt=4), CountAsReduced(conditions=("c0",))).conditions == ()


def test_a_repossession_ends_once_the_warden_says_what_was_taken():
    assert after(after(crew(debt=20), DEBT, 20), Repossess(taken="The ship")).matters == ()


def test_replacing_the_last_piece_of_gear_clears_the_list():
    assert after(after(crew(debt=9), DEBT, 5), ReplaceGear(piece="armor")).matters == ()


@pytest.mark.parametrize("face", [5, 20])
def test_what_does_not_stack_is_said_to_have_come_up_again(face):
    once = after(crew(debt=20), DEBT, face)
    again = do(once, DEBT, face)
    assert (again.crew, events_of(again, Repeated)) == (once, [Repeated(thing=once.matters[0])])


def test_surrendering_in_custody_says_that_the_crew_is_there_already():
    game = do(crew(matters=[CUSTODY, Matter(id="m", kind="imprisonment")]), Surrender())
    assert (game.crew.matters, events_of(game, Repeated)) == ((CUSTODY,), [Repeated(thing=CUSTODY)])


def test_the_next_outlaw_check_ends_the_chance_of_capture():
    resisted = after(crew(matters=[Matter(id="m", kind="imprisonment")]), ResistArrest())
    assert kinds(after(after(resisted, DEBT, 20), Captured(target=ById(id="m"))).matters) == ["custody"]
    with pytest.raises(Stale):
        do(after(resisted, OUTLAW, 20), Captured(target=ById(id="m")))


@pytest.mark.parametrize(("target", "left"), [(None, "b"), (ById(id="b"), "a")])
def test_lying_low_spends_the_chance_that_was_pressed_or_else_the_oldest(target, left):
    before = crew(rewards=[Reward(id=name, kind="lie_low", note=name) for name in "ab"])
    lying_low = after(before, StartLeave(port_class="S", lie_low=True, target=target))
    assert [reward.id for reward in lying_low.rewards] == [left]


@pytest.mark.parametrize("action", [Hire(name="bo", salary=1, loyalty=1), EditContractor(target="Cy", new_name="BO")])
def test_two_contractors_cannot_have_one_name(action):
    with pytest.raises(Refusal, match=r"already has someone called \*\*Bo"):
        do(crew(contractors=[contractor("Bo"), contractor("Cy")]), action)


def test_a_hire_for_one_nepotism_is_not_asked_about_another():
    waiting = crew(matters=[Matter(id=name, kind="nepotism") for name in "ab"])
    hired = after(waiting, Hire(name="Bo", salary=1, loyalty=1, target=ById(id="a")))
    assert [matter.id for matter in hired.matters] == ["b"]


def test_a_save_answers_the_older_of_two_headhunters_without_asking():
    twice = after(after(crew(debt=15, contractors=[contractor("Bo")]), DEBT, 15), DEBT, 15)
    assert after(twice, LoyaltySave(), 0).matters == twice.matters[1:]


@pytest.mark.parametrize("action", [NamePort(target="c", port="tyr"), AddCondition(kind="lockout", note="tyr")])
def test_each_lockout_bars_another_port(action):
    with pytest.raises(Refusal, match=r"already barred from \*\*Tyr"):
        do(crew(conditions=[lockout("Tyr"), Condition(id="c", kind="lockout")]), action)


def test_a_lockout_can_be_added_before_its_port_is_known():
    assert kinds(after(crew(conditions=[lockout("Tyr")]), AddCondition(kind="lockout")).conditions) == ["lockout"] * 2


def test_the_note_of_another_condition_bars_no_port():
    before = crew(conditions=[lockout("Tyr"), Condition(id="c", kind="chaperone", note="Vesta")])
    assert after(before, StartLeave(port_class="S", port="Vesta")).leave.port == "Vesta"


def test_an_agent_is_named_only_once():
    named = after(crew("chaperone"), NameAgent(name="Voss"))
    with pytest.raises(Stale):
        do(named, NameAgent(name="Orr"))


@pytest.mark.parametrize("action", [EditJob(title="Heist"), NameJob(title="Heist")])
def test_a_job_keeps_its_brief_under_a_new_title(action):
    (job,) = after(crew(jobs=[BEHEST]), action).jobs
    assert (job.title, job.brief) == ("Heist", "Bring it back.")


def test_a_job_named_like_a_row_that_opens_no_job_is_named_for_good():
    named = after(crew(jobs=[BEHEST]), NameJob(title="Headhunter"))
    with pytest.raises(Stale):
        do(named, NameJob(title="Heist"))


def test_a_suggested_job_is_marked_as_used_and_posted_only_once():
    post = AddJob(title="Heist", worth=1, suggestion="heist")
    posted = after(crew(), post)
    assert posted.used_suggestions == ("heist",)
    with pytest.raises(Stale, match="already on the console"):
        do(posted, post)


def test_a_row_that_is_edited_back_to_its_stock_wording_is_no_longer_an_edit():
    stock = stock_row_at("debt", 3)
    edited = after(crew(), EditRow(table="debt", roll=3, name="Dread", text="Boo."))
    as_it_was = EditRow(table="debt", roll=3, name=stock.name, text=stock.letters[0], effect=stock.key)
    assert after(edited, as_it_was).table_edits == ()


def test_a_rows_letters_take_turns_in_order():
    letters = stock_row_at("debt", 3).letters
    sent, last_sent = [], {}
    for _ in letters:
        game = perform(crew(debt=9), DEBT, Dice(NoRolls(), replayed=[3]), WARDEN, letters=last_sent)
        sent += [row.text for row in events_of(game, Drawn)]
        last_sent = game.letters
    assert sent == [*letters[1:], letters[0]]


def test_the_console_lists_what_waits_for_an_answer_before_what_only_lasts():
    listed = crew(matters=[Matter(id="n", kind="note", note="Hm"), CUSTODY, Matter(id="b", kind="bribe")]).open_things
    assert kinds(listed) == ["bribe", "custody", "note"]


def test_conditions_that_cannot_stack_take_no_room_among_the_two_hundred():
    nearly = crew("frozen", "lockdown", fines=[Fine(id=f"f{n}", amount=5) for n in range(199)])
    full = after(nearly, AddFine(amount=5))
    with pytest.raises(Refusal, match="at most 200 things open"):
        do(full, AddFine(amount=5))


@pytest.mark.parametrize(
    ("fields", "where"),
    [
        ({"contractors": [contractor("Bo"), replace(contractor("BO"), id="other")]}, "contractors[1].name"),
        (
            {"table_edits": [RowEdit(table="debt", roll=3, name="Dread", text="Boo.")] * 2},
            "table_edits[1].roll",
        ),
        ({"matters": [Matter(id=name, kind="located") for name in "ab"]}, "matters[1].kind"),
    ],
)
def test_an_imported_crew_cannot_repeat_what_the_rules_allow_once(fields, where):
    with pytest.raises(Refusal) as refusal:
        audit(crew(**fields))
    assert str(refusal.value) == f"**crew.{where}** repeats an earlier one."


def test_an_imported_crew_can_repeat_what_stacks():
    audit(crew(matters=[Matter(id=name, kind="nepotism") for name in "ab"]))


def test_with_no_room_left_a_loan_is_refused_before_its_cash_is_rolled():
    with pytest.raises(Refusal, match="at most 200 things open"):
        do(crew(fines=[Fine(id=f"f{n}", amount=5) for n in range(200)]), Borrow(loan="cash"))
