from dataclasses import replace

import pytest

from bot.records import StoredOffer
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.jobs import AddJob
from bot.rules.actions.warden import AddFine, AddReward
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, LoggedAction
from bot.rules.state.things import Fine, Job, Matter
from bot.service.requests import Undo
from bot.views.buttons.controls import answer_key, contractor_card, is_answer, live_answers, offer_buttons
from bot.views.message import Menu, Style
from tests.helpers.rules import as_entry, as_record, contractor, crew, do
from tests.helpers.steps import DEBT
from tests.helpers.views import result, shown
from tests.helpers.without_discord import Said


def offer(action, person_id=None):
    return StoredOffer("id", "crew", "key", person_id, LoggedAction(key=action.key), "Yes")


def payroll(**more):
    return do(crew(debt=10, contractors=[contractor("Pike", 700)], **more), DEBT, 10).crew


def test_two_fines_name_their_buttons_and_share_one_price():
    fines = [Fine(id="a", amount=500), Fine(id="b", amount=900)]
    said = shown(crew(fines=fines), Entry(title="Fined", events=tuple(Added(thing=fine) for fine in fines)))
    assert said.labels == ["Pay at office · 500cr", "Pay at office · 900cr", "Console"]
    assert said.text.count("Paying takes an Outlaw Check.") == 1


def test_buttons_for_different_things_each_name_their_own():
    fine, job = Fine(id="a", amount=500), Job(id="b", title="Heist")
    books = crew(fines=[fine], jobs=[job])
    assert shown(books, Entry(title="One", events=(Added(thing=fine),))).labels == ["Pay at office", "Console"]
    both = shown(books, Entry(title="Both", events=(Added(thing=fine), Added(thing=job))))
    assert set(both.labels) == {"Pay at office · 500cr", "Job done · Heist (Warden)", "Console"}


@pytest.mark.parametrize(
    ("action", "person_id", "label"),
    [(AddFine, None, "Yes (Warden)"), (AddFine, "sam", "Yes"), (Check, None, "Yes"), (Undo, None, "Yes")],
)
def test_an_offer_to_the_whole_table_says_if_its_action_is_the_wardens(action, person_id, label):
    assert offer_buttons([offer(action, person_id)])[0].label == label


@pytest.mark.parametrize(("count", "style"), [(1, Style.PRIMARY), (2, Style.PLAIN)])
def test_only_a_lone_offer_is_highlighted(count, style):
    assert [button.style for button in offer_buttons([offer(Check)] * count)] == [style] * count


def test_a_contractors_card_gives_their_salary_and_why_it_cannot_be_paid():
    books = payroll()
    frozen = replace(books, conditions=crew("frozen").conditions)
    card = Said(contractor_card(as_record(frozen), *books.matters, *books.contractors))
    assert card.text.splitlines()[1:] == [
        "A month's salary of 700cr keeps them. Otherwise they quit, unless a d100 comes up under Loyalty 30.",
        "**Pay salary** is unavailable. Frozen. No spending credits until Debt is reduced.",
    ]
    assert (card.labels, card.disabled) == (["Loyalty save"], ["Pay salary"])


def test_a_contractors_buttons_stay_while_they_are_undecided():
    record = as_record(payroll())
    card = contractor_card(record, *record.crew.matters, *record.crew.contractors)
    assert len(card.controls) == 2 and {answer_key(control) for control in card.controls} <= set(live_answers(record))


def test_an_older_button_for_all_the_broken_gear_stays_while_any_is_broken():
    broken = Matter(id="gear", kind="replacements", gear=("armor", "items"))
    assert "replaced:crew:gear" in live_answers(as_record(crew(matters=[broken])))


def test_contractors_past_one_menu_are_in_a_second():
    hired = [contractor(f"C{number}") for number in range(26)]
    said = result(crew(debt=15, contractors=hired), DEBT, 15)
    menus = [(menu.placeholder, len(menu.options)) for menu in said.reply.controls if isinstance(menu, Menu)]
    assert menus == [("Or one contractor at a time", 25), ("More contractors", 1)]


def test_pay_salary_goes_stale_only_when_that_contractors_salary_changes():
    books = do(crew(debt=10, contractors=[contractor("Pike"), contractor("Oda")]), DEBT, 10).crew

    def pay_pike(pikes, odas):
        now = replace(books, contractors=[contractor("Pike", pikes), contractor("Oda", odas)])
        return contractor_card(as_record(now), *now.matters, now.contractors[0]).controls[0].custom_id

    assert pay_pike(700, 500) == pay_pike(700, 900) != pay_pike(900, 500)


def test_suggest_is_an_answer_that_stays_while_its_job_is_unnamed():
    outcome = do(crew(debt=8), DEBT, 8)
    *answers, console = shown(outcome.crew, as_entry(outcome)).reply.controls
    assert answers[-1].label == "Suggest (Warden)" and not is_answer(console.custom_id)
    live = live_answers(as_record(outcome.crew))
    assert all(is_answer(answer.custom_id) and answer_key(answer) in live for answer in answers)


@pytest.mark.parametrize(("loyalty", "warns"), [(90, False), (91, True)])
async def test_a_contractors_card_warns_where_loyalty_is_no_guide(books, loyalty, warns):
    await books.open(debt=15)
    await books.play(Hire(name="Pike", salary=5, loyalty=loyalty), (DEBT, 15))
    record = await books.record()
    card = Said(contractor_card(record, *record.crew.matters, *record.crew.contractors))
    assert f"They quit, unless a d100 comes up under Loyalty {loyalty}." in card
    assert ("90–99 always fails" in card, card.labels) == (warns, ["Loyalty save"])


async def test_buttons_that_would_read_the_same_say_which_thing_they_are_for(books):
    await books.open()
    await books.play(*(AddFine(amount=amount) for amount in (500, 900, 500)), AddJob(title="Heist", worth=1))
    await books.play(AddReward(kind="cargo"), AddReward(kind="drugs", note="A very long list of them"))
    assert (await books.show("console")).labels[:6] == [
        "Pay at office · 500cr",
        "Pay at office · 900cr",
        "Pay at office · 500cr 2",
        "Job done (Warden)",
        "Use · Cargo",
        "Use · Drugs: A very long list…",
    ]
