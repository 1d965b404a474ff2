"""The buttons under a result, the prices beside them, and which of them stay on older messages."""

from dataclasses import replace

import pytest

from bot.records import Logged, StoredOffer
from bot.rules.actions.checks import Check
from bot.rules.actions.law import ResistArrest, TakeTicket
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.actions.warden import AddFine
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, LoggedAction
from bot.rules.state.things import Fine, Job, Matter
from bot.service.requests import Undo
from bot.service.unit_of_work import Receipt
from bot.views import notices, results
from bot.views.buttons.answers import answers_to
from bot.views.buttons.controls import answer_key, contractor_card, is_answer, live_answers, offer_buttons
from bot.views.message import Menu, Style, Tone
from bot.views.verbs import Verb, custom_id
from tests.helpers.rules import as_entry, as_record, character, contractor, crew, do
from tests.helpers.without_discord import Said

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")


def shown(books, entry, page=1, **more):
    return Said(results.result(Receipt(as_record(books, **more), Logged(7, entry)), page))


def result(before, action, *faces, **more):
    outcome = do(before, action, *faces)
    return shown(outcome.crew, as_entry(outcome), **more)


@pytest.mark.parametrize(
    ("fate", "retired", "labels"),
    [("died", False, ["Add my character", "Console"]), ("died", True, ["Console"]), ("left", False, ["Console"])],
)
def test_a_death_offers_a_new_character_while_the_crew_plays(fate, retired, labels):
    before = crew(characters=[character("Ada")])
    assert result(before, RemoveCharacter(fate=fate), retired=retired).labels == labels


@pytest.mark.parametrize(("retired", "labels"), [(False, ["Captured (Warden)", "Console"]), (True, ["Console"])])
def test_a_crew_that_resisted_can_be_captured_until_it_retires(retired, labels):
    arrested = do(crew(outlaw=12), OUTLAW, 11).crew
    assert result(arrested, ResistArrest(), retired=retired).labels == labels


def test_an_arrest_gives_the_price_of_resisting_once():
    assert result(crew(outlaw=19), OUTLAW, 11).text.count("Resisting adds 1 Outlaw.") == 1
    assert (
        result(crew(outlaw=20), OUTLAW, 11).lines[-1] == "At Outlaw 20, resisting fails another Outlaw Check instead."
    )


def test_a_bribe_at_outlaw_20_is_not_priced_again():
    assert "Refusing means arrest." not in result(crew(outlaw=20), OUTLAW, 6, 1)


def test_a_payroll_issue_gives_its_total():
    before = crew(debt=10, contractors=[contractor("Pike", 700), contractor("Oda", 500)])
    assert result(before, DEBT, 10).lines[-1] == "Paying all takes 1,200cr. The unpaid may quit."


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


@pytest.mark.parametrize(("face", "tone"), [(4, Tone.PASSED), (3, Tone.FAILED)])
def test_a_check_is_colored_by_how_it_went(face, tone):
    assert result(crew(debt=3), DEBT, face).reply.embed.tone is tone


async def test_suggest_comes_with_a_row_and_comes_back_with_a_redo(books):
    await books.open(debt=8)
    assert "Suggest (Warden)" in (await books.do(DEBT, 8)).labels
    await books.undo()
    assert "Suggest (Warden)" in (await books.redo()).labels


async def test_a_take_back_cannot_itself_be_taken_back(books):
    await books.open()
    await books.play(AddFine(amount=500), AddFine(amount=900))
    await books.take_back(2)
    offered = [
        any(label.startswith("Take back") for label in (await books.opened(number)).labels) for number in (2, 3, 4)
    ]
    assert offered == [False, True, False]


def test_the_plain_text_fallback_tells_the_whole_result():
    outcome = do(crew(debt=3, characters=[character("Ada")]), DEBT, 3)
    entry = as_entry(outcome)
    usual = shown(outcome.crew, entry)
    first, *middle, last = notices.in_plain_text("Tin Widow", Logged(7, entry), {}, "abc").text.splitlines()
    assert first == "**Tin Widow**: entry #7 is saved." and last.endswith("`abc`")
    assert middle == [usual.reply.text, *usual.lines] and middle[-1] == "Stress now: Ada 3"


def offer(action, person_id=None):
    return StoredOffer("id", "crew", "key", person_id, LoggedAction(key=action.key), "Yes")


@pytest.mark.parametrize(
    ("action", "person_id", "label"),
    [(AddFine, None, "Yes (Warden)"), (AddFine, "sam", "Yes"), (Check, None, "Yes"), (Undo, None, "Yes")],
)
def test_an_offer_to_the_whole_table_says_if_its_action_is_the_wardens(action, person_id, label):
    assert offer_buttons([offer(action, person_id)])[0].label == label


@pytest.mark.parametrize(("count", "style"), [(1, Style.PRIMARY), (2, Style.PLAIN)])
def test_only_a_lone_offer_is_highlighted(count, style):
    assert [button.style for button in offer_buttons([offer(Check)] * count)] == [style] * count


def payroll(**more):
    return do(crew(debt=10, contractors=[contractor("Pike", 700)], **more), DEBT, 10).crew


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


@pytest.mark.parametrize("shadow", [False, True])
def test_only_shadow_work_asks_what_it_paid(shadow):
    (job_done,) = answers_to(Job(id="job", title="Heist", shadow=shadow))
    assert (job_done.form is not None) == shadow


def test_a_result_too_long_for_one_message_turns_to_its_next_page():
    notes = [Matter(id=f"n{number}", kind="note", note=f"{number:0200}") for number in range(30)]
    said = shown(crew(), Entry(title="Noted", events=tuple(Added(thing=note) for note in notes)))
    assert said.reply.controls[0][:2] == ("Next", custom_id(Verb.ENTRY, "crew", 7, 2))


@pytest.mark.parametrize(("role_id", "words"), [(None, "Add the players below"), (9, "Add any others below")])
def test_a_new_crew_with_a_role_is_not_told_to_add_everyone(role_id, words):
    receipt = Receipt(as_record(crew(), role_id=role_id), Logged(1, Entry(title="Registered")))
    assert words in Said(results.registered(receipt))


def test_a_ticket_says_what_paying_takes_only_in_its_own_words():
    said = result(do(crew(outlaw=5), OUTLAW, 1, 1).crew, TakeTicket())
    assert said.labels[0] == "Pay at office" and said.text.count("Outlaw Check") == 1


async def test_an_undo_with_a_reason_still_says_that_it_changed_nothing(books):
    await books.open(debt=5)
    await books.do(DEBT, 12)
    said = await books.do(Undo(), reason="Wrong crew")
    assert said.lines[:2] == ["*Wrong crew*", "That changes nothing in the books or on the sheets."]
